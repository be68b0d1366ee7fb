//! Seeded choices of numbers, ranges, directions and sets.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::board::{Board, Offset};
use crate::oracle::moves::Direction;
use crate::oracle::puzzle::Puzzle;
use crate::oracle::range::Range;
use crate::oracle::set::Set;

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn generate_integer(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.random_range(range)
    }

    pub fn is_one_in(&mut self, denominator: usize) -> bool {
        self.generate_integer(1..=denominator) == 1
    }

    pub fn choose_item<T: Clone>(&mut self, items: &[T]) -> T {
        items.choose(&mut self.0).expect("`items` is not empty").clone()
    }

    /// A random subset of `items` in random order, whose size is in `count_range`.
    pub fn choose_subset<T: Clone>(&mut self, items: &[T], count_range: RangeInclusive<usize>) -> Vec<T> {
        let mut items = items.to_vec();
        items.shuffle(&mut self.0);
        items.truncate(self.generate_integer(count_range));
        items
    }

    pub fn generate_list<T>(
        &mut self,
        count_range: RangeInclusive<usize>,
        mut generate_item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.generate_integer(count_range)).map(|_| generate_item(self)).collect()
    }

    pub(super) fn generate_board(&mut self, rows: usize, columns: usize, labels: &str) -> Board {
        let labels: Vec<char> = labels.chars().collect();
        Board { rows, columns, labels: (0..rows * columns).map(|_| self.choose_item(&labels)).collect() }
    }

    /// A range whose maximum is `high`.
    pub(super) fn generate_bounded_range(&mut self, high: usize) -> Range {
        let low = self.generate_integer(high.min(1)..=high);
        self.choose_item(&[
            Range::Exactly(high),
            Range::Between(low, high),
            Range::AtMost(high),
            Range::Below(high + 1),
        ])
    }

    /// A range whose minimum or maximum is `end`.
    pub(super) fn generate_range(&mut self, end: usize) -> Range {
        match self.generate_integer(1..=6) {
            1 => Range::AtLeast(end),
            2 => Range::Above(end.saturating_sub(1)),
            _ => self.generate_bounded_range(end),
        }
    }

    pub(super) fn choose_adjacent_offset(&mut self) -> Offset {
        self.choose_item(&Direction::King.list_offsets())
    }

    pub(super) fn generate_directions(&mut self) -> Vec<Direction> {
        use Direction::{Diagonal, King, Knight, Leaper, One, Orthogonal};
        let singles = |offsets: Vec<Offset>| offsets.into_iter().map(One).collect();
        match self.generate_integer(1..=12) {
            1..=4 => vec![Orthogonal],
            5..=6 => vec![King],
            7 => vec![Knight],
            8 => singles(self.choose_subset(&Orthogonal.list_offsets(), 2..=4)),
            9 => singles(self.choose_subset(&King.list_offsets(), 3..=7)),
            10 => singles(self.choose_subset(
                &[King.list_offsets(), Knight.list_offsets(), Leaper(0, 2).list_offsets()].concat(),
                3..=8,
            )),
            _ => self.choose_subset(
                &[Orthogonal, Diagonal, King, Knight, Leaper(0, 2), Leaper(1, 3), One((0, 1))],
                2..=2,
            ),
        }
    }

    /// A set of one term, which contains an open cell.
    pub(super) fn generate_term(&mut self, puzzle: &Puzzle) -> Set {
        let (board, open) = (&puzzle.board, puzzle.list_open_cells());
        let cell = self.choose_item(&open);
        match self.generate_integer(1..=8) {
            1 => Set::select_row(board, board.get_position(cell).0),
            2 => Set::select_column(board, board.get_position(cell).1),
            3 => Set::select_rectangle(
                board,
                board.get_position(cell),
                board.get_position(self.choose_item(&open)),
            ),
            4 | 5 => Set::select_label(board, board.labels[cell]),
            _ => Set::from_cells(board, &[cell]),
        }
    }

    /// A set of any form, which contains an open cell.
    pub(super) fn generate_set(&mut self, puzzle: &Puzzle) -> Set {
        let board = &puzzle.board;
        loop {
            let set = match self.generate_integer(1..=10) {
                1 => Set::select_all(board).subtract_set(&self.generate_term(puzzle)),
                2 => Set::select_border(board).intersect_with(&self.generate_term(puzzle)),
                3 => self.generate_term(puzzle).subtract_set(&self.generate_term(puzzle)),
                4..=6 => {
                    Set::from_cells(board, &self.choose_subset(&Vec::from_iter(board.iter_cells()), 1..=3))
                }
                _ => self.generate_term(puzzle),
            };
            if puzzle.iter_open_cells_in(&set).next().is_some() {
                return set;
            }
        }
    }
}

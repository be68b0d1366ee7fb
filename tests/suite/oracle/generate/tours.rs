//! Puzzles whose paths visit every cell, some of them in a given order.

use super::{Random, plain};
use crate::oracle::moves::{Direction, Mode, MoveGroup};
use crate::oracle::puzzle::Puzzle;
use crate::oracle::rule::Rule;
use crate::oracle::set::Set;

/// A puzzle for the solvers of Hamiltonian paths: `numbered`, or `visit all` with `pass`.
pub fn generate_tour(random: &mut Random) -> Option<Puzzle> {
    // The `warnsdorff` solver applies only with more than 12 open cells per clue.
    let has_sparse_clues = random.is_one_in(3);
    let sizes: &[_] =
        if has_sparse_clues { &[(4, 4), (3, 5)] } else { &[(2, 3), (2, 4), (3, 3), (3, 4), (4, 4)] };
    let (rows, columns) = random.choose_item(sizes);
    let board = random.generate_board(rows, columns, "000000000000000#");
    let direction =
        if rows * columns <= 9 && random.is_one_in(2) { Direction::King } else { Direction::Orthogonal };
    let mut puzzle = Puzzle {
        to: Some(Set::select_all(&board)),
        move_groups: vec![MoveGroup { mode: Mode::Step, directions: vec![direction] }],
        board,
        ..Puzzle::default()
    };
    puzzle.from =
        Set::from_cells(&puzzle.board, &[*random.choose_subset(&puzzle.list_open_cells(), 1..=1).first()?]);
    if !has_sparse_clues && random.is_one_in(2) {
        return add_checkpoints(random, puzzle);
    }
    let clue_count = if has_sparse_clues { 1 } else { random.generate_integer(1..=3) };
    let mut puzzle = add_clues(random, puzzle, clue_count)?;
    if random.is_one_in(3) {
        // Swapping two labels may move a clue to where no tour satisfies it.
        let cells = random.choose_subset(&puzzle.list_open_cells(), 2..=2);
        puzzle.board.labels.swap(cells[0], cells[1]);
    }
    Some(puzzle)
}

/// A Hidato with any moves, which may be a loop.
pub fn generate_numbered(random: &mut Random) -> Option<Puzzle> {
    let (rows, columns) = (random.generate_integer(2..=3), random.generate_integer(2..=4));
    let board = random.generate_board(rows, columns, "0000000#");
    let mut puzzle = plain::generate_unconstrained(random, board)?;
    // The labels are about to change, so no set may name one.
    puzzle.from = Set::select_all(&puzzle.board);
    puzzle.to = puzzle.to.map(|_| Set::select_all(&puzzle.board));
    puzzle.wall_settings.clear();
    let clue_count = random.generate_integer(0..=4);
    add_clues(random, puzzle, clue_count)
}

/// Adds `numbered`, and labels up to `clue_count` cells with their positions in a random tour.
fn add_clues(random: &mut Random, mut puzzle: Puzzle, clue_count: usize) -> Option<Puzzle> {
    puzzle.rules.push(Rule::Numbered);
    let cell_count = puzzle.list_open_cells().len();
    let tours = puzzle.enumerate_paths().filter(|tours| !tours.is_empty() && cell_count > 0)?;
    let clues = Vec::from_iter(random.choose_item(&tours).cells.into_iter().take(cell_count).zip('1'..='9'));
    for (cell, digit) in random.choose_subset(&clues, clue_count..=clue_count) {
        puzzle.board.labels[cell] = digit;
    }
    Some(puzzle)
}

/// Adds `visit all`, the goal of a random tour, and a `pass` through some of its cells.
fn add_checkpoints(random: &mut Random, mut puzzle: Puzzle) -> Option<Puzzle> {
    puzzle.rules.push(Rule::Visit(Set::select_all(&puzzle.board)));
    let tours = puzzle.enumerate_paths().filter(|tours| !tours.is_empty())?;
    let tour = random.choose_item(&tours).cells;
    let mut indices = random.choose_subset(&Vec::from_iter(0..tour.len()), 2..=4);
    // Unsorted checkpoints often have no tour.
    if !random.is_one_in(3) {
        indices.sort_unstable();
    }
    let select_cell = |index: usize| Set::from_cells(&puzzle.board, &[tour[index]]);
    puzzle.to = Some(select_cell(tour.len() - 1));
    puzzle.rules.push(Rule::Pass(indices.into_iter().map(select_cell).collect()));
    Some(puzzle)
}

//! Path listing with memoized suffixes, for an unconstrained search on a 64-bit board.
//!
//! Near the goal, a search meets the same small sets of free cells many times. Once few cells are
//! left, their suffixes are computed once, in search order, and afterwards only copied.

use std::ops::Range;

use hashbrown::HashMap;

use super::parallel::{SearchTask, TaskYield};
use super::search::SingleWordSearch;
use crate::engine::abort::Abort;
use crate::engine::solver::PathSource;
use crate::grid::Cell;
use crate::ir::Path;

const MAX_SUFFIX_LENGTH: usize = 20;
/// Limits the live cells times the maximum degree, since a higher degree gives them more suffixes.
const MAX_LIVE_ARC_COUNT: usize = 76;
/// The cache is cleared when it exceeds this many suffixes, which bounds memory.
const MAX_SUFFIX_COUNT: usize = 1 << 19;
/// The first entry of `suffixes` is the empty suffix.
const EMPTY_SUFFIX_RANGE: Range<usize> = 0..1;

pub struct SuffixCache {
    search: SingleWordSearch,
    /// The cache replaces the search once at most this many free cells can reach the goal.
    max_live_cell_count: u32,
    /// The range in `suffixes` for each head and mask of live cells.
    suffix_ranges: HashMap<(Cell, u64), Range<usize>>,
    suffixes: Vec<Suffix>,
    /// Scratch for the recursion: each successor, with the suffixes that follow it.
    successor_stack: Vec<(Cell, Range<usize>)>,
    /// The suffixes still to append to the first `prefix_length` cells of the path.
    pending_range: Range<usize>,
    prefix_length: usize,
}

/// The cells after the head, one byte each, little-endian. The fixed size makes a copy loop-free.
#[derive(Clone, Copy, Default)]
struct Suffix {
    words: [u32; MAX_SUFFIX_LENGTH / 4],
    length: u32,
}

impl Suffix {
    fn prepend_cell(self, cell: Cell) -> Self {
        let get_carry = |index: usize| index.checked_sub(1).map_or(cell, |lower| self.words[lower] >> 24);
        let words = std::array::from_fn(|index| self.words[index] << 8 | get_carry(index));
        Self { words, length: self.length + 1 }
    }
}

impl SuffixCache {
    /// `search` must have a single goal.
    pub fn new(search: SingleWordSearch) -> Self {
        let max_degree = search.get_state().config.graph.table.get_max_degree().max(1);
        Self {
            search,
            max_live_cell_count: (MAX_LIVE_ARC_COUNT / max_degree).min(MAX_SUFFIX_LENGTH) as u32,
            suffix_ranges: HashMap::new(),
            suffixes: vec![Suffix::default()],
            successor_stack: Vec::new(),
            pending_range: 0..0,
            prefix_length: 0,
        }
    }

    /// The range in `suffixes` of the paths from `head` through `live_mask`, computed on a cache miss.
    fn find_suffixes(&mut self, head: Cell, live_mask: u64) -> Range<usize> {
        if let Some(range) = self.suffix_ranges.get(&(head, live_mask)) {
            return range.clone();
        }
        let (mut arc_index, first_successor) = (0, self.successor_stack.len());
        while let Some(arc) = self.search.get_state().config.graph.get_arcs(head).get(arc_index) {
            let (state, successor) = (self.search.get_state(), arc.get_head(head));
            if state.config.single_goal == Some(successor) {
                self.successor_stack.push((successor, EMPTY_SUFFIX_RANGE));
            } else if live_mask >> successor & 1 == 1 {
                let [next_live_mask] = state.board.find_live_cells([live_mask & !(1 << successor)]);
                let range = self.find_suffixes(successor, next_live_mask);
                self.successor_stack.push((successor, range));
            }
            arc_index += 1;
        }
        let first_suffix = self.suffixes.len();
        for (successor, range) in self.successor_stack.drain(first_successor..) {
            range.for_each(|index| self.suffixes.push(self.suffixes[index].prepend_cell(successor)));
        }
        self.suffix_ranges.insert((head, live_mask), first_suffix..self.suffixes.len());
        first_suffix..self.suffixes.len()
    }

    /// Advances the search by one node. Returns `Some(true)` if `path` is now a solution, `Some(false)`
    /// if the search is finished, and otherwise `None`.
    #[cold]
    fn advance_search(&mut self, path: &mut Path) -> Result<Option<bool>, Abort> {
        self.search.get_state().config.control.poll_stop(self.search.get_node_count())?;
        let is_solution = match self.search.resume_search(&mut 1)? {
            TaskYield::Finished => return Ok(Some(false)),
            task_yield => matches!(task_yield, TaskYield::Found(_)),
        };
        let state = self.search.get_state();
        let Some(&head) = state.path.last() else { return Ok(None) };
        let [live_mask] =
            if is_solution { [0] } else { state.board.find_live_cells([state.board.free_mask]) };
        if live_mask.count_ones() > self.max_live_cell_count {
            return Ok(None);
        }
        path.cells.clone_from(&state.path);
        (path.cost, self.prefix_length) = (path.moves() as u64, path.cells.len());
        self.search.undo_move();
        if !is_solution {
            if self.suffixes.len() > MAX_SUFFIX_COUNT {
                self.suffixes.truncate(EMPTY_SUFFIX_RANGE.end);
                self.suffix_ranges.clear();
            }
            self.pending_range = self.find_suffixes(head, live_mask);
        }
        Ok(is_solution.then_some(true))
    }
}

impl PathSource for SuffixCache {
    fn advance_path(&mut self, path: &mut Path) -> Result<bool, Abort> {
        loop {
            if let Some(index) = self.pending_range.next() {
                let suffix = &self.suffixes[index];
                path.cells.truncate(self.prefix_length);
                path.cells.extend(
                    suffix.words.map(u32::to_le_bytes).as_flattened().iter().map(|&cell| Cell::from(cell)),
                );
                path.cells.truncate(self.prefix_length + suffix.length as usize);
                path.cost = path.moves() as u64;
                return Ok(true);
            }
            if let Some(has_path) = self.advance_search(path)? {
                return Ok(has_path);
            }
        }
    }

    fn get_node_count(&self) -> u64 {
        self.search.get_node_count() + self.suffix_ranges.len() as u64
    }
}

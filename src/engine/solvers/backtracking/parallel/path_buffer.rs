//! A bounded, front-coded queue of paths, through which a listing streams in search order.

use std::collections::VecDeque;

use super::collector::Collector;
use super::parallel_search::ParallelSearch;
use super::task::FoundPath;
use crate::engine::abort::Abort;
use crate::engine::solver::PathSource;
use crate::grid::Cell;
use crate::ir::Path;

/// A partition pauses once its buffer holds this many cells, which bounds memory.
const MAX_BUFFERED_CELL_COUNT: usize = 1 << 16;

/// Stores each path as the suffix in which it differs from the previous one.
pub struct PathBuffer {
    entries: VecDeque<Entry>,
    /// The suffixes, concatenated.
    suffix_cells: Vec<Cell>,
    /// The index in `suffix_cells` of the first entry's suffix.
    read_offset: usize,
    /// At most this many more paths will be read.
    remaining_path_count: u64,
}

struct Entry {
    prefix_length: u32,
    suffix_length: u32,
    cost: u64,
}

impl PathBuffer {
    pub fn new(max_path_count: u64) -> Self {
        Self {
            entries: VecDeque::new(),
            suffix_cells: Vec::new(),
            read_offset: 0,
            remaining_path_count: max_path_count,
        }
    }

    /// Replaces `path`, which must hold the previous path, with the next. `false` if the buffer is empty.
    #[inline]
    pub fn pop_path(&mut self, path: &mut Path) -> bool {
        let Some(entry) = self.entries.pop_front() else {
            self.suffix_cells.clear();
            self.read_offset = 0;
            return false;
        };
        let suffix = &self.suffix_cells[self.read_offset..][..entry.suffix_length as usize];
        path.cells.truncate(entry.prefix_length as usize);
        path.cells.extend(suffix.iter().copied());
        path.cost = entry.cost;
        self.read_offset += suffix.len();
        self.remaining_path_count -= 1;
        true
    }
}

impl Collector for PathBuffer {
    const IS_ORDERED: bool = true;

    #[inline]
    fn add_path(&mut self, path: &FoundPath) {
        let suffix = &path.cells[path.common_prefix_length..];
        self.suffix_cells.extend(suffix.iter().copied());
        self.entries.push_back(Entry {
            prefix_length: path.common_prefix_length as u32,
            suffix_length: suffix.len() as u32,
            cost: path.cost,
        });
    }

    fn create_empty(&self) -> Self {
        Self::new(self.remaining_path_count)
    }

    fn merge_next(&mut self, next: Self) {
        self.entries.extend(next.entries);
        self.suffix_cells.extend(next.suffix_cells);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.suffix_cells.len() >= MAX_BUFFERED_CELL_COUNT
            || self.entries.len() as u64 >= self.remaining_path_count
    }
}

impl PathSource for ParallelSearch<PathBuffer> {
    #[inline]
    fn advance_path(&mut self, path: &mut Path) -> Result<bool, Abort> {
        while !self.get_prefix_collector().pop_path(path) {
            if !self.has_remaining_work()? {
                return Ok(false);
            }
            self.run_round();
        }
        Ok(true)
    }

    fn get_node_count(&self) -> u64 {
        self.get_prefix_node_count()
    }
}

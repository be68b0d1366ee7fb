//! The jump tables of one grid, with a pool of working memory for concurrent searches.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::jump_table::JumpTable;
use super::search::{JumpPointSearch, StepCosts};
use crate::engine::solver::PreparedSolver;
use crate::grid::{Cell, Offset, Shape};
use crate::ir::{History, Move, Path, Puzzle, Stride};
use crate::runtime::{Control, Stop};

pub struct JumpPointIndex {
    /// One for each puzzle.
    tables: Vec<JumpTable>,
    step_costs: StepCosts,
    /// The working memory that no thread is using.
    idle_searches: Mutex<Vec<JumpPointSearch>>,
}

impl JumpPointIndex {
    /// Whether `table_count` tables and the working memory of `thread_count` searches fit the memory limit.
    pub fn fits_memory_limit(
        shape: Shape,
        table_count: usize,
        thread_count: usize,
        control: &Control,
    ) -> bool {
        let bytes_per_node =
            table_count * JumpTable::BYTES_PER_NODE + thread_count * JumpPointSearch::BYTES_PER_NODE;
        control.check_memory_limit((JumpTable::count_nodes(shape) * bytes_per_node) as u64).is_ok()
    }

    /// `puzzles` must be nonempty, and be octile grids of one shape.
    pub fn new(puzzles: &[&Puzzle], control: &Control) -> Result<Self, Stop> {
        let step_costs = [Offset::RIGHT, Offset::new(1, 1)].map(|direction| {
            let step = Move { from: 0, to: 0, stride: Stride::from_direction(direction) };
            puzzles[0]
                .get_move_cost(&step, History::default())
                .expect("the distance of one step cannot overflow")
        });
        let tables = puzzles.iter().map(|puzzle| JumpTable::new(puzzle.get_shape(), &puzzle.open, control));
        Ok(Self { tables: tables.collect::<Result<_, _>>()?, step_costs, idle_searches: Mutex::default() })
    }

    fn lock_idle_searches(&self) -> MutexGuard<'_, Vec<JumpPointSearch>> {
        self.idle_searches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PreparedSolver for JumpPointIndex {
    fn find_shortest_path(
        &self,
        puzzle_index: usize,
        endpoints: [Cell; 2],
        control: &Control,
    ) -> (Result<Option<Path>, Stop>, u64) {
        let table = &self.tables[puzzle_index];
        let idle_search = self.lock_idle_searches().pop();
        let mut search =
            idle_search.unwrap_or_else(|| JumpPointSearch::new(table.get_shape(), self.step_costs));
        let result = search.find_path(table, endpoints, control);
        let node_count = search.get_expansion_count();
        self.lock_idle_searches().push(search);
        (result, node_count)
    }
}

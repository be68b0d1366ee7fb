//! The interface of a search that can be suspended, resumed and split.

use num_bigint::BigUint;

use crate::engine::abort::Abort;
use crate::grid::Cell;
use crate::ir::Bounds;

pub trait SearchTask: Send {
    /// Runs until it has a result or `work_budget` is used up. A node costs one unit of work.
    fn resume_search(&mut self, work_budget: &mut i64) -> Result<TaskYield<'_>, Abort>;

    /// Restricts later results to paths whose cost is in `cost_window`.
    fn narrow_cost_window(&mut self, cost_window: Bounds);

    /// Moves part of the remaining work to a new task, all of it later in search order than the rest.
    fn split_task(&mut self) -> Option<Box<dyn SearchTask>>;

    /// The number of nodes since the last call.
    fn take_node_count(&mut self) -> u64;

    /// The fraction of the whole search tree that this task has still to visit, from 0 to 1.
    fn estimate_remaining_fraction(&self) -> f64;
}

/// Why a task returned control.
pub enum TaskYield<'a> {
    Found(FoundPath<'a>),
    /// It counted this many paths without enumerating them.
    Counted(BigUint),
    /// It used up its work budget.
    Suspended,
    Finished,
}

/// A solution, borrowed from the task's stack.
pub struct FoundPath<'a> {
    pub cells: &'a [Cell],
    pub cost: u64,
    /// It shares this many leading cells with the previous path of the same task.
    pub common_prefix_length: usize,
}

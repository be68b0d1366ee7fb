//! The `Board` trait.

use crate::engine::analysis::ColorCounts;
use crate::engine::solvers::backtracking::config::SearchConfig;
use crate::grid::Cell;

/// The cells that are not on the path. The [terminal](SearchConfig::get_terminal) is never marked, so
/// that a move to it is always a candidate, and it belongs to no region.
pub trait Board: Clone + Send + 'static {
    /// Represents a subset of the free cells.
    type Region: Copy + Default + Send;

    /// Prepares for paths from `start`, and returns the region that contains it.
    fn begin_path(&mut self, config: &SearchConfig, start: Cell) -> Self::Region;

    fn is_free(&self, cell: Cell) -> bool;

    /// Marks `cell`, which must be free and in `region`, and returns the rest of `region`.
    fn mark_cell(&mut self, config: &SearchConfig, cell: Cell, region: Self::Region) -> Self::Region;

    fn unmark_cell(&mut self, cell: Cell);

    /// The number of free cells with a move to or from `cell`.
    fn count_free_neighbors(&self, config: &SearchConfig, cell: Cell) -> u32;

    /// Narrows the region of each candidate from the newly marked `head` to its connected component, and
    /// sets `is_goal_unreachable`. Returns the work done, in search nodes.
    fn analyze_candidates(
        &mut self,
        config: &SearchConfig,
        head: Cell,
        candidates: &mut [Candidate<Self::Region>],
    ) -> u64;

    fn summarize_region(&self, config: &SearchConfig, region: Self::Region) -> RegionSummary;
}

/// A move or a start that the search has yet to try.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate<Region> {
    /// The cell that it enters.
    pub cell: Cell,
    /// Its index among the arcs of the cell that it leaves.
    pub arc_index: u32,
    pub closes_loop: bool,
    /// Whether it is proven that no goal is reachable from `cell`.
    pub is_goal_unreachable: bool,
    /// A superset of the free cells that are reachable from `cell`.
    pub region: Region,
}

/// The totals over the cells of a region.
#[derive(Clone, Copy, Debug, Default)]
pub struct RegionSummary {
    pub cell_counts: ColorCounts,
    pub required_count: u32,
    /// The sum of the cells' maximum entry costs.
    pub max_cost: u64,
}

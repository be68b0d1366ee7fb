//! The subgraph that a frontier-based search processes.

use std::sync::Arc;

use crate::engine::graph::contraction::ContractedGraph;
use crate::grid::CellSet;
use crate::ir::Puzzle;

pub struct UsableSubgraph {
    /// The cells that some path may use.
    pub usable_cells: CellSet,
    /// The cells that every path uses; a subset of `usable_cells`.
    pub required_cells: CellSet,
    /// Empty if the subgraph is too wide for any vertex ordering.
    pub contracted_graph: Arc<ContractedGraph>,
}

impl UsableSubgraph {
    /// Whether every loop through the required cells is certain to contain a start.
    pub fn has_start_on_every_loop(&self, puzzle: &Puzzle) -> bool {
        self.usable_cells.clone().difference(&puzzle.starts).is_empty()
            || !self.required_cells.clone().intersection(&puzzle.starts).is_empty()
    }
}

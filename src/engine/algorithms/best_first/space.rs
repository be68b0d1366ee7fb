//! The graph interface of best-first search.

use crate::runtime::Stop;

/// Nodes are numbered densely from 0.
pub type Node = u32;

/// The cost of a node that has no path.
pub const INFINITE_COST: u64 = u64::MAX;

/// A weighted directed graph, which may create its nodes during the search. Each `visit` callback also
/// receives the space, so that it can read a node that has just been created.
pub trait SearchSpace {
    type Error: From<Stop>;

    /// The number of nodes created so far.
    fn get_node_count(&self) -> usize;

    /// Calls `visit` with each start node and its initial cost.
    fn visit_starts(&mut self, visit: impl FnMut(&Self, Node, u64)) -> Result<(), Self::Error>;

    /// Calls `visit` with the head and the cost of each edge out of `node`. The search reached `node` from
    /// `parent`, which equals `node` for a start; a space may use it to prune symmetric paths.
    fn visit_successors(
        &mut self,
        node: Node,
        parent: Node,
        visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Self::Error>;

    /// The cost of every edge, if all edges have one cost and all starts have one cost.
    fn get_uniform_cost(&self) -> Option<u64> {
        None
    }
}

/// The sum, saturated just below [`INFINITE_COST`].
#[inline]
pub fn add_costs(left: u64, right: u64) -> u64 {
    left.saturating_add(right).min(INFINITE_COST - 1)
}

//! The interface of the frontier, or open list, which determines the order of expansion.

use super::space::Node;

pub trait Frontier {
    /// Whether the first path to a node is optimal, as in breadth-first search. A node is then settled when
    /// it is pushed, so that a goal ends the search one level earlier.
    const SETTLES_ON_PUSH: bool = false;

    /// Whether `pop` returns batches of nodes whose order no later `push` can change. The search then
    /// relaxes many edges together, so that their cache misses overlap.
    const IS_BATCHED: bool = false;

    /// Adds an entry for `node`, with the `cost` of its path and the heuristic `estimate`.
    fn push(&mut self, node: Node, cost: u64, estimate: u64);

    /// Removes the next node and its priority, skipping entries that fail `is_current(node, priority)`.
    fn pop(&mut self, is_current: impl Fn(Node, u64) -> bool) -> Option<(Node, u64)>;

    /// Whether the next `pop` starts a new batch.
    #[inline]
    fn is_batch_exhausted(&self) -> bool {
        true
    }

    /// The cost that the search charges for a start whose own cost is `start_cost`.
    #[inline]
    fn map_start_cost(&self, start_cost: u64) -> u64 {
        start_cost
    }

    /// The cost that the search charges for an edge whose own cost is `edge_cost`.
    #[inline]
    fn map_edge_cost(&self, edge_cost: u64) -> u64 {
        edge_cost
    }
}

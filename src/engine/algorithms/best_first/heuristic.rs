//! Heuristics for A*.

use super::space::Node;

/// A consistent heuristic: along an edge, the estimate decreases by at most the cost of that edge.
pub trait Heuristic<S> {
    /// A lower bound on the cost from `node` to a goal; `None` if no goal is reachable from it.
    fn estimate_cost(&self, space: &S, node: Node) -> Option<u64>;
}

/// Reduces A* to Dijkstra's algorithm.
pub struct ZeroHeuristic;

impl<S> Heuristic<S> for ZeroHeuristic {
    #[inline]
    fn estimate_cost(&self, _: &S, _: Node) -> Option<u64> {
        Some(0)
    }
}

impl<S, F: Fn(&S, Node) -> Option<u64>> Heuristic<S> for F {
    #[inline]
    fn estimate_cost(&self, space: &S, node: Node) -> Option<u64> {
        self(space, node)
    }
}

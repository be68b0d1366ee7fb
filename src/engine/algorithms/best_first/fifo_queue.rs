//! A FIFO queue: the frontier of breadth-first search.

use super::frontier::Frontier;
use super::space::Node;

/// Charges `edge_cost` for every edge, and the cost of the first start for every start. All nodes of a level
/// therefore have one cost, which is stored once.
#[derive(Default)]
pub struct FifoQueue {
    edge_cost: u64,
    level: Vec<Node>,
    level_cost: u64,
    /// The number of nodes of `level` that have been popped.
    popped_count: usize,
    next_level: Vec<Node>,
    next_level_cost: u64,
}

impl FifoQueue {
    pub fn new(edge_cost: u64) -> Self {
        Self { edge_cost, ..Self::default() }
    }
}

impl Frontier for FifoQueue {
    const SETTLES_ON_PUSH: bool = true;

    #[inline]
    fn push(&mut self, node: Node, cost: u64, _: u64) {
        self.next_level.push(node);
        self.next_level_cost = cost;
    }

    /// Each node is pushed once, so no entry is stale.
    #[inline]
    fn pop(&mut self, _: impl Fn(Node, u64) -> bool) -> Option<(Node, u64)> {
        if self.popped_count == self.level.len() {
            self.level.clear();
            std::mem::swap(&mut self.level, &mut self.next_level);
            (self.popped_count, self.level_cost) = (0, self.next_level_cost);
        }
        let node = *self.level.get(self.popped_count)?;
        self.popped_count += 1;
        Some((node, self.level_cost))
    }

    #[inline]
    fn map_start_cost(&self, start_cost: u64) -> u64 {
        if self.next_level.is_empty() { start_cost } else { self.next_level_cost }
    }

    #[inline]
    fn map_edge_cost(&self, _: u64) -> u64 {
        self.edge_cost
    }
}

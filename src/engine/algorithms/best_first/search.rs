//! The loop of best-first search.

use std::ops::ControlFlow;

use super::frontier::Frontier;
use super::heuristic::Heuristic;
use super::node_table::NodeTable;
use super::observer::Observer;
use super::space::{Node, SearchSpace, add_costs};
use crate::runtime::Control;

/// Enough edges for their cache misses to overlap, and few enough to stay in the L1 cache.
const MAX_PENDING_EDGE_COUNT: usize = 1024;

pub struct BestFirstSearch<F, T, H, O> {
    pub frontier: F,
    pub table: T,
    pub heuristic: H,
    pub observer: O,
    /// The number of nodes that the last run settled, even if it failed.
    pub settled_count: u64,
    /// The node at which `settle` ended the last run, with its cost.
    pub found: Option<(Node, u64)>,
}

impl<F: Frontier, T: NodeTable, H, O> BestFirstSearch<F, T, H, O> {
    pub fn new(frontier: F, table: T, heuristic: H, observer: O) -> Self {
        Self { frontier, table, heuristic, observer, settled_count: 0, found: None }
    }

    /// Calls `settle` with each node and its cost, in the order of the frontier, until `settle` breaks or
    /// the frontier is exhausted. The frontier and the table must be empty. Costs saturate.
    #[inline]
    pub fn search_space<S: SearchSpace>(
        &mut self,
        space: &mut S,
        control: &Control,
        mut settle: impl FnMut(&S, Node, u64) -> ControlFlow<()>,
    ) -> Result<(), S::Error>
    where
        H: Heuristic<S>,
        O: Observer<S>,
    {
        (self.settled_count, self.found) = (0, None);
        space.visit_starts(|space, start, cost| {
            let cost = self.frontier.map_start_cost(cost);
            self.relax_edge(space, (start, start, cost), &mut settle);
        })?;
        let (mut pending_edges, mut expansion_count) = (Vec::new(), 0);
        while self.found.is_none()
            && let Some((node, cost)) = self.pop_node(space)
        {
            if !F::SETTLES_ON_PUSH && self.settle_node(space, node, cost, &mut settle).is_break() {
                break;
            }
            expansion_count += 1;
            control.poll_stop(expansion_count)?;
            self.observer.observe_expansion(space, node, cost);
            space.visit_successors(
                node,
                self.table.get_parent(node).unwrap_or(node),
                #[inline(always)]
                |space, successor, edge_cost| {
                    let edge = (node, successor, add_costs(cost, self.frontier.map_edge_cost(edge_cost)));
                    if F::IS_BATCHED && !O::IS_ENABLED {
                        pending_edges.push(edge);
                    } else {
                        self.relax_edge(space, edge, &mut settle);
                    }
                },
            )?;
            if !pending_edges.is_empty()
                && (self.frontier.is_batch_exhausted() || pending_edges.len() >= MAX_PENDING_EDGE_COUNT)
            {
                pending_edges.retain(|&(_, successor, cost)| self.table.may_improve(successor, cost));
                for edge in pending_edges.drain(..) {
                    self.relax_edge(space, edge, &mut settle);
                }
            }
        }
        Ok(())
    }

    /// Closes the next node of the frontier, and returns it with its cost.
    #[inline(always)]
    fn pop_node<S>(&mut self, space: &S) -> Option<(Node, u64)>
    where
        H: Heuristic<S>,
    {
        let get_entry_cost = |node, priority: u64| {
            priority.saturating_sub(self.heuristic.estimate_cost(space, node).unwrap_or(0))
        };
        let (node, priority) = self
            .frontier
            .pop(|node, priority| self.table.is_current(node, get_entry_cost(node, priority)))?;
        Some((node, self.table.close_node(node, get_entry_cost(node, priority))))
    }

    /// Pushes `node` if the path of `cost` through `parent` is its best so far.
    #[inline(always)]
    fn relax_edge<S>(
        &mut self,
        space: &S,
        (parent, node, cost): (Node, Node, u64),
        settle: &mut impl FnMut(&S, Node, u64) -> ControlFlow<()>,
    ) where
        H: Heuristic<S>,
        O: Observer<S>,
    {
        if self.table.relax_edge(node, parent, cost)
            && let Some(estimate) = self.heuristic.estimate_cost(space, node)
        {
            self.observer.observe_push(space, node, parent, cost, estimate);
            self.frontier.push(node, cost, estimate);
            if F::SETTLES_ON_PUSH && self.found.is_none() {
                _ = self.settle_node(space, node, cost, settle);
            }
        }
    }

    #[inline(always)]
    fn settle_node<S>(
        &mut self,
        space: &S,
        node: Node,
        cost: u64,
        settle: &mut impl FnMut(&S, Node, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.settled_count += 1;
        let flow = settle(space, node, cost);
        if flow.is_break() {
            self.found = Some((node, cost));
        }
        flow
    }
}

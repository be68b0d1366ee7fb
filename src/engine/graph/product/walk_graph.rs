//! The trimmed product graph, stored explicitly: every node lies on a walk from a start to a goal.

use std::ops::ControlFlow;

use super::product_graph::ProductGraph;
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{Node, SearchSpace, search_best_first, search_breadth_first};
use crate::engine::algorithms::digraph::Digraph;
use crate::grid::Cell;
use crate::runtime::Control;

/// In a renumbering of nodes, a node that is removed.
const REMOVED: Node = Node::MAX;

#[derive(Debug)]
pub struct WalkGraph {
    /// The edges of a node are in the order of its moves.
    pub digraph: Digraph,
    pub edge_costs: Vec<u64>,
    /// The cell of each node.
    pub cells: Vec<Cell>,
    pub is_goal: Vec<bool>,
    /// Each start node and its cost, sorted by cell.
    pub starts: Vec<(Node, u64)>,
    /// Whether the walks are loops, so that a goal node only repeats the first cell.
    pub is_loop: bool,
}

impl WalkGraph {
    /// Every walk of at most `max_move_count` moves, and possibly longer ones. `None` if `product` is truncated.
    pub fn from_all_walks(
        product: &mut ProductGraph,
        max_move_count: u64,
        control: &Control,
    ) -> Result<Option<Self>, Abort> {
        let mut settled = Vec::new();
        search_breadth_first(product, 1, control, |_, node, cost| {
            let start_cost = settled.first().map_or(cost, |&(_, start_cost)| start_cost);
            if cost - start_cost > max_move_count {
                return ControlFlow::Break(());
            }
            settled.push((node, cost));
            ControlFlow::Continue(())
        })?;
        Self::from_settled_nodes(product, &settled, false, control)
    }

    /// The minimum-cost walks, if their cost is at most `max_cost`. `None` if `product` is truncated.
    pub fn from_min_cost_walks(
        product: &mut ProductGraph,
        mut max_cost: u64,
        control: &Control,
    ) -> Result<Option<Self>, Abort> {
        let mut settled = Vec::new();
        search_best_first(product, control, |product, node, cost| {
            if cost > max_cost {
                return ControlFlow::Break(());
            }
            if product.is_goal(node) {
                max_cost = cost;
            }
            settled.push((node, cost));
            ControlFlow::Continue(())
        })?;
        // Reports a cost overflow.
        product.graph.puzzle.add_costs(settled.last().map_or(0, |&(_, cost)| cost), 0)?;
        Self::from_settled_nodes(product, &settled, true, control)
    }

    /// With `keeps_only_tight_edges`, an edge is kept only if it lies on a minimum-cost walk to its head.
    fn from_settled_nodes(
        product: &mut ProductGraph,
        settled: &[(Node, u64)],
        keeps_only_tight_edges: bool,
        control: &Control,
    ) -> Result<Option<Self>, Abort> {
        let mut new_ids = vec![REMOVED; product.get_node_count()];
        settled.iter().zip(0..).for_each(|(&(node, _), new_id)| new_ids[node as usize] = new_id);
        let get_new_id = |node: Node, cost: u64| {
            let new_id = *new_ids.get(node as usize).filter(|&&new_id| new_id != REMOVED)?;
            (!keeps_only_tight_edges || settled[new_id as usize].1 == cost).then_some(new_id)
        };
        let mut graph = Self::new_empty(product.graph.puzzle.is_loop());
        product.visit_starts(|_, start, cost| {
            graph.starts.extend(get_new_id(start, cost).map(|start| (start, cost)))
        })?;
        for (&(node, cost), index) in settled.iter().zip(0u64..) {
            if index.is_multiple_of(1024) {
                control.check_stop()?;
                // Trimming holds two copies of the graph, and its reverse.
                control.check_memory_limit(48 * (graph.edge_costs.len() + settled.len()) as u64)?;
                control.check_index_limit(graph.edge_costs.len(), 12)?;
            }
            product.visit_successors(node, node, |_, successor, edge_cost| {
                if let Some(head) = get_new_id(successor, cost.saturating_add(edge_cost)) {
                    graph.add_edge(head, edge_cost);
                }
            })?;
            graph.finish_node(product.get_cell(node), product.is_goal(node));
        }
        if product.is_truncated() { Ok(None) } else { graph.trim_dead_ends(control).map(Some) }
    }

    pub fn new_empty(is_loop: bool) -> Self {
        let (edge_costs, cells, is_goal, starts) = Default::default();
        Self { digraph: Digraph::new(), edge_costs, cells, is_goal, starts, is_loop }
    }

    #[inline]
    pub fn add_edge(&mut self, head: Node, cost: u64) {
        self.digraph.heads.push(head);
        self.edge_costs.push(cost);
    }

    /// Adds a node with the edges that were added since the previous call.
    pub fn finish_node(&mut self, cell: Cell, is_goal: bool) {
        self.digraph.finish_node();
        self.cells.push(cell);
        self.is_goal.push(is_goal);
    }

    /// Removes the nodes from which no goal is reachable.
    pub fn trim_dead_ends(self, control: &Control) -> Result<Self, Abort> {
        let mut reaches_goal = vec![false; self.cells.len()];
        search_breadth_first(&mut &self.build_reverse(), 1, control, |_, node, _| {
            reaches_goal[node as usize] = true;
            ControlFlow::Continue(())
        })?;
        Ok(self.build_subgraph(&reaches_goal, |_, _| true))
    }

    /// The nodes with `is_node_kept`, and the edges between them that satisfy `is_edge_kept(tail, edge)`.
    pub fn build_subgraph(&self, is_node_kept: &[bool], is_edge_kept: impl Fn(Node, usize) -> bool) -> Self {
        let mut kept_count = 0;
        let mut allocate_id = || {
            kept_count += 1;
            kept_count - 1
        };
        let new_ids: Vec<_> =
            is_node_kept.iter().map(|&is_kept| if is_kept { allocate_id() } else { REMOVED }).collect();
        let mut subgraph = Self::new_empty(self.is_loop);
        for node in self.digraph.iter_nodes().filter(|&node| is_node_kept[node as usize]) {
            for edge in self.digraph.get_edge_range(node) {
                let head = self.digraph.heads[edge] as usize;
                if is_node_kept[head] && is_edge_kept(node, edge) {
                    subgraph.add_edge(new_ids[head], self.edge_costs[edge]);
                }
            }
            subgraph.finish_node(self.cells[node as usize], self.is_goal[node as usize]);
        }
        let starts = self.starts.iter().filter(|&&(start, _)| is_node_kept[start as usize]);
        subgraph.starts = starts.map(|&(start, cost)| (new_ids[start as usize], cost)).collect();
        subgraph
    }

    /// The reversed edges, with the goals as starts. Its `cells` and `is_goal` are empty.
    pub fn build_reverse(&self) -> Self {
        let edges = self.digraph.iter_edges().map(|(tail, head)| (head, tail));
        let (digraph, edge_indices) = Digraph::from_edges(self.cells.len(), edges);
        let mut edge_costs = vec![0; edge_indices.len()];
        edge_indices
            .iter()
            .zip(&self.edge_costs)
            .for_each(|(&index, &cost)| edge_costs[index as usize] = cost);
        let goals = self.digraph.iter_nodes().filter(|&node| self.is_goal[node as usize]);
        Self { digraph, edge_costs, starts: goals.map(|goal| (goal, 0)).collect(), ..Self::new_empty(false) }
    }

    /// Whether `node` counts as a visit to its cell, which the closing node of a loop does not.
    #[inline]
    pub fn is_visit(&self, node: Node) -> bool {
        !(self.is_loop && self.is_goal[node as usize])
    }

    /// The head and the cost of each edge out of `node`.
    #[inline]
    pub fn iter_moves(&self, node: Node) -> impl Iterator<Item = (Node, u64)> + '_ {
        self.digraph.get_edge_range(node).map(|edge| (self.digraph.heads[edge], self.edge_costs[edge]))
    }
}

impl SearchSpace for &WalkGraph {
    type Error = Abort;

    fn get_node_count(&self) -> usize {
        self.digraph.iter_nodes().len()
    }

    fn visit_starts(&mut self, mut visit: impl FnMut(&Self, Node, u64)) -> Result<(), Abort> {
        self.starts.iter().for_each(|&(start, cost)| visit(self, start, cost));
        Ok(())
    }

    #[inline]
    fn visit_successors(
        &mut self,
        node: Node,
        _: Node,
        mut visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Abort> {
        self.iter_moves(node).for_each(|(head, cost)| visit(self, head, cost));
        Ok(())
    }
}

//! Breadth-first search, Dijkstra's algorithm and A*, as configurations of best-first search.

use std::ops::ControlFlow;

use super::fifo_queue::FifoQueue;
use super::heuristic::{Heuristic, ZeroHeuristic};
use super::node_table::{CostTable, NodeTable, ParentTable};
use super::observer::NullObserver;
use super::radix_heap::RadixHeap;
use super::search::BestFirstSearch;
use super::space::{INFINITE_COST, Node, SearchSpace};
use crate::runtime::Control;

/// The size of the node table, plus 2 bytes for the frontier.
const BREADTH_FIRST_BYTES_PER_NODE: u64 = 6;
const A_STAR_BYTES_PER_NODE: u64 = 14;

/// The shortest-path tree of a search.
pub struct SearchTree {
    parent_table: ParentTable,
    pub settled_count: u64,
    /// The node at which `settle` ended the search, with its cost.
    pub found: Option<(Node, u64)>,
}

impl SearchTree {
    /// The predecessor of `node`, or `node` itself for a start; `None` if it was not reached.
    pub fn get_parent(&self, node: Node) -> Option<Node> {
        self.parent_table.get_parent(node)
    }

    /// The nodes from a start to `node`.
    pub fn reconstruct_path(&self, node: Node) -> Vec<Node> {
        let get_predecessor = |&node: &Node| self.get_parent(node).filter(|&parent| parent != node);
        let mut path: Vec<Node> = std::iter::successors(Some(node), get_predecessor).collect();
        path.reverse();
        path
    }
}

/// Calls `settle` with each node and its minimum cost, in ascending order of cost, until `settle` breaks.
/// This is breadth-first search if costs are uniform, and Dijkstra's algorithm otherwise.
pub fn search_best_first<S: SearchSpace>(
    space: &mut S,
    control: &Control,
    settle: impl FnMut(&S, Node, u64) -> ControlFlow<()>,
) -> Result<SearchTree, S::Error> {
    match space.get_uniform_cost() {
        Some(edge_cost) => search_breadth_first(space, edge_cost, control, settle),
        None => search_a_star(space, ZeroHeuristic, control, settle),
    }
}

/// Like [`search_best_first`], as if every edge cost `edge_cost` and every start cost as much as the first.
pub fn search_breadth_first<S: SearchSpace>(
    space: &mut S,
    edge_cost: u64,
    control: &Control,
    settle: impl FnMut(&S, Node, u64) -> ControlFlow<()>,
) -> Result<SearchTree, S::Error> {
    control.check_allocation(BREADTH_FIRST_BYTES_PER_NODE * space.get_node_count() as u64)?;
    let table = ParentTable::new(space.get_node_count());
    let mut search = BestFirstSearch::new(FifoQueue::new(edge_cost), table, ZeroHeuristic, NullObserver);
    search.search_space(space, control, settle)?;
    Ok(SearchTree { parent_table: search.table, settled_count: search.settled_count, found: search.found })
}

/// Like [`search_best_first`], in ascending order of cost plus estimate.
pub fn search_a_star<S: SearchSpace>(
    space: &mut S,
    heuristic: impl Heuristic<S>,
    control: &Control,
    settle: impl FnMut(&S, Node, u64) -> ControlFlow<()>,
) -> Result<SearchTree, S::Error> {
    control.check_allocation(A_STAR_BYTES_PER_NODE * space.get_node_count() as u64)?;
    let table = CostTable::new(space.get_node_count());
    let mut search = BestFirstSearch::new(RadixHeap::new(), table, heuristic, NullObserver);
    search.search_space(space, control, settle)?;
    let parent_table = search.table.into_parent_table();
    Ok(SearchTree { parent_table, settled_count: search.settled_count, found: search.found })
}

/// The minimum cost of each node, or [`INFINITE_COST`]. The space must not create nodes.
pub fn compute_min_costs<S: SearchSpace>(space: &mut S, control: &Control) -> Result<Vec<u64>, S::Error> {
    let mut costs = vec![INFINITE_COST; space.get_node_count()];
    search_best_first(space, control, |_, node, cost| {
        costs[node as usize] = cost;
        ControlFlow::Continue(())
    })?;
    Ok(costs)
}

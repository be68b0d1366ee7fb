//! Exact distances to a goal from each (cell, automaton state), in the relaxation that lets cells repeat.
//! Every path is such a walk, so they are an admissible heuristic.

use std::ops::ControlFlow;

use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{Node, compute_min_costs, search_breadth_first};
use crate::engine::graph::product::{ProductGraph, WalkGraph, build_relaxation};
use crate::engine::problem::Problem;
use crate::grid::Cell;

pub struct HeuristicTable {
    pub walk_graph: WalkGraph,
    /// Both are indexed by the nodes of `walk_graph`.
    pub min_costs_to_goal: Vec<u64>,
    pub min_moves_to_goal: Vec<u32>,
}

impl HeuristicTable {
    /// `None` if it would add nothing to the distances between cells, or is too large to be worth building.
    pub fn new(problem: &Problem) -> Result<Option<Self>, Abort> {
        let (puzzle, control, graph) = (&problem.puzzle, &problem.control, problem.analysis.get_graph()?);
        // If walks have no length bound, only a table over all the constraints makes the search terminate.
        let is_required = puzzle.is_unbounded();
        let max_node_count =
            if is_required { usize::MAX } else { (64 * graph.get_cell_count()).clamp(1 << 17, 1 << 23) };
        let (automaton, _) =
            build_relaxation(&graph, !problem.analysis.is_acyclic()?, max_node_count, |constraint| {
                puzzle.revisit || !constraint.is_length()
            });
        if automaton.is_trivial() && !is_required {
            return Ok(None);
        }
        let mut product = ProductGraph::new(&graph, automaton, max_node_count.saturating_mul(4), control);
        let walk_graph =
            match WalkGraph::from_all_walks(&mut product, puzzle.get_length_bounds().max, control) {
                Ok(Some(walk_graph)) => walk_graph,
                // The faulty walk may not be a path. If it is one, the search will report the fault.
                Err(Abort::Fault(_)) if !is_required => return Ok(None),
                result => return result.map(|_| None),
            };
        let mut reverse_graph = &walk_graph.build_reverse();
        let mut min_moves_to_goal = vec![0; walk_graph.cells.len()];
        search_breadth_first(&mut reverse_graph, 1, control, |_, node, move_count| {
            min_moves_to_goal[node as usize] = move_count as u32;
            ControlFlow::Continue(())
        })?;
        let min_costs_to_goal = compute_min_costs(&mut reverse_graph, control)?;
        Ok(Some(Self { walk_graph, min_costs_to_goal, min_moves_to_goal }))
    }

    /// The node after a move from `parent` to `cell`; without a `parent`, the start node of `cell`.
    /// `None` if no walk from there satisfies the constraints.
    #[inline]
    pub fn find_successor(&self, parent: Option<Node>, cell: Cell, closes_loop: bool) -> Option<Node> {
        let graph = &self.walk_graph;
        let Some(parent) = parent else {
            let index =
                graph.starts.binary_search_by_key(&cell, |start| graph.cells[start.0 as usize]).ok()?;
            return Some(graph.starts[index].0);
        };
        let is_match =
            |node: &Node| graph.cells[*node as usize] == cell && graph.is_visit(*node) != closes_loop;
        graph.digraph.get_successors(parent).iter().copied().find(is_match)
    }
}

//! Detects whether any walk visits a cell twice, by bit-parallel reachability.

use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::Node;
use crate::engine::algorithms::digraph::Digraph;
use crate::engine::graph::product::WalkGraph;
use crate::engine::problem::Problem;
use crate::grid::Cell;

/// If the check would take more edge traversals, a repeat is assumed.
const MAX_TRAVERSAL_COUNT: usize = 1 << 28;

/// `false` proves that every walk is a path. `graph` must be acyclic, with the topological `order`.
pub fn may_repeat_cell(problem: &Problem, graph: &WalkGraph, order: &[Node]) -> Result<bool, Abort> {
    let (area, get_cell) = (problem.puzzle.get_shape().area(), |node: Node| graph.cells[node as usize]);
    let edges = graph.digraph.iter_edges().filter(|&(_, head)| graph.is_visit(head));
    let (projection, _) =
        Digraph::from_edges(area, edges.map(|(tail, head)| (get_cell(tail), get_cell(head))));
    // Only a cell on a cycle of the projection onto cells can repeat.
    let roots = projection.find_components(&problem.control)?.roots;
    let is_on_cycle = |&cell: &Cell| {
        projection
            .get_successors(cell)
            .iter()
            .any(|&successor| roots[successor as usize] == roots[cell as usize])
    };
    let candidates: Vec<Cell> = projection.iter_nodes().filter(is_on_cycle).collect();
    if candidates.len().div_ceil(64) * graph.edge_costs.len() > MAX_TRAVERSAL_COUNT {
        return Ok(true);
    }
    let mut cell_masks = vec![0u64; area];
    for batch in candidates.chunks(64) {
        problem.control.check_stop()?;
        batch.iter().zip(0..).for_each(|(&cell, bit)| cell_masks[cell as usize] = 1 << bit);
        // For each node, the cells of `batch` that precede it on some walk.
        let mut ancestor_masks = vec![0u64; graph.cells.len()];
        for &node in order.iter().filter(|&&node| graph.is_visit(node)) {
            let (ancestor_mask, cell_mask) =
                (ancestor_masks[node as usize], cell_masks[get_cell(node) as usize]);
            if ancestor_mask & cell_mask != 0 {
                return Ok(true);
            }
            for &successor in graph.digraph.get_successors(node) {
                ancestor_masks[successor as usize] |= ancestor_mask | cell_mask;
            }
        }
        batch.iter().for_each(|&cell| cell_masks[cell as usize] = 0);
    }
    Ok(false)
}

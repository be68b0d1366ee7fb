//! Counts the walks through each cell, as prefix counts times suffix counts.

use num_bigint::BigUint;

use super::arithmetic::ExactArithmetic;
use super::count::{count_in_topological_order, count_suffixes};
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::Node;
use crate::engine::graph::product::WalkGraph;
use crate::engine::problem::Problem;
use crate::grid::{Cell, CellSet};

/// With `may_repeat`, a walk may visit a cell twice, and still counts once for it.
pub fn compute_heatmap(
    problem: &Problem,
    graph: &WalkGraph,
    order: &[Node],
    may_repeat: bool,
) -> Result<Vec<BigUint>, Abort> {
    let (area, control) = (problem.puzzle.get_shape().area(), &problem.control);
    control.check_memory_limit((area * size_of::<BigUint>()) as u64)?;
    let suffix_counts = count_suffixes(graph, order, control)?;
    let mut heatmap = vec![BigUint::ZERO; area];
    // Counts each walk at its first visit to `target` or, if that is `None`, at every visit to any cell.
    let mut count_visits = |target: Option<Cell>| {
        count_in_topological_order(&ExactArithmetic, graph, order, control, |node, prefix_count| {
            let cell = graph.cells[node as usize];
            if graph.is_visit(node) && target.is_none_or(|target| target == cell) {
                heatmap[cell as usize] += prefix_count * &suffix_counts[node as usize];
            }
            target != Some(cell)
        })
    };
    if may_repeat {
        let used_cells = CellSet::from_cells(area, graph.cells.iter().copied());
        for (cell, index) in used_cells.iter().zip(0..) {
            control.report_fraction(f64::from(index) / used_cells.len() as f64);
            count_visits(Some(cell))?;
        }
    } else {
        count_visits(None)?;
    }
    Ok(heatmap)
}

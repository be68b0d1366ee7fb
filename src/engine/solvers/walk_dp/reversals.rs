//! Detects moves whose only cycles are reversals, such as `down, left, right`.

use crate::engine::abort::Abort;
use crate::engine::algorithms::digraph::Digraph;
use crate::engine::problem::Problem;
use crate::grid::Cell;
use crate::ir::Objective;

/// The product graph has a state for the last stride, so more strides are not worth the check.
const MAX_STRIDE_COUNT: usize = 16;

/// The key of the result in the problem's cache.
struct HasOnlyReversalCycles(bool);

/// Whether the query needs reversals to be forbidden, and every walk without one is a path. That holds if each
/// strongly connected component is a tree of two-way moves.
pub fn has_only_reversal_cycles(problem: &Problem) -> Result<bool, Abort> {
    let (puzzle, analysis) = (&problem.puzzle, &problem.analysis);
    if puzzle.revisit
        || puzzle.is_loop()
        || puzzle.has_only_moves() && problem.query.question.get_objective() == Some(Objective::Shortest)
        || analysis.get_graph()?.strides.len() > MAX_STRIDE_COUNT
        || analysis.is_acyclic()?
        // Without one-way moves the graph would be a forest, which backtracking searches in linear time.
        || !analysis.has_one_way_moves()?
    {
        return Ok(false);
    }
    Ok(problem.get_or_compute(|| is_every_component_a_tree(problem).map(HasOnlyReversalCycles))?.0)
}

fn is_every_component_a_tree(problem: &Problem) -> Result<bool, Abort> {
    let (graph, control) = (problem.analysis.get_graph()?, &problem.control);
    let cells = 0..graph.get_cell_count() as Cell;
    control.check_memory_limit((cells.len() * (48 + 4 * graph.table.get_max_degree())) as u64)?;
    let mut digraph = Digraph::new();
    for cell in cells.clone() {
        control.poll_stop(cell.into())?;
        digraph.heads.extend(graph.table.iter_heads(cell));
        digraph.finish_node();
    }
    let roots = digraph.find_components(control)?.roots;
    let mut inner_arc_count = 0;
    for cell in cells.clone() {
        control.poll_stop(cell.into())?;
        let steps = graph.get_arcs(cell).iter().map(|arc| graph.get_move(cell, arc));
        for step in steps.filter(|step| roots[step.to as usize] == roots[cell as usize]) {
            let reverse_step = graph.find_arc(step.to, cell).map(|arc| graph.get_move(step.to, arc));
            if !reverse_step.is_some_and(|reverse_step| reverse_step.stride.is_inverse_of(step.stride)) {
                return Ok(false);
            }
            inner_arc_count += 1;
        }
    }
    // A tree has one edge, which is two arcs, for each cell other than its root.
    Ok(inner_arc_count == 2 * cells.filter(|&cell| roots[cell as usize] != cell).count())
}

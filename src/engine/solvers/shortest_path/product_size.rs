//! Whether a search needs the product graph, and how large that may grow.

use crate::engine::graph::MoveGraph;
use crate::ir::ConstraintAutomaton;

/// Beyond this many nodes, backtracking is the better choice. With `revisit` it never is.
pub fn get_max_node_count(graph: &MoveGraph) -> usize {
    if graph.puzzle.revisit { usize::MAX } else { (64 * graph.get_cell_count()).max(1 << 23) }
}

/// Whether a walk has state besides its cell. If it has none, a minimum-cost walk is a path.
pub fn needs_product(graph: &MoveGraph, automaton: &ConstraintAutomaton) -> bool {
    !automaton.is_trivial() || graph.puzzle.is_loop()
}

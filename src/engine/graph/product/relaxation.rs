//! Constraint relaxation for searches over walks. Omitting constraints gives more walks and fewer states,
//! so the result of such a search is a bound, or a candidate that must be verified.

use hashbrown::HashSet;

use crate::engine::graph::MoveGraph;
use crate::ir::constraint::LengthUnit;
use crate::ir::{Constraint, ConstraintAutomaton, ConstraintDefinition, EdgeSetForm, Puzzle};

/// An automaton for as many constraints that are `is_included` as fit in about `max_node_count` product
/// nodes, and whether all of them fit. With `allows_repeats`, its walks may repeat a cell.
pub fn build_relaxation(
    graph: &MoveGraph,
    allows_repeats: bool,
    max_node_count: usize,
    is_included: impl Fn(&Constraint) -> bool,
) -> (ConstraintAutomaton, bool) {
    let puzzle = &graph.puzzle;
    let count_states = |constraint: &Constraint| estimate_state_count(puzzle, allows_repeats, constraint);
    let mut candidates: Vec<_> = (puzzle.constraints.iter())
        .filter(|constraint| !constraint.is_move_filter() && is_included(constraint))
        .collect();
    candidates.sort_by_key(|constraint| count_states(constraint));
    let loop_start_count = if puzzle.is_loop() { puzzle.starts.len() } else { 1 };
    let mut node_count = (graph.get_cell_count() as u64).saturating_mul(loop_start_count as u64);
    let (mut counter_state_count, mut heading_count) = (1, 1);
    let fitting = candidates.iter().take_while(|constraint| {
        let properties = constraint.kind.get_properties();
        // Constraints that only count moves share one counter, and those that read the heading share it.
        if properties.is_synchronous {
            counter_state_count = count_states(constraint).max(counter_state_count);
        } else {
            node_count = node_count.saturating_mul(count_states(constraint));
        }
        if properties.reads_heading {
            heading_count = graph.strides.len().min(16) as u64;
        }
        node_count.saturating_mul(counter_state_count).saturating_mul(heading_count) <= max_node_count as u64
    });
    let kept: HashSet<*const Constraint> =
        fitting.map(|&constraint| std::ptr::from_ref(constraint)).collect();
    let is_kept = |constraint: &Constraint| kept.contains(&std::ptr::from_ref(constraint));
    (ConstraintAutomaton::new(puzzle, allows_repeats, is_kept), kept.len() == candidates.len())
}

fn estimate_state_count(puzzle: &Puzzle, allows_repeats: bool, constraint: &Constraint) -> u64 {
    let state_count = constraint.kind.estimate_state_count(&puzzle.get_environment(allows_repeats));
    let reads_move_number = constraint.kind.get_properties().move_count_horizon == u64::MAX;
    if reads_move_number { state_count.min(puzzle.get_length_bounds().max) } else { state_count }
}

/// Whether an expression reads `move`, so that only a `length` constraint keeps the states finite.
pub fn reads_move_number(puzzle: &Puzzle) -> bool {
    puzzle.cost_model.get_expr().is_some_and(|expr| expr.reads_move_number())
        || puzzle.has_constraint(|properties| properties.move_count_horizon == u64::MAX)
}

/// Whether `constraint` is only an upper bound on length or cost, which a minimum-cost walk often satisfies
/// without being constrained.
pub fn is_upper_bound_only(puzzle: &Puzzle, constraint: &Constraint) -> bool {
    match constraint.kind.get_edge_set_form() {
        EdgeSetForm::Cost(bounds) => bounds.min == 0,
        EdgeSetForm::Length(LengthUnit::Moves, bounds) => {
            bounds.min <= puzzle.get_min_move_count() && !reads_move_number(puzzle)
        }
        EdgeSetForm::Length(LengthUnit::Cells, bounds) => bounds.min <= 1 && !reads_move_number(puzzle),
        EdgeSetForm::MoveFilter(_)
        | EdgeSetForm::RequiredCells(_)
        | EdgeSetForm::VisitCount(..)
        | EdgeSetForm::OrderDependent(_) => false,
    }
}

/// Whether every walk that costs at most [`get_max_cost`] satisfies `constraint`.
pub fn is_implied_by_max_cost(graph: &MoveGraph, constraint: &Constraint) -> bool {
    let cost_determines_length = graph.get_uniform_start_and_move_cost().is_some_and(|cost| cost > 0);
    is_upper_bound_only(&graph.puzzle, constraint) && (cost_determines_length || !constraint.is_length())
}

/// The upper bound on the cost of a path that follows from `budget` and `length`.
pub fn get_max_cost(graph: &MoveGraph) -> u64 {
    let puzzle = &graph.puzzle;
    let move_cost = graph.get_uniform_start_and_move_cost().filter(|&cost| cost > 0);
    let max_cost_by_length = move_cost.map_or(u64::MAX, |move_cost| {
        let start_cost = puzzle.get_start_cost(0).unwrap_or(0);
        puzzle.get_length_bounds().max.saturating_mul(move_cost).saturating_add(start_cost)
    });
    puzzle.get_cost_bounds().max.min(max_cost_by_length)
}

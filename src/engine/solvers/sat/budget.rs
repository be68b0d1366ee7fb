//! Runs the CDCL solver within the node budget of a turn. Each decision counts as a node.

use crate::engine::algorithms::cdcl::{
    Assignment, Brancher, CdclConfig, CdclSolver, PropagatorList, SolveResult,
};
use crate::engine::solver::SearchContext;
use crate::runtime::{Control, Stop};

/// Solves `propagators` with a new solver, and applies `decode_solution` to a satisfying assignment.
pub fn solve_within_budget<P: PropagatorList, T>(
    variable_count: usize,
    propagators: &mut P,
    brancher: &mut impl Brancher<P>,
    control: &Control,
    context: &mut SearchContext,
    decode_solution: impl FnOnce(&Assignment) -> T,
) -> Result<SolveResult<T>, Stop> {
    let mut solver = CdclSolver::new(propagators, CdclConfig::default(), control);
    solver.add_variables(variable_count);
    let result = solver.solve_formula(brancher, &[], context.get_remaining_nodes());
    context.add_nodes(solver.get_decision_count());
    Ok(result?.map_solution(|()| decode_solution(solver.get_assignment())))
}

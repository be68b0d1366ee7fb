//! The CDCL search for a numbered tour.

use super::belief_propagation::BeliefBrancher;
use super::encoding::PositionEncoding;
use super::permutation_propagator::PermutationPropagator;
use crate::engine::abort::Abort;
use crate::engine::algorithms::cdcl::SolveResult;
use crate::engine::problem::Problem;
use crate::engine::solver::SearchContext;
use crate::engine::solvers::sat::budget::solve_within_budget;
use crate::grid::Cell;

pub fn find_numbered_tour(
    problem: &Problem,
    context: &mut SearchContext,
) -> Result<SolveResult<Vec<Cell>>, Abort> {
    let (encoding, puzzle) = (&PositionEncoding::new(problem)?, &problem.puzzle);
    Ok(solve_within_budget(
        encoding.get_variable_count(),
        &mut (PermutationPropagator { encoding, open_cells: &puzzle.open },),
        &mut BeliefBrancher::new(encoding, puzzle.get_shape().area(), &problem.control),
        &problem.control,
        context,
        |assignment| encoding.decode_tour(assignment),
    )?)
}

//! Refuses a query that needs infinitely many paths, which `revisit` makes possible.

use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::problem::classification::find_intractable_rules;
use crate::engine::solver::{CostEstimate, SearchContext};
use crate::engine::solvers::walk_dp;
use crate::ir::{FaultKind, Objective, Question};

/// The check is a search too, so when a spec is loaded it runs only on a small problem.
pub fn check_small_problem_is_finite(problem: &Problem) -> Result<(), Abort> {
    const MAX_NODE_COUNT: usize = 1 << 14;
    if problem.puzzle.get_shape().area() > MAX_NODE_COUNT {
        return Ok(());
    }
    walk_dp::check_finite(problem, MAX_NODE_COUNT)
}

/// An exhaustive search would never end on an infinite problem, and an unpredictable one may not.
pub fn check_turn_terminates(
    problem: &Problem,
    estimate: CostEstimate,
    context: &mut SearchContext,
) -> Result<(), Abort> {
    match estimate {
        CostEstimate::Exhaustive => {
            check_by_example(problem, context)?;
            walk_dp::check_finite(problem, usize::MAX)
        }
        CostEstimate::Unpredictable { .. } => check_by_example(problem, context),
        _ => Ok(()),
    }
}

/// If the constraints have too many states to enumerate, one path can still prove that there are infinitely
/// many: it can repeat any of its moves, if all moves are two-way and all constraints are monotone.
fn check_by_example(problem: &Problem, context: &mut SearchContext) -> Result<(), Abort> {
    let (puzzle, question) = (&problem.puzzle, &problem.query.question);
    if !puzzle.revisit || puzzle.has_constraint(|properties| !properties.is_monotone) {
        return Ok(());
    }
    let needs_every_path = match question.get_objective() {
        None => !matches!(question, Question::Find | Question::Reach),
        Some(Objective::Longest) => {
            problem.analysis.get_graph()?.get_uniform_cost().is_some_and(|cost| cost > 0)
        }
        Some(Objective::Shortest) => false,
    };
    if !needs_every_path
        || find_intractable_rules(problem)?.is_empty()
        || problem.analysis.has_one_way_moves()?
    {
        return Ok(());
    }
    let mut subproblem = problem.create_subproblem(problem.analysis.clone(), Question::Find);
    subproblem.query.variant = None;
    match context.solve_subproblem(&subproblem)? {
        Some(path) if path.moves() > 0 => Err(FaultKind::InfinitelyManyPaths.with_origin(None).into()),
        _ => Ok(()),
    }
}

//! Proves that there is no path, without a search.

use crate::engine::abort::Abort;
use crate::engine::analysis::infeasibility::{explain_infeasibility, find_blocked_end, is_infeasible};
use crate::engine::problem::Problem;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::{Question, Route};

/// Applies if every start, or every goal, is a wall. Other solvers may therefore assume open ends.
pub struct BlockedEndSolver;

impl Solver for BlockedEndSolver {
    fn get_id(&self) -> SolverId {
        "inspection"
    }

    fn accepts_variant(&self) -> bool {
        true
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        // A route that is given as cells is still replayed, since it may fail elsewhere first.
        let is_replayed = matches!(problem.query.question, Question::Verify(Route::Cells(_)));
        if is_replayed || find_blocked_end(&problem.puzzle).is_none() {
            return Ok(Applicability::IRRELEVANT);
        }
        Ok(Assessment::new(CostEstimate::Trivial, "an end is a wall").into())
    }

    fn solve_problem(&self, problem: &Problem, _: &mut SearchContext) -> Result<Attempt, Abort> {
        Ok(Attempt::Solved(Outcome::NoPath(find_blocked_end(&problem.puzzle))))
    }
}

/// Applies if distances, dead ends or parity rule out every path.
pub struct InfeasibilitySolver;

impl Solver for InfeasibilitySolver {
    fn get_id(&self) -> SolverId {
        "inspection"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        if !is_infeasible(&problem.analysis)? {
            return Ok(Applicability::IRRELEVANT);
        }
        let reason = "distances, dead ends or colours show at once that there is no path";
        Ok(Assessment::new(CostEstimate::Linear, reason).into())
    }

    fn solve_problem(&self, problem: &Problem, _: &mut SearchContext) -> Result<Attempt, Abort> {
        Ok(Attempt::Solved(Outcome::NoPath(explain_infeasibility(&problem.analysis)?)))
    }
}

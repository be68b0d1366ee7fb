//! Answers `verify` by replaying the given route.

use crate::engine::abort::Abort;
use crate::engine::problem::{Problem, verify};
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::{Finding, Question};

pub struct ReplaySolver;

impl Solver for ReplaySolver {
    fn get_id(&self) -> SolverId {
        "replay"
    }

    fn accepts_variant(&self) -> bool {
        true
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        Ok(match problem.query.question {
            Question::Verify(_) => {
                Assessment::new(CostEstimate::Trivial, "one route only has to be followed").into()
            }
            _ => Applicability::IRRELEVANT,
        })
    }

    fn solve_problem(&self, problem: &Problem, _: &mut SearchContext) -> Result<Attempt, Abort> {
        let Question::Verify(route) = &problem.query.question else { return Ok(Attempt::Declined) };
        let verdict = verify::verify_route(&problem.puzzle, route, &problem.control)?;
        Ok(Attempt::Solved(Outcome::from_finding(Finding::Verdict(verdict))))
    }
}

//! The `ranked` solver: frontier-based search with the `motzkin_rank` kernel.

use super::plan::{FrontierPlan, get_plan};
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::{Count, Finding};

pub struct RankedSolver;

impl Solver for RankedSolver {
    fn get_id(&self) -> SolverId {
        "ranked"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let Some(FrontierPlan { ranked: Some(ranked), .. }) = &*get_plan(problem)? else {
            return Ok(Applicability::IRRELEVANT);
        };
        let seconds = ranked.kernel.estimate_seconds(problem.get_working_modulus());
        let reason = "orthogonal paths cannot cross, so the frontier DP can index its states by rank";
        Ok(Assessment::new(CostEstimate::Predictable { seconds, seconds_per_node: None }, reason).into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let Some(FrontierPlan { ranked: Some(ranked), .. }) = &*get_plan(problem)? else {
            return Ok(Attempt::Declined);
        };
        context.add_nodes(ranked.kernel.count_processed_states());
        let path_count = ranked.kernel.count_paths(problem.get_working_modulus(), &problem.control)?;
        let count = Count::from_total(path_count * ranked.multiplicity);
        Ok(Attempt::Solved(Outcome::from_finding(Finding::Count(count))))
    }
}

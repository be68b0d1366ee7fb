//! The backtracking solver: the named variants, and the planner's last resort.

use super::query::solve_with_variant;
use crate::engine::abort::Abort;
use crate::engine::analysis::infeasibility::explain_infeasibility;
use crate::engine::problem::Problem;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::{Question, Variant};

pub struct BacktrackingSolver;

impl Solver for BacktrackingSolver {
    fn get_id(&self) -> SolverId {
        "backtracking"
    }

    fn accepts_variant(&self) -> bool {
        true
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let reason = match problem.query.variant {
            Some(_) => "`using`, `order` or `prune` asks for it",
            None => "it can answer anything, by walking every path that no prune rules out",
        };
        let algorithm = problem.query.variant.as_ref().map(|variant| variant.name.clone());
        Ok(Assessment { algorithm, ..Assessment::new(CostEstimate::Exhaustive, reason) }.into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        if let Some(variant) = &problem.query.variant {
            return solve_with_variant(problem, context, variant, None);
        }
        // A query about all optimal paths first has the planner find their cost. A subproblem has no
        // node budget, so a budgeted turn must find that cost itself.
        let mut optimal_cost = None;
        if let Some(objective) = problem.query.question.get_objective()
            && context.get_remaining_nodes().is_none()
            && !problem.needs_one_path()
        {
            let subproblem =
                problem.create_subproblem(problem.analysis.clone(), Question::Optimum(objective));
            let Some(path) = context.solve_subproblem(&subproblem)? else {
                return Ok(Attempt::Solved(Outcome::NoPath(explain_infeasibility(&problem.analysis)?)));
            };
            optimal_cost = Some(path.cost);
        }
        solve_with_variant(problem, context, &Variant::new_pruned(), optimal_cost)
    }
}

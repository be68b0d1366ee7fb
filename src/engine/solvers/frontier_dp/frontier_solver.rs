//! The `frontier` solver: frontier-based search with the `mate_hash` kernel.

use super::mate_hash;
use super::order_rules::{OrderRules, find_unsupported_settings, list_order_dependent_settings};
use super::plan::{FrontierPlan, get_plan};
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::Bounds;

/// Under an upper bound on length, each state also has a lower bound and a count for each length.
const SECONDS_PER_BOUNDED_STATE: f64 = 2e-7;

/// The time that backtracking takes for each node under order-dependent rules.
const SECONDS_PER_SEARCH_NODE: f64 = 3e-8;

pub struct FrontierSolver;

impl Solver for FrontierSolver {
    fn get_id(&self) -> SolverId {
        "frontier"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let Some(plan) = &*get_plan(problem)? else {
            return Ok(if problem.puzzle.revisit {
                Applicability::IRRELEVANT
            } else {
                Applicability::Unsupported(find_unsupported_settings(problem))
            });
        };
        let mut seconds = plan.estimate_mate_hash_seconds();
        let rules = OrderRules::new(problem);
        // Order-dependent rules often leave a small search tree, which the planner's estimate ignores.
        let max_seconds = estimate_search_seconds(problem, plan, rules.turns)
            .min(problem.control.get_config().intractable_seconds);
        let is_prohibitive = |seconds: f64| !rules.is_empty() && seconds >= max_seconds;
        if let (Some(subgraph), Some(ordering)) = (&plan.subgraph, &plan.ordering)
            && !is_prohibitive(seconds)
        {
            let Some(slowdown) = mate_hash::estimate_rule_slowdown(problem, subgraph, ordering)? else {
                return Ok(Applicability::Unsupported(list_order_dependent_settings(problem)));
            };
            seconds *= slowdown;
        }
        // The estimate ignores the states that an upper bound on length or on turns prunes.
        let is_pruned = problem.puzzle.get_length_bounds().has_upper_bound() || rules.turns.has_upper_bound();
        let seconds_per_node = is_pruned.then_some(SECONDS_PER_BOUNDED_STATE);
        let reason = if rules.is_empty() {
            "no rule depends on the order of a path's cells, so the frontier DP can merge paths"
        } else {
            "each rule can be checked where two parts of a path join, so the frontier DP can merge paths"
        };
        if is_prohibitive(seconds) {
            let culprits = list_order_dependent_settings(problem);
            return Ok(Assessment { culprits, ..Assessment::new(CostEstimate::Prohibitive, reason) }.into());
        }
        Ok(Assessment::new(CostEstimate::Predictable { seconds, seconds_per_node }, reason).into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let Some(plan) = &*get_plan(problem)? else { return Ok(Attempt::Declined) };
        let Some(subgraph) = &plan.subgraph else { return Ok(Attempt::Solved(Outcome::NoPath(None))) };
        let Some(ordering) = &plan.ordering else { return Ok(Attempt::Declined) };
        mate_hash::solve_query(problem, subgraph, ordering, context)
    }
}

/// The time of backtracking under an upper bound on `turns`, from the choices of each run's direction and length.
fn estimate_search_seconds(problem: &Problem, plan: &FrontierPlan, turns: Bounds) -> f64 {
    let Some(subgraph) = plan.subgraph.as_ref().filter(|_| turns.has_upper_bound()) else {
        return f64::INFINITY;
    };
    let degrees = subgraph.contracted_graph.vertices.iter().map(|vertex| vertex.adjacency.len());
    let direction_count = degrees.max().unwrap_or(0).saturating_sub(2).max(2) as f64;
    let choices_per_run = direction_count * (subgraph.usable_cells.len() as f64).sqrt() / 2.0;
    SECONDS_PER_SEARCH_NODE
        * problem.puzzle.starts.len() as f64
        * choices_per_run.powf(turns.max as f64 + 1.0)
}

//! The `short walks` solver.

use std::sync::Arc;

use super::estimate::{Estimate, estimate_running_time};
use super::neighborhood::{NeighborhoodBuilder, get_max_depth};
use super::search::{Search, find_start_symmetries};
use super::tally::{Interruption, Tally};
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::{Count, CountOptions, Finding, Question};

/// A longer path often disconnects its last cell from the goals, which this solver does not detect.
const MAX_MOVE_COUNT: u64 = 64;

/// Below this search time, plus a term for each start, planning another solver costs more than it saves.
const MAX_LINEAR_SECONDS: f64 = 0.02;
const MAX_LINEAR_SECONDS_PER_START: f64 = 2e-6;

/// A search that was estimated as linear declines after this many nodes for each second of the limit, which
/// is about 30 times the nodes that fit the limit.
const MAX_NODES_PER_LINEAR_SECOND: f64 = 3e9;

/// A shorter search runs on one thread.
const MIN_PARALLEL_SECONDS: f64 = 1e-3;

pub struct ShortWalkSolver;

impl Solver for ShortWalkSolver {
    fn get_id(&self) -> SolverId {
        "short walks"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        if !is_supported(problem) {
            return Ok(Applicability::IRRELEVANT);
        }
        let estimate = get_estimate(problem)?;
        let cost_estimate = match get_linear_node_limit(&estimate) {
            Some(_) => CostEstimate::Linear,
            None if has_localized_ends(problem) => CostEstimate::Exhaustive,
            None => {
                CostEstimate::Predictable { seconds: estimate.get_total_seconds(), seconds_per_node: None }
            }
        };
        let reason = "the paths are short, so a search that skips symmetric branches can count them";
        Ok(Assessment::new(cost_estimate, reason).into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let estimate = get_estimate(problem)?;
        let node_limit = get_linear_node_limit(&estimate).unwrap_or(u64::MAX);
        let node_budget = context.get_remaining_nodes().unwrap_or(u64::MAX).min(node_limit);
        let tally = Tally::new(get_max_depth(problem), node_budget, &problem.control);
        let seconds = estimate.get_total_seconds();
        let search = Search { problem, tally: &tally, is_parallel: seconds >= MIN_PARALLEL_SECONDS };
        let symmetries = find_start_symmetries(problem, seconds)?;
        let result = search.count_all_starts(NeighborhoodBuilder::new(problem)?, &symmetries);
        context.add_nodes(tally.get_node_count());
        let result = match result {
            Ok(()) => Ok(()),
            Err(Interruption::Stop(stop)) => Err(stop.into()),
            Err(Interruption::BudgetExhausted) if node_budget == node_limit => return Ok(Attempt::Declined),
            Err(Interruption::BudgetExhausted) => return Ok(Attempt::BudgetExhausted),
        };
        let count = build_count(problem, tally.into_weights_by_depth());
        Outcome::from_partial_finding(Finding::Count(count), result).map(Attempt::Solved)
    }
}

fn is_supported(problem: &Problem) -> bool {
    let (puzzle, bounds) = (&problem.puzzle, problem.puzzle.get_length_bounds());
    matches!(problem.query.question, Question::Count(CountOptions { objective: None, .. }))
        && !puzzle.revisit
        && !bounds.is_empty()
        && bounds.max <= MAX_MOVE_COUNT
        // Otherwise the bound excludes no path.
        && get_max_depth(problem) + 1 < puzzle.open.len()
        && puzzle.constraints.iter().all(|constraint| constraint.is_move_filter() || constraint.is_length())
}

/// Whether the ends of a path are close to fixed. The length bound then prunes a DP to far less than its
/// estimate, so this solver follows it rather than competing with that estimate.
fn has_localized_ends(problem: &Problem) -> bool {
    let puzzle = &problem.puzzle;
    puzzle.is_loop()
        || puzzle.get_single_goal().is_some()
        || puzzle.starts.len() == 1 && 2 * puzzle.get_goals().len() < puzzle.open.len()
}

fn get_estimate(problem: &Problem) -> Result<Arc<Estimate>, Abort> {
    problem.get_or_compute(|| estimate_running_time(problem))
}

/// If the search is short enough for [`CostEstimate::Linear`], the nodes after which it declines.
fn get_linear_node_limit(estimate: &Estimate) -> Option<u64> {
    let max_seconds = MAX_LINEAR_SECONDS + MAX_LINEAR_SECONDS_PER_START * estimate.start_count as f64;
    (estimate.search_seconds <= max_seconds).then_some((MAX_NODES_PER_LINEAR_SECOND * max_seconds) as u64)
}

/// Converts the sums of goal weights into a count. The sums of a stopped search give a lower bound.
fn build_count(problem: &Problem, weights_by_depth: Vec<u128>) -> Count {
    let (bounds, path_weight) = (problem.puzzle.get_length_bounds(), 1 + u128::from(problem.is_undirected()));
    let counts = (u64::from(problem.puzzle.is_loop())..)
        .zip(weights_by_depth)
        .filter(|&(length, _)| bounds.contains(length))
        .map(|(length, weight)| (length, (weight / path_weight).into()));
    let count = Count::from_counts_by_length(counts);
    match problem.query.question {
        Question::Count(CountOptions { by_length: true, .. }) => count,
        _ => Count::from_total(count.total),
    }
}

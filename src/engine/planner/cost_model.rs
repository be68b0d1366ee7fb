//! Converts the solvers' estimates into node budgets.

use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::ir::Question;

/// Whether a solver that is estimated at `seconds` is expected to finish.
pub fn is_tractable(problem: &Problem, seconds: f64) -> bool {
    seconds < problem.control.get_config().intractable_seconds
}

/// Whether a solver estimated at `seconds` should replace an earlier one estimated at `earlier_seconds`.
/// If it cannot finish either, it must be far faster, since an earlier solver reports its memory need sooner.
pub fn is_preferable(problem: &Problem, seconds: f64, earlier_seconds: f64) -> bool {
    (if is_tractable(problem, seconds) { seconds } else { 1e3 * seconds }) <= earlier_seconds
}

/// An unpredictable solver gets half the time of a predictable alternative, which bounds the loss at 50%.
/// `None` if that is no more than its probe had.
pub fn get_unpredictable_budget(
    alternative_seconds: f64,
    seconds_per_node: f64,
    probe_node_count: Option<u64>,
) -> Option<u64> {
    const MIN_NODE_COUNT: u64 = 10;
    let node_budget = (alternative_seconds / 2.0 / seconds_per_node) as u64;
    (node_budget > probe_node_count.unwrap_or(MIN_NODE_COUNT)).then_some(node_budget)
}

/// The nodes of one turn in a round of alternating solvers. Each turn starts over, so with geometric growth
/// the earlier rounds cost a constant share of the last.
pub fn get_round_budget(problem: &Problem, round_count: u32, seconds_per_node: f64) -> u64 {
    let config = problem.control.get_config();
    let seconds = config.first_round_seconds * config.round_growth_factor.powf(round_count.into());
    (seconds / seconds_per_node).ceil() as u64
}

/// The nodes of exhaustive search that are worth trying before a predictable alternative, if any.
pub fn get_trial_budget(problem: &Problem, alternative_seconds: f64) -> Result<Option<u64>, Abort> {
    const NEGLIGIBLE_SECONDS: f64 = 1e-3;
    // The estimate of the search tree is often too low by this factor.
    const SAFETY_FACTOR: f64 = 10.0;
    // A shorter alternative has too little time to share with a trial that has no estimate.
    const MIN_SHARED_SECONDS: f64 = 0.5;
    let shared_node_count =
        (alternative_seconds.min(1.0) * problem.control.get_config().trial_nodes_per_second) as u64;
    if problem.needs_one_path() {
        let is_worthwhile =
            alternative_seconds > NEGLIGIBLE_SECONDS && is_tractable(problem, alternative_seconds);
        return Ok(is_worthwhile.then_some(shared_node_count));
    }
    if matches!(problem.query.question, Question::Sample { .. }) {
        return Ok(None);
    }
    // Under an upper bound on length, the alternative is often far faster than its estimate.
    let max_seconds = if problem.puzzle.get_length_bounds().has_upper_bound() {
        2.0 * NEGLIGIBLE_SECONDS
    } else {
        f64::INFINITY
    };
    let size = problem.analysis.get_search_size()?;
    if size.seconds < alternative_seconds.min(max_seconds) {
        return Ok(Some((SAFETY_FACTOR * size.node_count) as u64));
    }
    // The estimate ignores order-dependent constraints, which can prune almost the whole tree.
    let may_be_small = problem.puzzle.constraints.iter().any(|constraint| constraint.is_order_dependent());
    Ok((may_be_small && alternative_seconds > MIN_SHARED_SECONDS).then_some(shared_node_count))
}

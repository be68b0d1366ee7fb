//! Detects thrashing below an infeasible prefix, so that the search can backjump.
//!
//! The prunes use distances on the empty board, so they miss that the path itself has lengthened the route
//! to a goal. After many iterations without a solution, the prefix that has not changed in that interval is
//! checked against its own marks. Named variants never do this.

use super::reachability_check::ReachabilityCheck;
use crate::engine::solvers::backtracking::board::Board;
use crate::engine::solvers::backtracking::config::{Metric, SearchConfig};
use crate::engine::solvers::backtracking::state::SearchState;
use crate::runtime::Stop;

#[derive(Clone, Copy)]
pub struct StallDetector {
    /// The iterations of the search loop since the last solution or check.
    iteration_count: u64,
    /// A check is due when `iteration_count` exceeds this.
    stall_threshold: u64,
    /// The minimum length of the path during those iterations.
    stable_prefix_length: usize,
}

impl StallDetector {
    pub fn new(config: &SearchConfig) -> Self {
        let is_enabled = !config.is_named_variant && !config.puzzle.revisit;
        let stall_threshold = if is_enabled { config.control.get_config().stall_threshold } else { u64::MAX };
        Self { iteration_count: 0, stall_threshold, stable_prefix_length: usize::MAX }
    }

    /// Counts one iteration, and returns whether a check is due.
    #[inline]
    pub fn record_iteration(&mut self, path_length: usize) -> bool {
        self.iteration_count += 1;
        self.stable_prefix_length = self.stable_prefix_length.min(path_length);
        self.iteration_count > self.stall_threshold
    }

    #[inline]
    pub fn reset_interval(&mut self) {
        (self.iteration_count, self.stable_prefix_length) = (0, usize::MAX);
    }

    /// If the stable prefix has no completion, returns the length of its shortest prefix that has none.
    /// Otherwise `stall_threshold` backs off exponentially, which bounds the time spent on checks.
    #[cold]
    pub fn find_infeasible_prefix<B: Board>(
        &mut self,
        state: &SearchState<B>,
        work_budget: &mut i64,
    ) -> Result<Option<usize>, Stop> {
        let Self { stable_prefix_length, stall_threshold, .. } = *self;
        let max_expansion_count = 4 * stall_threshold + 8 * stable_prefix_length as u64;
        let mut check =
            ReachabilityCheck::new(&state.config, &state.path[..stable_prefix_length], max_expansion_count);
        self.reset_interval();
        if stable_prefix_length == 0 || is_prefix_feasible(state, &mut check, stable_prefix_length)? {
            self.stall_threshold = stall_threshold.saturating_add(stall_threshold / 2);
            return Ok(None);
        }
        // Galloping search from the end, since the first infeasible move is usually a recent one.
        let (mut infeasible_length, mut stride) = (stable_prefix_length, 1);
        while stride > 0 {
            if infeasible_length > stride
                && !is_prefix_feasible(state, &mut check, infeasible_length - stride)?
            {
                infeasible_length -= stride;
                stride *= 2;
            } else {
                stride /= 2;
            }
        }
        *work_budget -= check.expansion_count as i64;
        let min_threshold = state.config.control.get_config().stall_threshold;
        self.stall_threshold = (stall_threshold / 2).max(min_threshold).max(check.expansion_count / 4);
        Ok(Some(infeasible_length))
    }
}

/// Whether a walk might complete the first `prefix_length` cells within the limits on length and on cost.
fn is_prefix_feasible<B: Board>(
    state: &SearchState<B>,
    check: &mut ReachabilityCheck,
    prefix_length: usize,
) -> Result<bool, Stop> {
    let (config, move_count) = (&*state.config, prefix_length - 1);
    let node = &state.node_states[move_count];
    let source = node.heuristic_node.unwrap_or(state.path[move_count]);
    let length_bounds = config.length_bounds;
    let move_limit = length_bounds.has_upper_bound().then(|| length_bounds.max - move_count as u64);
    let max_cost = state.cost_window.max.min(config.cost_budget.max);
    let cost_limit = Some(max_cost.saturating_sub(node.cost));
    Ok(check.can_reach_goal(source, prefix_length, Metric::MoveCount, move_limit)?
        && (max_cost == u64::MAX || check.can_reach_goal(source, prefix_length, Metric::Cost, cost_limit)?))
}

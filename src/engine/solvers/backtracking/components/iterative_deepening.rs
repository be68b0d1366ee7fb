//! Iterative deepening; with `prune distance`, IDA*.

use super::pruner::LowerBounds;
use crate::engine::solvers::backtracking::board::Board;
use crate::engine::solvers::backtracking::config::Metric;
use crate::engine::solvers::backtracking::state::{NodeState, SearchState};
use crate::ir::{Event, PruneReason};

#[derive(Clone, Copy)]
pub struct IterativeDeepening {
    metric: Metric,
    limit: u64,
    /// The minimum value that exceeded `limit`; `None` if this iteration has pruned nothing.
    next_limit: Option<u64>,
    has_solution: bool,
}

impl IterativeDeepening {
    pub fn new(metric: Metric) -> Self {
        Self { metric, limit: 0, next_limit: Some(0), has_solution: false }
    }

    /// Raises the limit, and returns the event that reports it. `None` if the last iteration found a
    /// solution or was exhaustive.
    pub fn start_iteration(&mut self) -> Option<Event> {
        self.limit = self.next_limit.take_if(|_| !self.has_solution)?;
        Some(Event::Deepen { limit: self.limit, is_cost: self.metric == Metric::Cost })
    }

    /// Prunes the move that leads to `node` if it exceeds the limit.
    #[inline]
    pub fn check_limit<B: Board>(
        &mut self,
        state: &SearchState<B>,
        node: &NodeState,
        lower_bounds: LowerBounds,
    ) -> Result<(), PruneReason> {
        let (move_count, uses_heuristic) = (state.path.len() as u64, state.config.prunes.distance);
        let value = match (self.metric, uses_heuristic) {
            (Metric::MoveCount, false) => move_count,
            (Metric::MoveCount, true) => move_count.saturating_add(lower_bounds.remaining_move_count),
            (Metric::Cost, false) => node.cost,
            (Metric::Cost, true) => lower_bounds.total_cost,
        };
        if value > self.limit {
            self.next_limit = Some(self.next_limit.map_or(value, |next_limit| next_limit.min(value)));
            return Err(PruneReason::TooDeep);
        }
        Ok(())
    }

    #[inline]
    pub fn record_solution(&mut self) {
        self.has_solution = true;
    }
}

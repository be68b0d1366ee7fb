//! The backtracking loop: take the next candidate, check it, make the move, and undo it when its
//! subtree is exhausted.

use std::sync::Arc;

use super::board::{BitBoard, Board, Candidate};
use super::components::{
    IterativeDeepening, MemoTable, MoveOrdering, MoveRejection, Pruner, SplitPoint, StallDetector,
    constraint_check,
};
use super::config::SearchConfig;
use super::observer::{NullObserver, Observer};
use super::parallel::{FoundPath, SearchTask, TaskYield};
use super::state::{NodeState, SearchState};
use crate::engine::abort::Abort;
use crate::grid::Cell;
use crate::ir::{Bounds, Event, Fault, PruneReason};
use crate::runtime::Stop;

/// A depth-first search with an explicit stack, so that it can be suspended, resumed and split.
///
/// If `IS_CONSTRAINED` is false, the configuration must be [unconstrained](SearchConfig::is_unconstrained),
/// and all bookkeeping for constraints and costs compiles away.
#[derive(Clone)]
pub struct Search<B: Board, O, const IS_CONSTRAINED: bool> {
    state: SearchState<B>,
    pruner: Pruner,
    move_ordering: MoveOrdering,
    memo_table: Option<Box<MemoTable>>,
    deepening: Option<IterativeDeepening>,
    stall_detector: StallDetector,
    observer: O,
    /// The minimum length of the path since the last solution was reported.
    common_prefix_length: usize,
    node_count: u64,
}

/// The specialization that the batch counter and the suffix cache build on.
pub type SingleWordSearch = Search<BitBoard<u64>, NullObserver, false>;

impl<B: Board, O: Observer, const IS_CONSTRAINED: bool> SearchTask for Search<B, O, IS_CONSTRAINED> {
    /// Invariant: every path that precedes the current one in search order has been reported, and every
    /// later path passes through a candidate on the stack or an untried start.
    fn resume_search(&mut self, work_budget: &mut i64) -> Result<TaskYield<'_>, Abort> {
        while *work_budget > 0 {
            *work_budget -= 1;
            if self.observer.is_full() {
                return Err(Stop::Interrupted.into());
            }
            let Some(candidate) = self.backtrack_to_next_candidate() else { return Ok(TaskYield::Finished) };
            if self.backjump_if_stalled(work_budget)? || !self.admit_candidate(&candidate)? {
                continue;
            }
            let first_child = self.state.candidate_count;
            self.make_move(candidate, work_budget);
            if IS_CONSTRAINED
                && let Some(memo_table) = &mut self.memo_table
                && let Some(hit) = memo_table.open_subproblem(&self.state, work_budget)
            {
                // The subtree is already solved, so its candidates are dropped.
                self.state.candidate_count = first_child;
                self.observer.record_event(|_| (), || Event::Recall { paths: hit.path_count.clone() });
                if hit.is_in_cost_window {
                    return Ok(TaskYield::Counted(hit.path_count));
                }
            } else if let Some(cost) = self.accept_solution(&candidate) {
                return Ok(TaskYield::Found(self.report_solution(cost)));
            } else if self.state.candidate_count == first_child {
                self.observer.record_event(|totals| totals.dead_ends += 1, || Event::DeadEnd);
            }
        }
        Ok(TaskYield::Suspended)
    }

    fn narrow_cost_window(&mut self, cost_window: Bounds) {
        self.state.cost_window = self.state.cost_window.intersection(cost_window);
    }

    fn split_task(&mut self) -> Option<Box<dyn SearchTask>> {
        Some(Box::new(self.split_search()?))
    }

    fn take_node_count(&mut self) -> u64 {
        std::mem::take(&mut self.node_count)
    }

    fn estimate_remaining_fraction(&self) -> f64 {
        self.state.estimate_remaining_fraction()
    }
}

impl<B: Board, O: Observer, const IS_CONSTRAINED: bool> Search<B, O, IS_CONSTRAINED> {
    pub fn new(config: Arc<SearchConfig>, board: B, observer: O, memo_table: Option<MemoTable>) -> Self {
        Self {
            pruner: Pruner::new(&config),
            move_ordering: MoveOrdering::new(&config),
            memo_table: memo_table.map(Box::new),
            deepening: config.deepening_metric.map(IterativeDeepening::new),
            stall_detector: StallDetector::new(&config),
            state: SearchState::new(config, board),
            observer,
            common_prefix_length: 0,
            node_count: 0,
        }
    }

    /// Undoes moves until the head has an untried candidate, and pops it. If the path becomes empty,
    /// the candidate is the next start.
    #[inline]
    fn backtrack_to_next_candidate(&mut self) -> Option<Candidate<B::Region>> {
        while let Some(frame) = self.state.frames.last() {
            if self.state.candidate_count > frame.first_candidate as usize {
                return Some(self.state.pop_candidate());
            }
            self.undo_move();
        }
        if IS_CONSTRAINED
            && self.state.untried_starts.is_empty()
            && let Some(event) = self.deepening.as_mut().and_then(IterativeDeepening::start_iteration)
        {
            self.state.reset_starts();
            self.observer.record_event(|_| (), || event);
        }
        self.state.pop_start()
    }

    /// Whether the move to `candidate` may be made. If so, its node state has been pushed.
    #[inline(always)]
    fn admit_candidate(&mut self, candidate: &Candidate<B::Region>) -> Result<bool, Fault> {
        if !IS_CONSTRAINED {
            return Ok(!candidate.is_goal_unreachable);
        }
        match self.evaluate_candidate(candidate) {
            Ok(node) => {
                self.pruner.enter_node(&node);
                self.state.node_states.push(node);
                Ok(true)
            }
            Err(rejection) => self.record_rejection(candidate.cell, rejection).map(|()| false),
        }
    }

    /// The node state after the move to `candidate`, unless a constraint or a prune rejects it.
    #[inline]
    fn evaluate_candidate(&mut self, candidate: &Candidate<B::Region>) -> Result<NodeState, MoveRejection> {
        constraint_check::check_move_is_legal(&self.state, candidate)?;
        if candidate.is_goal_unreachable {
            return Err(PruneReason::GoalCutOff.into());
        }
        let mut node = constraint_check::compute_node_state(&mut self.state, candidate)?;
        let lower_bounds = self.pruner.check_candidate(&self.state, candidate, &mut node)?;
        if let Some(deepening) = &mut self.deepening {
            deepening.check_limit(&self.state, &node, lower_bounds)?;
        }
        Ok(node)
    }

    /// Appends `candidate` to the path, and pushes the candidates that follow it.
    #[inline]
    fn make_move(&mut self, candidate: Candidate<B::Region>, work_budget: &mut i64) {
        let Candidate { cell, closes_loop, .. } = candidate;
        let (frame, region) = self.state.push_cell::<IS_CONSTRAINED>(candidate);
        let first_child = frame.first_candidate as usize;
        self.node_count += u64::from(!(IS_CONSTRAINED && closes_loop));
        if !self.state.ends_path::<IS_CONSTRAINED>(&candidate) {
            self.state.push_candidates::<IS_CONSTRAINED>(cell, region);
            self.pruner.analyze_connectivity(&mut self.state, cell, first_child, work_budget);
            if IS_CONSTRAINED {
                self.move_ordering.sort_candidates(&mut self.state, first_child);
            }
        }
        self.state.push_frame(frame);
        self.observer.record_event(
            |totals| totals.nodes += u64::from(!closes_loop),
            || Event::Step {
                cell,
                exits: self.state.list_candidate_cells(first_child),
                closing: closes_loop,
            },
        );
    }

    /// Removes the head from the path, with its untried candidates.
    #[inline]
    pub fn undo_move(&mut self) {
        let Some(frame) = self.state.pop_cell::<IS_CONSTRAINED>() else { return };
        if IS_CONSTRAINED && let Some(node) = self.state.node_states.pop() {
            self.pruner.leave_node(&node);
            if let Some(memo_table) = &mut self.memo_table {
                memo_table.close_subproblem();
            }
        }
        self.observer
            .record_event(|totals| totals.backtracks += u64::from(!frame.closes_loop), || Event::Undo);
        self.common_prefix_length = self.common_prefix_length.min(self.state.path.len());
    }

    /// The cost of the path, if it is a solution within the cost window. `head` is its last move.
    #[inline]
    fn accept_solution(&mut self, head: &Candidate<B::Region>) -> Option<u64> {
        if !IS_CONSTRAINED {
            return self.state.config.is_goal(head.cell).then_some(self.state.path.len() as u64 - 1);
        }
        let cost = constraint_check::get_solution_cost(&self.state, head)?;
        if let Some(memo_table) = &mut self.memo_table {
            memo_table.record_solution(cost);
        }
        if let Some(deepening) = &mut self.deepening {
            deepening.record_solution();
        }
        self.state.cost_window.contains(cost).then_some(cost)
    }

    #[inline]
    fn report_solution(&mut self, cost: u64) -> FoundPath<'_> {
        self.observer.record_event(|totals| totals.solutions += 1, || Event::Solution { cost });
        self.stall_detector.reset_interval();
        let common_prefix_length = std::mem::replace(&mut self.common_prefix_length, self.state.path.len());
        FoundPath { cells: &self.state.path, cost, common_prefix_length }
    }

    fn record_rejection(&mut self, cell: Cell, rejection: MoveRejection) -> Result<(), Fault> {
        match rejection {
            MoveRejection::Fault(fault) => return Err(fault),
            MoveRejection::Refused(reason) => {
                self.observer.record_event(|_| (), || Event::Refused { cell, why: reason });
            }
            MoveRejection::Pruned(reason) => {
                if let Some(memo_table) = &mut self.memo_table {
                    memo_table.record_prune(reason);
                }
                self.observer
                    .record_event(|totals| totals.prunes += 1, || Event::Prune { cell, cut: reason });
            }
        }
        Ok(())
    }

    /// If the search has stalled below a prefix that has no completion, undoes the last move of that
    /// prefix and all later ones. Returns whether it did.
    #[inline(always)]
    fn backjump_if_stalled(&mut self, work_budget: &mut i64) -> Result<bool, Stop> {
        if IS_CONSTRAINED
            && self.stall_detector.record_iteration(self.state.path.len())
            && let Some(prefix_length) =
                self.stall_detector.find_infeasible_prefix(&self.state, work_budget)?
        {
            self.truncate_path(prefix_length - 1);
            return Ok(true);
        }
        Ok(false)
    }

    #[cold]
    fn truncate_path(&mut self, length: usize) {
        while self.state.path.len() > length {
            self.undo_move();
        }
    }

    /// Moves part of the remaining work to a new search, all of it later in search order than the rest.
    pub fn split_search(&mut self) -> Option<Self> {
        let split_point = SplitPoint::from_state(&self.state)?;
        let mut recipient = self.clone();
        recipient.truncate_path(split_point.get_prefix_length());
        (recipient.node_count, recipient.common_prefix_length) = (0, 0);
        recipient.stall_detector.reset_interval();
        split_point.transfer_work(&mut self.state, &mut recipient.state);
        Some(recipient)
    }

    #[inline]
    pub fn get_state(&self) -> &SearchState<B> {
        &self.state
    }

    #[inline]
    pub fn get_node_count(&self) -> u64 {
        self.node_count
    }
}

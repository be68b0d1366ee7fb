//! Stack splitting: divides the untried subtrees of a search between two threads.

use crate::engine::solvers::backtracking::board::Board;
use crate::engine::solvers::backtracking::state::SearchState;

/// The later half of the untried choices nearest the root, which have the largest subtrees.
#[derive(Clone, Copy)]
pub enum SplitPoint {
    Starts {
        count: usize,
    },
    /// Candidates from the cell `path[depth]`.
    Candidates {
        depth: usize,
        count: usize,
    },
}

impl SplitPoint {
    /// `None` if `state` has no work to spare, or its subtrees depend on each other.
    pub fn from_state<B: Board>(state: &SearchState<B>) -> Option<Self> {
        if !state.config.has_independent_subtrees() {
            return None;
        }
        // The subtree in progress counts as one more choice, which stays with the donor.
        let halve_choices =
            |choice_count: usize, has_deeper_work: bool| (choice_count + usize::from(has_deeper_work)) / 2;
        if !state.untried_starts.is_empty() {
            let count = halve_choices(state.untried_starts.len(), state.candidate_count > 0);
            return (count > 0).then_some(Self::Starts { count });
        }
        let depth = (0..state.frames.len()).find(|&depth| !state.get_untried_range(depth).is_empty())?;
        let untried_range = state.get_untried_range(depth);
        let count = halve_choices(untried_range.len(), state.candidate_count > untried_range.end);
        (count > 0).then_some(Self::Candidates { depth, count })
    }

    /// The number of path cells above the transferred choices.
    pub fn get_prefix_length(self) -> usize {
        match self {
            Self::Starts { .. } => 0,
            Self::Candidates { depth, .. } => depth + 1,
        }
    }

    /// `recipient` must be a copy of `donor`, backtracked to [the prefix](Self::get_prefix_length).
    pub fn transfer_work<B: Board>(self, donor: &mut SearchState<B>, recipient: &mut SearchState<B>) {
        match self {
            Self::Starts { count } => {
                donor.untried_starts.end -= count;
                recipient.untried_starts.start = donor.untried_starts.end;
            }
            Self::Candidates { depth, count } => {
                let first_candidate = donor.get_untried_range(depth).start;
                recipient.candidate_count = first_candidate + count;
                donor.candidates.drain(first_candidate..first_candidate + count);
                donor.candidate_count -= count;
                donor.frames[depth + 1..].iter_mut().for_each(|frame| frame.first_candidate -= count as u32);
            }
        }
    }
}

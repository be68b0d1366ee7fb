//! Runs the automaton forms of several constraints side by side.

use std::sync::Arc;

use crate::grid::{Cell, Offset};
use crate::ir::bounds::Bounds;
use crate::ir::constraint::{Constraint, ConstraintDefinition, Environment};
use crate::ir::fault::{Fault, Origin};
use crate::ir::puzzle::Puzzle;
use crate::ir::step::{History, Move};

/// The product automaton of a subset of a puzzle's constraints.
///
/// The caller owns each state, a slice of [`get_state_width`](Self::get_state_width) words, so that a
/// search can stack, compare and hash states. Two paths with equal states accept the same extensions.
#[derive(Clone, Debug)]
pub struct ConstraintAutomaton {
    pub(super) puzzle: Arc<Puzzle>,
    factors: Vec<Factor>,
    state_width: usize,
    allows_repeats: bool,
    tracks_heading: bool,
    /// The move count saturates here, since no constraint distinguishes higher counts.
    move_count_horizon: u64,
    pub(super) cost_reads_history: bool,
    /// The state offset and the bounds of the capped counter with the widest range.
    widest_counter: Option<(usize, Bounds)>,
}

#[derive(Clone, Copy, Debug)]
struct Factor {
    constraint_index: usize,
    state_offset: usize,
}

/// Why the automaton rejects a move.
#[derive(Clone, Debug)]
pub enum Rejection {
    Violation(Origin),
    Fault(Fault),
}

// The state starts with the history, which all constraints share.
const HEADING: usize = 0;
const MOVE_COUNT: usize = 1;

impl ConstraintAutomaton {
    /// Follows each constraint that `is_included`. With `allows_repeats`, its input may repeat a cell.
    pub fn new(
        puzzle: &Arc<Puzzle>,
        allows_repeats: bool,
        is_included: impl Fn(&Constraint) -> bool,
    ) -> Self {
        let cost = puzzle.cost_model.get_expr();
        let mut automaton = Self {
            puzzle: puzzle.clone(),
            factors: Vec::new(),
            state_width: MOVE_COUNT + 1,
            allows_repeats,
            tracks_heading: cost.is_some_and(|cost| cost.reads_heading()),
            move_count_horizon: if cost.is_some_and(|cost| cost.reads_move_number()) { u64::MAX } else { 0 },
            cost_reads_history: puzzle.cost_model.reads_history(),
            widest_counter: None,
        };
        let mut capped_counters = Vec::new();
        for (constraint_index, constraint) in puzzle.constraints.iter().enumerate() {
            if is_included(constraint) {
                let (properties, state_offset) = (constraint.kind.get_properties(), automaton.state_width);
                automaton.factors.push(Factor { constraint_index, state_offset });
                automaton.state_width +=
                    constraint.kind.get_word_count(&puzzle.get_environment(allows_repeats));
                automaton.tracks_heading |= properties.reads_heading;
                automaton.move_count_horizon =
                    automaton.move_count_horizon.max(properties.move_count_horizon);
                let bounds = properties.counter_bounds.filter(|bounds| bounds.has_upper_bound());
                capped_counters.extend(bounds.map(|bounds| (state_offset, bounds)));
            }
        }
        automaton.widest_counter =
            capped_counters.into_iter().max_by_key(|(_, bounds)| bounds.max.saturating_sub(bounds.min));
        automaton
    }

    pub fn get_state_width(&self) -> usize {
        self.state_width
    }

    /// Whether it has a single state and accepts everything.
    pub fn is_trivial(&self) -> bool {
        self.factors.is_empty() && !self.cost_reads_history
    }

    pub fn iter_constraints(&self) -> impl Iterator<Item = &Constraint> {
        self.iter_factors().map(|(constraint, _)| constraint)
    }

    /// Each constraint with the offset of its words in a state.
    #[inline]
    pub(super) fn iter_factors(&self) -> impl Iterator<Item = (&Constraint, usize)> {
        self.factors
            .iter()
            .map(|factor| (&self.puzzle.constraints[factor.constraint_index], factor.state_offset))
    }

    #[inline]
    pub(super) fn get_environment(&self) -> Environment<'_> {
        self.puzzle.get_environment(self.allows_repeats)
    }

    /// Sets `state` to that of the path that consists of `cell` and costs `cost`.
    pub fn initialize_state(&self, state: &mut [u64], cell: Cell, cost: u64) -> Result<(), Origin> {
        state.fill(0);
        if self.tracks_heading {
            state[HEADING] = self.puzzle.facing.map_or(0, pack_direction);
        }
        let environment = self.get_environment();
        for (Constraint { kind, origin }, offset) in self.iter_factors() {
            let words = &mut state[offset..];
            if !(kind.accept_cost(words, cost) && kind.accept_cell(words, cell, 0, &environment)) {
                return Err(*origin);
            }
        }
        Ok(())
    }

    /// Updates `state` for `step` and returns its cost. `known_cost` is its history-free cost, if the
    /// caller has it. A move that `is_closing` ends a loop, so its target is not visited again.
    pub fn apply_move(
        &self,
        state: &mut [u64],
        step: &Move,
        known_cost: Option<u64>,
        is_closing: bool,
    ) -> Result<u64, Rejection> {
        let history = History { move_count: state[MOVE_COUNT], heading: unpack_direction(state[HEADING]) };
        let environment = self.get_environment();
        for (Constraint { kind, origin }, offset) in self.iter_factors() {
            let words = &mut state[offset..];
            let is_accepted = kind
                .accept_move(words, step, history, &environment)
                .map_err(|fault| Rejection::Fault(fault.with_origin(*origin)))?
                && (is_closing || kind.accept_cell(words, step.to, history.move_count + 1, &environment));
            if !is_accepted {
                return Err(Rejection::Violation(*origin));
            }
        }
        // The cost of a rejected move is not evaluated, since that could be a fault.
        let cost = match known_cost {
            Some(cost) if !self.cost_reads_history => cost,
            _ => self.puzzle.get_move_cost(step, history).map_err(Rejection::Fault)?,
        };
        for (Constraint { kind, origin }, offset) in self.iter_factors() {
            if !kind.accept_cost(&mut state[offset..], cost) {
                return Err(Rejection::Violation(*origin));
            }
        }
        if self.tracks_heading {
            state[HEADING] = pack_direction(step.stride.direction);
        }
        state[MOVE_COUNT] = (history.move_count + 1).min(self.move_count_horizon);
        Ok(cost)
    }

    /// Checks that a path may end in `state`. The error is the first unsatisfied constraint.
    pub fn check_final_state(&self, state: &[u64]) -> Result<(), Origin> {
        let environment = self.get_environment();
        let mut factors = self.iter_factors();
        let unsatisfied = factors
            .find(|(constraint, offset)| constraint.kind.get_deficit(&state[*offset..], &environment) > 0);
        unsatisfied.map_or(Ok(()), |(constraint, _)| Err(constraint.origin))
    }

    /// Lowers the widest counter to its lower bound and returns the amount removed. Of two states that
    /// this makes equal, the one with the smaller excess dominates the other.
    pub fn take_excess(&self, state: &mut [u64]) -> u64 {
        self.widest_counter.map_or(0, |(offset, bounds)| {
            let excess = state[offset].saturating_sub(bounds.min);
            state[offset] -= excess;
            excess
        })
    }
}

/// No direction is (0, 0), so the word 0 encodes `None`.
fn pack_direction(direction: Offset) -> u64 {
    u64::from(direction.rows as u32) << 32 | u64::from(direction.columns as u32)
}

fn unpack_direction(word: u64) -> Option<Offset> {
    (word != 0).then(|| Offset::new((word >> 32) as i32, word as i32))
}

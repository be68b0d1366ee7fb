//! The objective of local search: how far a route is from satisfying the constraints.

use super::product::ConstraintAutomaton;
use crate::grid::Cell;
use crate::ir::constraint::{Constraint, ConstraintDefinition, EdgeSetForm};
use crate::ir::fault::Fault;
use crate::ir::step::{History, Move};

/// The penalty, in moves, for a missed cell or a rejected move.
const DETOUR_PENALTY: f64 = 3.0;

impl ConstraintAutomaton {
    /// Runs over a whole route, continuing after rejections. Returns its total violation in moves, which is 0
    /// exactly if the automaton accepts it, and its cost. Each move comes with its history-free cost.
    pub fn measure_violation(
        &self,
        first_cell: Cell,
        moves: impl Iterator<Item = (Move, u64)>,
    ) -> Result<(f64, u64), Fault> {
        let (puzzle, environment) = (&self.puzzle, self.get_environment());
        let (mut state, mut moves) = (vec![0; self.get_state_width()], moves.peekable());
        let mut history = History { move_count: 0, heading: puzzle.facing };
        let (mut cost, mut rejection_count) = (puzzle.get_start_cost(first_cell)?, 0u32);
        // A total is judged once, by its deficit at the end.
        let factors: Vec<_> = self
            .iter_factors()
            .map(|(constraint, offset)| (constraint, offset, constraint.kind.get_properties().is_total))
            .collect();
        for &(constraint, offset, is_total) in &factors {
            let is_accepted = constraint.kind.accept_cell(&mut state[offset..], first_cell, 0, &environment);
            rejection_count += u32::from(!is_accepted && !is_total);
        }
        while let Some((step, known_cost)) = moves.next() {
            let (is_closing, move_count) =
                (puzzle.is_loop() && moves.peek().is_none(), history.move_count + 1);
            for &(Constraint { kind, origin }, offset, is_total) in &factors {
                let words = &mut state[offset..];
                let is_accepted = kind
                    .accept_move(words, &step, history, &environment)
                    .map_err(|fault| fault.with_origin(*origin))?
                    && (is_closing || kind.accept_cell(words, step.to, move_count, &environment));
                rejection_count += u32::from(!is_accepted && !is_total);
            }
            let move_cost =
                if self.cost_reads_history { puzzle.get_move_cost(&step, history)? } else { known_cost };
            cost = puzzle.add_costs(cost, move_cost)?;
            history = History { move_count, heading: Some(step.stride.direction) };
        }
        let mut violation = DETOUR_PENALTY * f64::from(rejection_count);
        for (Constraint { kind, .. }, offset) in self.iter_factors() {
            kind.accept_cost(&mut state[offset..], cost);
            let moves_per_unit = match kind.get_edge_set_form() {
                EdgeSetForm::Cost(_) => (history.move_count + 1) as f64 / (cost as f64 + 1.0),
                _ if kind.get_properties().has_deficit_in_moves => 1.0,
                _ => DETOUR_PENALTY,
            };
            violation += moves_per_unit * kind.get_deficit(&state[offset..], &environment) as f64;
        }
        Ok((violation, cost))
    }
}

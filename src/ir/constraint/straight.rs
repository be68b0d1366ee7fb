//! `straight`: bounds on the length of each run of moves in one direction.

use super::counter::{add_to_counter, count_counter_states};
use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, VisitOrder};
use crate::ir::bounds::Bounds;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;
use crate::ir::step::{History, Move};

/// The state is the length of the current run, which is 0 before the first move.
#[derive(Clone, Debug)]
pub struct Straight {
    pub bounds: Bounds,
}

impl Straight {
    /// The counter must not saturate at 0, which means that there is no run yet.
    fn get_counter_bounds(&self) -> Bounds {
        Bounds { min: self.bounds.min.max(1), ..self.bounds }
    }
}

impl ConstraintDefinition for Straight {
    #[inline]
    fn accept_move(
        &self,
        state: &mut [u64],
        step: &Move,
        history: History,
        _: &Environment,
    ) -> Result<bool, FaultKind> {
        let ends_run = state[0] > 0 && history.is_turning(step.stride.direction);
        Ok((!ends_run || self.bounds.contains(std::mem::take(&mut state[0])))
            && add_to_counter(&mut state[0], 1, self.get_counter_bounds()))
    }

    fn get_deficit(&self, state: &[u64], _: &Environment) -> u64 {
        if state[0] == 0 { 0 } else { self.bounds.get_distance(state[0]) }
    }

    fn estimate_state_count(&self, _: &Environment) -> u64 {
        count_counter_states(self.bounds)
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        Vec::new()
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::OrderDependent(VisitOrder::RunLengths(self.bounds))
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        let mut runs = solution.components.iter().flat_map(|component| {
            component.moves.chunk_by(|first, second| first.stride.direction == second.stride.direction)
        });
        Ok(runs.all(|run| self.bounds.contains(run.len() as u64)))
    }

    fn is_reversible(&self, _: &Environment) -> bool {
        true
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties {
            reads_heading: true,
            counter_bounds: Some(self.get_counter_bounds()),
            ..Properties::default()
        }
    }
}

//! `turns`: bounds on the number of changes of direction.

use super::counter::{add_to_counter, count_counter_states};
use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, VisitOrder};
use crate::ir::bounds::Bounds;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;
use crate::ir::step::{History, Move};

#[derive(Clone, Debug)]
pub struct Turns {
    pub bounds: Bounds,
}

impl ConstraintDefinition for Turns {
    #[inline]
    fn accept_move(
        &self,
        state: &mut [u64],
        step: &Move,
        history: History,
        _: &Environment,
    ) -> Result<bool, FaultKind> {
        Ok(add_to_counter(&mut state[0], history.is_turning(step.stride.direction).into(), self.bounds))
    }

    fn get_deficit(&self, state: &[u64], _: &Environment) -> u64 {
        self.bounds.get_distance(state[0])
    }

    fn estimate_state_count(&self, _: &Environment) -> u64 {
        count_counter_states(self.bounds)
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        Vec::new()
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::OrderDependent(VisitOrder::Turns(self.bounds))
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        let turns = solution.iter_moves().filter(|(step, history)| history.is_turning(step.stride.direction));
        Ok(self.bounds.contains(turns.count() as u64))
    }

    fn is_reversible(&self, environment: &Environment) -> bool {
        !environment.has_initial_heading
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties { reads_heading: true, ..Properties::for_total(self.bounds) }
    }
}

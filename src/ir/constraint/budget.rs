//! `budget`: bounds on the total cost.

use super::counter::{add_to_counter, count_counter_states};
use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::EdgeSetForm;
use crate::ir::bounds::Bounds;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;

#[derive(Clone, Debug)]
pub struct Budget {
    /// In multiples of [`Environment::cost_unit`].
    pub bounds: Bounds,
}

impl ConstraintDefinition for Budget {
    #[inline]
    fn accept_cost(&self, state: &mut [u64], cost: u64) -> bool {
        add_to_counter(&mut state[0], cost, self.bounds)
    }

    fn get_deficit(&self, state: &[u64], _: &Environment) -> u64 {
        self.bounds.get_distance(state[0])
    }

    fn estimate_state_count(&self, environment: &Environment) -> u64 {
        (count_counter_states(self.bounds) / environment.cost_unit).saturating_add(1)
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        vec![Feature::MoveCost]
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::Cost(self.bounds)
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        Ok(self.bounds.contains(solution.components.iter().map(|component| component.cost).sum()))
    }

    fn is_reversible(&self, _: &Environment) -> bool {
        true
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties::for_total(self.bounds)
    }
}

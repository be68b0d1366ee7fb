//! `length`: bounds on the number of moves or of cells.

use super::counter::{add_to_counter, count_counter_states};
use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, LengthUnit};
use crate::grid::Cell;
use crate::ir::bounds::Bounds;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;
use crate::ir::step::{History, Move};

#[derive(Clone, Debug)]
pub struct Length {
    pub unit: LengthUnit,
    pub bounds: Bounds,
}

impl ConstraintDefinition for Length {
    #[inline]
    fn accept_cell(&self, state: &mut [u64], _: Cell, _: u64, _: &Environment) -> bool {
        self.unit != LengthUnit::Cells || add_to_counter(&mut state[0], 1, self.bounds)
    }

    #[inline]
    fn accept_move(
        &self,
        state: &mut [u64],
        _: &Move,
        _: History,
        _: &Environment,
    ) -> Result<bool, FaultKind> {
        Ok(self.unit != LengthUnit::Moves || add_to_counter(&mut state[0], 1, self.bounds))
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
        EdgeSetForm::Length(self.unit, self.bounds)
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        let length = match self.unit {
            LengthUnit::Moves => solution.iter_moves().count(),
            LengthUnit::Cells => solution.iter_cells().count(),
        };
        Ok(self.bounds.contains(length as u64))
    }

    fn is_reversible(&self, _: &Environment) -> bool {
        true
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties { is_synchronous: true, ..Properties::for_total(self.bounds) }
    }
}

//! `enter … after`: the path visits a door only after it has visited a key.

use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, VisitOrder};
use crate::grid::{Cell, CellSet};
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;

/// The state is 1 once a key has been visited.
#[derive(Clone, Debug)]
pub struct Doors {
    pub doors: CellSet,
    pub keys: CellSet,
}

impl ConstraintDefinition for Doors {
    #[inline]
    fn accept_cell(&self, state: &mut [u64], cell: Cell, _: u64, _: &Environment) -> bool {
        let is_allowed = state[0] == 1 || !self.doors.contains(cell);
        state[0] |= u64::from(self.keys.contains(cell));
        is_allowed
    }

    fn get_deficit(&self, _: &[u64], _: &Environment) -> u64 {
        0
    }

    fn estimate_state_count(&self, _: &Environment) -> u64 {
        2
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        vec![Feature::Membership(&self.doors), Feature::Membership(&self.keys)]
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::OrderDependent(VisitOrder::Other)
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        let first_key_or_door =
            solution.iter_cells().find(|&cell| self.keys.contains(cell) || self.doors.contains(cell));
        Ok(first_key_or_door.is_none_or(|cell| !self.doors.contains(cell)))
    }

    fn is_reversible(&self, _: &Environment) -> bool {
        self.doors.is_empty()
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties {
            rewards_detours: true,
            waypoints: std::slice::from_ref(&self.keys),
            ..Properties::default()
        }
    }
}

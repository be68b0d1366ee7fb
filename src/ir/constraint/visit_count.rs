//! `visit RANGE of CELLS`: bounds on the number of visits to a set of cells.

use super::counter::{add_to_counter, count_counter_states};
use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::EdgeSetForm;
use crate::grid::{Cell, CellSet};
use crate::ir::bounds::Bounds;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;

#[derive(Clone, Debug)]
pub struct VisitCount {
    pub cells: CellSet,
    pub bounds: Bounds,
}

impl ConstraintDefinition for VisitCount {
    #[inline]
    fn accept_cell(&self, state: &mut [u64], cell: Cell, _: u64, _: &Environment) -> bool {
        add_to_counter(&mut state[0], self.cells.contains(cell).into(), self.bounds)
    }

    fn get_deficit(&self, state: &[u64], _: &Environment) -> u64 {
        self.bounds.get_distance(state[0])
    }

    fn estimate_state_count(&self, _: &Environment) -> u64 {
        count_counter_states(self.bounds)
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        vec![Feature::Membership(&self.cells)]
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::VisitCount(&self.cells, self.bounds)
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        Ok(self
            .bounds
            .contains(solution.iter_cells().filter(|&cell| self.cells.contains(cell)).count() as u64))
    }

    fn is_reversible(&self, _: &Environment) -> bool {
        true
    }

    fn get_properties(&self) -> Properties<'_> {
        let waypoints = if self.bounds.min > 0 { std::slice::from_ref(&self.cells) } else { &[] };
        Properties { waypoints, ..Properties::for_total(self.bounds) }
    }
}

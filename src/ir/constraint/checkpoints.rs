//! `pass`: the path visits a cell of each stage, in order.

use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, VisitOrder};
use crate::grid::{Cell, CellSet};
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;

/// The state is the number of stages passed.
#[derive(Clone, Debug)]
pub struct Checkpoints {
    pub stages: Vec<CellSet>,
}

impl ConstraintDefinition for Checkpoints {
    #[inline]
    fn accept_cell(&self, state: &mut [u64], cell: Cell, _: u64, _: &Environment) -> bool {
        state[0] += u64::from(self.stages.get(state[0] as usize).is_some_and(|stage| stage.contains(cell)));
        true
    }

    fn get_deficit(&self, state: &[u64], _: &Environment) -> u64 {
        self.stages.len() as u64 - state[0]
    }

    fn estimate_state_count(&self, _: &Environment) -> u64 {
        self.stages.len() as u64 + 1
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        self.stages.iter().map(Feature::Membership).collect()
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::OrderDependent(VisitOrder::Stages(&self.stages))
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        let mut cells = solution.iter_cells();
        Ok(self.stages.iter().all(|stage| cells.any(|cell| stage.contains(cell))))
    }

    fn is_reversible(&self, environment: &Environment) -> bool {
        if environment.is_loop {
            self.stages.iter().all(|stage| *stage == self.stages[0])
        } else {
            self.stages.iter().eq(self.stages.iter().rev())
        }
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties {
            is_monotone: true,
            rewards_detours: true,
            waypoints: &self.stages,
            ..Properties::default()
        }
    }
}

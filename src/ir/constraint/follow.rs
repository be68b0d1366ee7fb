//! `follow`: the path makes exactly a given sequence of moves.

use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, VisitOrder};
use crate::grid::Offset;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;
use crate::ir::step::{History, Move};

/// The state is the number of moves made.
#[derive(Clone, Debug)]
pub struct Follow {
    /// `None` allows any direction.
    pub directions: Vec<Option<Offset>>,
}

impl ConstraintDefinition for Follow {
    #[inline]
    fn accept_move(
        &self,
        state: &mut [u64],
        step: &Move,
        _: History,
        _: &Environment,
    ) -> Result<bool, FaultKind> {
        let expected = self.directions.get(state[0] as usize);
        state[0] += 1;
        Ok(expected
            .is_some_and(|expected| expected.is_none_or(|direction| direction == step.stride.direction)))
    }

    fn get_deficit(&self, state: &[u64], _: &Environment) -> u64 {
        state[0].abs_diff(self.directions.len() as u64)
    }

    fn estimate_state_count(&self, _: &Environment) -> u64 {
        self.directions.len() as u64 + 1
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        Vec::new()
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::OrderDependent(VisitOrder::Other)
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        let mut pairs = solution.iter_moves().zip(&self.directions);
        Ok(solution.iter_moves().count() == self.directions.len()
            && pairs.all(|((step, _), expected)| {
                expected.is_none_or(|direction| direction == step.stride.direction)
            }))
    }

    fn is_reversible(&self, _: &Environment) -> bool {
        let reversed = self.directions.iter().rev().map(|direction| direction.map(|direction| -direction));
        self.directions.iter().copied().eq(reversed)
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties {
            reads_direction: true,
            is_synchronous: true,
            has_deficit_in_moves: true,
            dictates_moves: true,
            ..Properties::default()
        }
    }
}

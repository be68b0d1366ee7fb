//! `spell`: the labels along the path concatenate to a given word.

use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, VisitOrder};
use crate::grid::Cell;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;

/// The state is the number of bytes of `word` matched.
#[derive(Clone, Debug)]
pub struct Spell {
    pub word: String,
}

impl ConstraintDefinition for Spell {
    #[inline]
    fn accept_cell(&self, state: &mut [u64], cell: Cell, _: u64, environment: &Environment) -> bool {
        let label = environment.grid.get_label(cell);
        let suffix = self.word.as_bytes().get(state[0] as usize..);
        state[0] += label.len() as u64;
        suffix.is_some_and(|suffix| suffix.starts_with(label.as_bytes()))
    }

    fn get_deficit(&self, state: &[u64], _: &Environment) -> u64 {
        state[0].abs_diff(self.word.len() as u64)
    }

    fn estimate_state_count(&self, _: &Environment) -> u64 {
        self.word.chars().count() as u64 + 1
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        vec![Feature::Label]
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::OrderDependent(VisitOrder::Other)
    }

    fn check_solution(&self, solution: &Solution, environment: &Environment) -> Result<bool, FaultKind> {
        Ok(solution.iter_cells().map(|cell| environment.grid.get_label(cell)).collect::<String>()
            == self.word)
    }

    fn is_reversible(&self, environment: &Environment) -> bool {
        !environment.is_loop
            && environment.grid.get_labels().iter().all(|label| label.chars().count() == 1)
            && self.word.chars().eq(self.word.chars().rev())
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties {
            is_synchronous: true,
            dictates_moves: true,
            dictates_cells: true,
            ..Properties::default()
        }
    }
}

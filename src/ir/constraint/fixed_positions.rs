//! The clues of `numbered`: given cells come at given positions on the path, and no other cell does.

use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, VisitOrder};
use crate::grid::Cell;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;

#[derive(Clone, Debug)]
pub struct FixedPositions {
    /// Each cell with the number of moves that precede it, sorted by cell.
    clues: Vec<(Cell, u64)>,
    sorted_positions: Vec<u64>,
}

impl FixedPositions {
    pub fn new(mut clues: Vec<(Cell, u64)>) -> Self {
        clues.sort_unstable();
        let mut sorted_positions: Vec<_> = clues.iter().map(|&(_, position)| position).collect();
        sorted_positions.sort_unstable();
        Self { clues, sorted_positions }
    }
}

impl ConstraintDefinition for FixedPositions {
    #[inline]
    fn accept_cell(&self, _: &mut [u64], cell: Cell, move_count: u64, _: &Environment) -> bool {
        match self.clues.binary_search_by_key(&cell, |&(cell, _)| cell) {
            Ok(index) => self.clues[index].1 == move_count,
            Err(_) => self.sorted_positions.binary_search(&move_count).is_err(),
        }
    }

    fn get_deficit(&self, _: &[u64], _: &Environment) -> u64 {
        0
    }

    fn estimate_state_count(&self, environment: &Environment) -> u64 {
        environment.grid.get_shape().area() as u64
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        vec![Feature::CellIdentity]
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::OrderDependent(VisitOrder::FixedPositions(&self.clues))
    }

    fn check_solution(&self, solution: &Solution, _: &Environment) -> Result<bool, FaultKind> {
        let cells: Vec<Cell> = solution.iter_cells().collect();
        Ok(self.clues.iter().all(|&(cell, position)| cells.get(position as usize) == Some(&cell)))
    }

    fn is_reversible(&self, _: &Environment) -> bool {
        self.clues.is_empty()
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties {
            move_count_horizon: self.sorted_positions.last().copied().unwrap_or(0),
            is_synchronous: true,
            dictates_cells: true,
            ..Properties::default()
        }
    }
}

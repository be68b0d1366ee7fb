//! `visit CELLS`: every cell of a set is visited.

use std::sync::OnceLock;

use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::EdgeSetForm;
use crate::grid::{Cell, CellSet};
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;

/// The state is the number of required cells visited; on walks, which may repeat a cell, a bit for each.
#[derive(Clone, Debug)]
pub struct RequiredCells {
    cells: CellSet,
    cell_count: usize,
    /// The cell of each state bit. Only walks need it.
    sorted_cells: OnceLock<Vec<Cell>>,
}

impl RequiredCells {
    pub fn new(cells: CellSet) -> Self {
        Self { cell_count: cells.len(), cells, sorted_cells: OnceLock::new() }
    }
}

impl ConstraintDefinition for RequiredCells {
    fn get_word_count(&self, environment: &Environment) -> usize {
        if environment.allows_repeats { self.cell_count.div_ceil(64).max(1) } else { 1 }
    }

    #[inline]
    fn accept_cell(&self, state: &mut [u64], cell: Cell, _: u64, environment: &Environment) -> bool {
        if !environment.allows_repeats {
            state[0] += u64::from(self.cells.contains(cell));
        } else if self.cells.contains(cell) {
            let sorted_cells = self.sorted_cells.get_or_init(|| self.cells.iter().collect());
            let bit = sorted_cells.partition_point(|&other| other < cell);
            state[bit / 64] |= 1 << (bit % 64);
        }
        true
    }

    fn get_deficit(&self, state: &[u64], environment: &Environment) -> u64 {
        let visited_count = if environment.allows_repeats {
            state[..self.get_word_count(environment)].iter().map(|word| u64::from(word.count_ones())).sum()
        } else {
            state[0]
        };
        visited_count.abs_diff(self.cell_count as u64)
    }

    fn estimate_state_count(&self, environment: &Environment) -> u64 {
        if environment.allows_repeats {
            2u64.saturating_pow(self.cell_count as u32)
        } else {
            self.cell_count as u64 + 1
        }
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        vec![Feature::MemberIdentity(&self.cells)]
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        EdgeSetForm::RequiredCells(&self.cells)
    }

    fn check_solution(&self, solution: &Solution, environment: &Environment) -> Result<bool, FaultKind> {
        let visited = CellSet::from_cells(environment.grid.get_shape().area(), solution.iter_cells());
        Ok(self.cells.clone().difference(&visited).is_empty())
    }

    fn is_reversible(&self, _: &Environment) -> bool {
        true
    }

    fn get_properties(&self) -> Properties<'_> {
        Properties {
            is_monotone: true,
            rewards_detours: true,
            waypoints: std::slice::from_ref(&self.cells),
            ..Properties::default()
        }
    }
}

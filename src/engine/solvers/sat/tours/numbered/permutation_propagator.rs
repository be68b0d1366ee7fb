//! The constraints of a numbered tour: each position and each cell has exactly one true variable, and a true
//! variable has a true predecessor and a true successor.

use super::encoding::{PREDECESSORS, PositionEncoding, SUCCESSORS, get_literal};
use crate::engine::algorithms::cdcl::{Assignment, Literal, PropagationResult, Propagator};
use crate::grid::CellSet;

pub struct PermutationPropagator<'a> {
    pub encoding: &'a PositionEncoding,
    pub open_cells: &'a CellSet,
}

impl Propagator for PermutationPropagator<'_> {
    fn propagate_root(&mut self, assignment: &mut Assignment) -> PropagationResult {
        for position in 0..self.encoding.get_position_count() {
            assignment
                .propagate_clause(self.encoding.get_position_variables(position).map(get_literal), None)?;
        }
        self.open_cells.iter().try_for_each(|cell| {
            assignment.propagate_clause(
                self.encoding.get_cell_variables(cell).iter().copied().map(get_literal),
                None,
            )
        })
    }

    #[inline]
    fn propagate_literal(&mut self, assignment: &mut Assignment, literal: Literal) -> PropagationResult {
        let (encoding, variable) = (self.encoding, literal.get_variable() as u32);
        let position = encoding.positions[variable as usize] as usize;
        let position_variables = encoding.get_position_variables(position);
        let cell_variables = encoding.get_cell_variables(encoding.cells[variable as usize]).iter().copied();
        if literal.is_positive() {
            let mut others = position_variables.chain(cell_variables).filter(|&other| other != variable);
            others.try_for_each(|other| assignment.imply_literal(!get_literal(other), [literal]))?;
        } else {
            assignment.propagate_clause(position_variables.map(get_literal), None)?;
            assignment.propagate_clause(cell_variables.map(get_literal), None)?;
        }
        for (direction, opposite) in [(PREDECESSORS, SUCCESSORS), (SUCCESSORS, PREDECESSORS)] {
            let neighbors = encoding.transitions[direction].get_successors(variable);
            if !literal.is_positive() {
                for &neighbor in neighbors {
                    if !assignment.is_false(get_literal(neighbor)) {
                        let supports =
                            encoding.transitions[opposite].get_successors(neighbor).iter().copied();
                        assignment
                            .propagate_clause(supports.map(get_literal), Some(get_literal(neighbor)))?;
                    }
                }
            } else if !neighbors.is_empty() {
                let adjacent_position = if direction == SUCCESSORS { position + 1 } else { position - 1 };
                encoding
                    .get_position_variables(adjacent_position)
                    .filter(|other| !neighbors.contains(other))
                    .try_for_each(|other| assignment.imply_literal(!get_literal(other), [literal]))?;
            }
        }
        Ok(())
    }
}

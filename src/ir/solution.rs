//! A candidate solution in full, as the constraints' checkers read it.

use super::step::{History, Move};
use crate::grid::{Cell, Offset};

/// One or more components, each an open path or a cycle. A checker is defined over all of them together.
#[derive(Clone, Debug)]
pub struct Solution {
    pub components: Vec<Component>,
}

/// A connected part of a solution.
#[derive(Clone, Debug)]
pub struct Component {
    pub first_cell: Cell,
    /// The heading before the first move.
    pub initial_heading: Option<Offset>,
    pub moves: Vec<Move>,
    /// Whether the last move returns to `first_cell`, which then counts as one visit.
    pub is_closed: bool,
    pub cost: u64,
}

impl Solution {
    /// The visited cells of every component.
    pub fn iter_cells(&self) -> impl Iterator<Item = Cell> {
        self.components.iter().flat_map(Component::iter_cells)
    }

    /// The moves of every component, each with its history within that component.
    pub fn iter_moves(&self) -> impl Iterator<Item = (&Move, History)> {
        self.components.iter().flat_map(|component| {
            let directions = component.moves.iter().map(|step| Some(step.stride.direction));
            let headings = [component.initial_heading].into_iter().chain(directions);
            let histories = headings.zip(0..).map(|(heading, move_count)| History { move_count, heading });
            component.moves.iter().zip(histories)
        })
    }
}

impl Component {
    /// The visited cells, in order.
    pub fn iter_cells(&self) -> impl Iterator<Item = Cell> {
        let visit_count = self.moves.len() + usize::from(!self.is_closed);
        [self.first_cell].into_iter().chain(self.moves.iter().map(|step| step.to)).take(visit_count)
    }
}

//! A sequence of moves, which may or may not be a path.

use super::board::{Cell, Offset};
use super::moves::Move;
use super::puzzle::Puzzle;

pub struct Walk<'a> {
    pub puzzle: &'a Puzzle,
    /// One more than there are moves.
    pub cells: &'a [Cell],
    pub moves: &'a [Move],
}

impl Walk<'_> {
    /// The cells that count as visited: a loop's closing cell does not.
    pub fn get_visited_cells(&self) -> &[Cell] {
        if self.puzzle.to.is_none() { &self.cells[..self.moves.len()] } else { self.cells }
    }

    /// The direction before the move at `index`.
    fn get_heading(&self, index: usize) -> Option<Offset> {
        if index == 0 { self.puzzle.facing } else { Some(self.moves[index - 1].direction) }
    }

    pub fn is_turn(&self, index: usize) -> bool {
        self.get_heading(index).is_some_and(|heading| heading != self.moves[index].direction)
    }

    pub fn is_reversal(&self, index: usize) -> bool {
        self.get_heading(index)
            .is_some_and(|(rows, columns)| (-rows, -columns) == self.moves[index].direction)
    }
}

//! A single move, and what is known of the path before it.

use crate::grid::{Cell, Offset};

/// The geometry of a move, independent of its source cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stride {
    pub direction: Offset,
    /// The number of unit steps that it covers.
    pub span: u32,
    pub is_link: bool,
}

impl Stride {
    pub fn from_direction(direction: Offset) -> Self {
        Self { direction, span: 1, is_link: false }
    }

    pub fn is_inverse_of(self, other: Self) -> bool {
        self == Self { direction: -other.direction, ..other }
    }
}

/// One move on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
    pub stride: Stride,
}

/// What an expression may read of the path before a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct History {
    pub move_count: u64,
    pub heading: Option<Offset>,
}

impl History {
    pub fn is_turning(self, direction: Offset) -> bool {
        self.heading.is_some_and(|heading| heading != direction)
    }
}

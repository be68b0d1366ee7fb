//! The size of a grid, and positions on it.

use std::ops::{Neg, Range};

/// A cell's index in reading order.
pub type Cell = u32;

/// The maximum number of cells in a grid.
pub const MAX_CELLS: u64 = 100_000_000;

/// The size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub columns: u32,
}

impl Shape {
    /// `None` if the grid would be empty or exceed [`MAX_CELLS`].
    pub(crate) fn new(rows: u64, columns: u64) -> Option<Self> {
        (1..=MAX_CELLS)
            .contains(&rows.checked_mul(columns)?)
            .then_some(Self { rows: rows as u32, columns: columns as u32 })
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> Range<Cell> {
        0..self.rows * self.columns
    }

    /// The cell at a row and column, if that is on the grid.
    #[inline]
    pub fn cell(self, row: i64, column: i64) -> Option<Cell> {
        let is_inside = (0..self.rows.into()).contains(&row) && (0..self.columns.into()).contains(&column);
        is_inside.then(|| row as u32 * self.columns + column as u32)
    }

    /// A cell's row and column.
    #[inline]
    pub fn position(self, cell: Cell) -> (u32, u32) {
        (cell / self.columns, cell % self.columns)
    }

    /// The offset from one cell to another, without wrapping.
    pub(crate) fn get_offset(self, from: Cell, to: Cell) -> Offset {
        let (from, to) = (self.position(from), self.position(to));
        Offset::new(to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32)
    }
}

/// A displacement in rows downwards and columns rightwards. Offsets sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Offset {
    pub rows: i32,
    pub columns: i32,
}

impl Offset {
    pub const UP: Self = Self::new(-1, 0);
    pub const DOWN: Self = Self::new(1, 0);
    pub const LEFT: Self = Self::new(0, -1);
    pub const RIGHT: Self = Self::new(0, 1);
    /// In the default move order.
    pub const ORTHOGONAL: [Self; 4] = [Self::DOWN, Self::RIGHT, Self::UP, Self::LEFT];

    pub const fn new(rows: i32, columns: i32) -> Self {
        Self { rows, columns }
    }

    /// `D`, `R`, `U` or `L`, for an orthogonal step.
    pub fn get_letter(self) -> Option<char> {
        let index = Self::ORTHOGONAL.iter().position(|&step| step == self)?;
        Some(['D', 'R', 'U', 'L'][index])
    }

    pub fn is_diagonal_step(self) -> bool {
        self.rows.abs() == 1 && self.columns.abs() == 1
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.rows, -self.columns)
    }
}

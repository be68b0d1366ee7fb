//! The integer value of each cell.

use crate::grid::{Cell, Grid};

/// The value of each open cell, in a puzzle that reads values.
#[derive(Clone, Debug, Default)]
pub enum Values {
    #[default]
    Unread,
    /// Indexed by label id.
    ByLabel(Vec<i64>),
    ByCell(Vec<i64>),
}

impl Values {
    /// A lower and an upper bound on all values.
    pub fn get_range(&self) -> [i64; 2] {
        match self {
            Self::Unread => [0, 0],
            Self::ByLabel(values) | Self::ByCell(values) => {
                values.iter().fold([0, 0], |[min, max], &value| [min.min(value), max.max(value)])
            }
        }
    }

    #[inline]
    pub fn get_value(&self, grid: &Grid, cell: Cell) -> i64 {
        match self {
            Self::Unread => 0,
            Self::ByLabel(values) => values[grid.get_label_id(cell) as usize],
            Self::ByCell(values) => values[cell as usize],
        }
    }
}

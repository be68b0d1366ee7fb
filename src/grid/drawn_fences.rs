//! The walls of a grid that was drawn with posts and walls.

use super::{Cell, CellSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawnFences {
    pub(super) columns: u32,
    /// The cells with a fence between them and the next in their row.
    pub(super) right: CellSet,
    /// The cells with a fence between them and the next in their column.
    pub(super) below: CellSet,
    /// The cells at each gap in the outer wall, in reading order.
    pub(super) gaps: Vec<Vec<Cell>>,
}

impl DrawnFences {
    /// Whether a fence separates `low` from `high`, which is the greater index.
    pub(super) fn separates(&self, low: Cell, high: Cell) -> bool {
        high == low + 1 && self.right.contains(low) || high == low + self.columns && self.below.contains(low)
    }

    /// The two cells of each fence, the lower first.
    pub fn iter_pairs(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let row_pairs = self.right.iter().map(|cell| (cell, cell + 1));
        row_pairs.chain(self.below.iter().map(|cell| (cell, cell + self.columns)))
    }

    /// The gaps that may be default ends: all of them, or none if there are more than two.
    pub fn get_end_gaps(&self) -> &[Vec<Cell>] {
        if self.gaps.len() <= 2 { &self.gaps } else { &[] }
    }

    /// The entrance and the exit, if the outer wall has exactly two gaps.
    pub fn get_two_gaps(&self) -> Option<[Vec<Cell>; 2]> {
        self.gaps.clone().try_into().ok()
    }
}

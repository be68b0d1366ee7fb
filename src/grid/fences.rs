//! The fences of a puzzle: those drawn in its grid, and those that settings add.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Cell, DrawnFences, Grid};

/// Pairs of adjacent cells with no step between them. Drawn fences are shared with the grid, at two bits per cell.
#[derive(Clone, Debug, Default)]
pub struct Fences {
    /// `None` also for a drawing without inner walls.
    drawn: Option<Arc<DrawnFences>>,
    /// The lower cell first.
    added: BTreeSet<(Cell, Cell)>,
}

impl Fences {
    pub fn from_grid(grid: &Grid) -> Self {
        let drawn = grid.get_drawn_fences().filter(|drawn| drawn.iter_pairs().next().is_some()).cloned();
        Self { drawn, added: BTreeSet::new() }
    }

    pub fn add_fence(&mut self, first: Cell, second: Cell) {
        if !self.separates(first, second) {
            self.added.insert((first.min(second), first.max(second)));
        }
    }

    /// Whether a fence separates the two cells.
    #[inline]
    pub fn separates(&self, first: Cell, second: Cell) -> bool {
        let (low, high) = (first.min(second), first.max(second));
        self.drawn.as_ref().is_some_and(|drawn| drawn.separates(low, high))
            || self.added.contains(&(low, high))
    }

    pub fn is_empty(&self) -> bool {
        self.drawn.is_none() && self.added.is_empty()
    }

    /// The two cells of each fence, the lower first.
    pub fn iter_pairs(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.drawn.iter().flat_map(|drawn| drawn.iter_pairs()).chain(self.added.iter().copied())
    }
}

//! The result of reading a grid file.

use crate::grid::Grid;

/// A grid, with its reader's description of it.
#[derive(Debug)]
pub struct LoadedGrid {
    pub grid: Grid,
    /// How an image was interpreted, for the header line of an answer.
    pub description: Option<String>,
}

impl From<Grid> for LoadedGrid {
    fn from(grid: Grid) -> Self {
        Self { grid, description: None }
    }
}

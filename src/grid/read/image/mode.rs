//! The modes in which an image is read.

/// How pixels map to cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageMode {
    /// The margin, the cell size and the wall colour are detected.
    Cells,
    /// Each pixel is a cell, and the darker colour is the walls.
    Pixels,
}

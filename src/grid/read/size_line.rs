//! The optional first line that states the size of a grid.

use std::ops::Range;

use super::table;
use crate::grid::{ReadError, Shape};

/// Whether `size` gives the row and column counts, in either order.
pub fn has_size(Shape { rows, columns }: Shape, size: [u32; 2]) -> bool {
    size == [rows, columns] || size == [columns, rows]
}

/// Parses a line such as `3 4` or `3 x 4`.
pub fn parse_size(line: &str) -> Option<[u32; 2]> {
    let is_separator = |character| table::is_separator(character) || matches!(character, 'x' | 'X' | '×');
    let (first, second) = line.trim_start().trim_end_matches(table::is_separator).split_once(is_separator)?;
    Some([first.parse().ok()?, second.trim_start_matches(is_separator).parse().ok()?])
}

/// The error for a size line at `span` that disagrees with the rows below it.
pub fn build_size_error(size: [u32; 2], actual: Shape, span: Range<usize>) -> ReadError {
    let Shape { rows, columns } = actual;
    ReadError::new(format!(
        "the first line gives the size {} x {}, but the grid below it is {rows} x {columns}",
        size[0], size[1]
    ))
    .with_span(span, "neither the size nor a complete row")
    .with_help("correct this line or delete it, and check that no row is missing")
}

//! The outermost cells of a grid, and the gaps in its outer wall.

use crate::grid::{Cell, CellSet, Shape};

/// A maximal run of open border cells, in row-major order.
pub(super) type Gap = Vec<Cell>;

/// Yields each border cell once, clockwise from the top-left corner.
pub(super) fn iterate_border(Shape { rows, columns }: Shape) -> impl Iterator<Item = Cell> {
    let last_row_start = (rows - 1) * columns;
    let right = (1..rows).map(move |row| row * columns + columns - 1);
    let bottom = (0..if rows > 1 { columns - 1 } else { 0 }).rev().map(move |column| last_row_start + column);
    let left = (1..if columns > 1 { rows - 1 } else { 0 }).rev().map(move |row| row * columns);
    (0..columns).chain(right).chain(bottom).chain(left)
}

/// Whether the grid has interior cells and `predicate` holds for more than half of its border cells.
pub(super) fn is_border_majority(shape: Shape, predicate: impl Fn(Cell) -> bool) -> bool {
    shape.rows.min(shape.columns) > 2
        && iterate_border(shape).map(|cell| if predicate(cell) { 1 } else { -1 }).sum::<i64>() > 0
}

pub(super) fn has_wall_corners(shape: Shape, open: &CellSet) -> bool {
    let area = shape.cells().end;
    [0, shape.columns - 1, area - shape.columns, area - 1].into_iter().all(|corner| !open.contains(corner))
}

/// The gaps in row-major order, or `None` if there are more than two.
pub(super) fn find_gaps(shape: Shape, open: &CellSet) -> Option<Vec<Gap>> {
    let mut gaps: Vec<Gap> = Vec::new();
    let mut is_in_gap = false;
    for cell in iterate_border(shape) {
        let is_open = open.contains(cell);
        match gaps.last_mut() {
            _ if !is_open => {}
            Some(gap) if is_in_gap => gap.push(cell),
            _ => gaps.push(vec![cell]),
        }
        is_in_gap = is_open;
        if gaps.len() > 3 {
            return None;
        }
    }
    // The border is cyclic, so the first and the last run may be one gap.
    if is_in_gap && open.contains(0) && gaps.len() > 1 {
        let last = gaps.pop()?;
        gaps[0].extend(last);
    }
    gaps.iter_mut().for_each(|gap| gap.sort_unstable());
    gaps.sort_unstable();
    (gaps.len() <= 2).then_some(gaps)
}

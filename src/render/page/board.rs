//! The board as the page's script reads it. A huge board is cropped around the start.

use serde::Serialize;

use super::interner::Interner;
use crate::grid::{Cell, Offset};
use crate::ir::{Goal, Puzzle};
use crate::render::labels::truncate_label;

const MAX_CELL_COUNT: u32 = 500 * 500;

#[derive(Serialize)]
pub struct BoardData {
    rows: u32,
    columns: u32,
    #[serde(rename = "kept")]
    viewport: Viewport,
    /// For each cell of `viewport`, in reading order, an index into `appearances`.
    #[serde(rename = "look")]
    appearance_indices: Vec<usize>,
    #[serde(rename = "looks")]
    appearances: Interner<CellAppearance>,
}

#[derive(Serialize)]
struct Viewport {
    top: u32,
    left: u32,
    rows: u32,
    columns: u32,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct CellAppearance {
    label: String,
    is_wall: bool,
    is_start: bool,
    is_goal: bool,
    fence_right: bool,
    fence_below: bool,
}

impl BoardData {
    /// Keeps at most [`MAX_CELL_COUNT`] cells around `center`.
    pub fn new(puzzle: &Puzzle, center: Cell) -> Self {
        let shape = puzzle.get_shape();
        let rows = shape.rows.min(MAX_CELL_COUNT.isqrt().max(MAX_CELL_COUNT / shape.columns));
        let columns = shape.columns.min(MAX_CELL_COUNT / rows);
        let (row, column) = shape.position(center);
        let top = row.saturating_sub(rows / 2).min(shape.rows - rows);
        let left = column.saturating_sub(columns / 2).min(shape.columns - columns);

        let mut appearances = Interner::default();
        let appearance_indices = (top..top + rows)
            .flat_map(|row| (left..left + columns).map(move |column| row * shape.columns + column))
            .map(|cell| appearances.intern_value(CellAppearance::new(puzzle, cell)))
            .collect();
        let viewport = Viewport { top, left, rows, columns };
        Self { rows: shape.rows, columns: shape.columns, viewport, appearance_indices, appearances }
    }
}

impl CellAppearance {
    fn new(puzzle: &Puzzle, cell: Cell) -> Self {
        let has_fence = |direction| {
            let neighbor = puzzle.get_topology().get_neighbor(cell, direction);
            neighbor.is_some_and(|neighbor| puzzle.moves.fences.separates(cell, neighbor))
        };
        Self {
            label: truncate_label(puzzle.grid.get_label(cell)),
            is_wall: !puzzle.open.contains(cell),
            is_start: puzzle.starts.contains(cell),
            is_goal: matches!(&puzzle.goal, Goal::Cells(goals) if goals.contains(cell)),
            fence_right: has_fence(Offset::RIGHT),
            fence_below: has_fence(Offset::DOWN),
        }
    }
}

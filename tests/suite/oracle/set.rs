//! Sets of cells, each with its text in a spec.

use std::collections::BTreeSet;
use std::fmt;

use super::board::{Board, Cell, Offset};
use super::text::join_items;

/// Walls are members too.
#[derive(Clone, Default)]
pub struct Set {
    text: String,
    pub cells: BTreeSet<Cell>,
}

impl Set {
    fn from_predicate(board: &Board, text: String, predicate: impl Fn(Cell) -> bool) -> Self {
        Self { text, cells: board.iter_cells().filter(|&cell| predicate(cell)).collect() }
    }

    pub fn select_all(board: &Board) -> Self {
        Self::from_predicate(board, "all".into(), |_| true)
    }

    pub fn from_cells(board: &Board, cells: &[Cell]) -> Self {
        let text = join_items(cells.iter().map(|&cell| board.format_cell(cell)), ", ");
        Self { text, cells: cells.iter().copied().collect() }
    }

    pub fn select_label(board: &Board, label: char) -> Self {
        Self::from_predicate(board, format!("'{label}'"), |cell| board.labels[cell] == label)
    }

    pub fn select_numbers(board: &Board, low: i64, high: i64) -> Self {
        Self::from_predicate(board, format!("{low}..{high}"), |cell| {
            board.get_number(cell).is_some_and(|number| (low..=high).contains(&number))
        })
    }

    pub fn select_row(board: &Board, row: i64) -> Self {
        Self::from_predicate(board, format!("row {row}"), |cell| board.get_position(cell).0 == row)
    }

    pub fn select_column(board: &Board, column: i64) -> Self {
        Self::from_predicate(board, format!("column {column}"), |cell| board.get_position(cell).1 == column)
    }

    pub fn select_border(board: &Board) -> Self {
        Self::from_predicate(board, "border".into(), |cell| {
            let (row, column) = (cell / board.columns, cell % board.columns);
            row == 0 || column == 0 || row == board.rows - 1 || column == board.columns - 1
        })
    }

    pub fn select_rectangle(board: &Board, a: Offset, b: Offset) -> Self {
        let (top, bottom, left, right) = (a.0.min(b.0), a.0.max(b.0), a.1.min(b.1), a.1.max(b.1));
        Self::from_predicate(board, format!("({top}..{bottom}, {left}..{right})"), |cell| {
            let (row, column) = board.get_position(cell);
            (top..=bottom).contains(&row) && (left..=right).contains(&column)
        })
    }

    /// There are no brackets for sets, so neither side may be a union.
    pub fn intersect_with(&self, other: &Self) -> Self {
        Self { text: format!("{self} in {other}"), cells: &self.cells & &other.cells }
    }

    /// Neither side may be a union.
    pub fn subtract_set(&self, other: &Self) -> Self {
        Self { text: format!("{self} except {other}"), cells: &self.cells - &other.cells }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

//! Resolves positions, rows, columns and rectangles against the grid's shape.

use std::ops::Range;

use super::DiagnosticSink;

use super::formatting::format_count;
use crate::diagnostic::Span;
use crate::grid::{Cell, Shape};
use crate::syntax::ast::{CellAtom, Position, Spanned};

/// A non-empty rectangle within the grid.
#[derive(Clone, Debug)]
pub(super) struct Rectangle {
    rows: Range<u32>,
    columns: Range<u32>,
}

impl Rectangle {
    fn from_corners(shape: Shape, first: Cell, last: Cell) -> Self {
        let (first, last) = (shape.position(first), shape.position(last));
        Self { rows: first.0..last.0 + 1, columns: first.1..last.1 + 1 }
    }

    pub fn get_area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// Yields the cells as contiguous ranges in row-major order. Full rows merge into one range.
    pub fn iterate_ranges(&self, shape: Shape) -> impl Iterator<Item = Range<Cell>> {
        let rows_per_range = if self.columns.len() == shape.columns as usize { self.rows.len() } else { 1 };
        self.rows.clone().step_by(rows_per_range).map(move |row| {
            let first = row * shape.columns + self.columns.start;
            first..first + (rows_per_range * self.columns.len()) as u32
        })
    }
}

/// The rectangles that `atom` selects: none if it matches labels.
pub(super) fn resolve_atom(
    shape: Shape,
    atom: &Spanned<CellAtom>,
    diagnostics: &mut DiagnosticSink,
) -> Option<Vec<Rectangle>> {
    let (bottom, right) = (shape.rows - 1, shape.columns - 1);
    let make_row = |row: u32| Rectangle { rows: row..row + 1, columns: 0..shape.columns };
    let make_column = |column: u32| Rectangle { rows: 0..shape.rows, columns: column..column + 1 };
    let make_corner = |row: u32, column: u32| Rectangle { rows: row..row + 1, columns: column..column + 1 };
    Some(match atom.item {
        CellAtom::Label(_) | CellAtom::LabelRange(..) | CellAtom::NumberRange(..) => Vec::new(),
        CellAtom::Rectangle(first, last) => {
            vec![resolve_rectangle(shape, first, last, &atom.span, diagnostics)?]
        }
        CellAtom::Row(index) => {
            vec![make_row(check_index("row", index, shape.rows, &atom.span, diagnostics)?)]
        }
        CellAtom::Column(index) => {
            vec![make_column(check_index("column", index, shape.columns, &atom.span, diagnostics)?)]
        }
        CellAtom::Top => vec![make_row(0)],
        CellAtom::Bottom => vec![make_row(bottom)],
        CellAtom::Left => vec![make_column(0)],
        CellAtom::Right => vec![make_column(right)],
        CellAtom::Border => vec![make_row(0), make_row(bottom), make_column(0), make_column(right)],
        CellAtom::TopLeft => vec![make_corner(0, 0)],
        CellAtom::TopRight => vec![make_corner(0, right)],
        CellAtom::BottomLeft => vec![make_corner(bottom, 0)],
        CellAtom::BottomRight => vec![make_corner(bottom, right)],
        CellAtom::All => vec![Rectangle { rows: 0..shape.rows, columns: 0..shape.columns }],
    })
}

/// Checks `index` against the `count` of rows or columns; `axis` is "row" or "column".
fn check_index(
    axis: &str,
    index: i64,
    count: u32,
    span: &Span,
    diagnostics: &mut DiagnosticSink,
) -> Option<u32> {
    let valid_index = u32::try_from(index).ok().filter(|&index| index < count);
    if valid_index.is_none() {
        let message = format!("{axis} {index} is out of range: the grid has {}", format_count(count, axis));
        let help = format!("{axis} indexes start at 0, so the last is `{axis} {}`", count - 1);
        diagnostics.add_error(span, message, "outside the grid", help);
    }
    valid_index
}

/// The cell at `position`. Reports an error if it is outside the grid.
pub(super) fn resolve_position(
    shape: Shape,
    position: &Spanned<Position>,
    diagnostics: &mut DiagnosticSink,
) -> Option<Cell> {
    let Position { row, column } = position.item;
    resolve_rectangle(shape, position.item, position.item, &position.span, diagnostics)?;
    shape.cell(row, column)
}

fn resolve_rectangle(
    shape: Shape,
    first: Position,
    last: Position,
    span: &Span,
    diagnostics: &mut DiagnosticSink,
) -> Option<Rectangle> {
    if let Some((first, last)) = shape.cell(first.row, first.column).zip(shape.cell(last.row, last.column)) {
        return Some(Rectangle::from_corners(shape, first, last));
    }
    let format_range =
        |first: i64, last: i64| if first == last { first.to_string() } else { format!("{first}..{last}") };
    let (rows, columns) = (format_range(first.row, last.row), format_range(first.column, last.column));
    let is_valid_if_transposed =
        [first, last].iter().all(|corner| shape.cell(corner.column, corner.row).is_some());
    let help = if is_valid_if_transposed {
        format!("a cell is (row, column): did you mean `({columns}, {rows})`?")
    } else {
        format!("indexes start at 0, so the last cell is ({}, {})", shape.rows - 1, shape.columns - 1)
    };
    let message = format!("({rows}, {columns}) is outside the {} x {} grid", shape.rows, shape.columns);
    let size = [format_count(shape.rows, "row"), format_count(shape.columns, "column")].join(" and ");
    diagnostics.add_error(span, message, &format!("the grid has {size}"), help);
    None
}

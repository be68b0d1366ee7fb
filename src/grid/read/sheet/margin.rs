//! Decides whether the empty rows and columns at the edges of a sheet are open cells or a margin.

use std::ops::Range;

use crate::grid::read::headings::is_endpoint;
use crate::grid::{Grid, ReadError, Shape};

/// A rectangle of fields.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Bounds {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Bounds {
    pub fn get_shape(&self) -> Shape {
        Shape { rows: self.rows.len() as u32, columns: self.columns.len() as u32 }
    }
}

/// Statistics of the non-empty fields.
#[derive(Default)]
pub struct Content {
    pub bounds: Bounds,
    field_count: usize,
    row_count: usize,
    /// The first label that is not an endpoint.
    first_label: Option<String>,
    has_second_label: bool,
    has_endpoint: bool,
    has_dot: bool,
    /// The first row that follows an empty row inside `bounds`.
    after_empty_row: Option<Range<usize>>,
}

impl Content {
    pub fn add_field(&mut self, row: usize, column: usize, label: &str, row_span: &Range<usize>) {
        let Bounds { rows, columns } = &mut self.bounds;
        if self.field_count == 0 {
            (*rows, *columns) = (row..row, column..column);
        }
        if row > rows.end {
            self.after_empty_row.get_or_insert_with(|| row_span.clone());
        }
        self.row_count += usize::from(row >= rows.end);
        rows.end = row + 1;
        *columns = columns.start.min(column)..columns.end.max(column + 1);
        self.field_count += 1;
        self.has_dot |= label == ".";
        if is_endpoint(label) {
            self.has_endpoint = true;
        } else if !self.has_second_label {
            self.has_second_label = self.first_label.get_or_insert_with(|| label.into()) != label;
        }
    }

    /// Whether no field inside `bounds` is empty.
    pub fn is_dense(&self) -> bool {
        self.field_count == self.bounds.rows.len() * self.bounds.columns.len()
    }

    /// Whether open cells have a label. A single label is otherwise the wall, and empty fields are open.
    fn has_floor_label(&self) -> bool {
        self.has_dot || self.has_second_label || self.has_endpoint && self.first_label.as_deref() == Some("0")
    }

    /// Chooses between `self.bounds` and the whole `sheet`. `read_grid` reads a rectangle, and `row_spans`
    /// are the byte ranges of the first and the last row.
    pub fn select_bounds(
        &self,
        sheet: Bounds,
        [first_row, last_row]: [Range<usize>; 2],
        read_grid: impl FnOnce(&Bounds) -> Result<Grid, ReadError>,
    ) -> Result<Bounds, ReadError> {
        let Bounds { rows, columns } = &self.bounds;
        if let Some(span) = self.after_empty_row.clone()
            && self.has_floor_label()
            && self.field_count == self.row_count * columns.len()
        {
            return Err(ReadError::new("a row of empty fields could be open cells, or separate two tables")
                .with_span(span, "the row above this one is empty, but no other field is")
                .with_help("delete the empty row, or write `.` in its fields"));
        }
        if self.field_count == 0 || self.bounds == sheet {
            return Ok(sheet);
        }
        if self.is_dense() && self.has_floor_label() {
            return Ok(self.bounds.clone());
        }
        let grid = read_grid(&self.bounds)?;

        let (top, left) = (rows.start > 0, columns.start > 0);
        let (bottom, right) = (rows.end < sheet.rows.end, columns.end < sheet.columns.end);
        let is_surrounded = top && left && bottom && right;
        // A hollow block in an open area has an outer wall too, but nothing inside it.
        if is_enclosed_maze(&grid, is_surrounded && !self.has_endpoint) {
            return Ok(self.bounds.clone());
        }
        // Without endpoints the corners are the defaults, so a crop that puts a wall there is implausible.
        let is_obstacle_map = !self.has_endpoint && !self.has_floor_label();
        let last_label = grid.get_label(grid.get_shape().area() as u32 - 1);
        let has_corner_wall = is_obstacle_map && !self.is_dense() && last_label != ".";
        let is_obstacle = is_obstacle_map && (top || left) && (bottom || right);
        let (edge, span) = if is_surrounded || self.is_dense() && is_obstacle {
            return Ok(sheet);
        } else if (bottom || right) && !has_corner_wall {
            (if bottom { "last row" } else { "last column" }, last_row)
        } else if top && left || (top || left) && (self.is_dense() || grid.get_label(0) == "S") {
            (if top { "first row" } else { "first column" }, first_row)
        } else {
            return Ok(sheet);
        };
        Err(ReadError::new(format!(
            "the {edge} has only empty fields, which could be open cells or a margin"
        ))
        .with_span(
            span,
            if edge.ends_with("row") { "this row is empty" } else { "empty in this row and all others" },
        )
        .with_help(format!(
            "delete the {edge} if it is a margin; to keep it, write `.` in one of its fields"
        )))
    }
}

/// Whether at least 3/4 of the border cells have the same label, and some interior cell is empty.
fn is_enclosed_maze(grid: &Grid, requires_inner_wall: bool) -> bool {
    let Shape { rows, columns } = grid.get_shape();
    let interior = (1..rows - 1).flat_map(|row| (1..columns - 1).map(move |column| row * columns + column));
    let mut is_empty = interior.map(|cell| grid.get_label(cell) == ".");
    if !is_empty.clone().any(|is_empty| is_empty) || requires_inner_wall && is_empty.all(|is_empty| is_empty)
    {
        return false;
    }
    let horizontal = (0..columns).flat_map(|column| [column, (rows - 1) * columns + column]);
    let border = horizontal.chain((1..rows - 1).flat_map(|row| [row * columns, (row + 1) * columns - 1]));
    let mut counts = vec![0; grid.get_labels().len()];
    for cell in border.clone().filter(|&cell| grid.get_label(cell) != ".") {
        counts[grid.get_label_id(cell) as usize] += 1;
    }
    4 * counts.into_iter().max().unwrap_or(0) >= 3 * border.count()
}

//! Collects the labels, fences and gaps of a drawing, row by row.

use super::errors::{ALIGNMENT_HELP, build_error};
use crate::grid::read::builder::GridBuilder;
use crate::grid::read::graphemes::count_graphemes;
use crate::grid::read::lines::Lines;
use crate::grid::read::literal::is_number;
use crate::grid::read::widths::build_cell_limit_error;
use crate::grid::{Cell, CellSet, DrawnFences, Grid, ReadError, Shape};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Top,
    Left,
    Right,
    Bottom,
}

pub struct FenceBuilder<'a> {
    lines: Lines<'a>,
    pub shape: Shape,
    labels: GridBuilder<'a>,
    right: CellSet,
    below: CellSet,
    /// The squares that lack an outer wall.
    openings: Vec<(Side, Cell)>,
    /// The index of the current row.
    row: u32,
    /// The label of each square in the current row; empty if it has none yet.
    row_labels: Vec<&'a str>,
    /// Whether each vertical edge in the current row is a wall, once a line has shown it.
    row_walls: Vec<Option<bool>>,
}

impl<'a> FenceBuilder<'a> {
    pub fn new(lines: Lines<'a>, row_count: usize, column_count: usize) -> Result<Self, ReadError> {
        let shape = Shape::new(row_count as u64, column_count as u64).ok_or_else(build_cell_limit_error)?;
        lines.control.check_memory_limit((column_count * size_of::<(&str, Option<bool>)>()) as u64)?;
        Ok(Self {
            lines,
            shape,
            labels: GridBuilder::new(shape, lines.control)?,
            right: CellSet::new_empty(shape.area()),
            below: CellSet::new_empty(shape.area()),
            openings: Vec::new(),
            row: 0,
            row_labels: vec![""; column_count],
            row_walls: vec![None; column_count + 1],
        })
    }

    /// Records the edge above the square in `row` and `column`; `row` may equal the row count.
    pub fn add_horizontal_edge(&mut self, row: u32, column: u32, is_wall: bool) {
        let Shape { rows, columns } = self.shape;
        let cell = row * columns + column;
        match (is_wall, row == 0, row == rows) {
            (false, true, _) => self.openings.push((Side::Top, cell)),
            (false, _, true) => self.openings.push((Side::Bottom, cell - columns)),
            (true, false, false) => _ = self.below.insert(cell - columns),
            _ => {}
        }
    }

    /// Records one line's part of the edge left of `column`, which is a wall only if every part is.
    /// Returns whether `is_wall` agrees with the earlier parts.
    pub fn add_vertical_edge(&mut self, column: u32, is_wall: bool) -> bool {
        let edge = self.row_walls[column as usize].get_or_insert(is_wall);
        let is_consistent = *edge == is_wall;
        *edge &= is_wall;
        is_consistent
    }

    /// Records `character`, which a line of squares has at the edge left of `column`.
    /// A marker in the outer wall is an opening, and labels the adjacent square.
    pub fn add_side(&mut self, column: u32, character: &'a str, is_wall: bool) -> Result<(), ReadError> {
        let is_outer = column == 0 || column == self.shape.columns;
        if is_outer && is_marker(character) {
            self.add_label(column.saturating_sub(1), character)?;
        } else if !is_wall && !character.trim().is_empty() {
            let help = "write labels inside the squares, and make all squares equally wide";
            return Err(build_error(self.lines, character, "a `|` or a blank belongs here", help));
        }
        if !self.add_vertical_edge(column, is_wall) && !is_outer {
            let help = "draw the wall on every line of the square, or add the missing line of posts";
            return Err(build_error(self.lines, character, "this wall covers only part of a square", help));
        }
        Ok(())
    }

    /// Labels a square of the current row, unless `label` is empty.
    pub fn add_label(&mut self, column: u32, label: &'a str) -> Result<(), ReadError> {
        if label.is_empty() {
            return Ok(());
        }
        if let Some(wall) = label.matches('|').next() {
            return Err(build_error(self.lines, wall, "this wall is not under a post", ALIGNMENT_HELP));
        }
        let is_word = is_number(label) || label.chars().all(char::is_alphanumeric);
        let previous = std::mem::replace(&mut self.row_labels[column as usize], label);
        if !is_word && count_graphemes(label) > 1 || !previous.is_empty() && previous != label {
            let help = "write a character, a word or a number";
            return Err(build_error(self.lines, label, "a square holds one label", help));
        }
        Ok(())
    }

    pub fn finish_row(&mut self) -> Result<(), ReadError> {
        let columns = self.shape.columns;
        for (edge, column) in self.row_walls.iter_mut().zip(0..) {
            let cell = self.row * columns + column;
            match (edge.take() == Some(true), column == 0, column == columns) {
                (false, true, _) => self.openings.push((Side::Left, cell)),
                (false, _, true) => self.openings.push((Side::Right, cell - 1)),
                (true, false, false) => _ = self.right.insert(cell - 1),
                _ => {}
            }
        }
        for label in self.row_labels.iter_mut().map(std::mem::take) {
            self.labels.push_cell(if label.is_empty() { "." } else { label })?;
        }
        self.row += 1;
        Ok(())
    }

    /// Refuses `remainder`, the text after the last edge of a line, unless it is empty.
    pub fn check_line_end(&self, remainder: &str) -> Result<(), ReadError> {
        if remainder.is_empty() {
            return Ok(());
        }
        let message = "this lies beyond the last post of the top wall";
        Err(build_error(self.lines, remainder.trim_start(), message, ALIGNMENT_HELP))
    }

    /// Adjacent openings are one gap, unless they are the only two.
    pub fn find_gaps(&mut self) -> Vec<Vec<Cell>> {
        self.openings.sort_unstable();
        let may_merge = self.openings.len() > 2;
        let runs = self.openings.chunk_by(|&(side, cell), &next| {
            let stride = if matches!(side, Side::Top | Side::Bottom) { 1 } else { self.shape.columns };
            may_merge && next == (side, cell + stride)
        });
        let mut gaps: Vec<Vec<Cell>> = runs.map(|run| run.iter().map(|&(_, cell)| cell).collect()).collect();
        gaps.sort_unstable();
        gaps
    }

    pub fn build_grid(mut self) -> Grid {
        let gaps = self.find_gaps();
        let fences = DrawnFences { columns: self.shape.columns, right: self.right, below: self.below, gaps };
        self.labels.into_grid().with_drawn_fences(fences)
    }
}

/// Whether `text` is one capital letter, which may stand in the outer wall.
pub fn is_marker(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z'])
}

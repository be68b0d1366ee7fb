//! Checks that rows form a rectangle of at most [`MAX_CELLS`] cells.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::grid::{MAX_CELLS, ReadError, Shape};

/// A histogram of the widths of the rows read so far.
#[derive(Default)]
pub struct RowWidths {
    row_count: usize,
    cell_count: usize,
    first_width: usize,
    last_width: usize,
    groups: BTreeMap<usize, RowGroup>,
}

/// The rows of one width.
struct RowGroup {
    width: usize,
    row_count: usize,
    first_index: usize,
    first_span: Range<usize>,
}

impl RowWidths {
    pub fn add_row(&mut self, width: usize, span: Range<usize>) -> Result<(), ReadError> {
        let group = RowGroup { width, row_count: 0, first_index: self.row_count, first_span: span };
        self.groups.entry(width).or_insert(group).row_count += 1;
        if self.row_count == 0 {
            self.first_width = width;
        }
        self.last_width = width;
        self.row_count += 1;
        self.cell_count += width;
        if self.cell_count as u64 > MAX_CELLS { Err(build_cell_limit_error()) } else { Ok(()) }
    }

    /// The shape, if all rows have the same width. An error blames a row that lacks the most frequent width.
    pub fn compute_shape(&self) -> Result<Shape, ReadError> {
        let largest_group =
            self.groups.values().max_by_key(|group| (group.row_count, Reverse(group.first_index)));
        let column_count = largest_group.map_or(0, |group| group.width);
        self.validate_widths(column_count, |width| width != column_count)
    }

    /// Whether the first and the last row have the same width, so that the others can be padded to it.
    pub fn has_equal_first_and_last(&self) -> bool {
        self.first_width == self.last_width
    }

    /// The shape once short rows are padded to the width of the first.
    pub fn pad_to_first_width(&self) -> Result<Shape, ReadError> {
        self.pad_to_width(self.first_width)
    }

    /// The shape once short rows are padded to `column_count`.
    pub fn pad_to_width(&self, column_count: usize) -> Result<Shape, ReadError> {
        self.validate_widths(column_count, |width| width > column_count)
    }

    fn validate_widths(
        &self,
        column_count: usize,
        is_invalid: impl Fn(usize) -> bool,
    ) -> Result<Shape, ReadError> {
        let invalid_groups = self.groups.values().filter(|group| is_invalid(group.width));
        if let Some(group) = invalid_groups.min_by_key(|group| group.first_index) {
            return Err(build_ragged_error(group, &self.groups[&column_count]));
        }
        if column_count == 0 {
            return Err(
                ReadError::new("the grid has no cells").with_help("write its rows, as in [[0, 1], [0, 0]]")
            );
        }
        Shape::new(self.row_count as u64, column_count as u64).ok_or_else(build_cell_limit_error)
    }
}

pub fn build_cell_limit_error() -> ReadError {
    ReadError::new(format!("the grid exceeds the limit of {} million cells", MAX_CELLS / 1_000_000))
}

fn build_ragged_error(actual: &RowGroup, expected: &RowGroup) -> ReadError {
    let [actual_row, expected_row] = [actual, expected].map(|group| format_ordinal(group.first_index + 1));
    let [actual_cells, expected_cells] = [actual, expected].map(|group| format_cell_count(group.width));
    ReadError::new(format!(
        "the {actual_row} row has {actual_cells}, but the {expected_row} has {}",
        expected.width
    ))
    .with_span(actual.first_span.clone(), actual_cells)
    .with_span(expected.first_span.clone(), expected_cells)
    .with_help("make every row equally wide, and delete any line that is a title or a note")
}

fn format_cell_count(count: usize) -> String {
    format!("{count} {}", if count == 1 { "cell" } else { "cells" })
}

/// Messages say "the second row", since "row 2" is the third in a spec.
fn format_ordinal(number: usize) -> String {
    const WORDS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    match (number, number % 100, number % 10) {
        (1..=9, ..) => WORDS[number - 1].into(),
        (_, 11..=13, _) | (.., 0 | 4..) => format!("{number}th"),
        (.., 1) => format!("{number}st"),
        (.., 2) => format!("{number}nd"),
        _ => format!("{number}rd"),
    }
}

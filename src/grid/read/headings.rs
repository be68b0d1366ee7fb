//! Detects a header row, an index column, a title or a note, none of which may become cells.

use std::ops::Range;

use super::builder::GridBuilder;
use super::literal::{is_literal, is_numeric};
use super::table::is_cell;
use crate::grid::{Cell, Grid, ReadError, Shape};
use crate::runtime::Control;

/// The byte ranges of the first and the last row.
pub type RowSpans = [Range<usize>; 2];

/// For a format with no header syntax: strips a data frame's header and index where it has both, and
/// rejects any other row or column that resembles headings.
pub fn strip_inferred(grid: Grid, [first, last]: RowSpans, control: &Control) -> Result<Grid, ReadError> {
    let Some([top, left, bottom]) = get_edges(&grid) else { return Ok(grid) };
    let has_empty_corner = grid.get_label(0) == ".";
    // A small grid such as `,0,1 / 0,,1 / 1,0,` matches by chance.
    let is_distinctive = top.length.max(left.length) > 3 || top.has_all(|label| label == ".");
    let has_header = top.is_range_index(1) || top.has_only_words() || top.is_unique_series();
    if has_empty_corner && is_distinctive && has_header && left.is_range_index(1) {
        return crop_grid(&grid, 1, control);
    }
    check_range_index(&grid, first.clone())?;
    let (subject, span) = if has_empty_corner && top.find_series(1).and(left.find_series(1)).is_some() {
        ("the first row and the first column could be headings", first)
    } else if top.has_only_words() || top.is_unique_series() {
        ("the first row could be a title or headings", first)
    } else if left.has_only_words() || left.is_unique_series() {
        ("the first column could be headings", first)
    } else if bottom.has_only_words() {
        ("the last row could be a note", last)
    } else {
        return Ok(grid);
    };
    Err(build_error(&grid, subject, span))
}

/// For a first row that the format marks as a header. Markdown requires one, so it may hold cells.
pub fn strip_marked(grid: Grid, spans: RowSpans, control: &Control) -> Result<Grid, ReadError> {
    let Some([top, left, _]) = get_edges(&grid) else { return Ok(grid) };
    let is_named = top.has_only_words();
    let is_index = left.is_range_index(1) || left.find_series(1).is_some();
    let first = spans[0].clone();
    if grid.get_label(0) == "." && (is_named || top.find_series(1).is_some()) {
        return if is_index {
            crop_grid(&grid, 1, control)
        } else {
            Err(build_error(&grid, "the first column could be an index", first))
        };
    }
    let is_series = top.find_series(0).is_some();
    if is_named && left.length > 3 && left.is_range_index(1) {
        return Err(build_error(&grid, "the first column could be an index", first));
    }

    let mut is_in_body = vec![false; grid.get_labels().len()];
    grid.get_shape()
        .cells()
        .skip(top.length as usize)
        .for_each(|cell| is_in_body[grid.get_label_id(cell) as usize] = true);
    let is_like_body =
        |cell| is_in_body[grid.get_label_id(cell) as usize] || is_endpoint(grid.get_label(cell));
    let shared_count = top.iterate_cells().filter(|&cell| is_like_body(cell)).count();
    if is_named || is_series && (top.length > 2 || shared_count == 0) && !is_sequence(&grid) {
        return crop_grid(&grid, 0, control);
    }
    if is_series || 2 * shared_count <= top.length as usize {
        return Err(build_error(&grid, "the first row could be a header", first));
    }
    strip_inferred(grid, spans, control)
}

/// Rejects a first row or column of `0, 1, 2, …`, which is pandas' default header and index.
pub fn check_range_index(grid: &Grid, first_row: Range<usize>) -> Result<(), ReadError> {
    let Some([top, left, _]) = get_edges(grid) else { return Ok(()) };
    let has_name_in_corner = grid.get_label(0) == "." || is_word(grid.get_label(0));
    let is_numbered = |edge: Edge| {
        edge.length > 2 && edge.is_range_index(0)
            || edge.length > 3 && has_name_in_corner && edge.is_range_index(1)
    };
    // `0, 1` also starts many binary grids, so it is a header only above other labels.
    let is_short_header =
        || left.length > 2 && top.is_range_index(0) && top.has_all(|label| matches!(label, "0" | "1"));
    let subject = match (is_numbered(top) || is_short_header(), is_numbered(left)) {
        (true, true) => "the first row and the first column could be a numbered header and index",
        (true, false) => "the first row could be a numbered header",
        (false, true) => "the first column could be a numbered index",
        (false, false) => return Ok(()),
    };
    if is_sequence(grid) { Ok(()) } else { Err(build_error(grid, subject, first_row)) }
}

/// Whether `field` resembles a heading more than a cell.
pub fn is_word(field: &str) -> bool {
    !is_cell(field)
}

/// Whether `label` marks a default start or goal.
pub fn is_endpoint(label: &str) -> bool {
    matches!(label, "S" | "G" | "E")
}

fn build_error(grid: &Grid, subject: &str, span: Range<usize>) -> ReadError {
    let Shape { rows, columns } = grid.get_shape();
    ReadError::new(format!("{subject}, or cells"))
        .with_span(span, "in this row")
        .with_help("if it is not part of the grid, delete it (in pandas, pass `header=False, index=False`)")
        .with_help(format!(
            "if it is, add the size `{rows} x {columns}` as a first line, or use `grid table`"
        ))
}

/// Whether all cells are numbered consecutively in row-major order, as by `arange`.
fn is_sequence(grid: &Grid) -> bool {
    let Ok(first) = grid.get_label(0).parse::<u32>() else { return false };
    grid.get_shape()
        .cells()
        .all(|cell| grid.get_label(cell).parse() == Ok(u64::from(first) + u64::from(cell)))
}

/// Copies `grid` without its first row and its first `column_count` columns.
fn crop_grid(grid: &Grid, column_count: u32, control: &Control) -> Result<Grid, ReadError> {
    let Shape { rows, columns } = grid.get_shape();
    let mut builder = GridBuilder::new(Shape { rows: rows - 1, columns: columns - column_count }, control)?;
    for row in 1..rows {
        (column_count..columns)
            .try_for_each(|column| builder.push_cell(grid.get_label(row * columns + column)))?;
    }
    Ok(builder.into_grid())
}

/// The top, left and bottom edges, if `grid` is at least 2 x 2.
fn get_edges(grid: &Grid) -> Option<[Edge<'_>; 3]> {
    let Shape { rows, columns } = grid.get_shape();
    let top = Edge { grid, start: 0, stride: 1, length: columns };
    let left = Edge { stride: columns, length: rows, ..top };
    (rows > 1 && columns > 1).then_some([top, left, Edge { start: (rows - 1) * columns, ..top }])
}

/// A row or a column.
#[derive(Clone, Copy)]
struct Edge<'a> {
    grid: &'a Grid,
    start: Cell,
    stride: u32,
    length: u32,
}

/// The numbering scheme of headings.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Series<'a> {
    Letters,
    /// With the prefix of each number, as in `col1`.
    Numbers(&'a str),
}

impl<'a> Edge<'a> {
    fn iterate_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |index| self.start + index * self.stride)
    }

    fn iterate_labels(self) -> impl Iterator<Item = &'a str> {
        self.iterate_cells().map(|cell| self.grid.get_label(cell))
    }

    /// Whether the labels after the first `offset` are `0, 1, 2, …`.
    fn is_range_index(self, offset: usize) -> bool {
        self.iterate_labels().skip(offset).zip(0u32..).all(|(label, index)| label.parse() == Ok(index))
    }

    /// Whether the labels form a series of a kind that no other cell has.
    fn is_unique_series(self) -> bool {
        let is_member = |series, label: &str| {
            !is_endpoint(label) && parse_ordinal(label).is_some_and(|(other, _)| other == series)
        };
        let series = self.find_series(usize::from(self.grid.get_label(self.start) == "."));
        self.length > 2 && series.is_some_and(|series| self.has_all(|label| is_member(series, label)))
    }

    /// Whether this edge has only words and no other cell has one, or only names such as `x, y` and
    /// every other cell has a number.
    fn has_only_words(self) -> bool {
        let labels = || self.iterate_labels().filter(|&label| label != ".");
        let is_name =
            |label: &str| label.starts_with(char::is_alphabetic) && !is_endpoint(label) && !is_literal(label);
        let has_names = || {
            labels().all(is_name)
                && labels().zip(labels().skip(1)).any(|(left, right)| left != right)
                && self.has_all(|label| !is_numeric(label))
        };
        labels().next().is_some() && labels().all(is_word) && self.has_all(is_word) || has_names()
    }

    /// Whether every cell whose label satisfies `predicate` is on this edge.
    fn has_all(self, predicate: impl Fn(&str) -> bool) -> bool {
        let matches = self.grid.select_cells_by_label(predicate);
        matches.len() == self.iterate_cells().filter(|&cell| matches.contains(cell)).count()
    }

    /// The series of two or more labels after the first `offset`, if they count up from 0, 1 or A.
    fn find_series(self, offset: usize) -> Option<Series<'a>> {
        let mut ordinals = self.iterate_labels().skip(offset).map(parse_ordinal);
        let (series, first) = ordinals.next()??;
        let is_consecutive = first <= 1
            && ordinals.zip(first + 1..).all(|(actual, expected)| actual == Some((series, expected)));
        (is_consecutive && self.length as usize >= offset + 2).then_some(series)
    }
}

fn parse_ordinal(label: &str) -> Option<(Series<'_>, u32)> {
    if let &[letter] = label.as_bytes()
        && letter.is_ascii_alphabetic()
    {
        return Some((Series::Letters, (letter.to_ascii_lowercase() - b'a').into()));
    }
    let prefix = label.trim_end_matches(|character: char| character.is_ascii_digit());
    Some((Series::Numbers(prefix), label[prefix.len()..].parse().ok()?))
}

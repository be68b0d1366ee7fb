//! CSV and TSV, as spreadsheets and programs write them: a field for each cell.

mod fields;
mod margin;
mod separator;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::builder::GridBuilder;
use super::get_subslice_range;
use super::graphemes::count_graphemes;
use super::headings::{self, RowSpans};
use super::literal::{is_comment, is_numeric, normalize_label};
use super::size_line::{build_size_error, has_size, parse_size};
use super::widths::{RowWidths, build_cell_limit_error};

use crate::grid::{Grid, MAX_CELLS, ReadError, Shape};
use crate::runtime::Control;
use margin::{Bounds, Content};
use separator::LINE_ENDS;

pub fn read_sheet(text: &str, control: &Control) -> Result<Grid, ReadError> {
    let declaration = separator::parse_declaration(text);
    let body = skip_comments(declaration.map_or(text, |(_, body)| body));
    let separator = match declaration {
        Some((separator, _)) => separator,
        None => separator::detect_separator(text, body, control)?,
    };
    let sheet = Sheet { text, body, separator, control };
    sheet.check_size()?;
    if let Some(grid) = sheet.read_below_size()? {
        return Ok(grid);
    }
    let (shape, content, spans) = sheet.measure_content()?;
    let bounds = content.select_bounds(get_bounds(shape), spans, |bounds| Ok(sheet.read_grid(bounds)?.0))?;
    let (grid, spans) = sheet.read_grid(&bounds)?;
    if declaration.is_none() {
        check_single_column(&grid, spans[0].clone())?;
    }
    headings::strip_inferred(grid, spans, control)
}

/// Skips the comment lines above a table of numbers.
fn skip_comments(text: &str) -> &str {
    let first_row = text.split(LINE_ENDS).find(|line| !line.is_empty() && !is_comment(line));
    let first_row = first_row.filter(|row| row.split(separator::SEPARATORS).map(str::trim).all(is_numeric));
    first_row.map_or(text, |row| &text[get_subslice_range(text, row).start..])
}

fn get_bounds(shape: Shape) -> Bounds {
    Bounds { rows: 0..shape.rows as usize, columns: 0..shape.columns as usize }
}

#[derive(Clone, Copy)]
struct Sheet<'a> {
    /// The whole file, to which the spans of errors refer.
    text: &'a str,
    /// The suffix of `text` that holds the rows.
    body: &'a str,
    separator: u8,
    control: &'a Control,
}

impl<'a> Sheet<'a> {
    fn count_separators(self, text: &str) -> usize {
        separator::split_unquoted(text).flat_map(str::bytes).filter(|&byte| byte == self.separator).count()
    }

    /// Rejects a sheet with too many fields without parsing them.
    fn check_size(self) -> Result<(), ReadError> {
        let is_too_large =
            self.body.len() as u64 >= MAX_CELLS && self.count_separators(self.body) as u64 >= MAX_CELLS;
        if is_too_large { Err(build_cell_limit_error()) } else { Ok(()) }
    }

    /// The lines that are not blank. A line of tabs is a row if tab is the separator.
    fn iterate_rows(self) -> impl DoubleEndedIterator<Item = &'a str> {
        let is_row = move |line: &&str| !line.trim().is_empty() || line.as_bytes().contains(&self.separator);
        let terminator = if self.body.trim_end().contains('\n') { '\n' } else { '\r' };
        self.body.split(terminator).map(|line| line.trim_matches(LINE_ENDS)).filter(is_row)
    }

    /// Reads the grid below a first row such as `3,4,,`, `3 x 4` or `4`, if that row is its size.
    fn read_below_size(self) -> Result<Option<Grid>, ReadError> {
        let Some(first_row) = self.iterate_rows().next() else { return Ok(None) };
        let separator = char::from(self.separator);
        // The length bound avoids copying a long row of cells.
        let fields =
            Some(first_row.trim_end_matches([separator, ' ', '"'])).filter(|fields| fields.len() < 64);
        let fields = fields.unwrap_or_default().replace(separator, ",").replace('"', "");
        let pair = parse_size(&fields).filter(|_| !fields.contains(",,"));
        let size = pair.or(fields.parse().ok().map(|side| [side; 2]));
        let Some(size) = size.filter(|size| size.iter().all(|&side| side > 1)) else { return Ok(None) };
        let span = get_subslice_range(self.text, first_row);
        let below = Self { body: &self.text[span.end..], ..self };
        let (shape, content, _) = match below.measure_content() {
            Err(ReadError::Invalid { .. }) => return Ok(None),
            result => result?,
        };
        let is_table = content.is_dense() && content.bounds.columns.len() > 2;
        let bounds =
            if is_table && !has_size(shape, size) { content.bounds.clone() } else { get_bounds(shape) };
        if !has_size(bounds.get_shape(), size) {
            return if is_table && pair.is_some() {
                Err(build_size_error(size, shape, span))
            } else {
                Ok(None)
            };
        }
        let grid = below.read_grid(&bounds)?.0;
        let Shape { rows, columns } = shape;
        let has_row_width = self.count_separators(first_row) + 1 == columns as usize;
        let has_size_label =
            grid.get_labels().iter().any(|label| label.parse().is_ok_and(|value| size.contains(&value)));
        let has_cell_labels =
            fields.split(',').count() == columns as usize || !content.is_dense() && has_size_label;
        if has_row_width && has_cell_labels && !fields.contains(['x', 'X', '×']) {
            return Err(ReadError::new("the first row could be the size of the grid, or cells")
                .with_span(span, format!("the rows below this one make a {rows} x {columns} grid"))
                .with_help(format!(
                    "write the size as `{rows} x {columns}`; for cells, add the line `{} x {columns}` above",
                    rows + 1
                )));
        }
        Ok(Some(grid))
    }

    /// Whether every row but the last ends with an extra separator, as in a Tiled layer.
    fn has_row_terminators(self) -> bool {
        let mut rows = self.iterate_rows();
        rows.next().zip(rows.next_back()).is_some_and(|(first, last)| {
            self.ends_with_separator(first)
                && !self.ends_with_separator(last)
                && self.count_separators(first) == self.count_separators(last) + 1
        })
    }

    fn ends_with_separator(self, row: &str) -> bool {
        row.trim_end_matches([' ', '"']).ends_with(char::from(self.separator))
    }

    /// Validates the rows, and locates the non-empty fields.
    fn measure_content(self) -> Result<(Shape, Content, RowSpans), ReadError> {
        let (mut widths, mut content) = (RowWidths::default(), Content::default());
        let (mut spacing, mut grouping) = (Spacing::default(), DigitGrouping::default());
        let has_terminators = self.has_row_terminators();
        let mut spans = [0..0, 0..0];
        for (index, row) in self.iterate_rows().enumerate() {
            self.control.check_stop()?;
            let span = get_subslice_range(self.text, row);
            spacing.check_row(self.text, &span)?;
            let field_count = fields::visit_fields(self.text, row, self.separator, |column, label| {
                if label.contains(char::is_control) {
                    return Err(ReadError::new("a field contains a control character")
                        .with_span(span.clone(), "in this row")
                        .with_help("delete the character"));
                }
                if !label.is_empty() {
                    content.add_field(index, column, label, &span);
                }
                if self.separator == b';' { grouping.check_field(label, &span) } else { Ok(()) }
            })?;
            let terminator_count = usize::from(has_terminators && self.ends_with_separator(row));
            widths.add_row(field_count - terminator_count, span.clone())?;
            spans[index.min(1)..].fill(span);
        }
        if spacing.previous_end.is_none() {
            return Err(
                ReadError::new("the grid is empty").with_help("write a line for each row, such as `S,.,#`")
            );
        }
        Ok((widths.compute_shape()?, content, spans))
    }

    fn read_grid(self, bounds: &Bounds) -> Result<(Grid, RowSpans), ReadError> {
        let mut builder = GridBuilder::new(bounds.get_shape(), self.control)?;
        let mut spans = [0..0, 0..0];
        for (index, row) in self.iterate_rows().take(bounds.rows.end).skip(bounds.rows.start).enumerate() {
            spans[index.min(1)] = get_subslice_range(self.text, row);
            fields::visit_fields(self.text, row, self.separator, |column, label| {
                if bounds.columns.contains(&column) {
                    builder.push_cell(&normalize_label(if label.is_empty() { "." } else { label }))?;
                }
                Ok(())
            })?;
        }
        Ok((builder.into_grid(), spans))
    }
}

/// Rejects a single column whose fields could each be a row of a picture, as in `131 / 151`.
fn check_single_column(grid: &Grid, first_row: Range<usize>) -> Result<(), ReadError> {
    let labels = || grid.get_labels().iter().map(String::as_str);
    // A spreadsheet drops leading zeros, so the rows of a binary picture may differ in length.
    let is_binary = || labels().all(|label| label.bytes().all(|digit| matches!(digit, b'0' | b'1')));
    let is_wide = |label| count_graphemes(label) > 1;
    let is_picture =
        || labels().all(is_wide) || labels().any(headings::is_word) || labels().any(is_wide) && is_binary();
    if grid.get_shape().columns > 1 || !is_picture() {
        return Ok(());
    }
    Err(ReadError::new("no comma, semicolon or tab separates the fields: each row could be one cell, or a cell for each character")
        .with_span(first_row, "one cell, or several?")
        .with_help("for a cell for each character, rename the file to .txt; for one column, add the first line `sep=,`"))
}

/// Detects `1.000` among plain integers. Locales that separate fields with `;` write 1000 that way.
#[derive(Default)]
struct DigitGrouping {
    has_integer: bool,
    grouped_row: Option<Range<usize>>,
}

impl DigitGrouping {
    fn check_field(&mut self, label: &str, row: &Range<usize>) -> Result<(), ReadError> {
        self.has_integer = self.has_integer || label.parse::<i64>().is_ok();
        if label
            .strip_suffix(".000")
            .is_some_and(|prefix| matches!(prefix.parse().map(i16::unsigned_abs), Ok(1..=999)))
        {
            self.grouped_row.get_or_insert_with(|| row.clone());
        }
        let Some(span) = self.grouped_row.clone().filter(|_| self.has_integer) else { return Ok(()) };
        Err(ReadError::new(
            "the `.` in a number such as `1.000` could be a decimal point or a thousands separator",
        )
        .with_span(span, "in this row")
        .with_help("write integers as plain digits, such as `1` or `1000`"))
    }
}

/// Rows must be evenly spaced: a wider gap may separate two grids, or a grid from its title.
#[derive(Default)]
struct Spacing {
    previous_end: Option<usize>,
    line_break_count: Option<usize>,
}

impl Spacing {
    fn check_row(&mut self, text: &str, row: &Range<usize>) -> Result<(), ReadError> {
        let Some(end) = self.previous_end.replace(row.end) else { return Ok(()) };
        let gap = &text[end..row.start];
        let count = gap.matches(if gap.contains('\n') { '\n' } else { '\r' }).count();
        if *self.line_break_count.get_or_insert(count) == count {
            return Ok(());
        }
        Err(ReadError::new("there is an empty line between some rows of the grid, but not between all")
            .with_span(row.clone(), "the spacing changes at this row")
            .with_help("delete the empty line, and any title or note"))
    }
}

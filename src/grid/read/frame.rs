//! Data frames as pandas prints them: a header line, then an index at the start of each row.

use super::builder::GridBuilder;
use super::lines::Lines;
use super::literal::{is_numeric, normalize_label};
use super::scanner::build_elision_error;
use super::table::{is_separator, split_words};
use super::widths::RowWidths;
use crate::grid::{Grid, ReadError, Shape};

/// `None` if the text is not a data frame. A footer such as `[70 rows x 30 columns]` must match the cells,
/// since pandas also prints it when it omits rows or columns.
pub fn read_data_frame(lines: Lines) -> Result<Option<Grid>, ReadError> {
    let body = lines.get_body();
    let footer_start = if body.ends_with(" columns]") { body.rfind('[') } else { None };
    let Some(footer_start) = footer_start else { return read_indexed_rows(lines) };
    let is_complete = |grid: &Grid| {
        let Shape { rows, columns } = grid.get_shape();
        body[footer_start..] == format!("[{rows} rows x {columns} columns]")
            && !grid.get_labels().iter().any(|label| label == "...")
    };
    let grid = lines.select_rows_before(&body[footer_start..])?.map_or(Ok(None), read_indexed_rows)?;
    match grid.filter(is_complete) {
        None => Err(build_elision_error(lines.get_span(&body[footer_start + 1..]))),
        grid => Ok(grid),
    }
}

/// `None` unless each row is its 0-based index followed by one word for each word of the header.
fn read_indexed_rows(lines: Lines) -> Result<Option<Grid>, ReadError> {
    let header = lines.get_first_row();
    let is_indented = header.starts_with(is_separator);
    let is_numbered = || split_words(header).zip(0u32..).all(|(word, index)| word.parse() == Ok(index));
    let is_named = || !split_words(header).any(is_numeric);
    if !(is_indented && is_named() || is_numbered() && (is_indented || split_words(header).count() > 2)) {
        return Ok(None);
    }
    let (column_count, mut widths) = (split_words(header).count(), RowWidths::default());
    let Some(body) = lines.skip_first_row()? else { return Ok(None) };
    for (row, index) in body.iterate_rows().zip(0u32..) {
        let row = row?;
        let mut words = split_words(row);
        if words.next().map(str::parse) != Some(Ok(index)) || words.count() != column_count {
            return Ok(None);
        }
        widths.add_row(column_count, lines.get_span(row))?;
    }
    let mut builder = GridBuilder::new(widths.compute_shape()?, lines.control)?;
    for row in body.iterate_rows() {
        for word in split_words(row?).skip(1) {
            lines.check_visible(word)?;
            builder.push_cell(&normalize_label(word))?;
        }
    }
    Ok(Some(builder.into_grid()))
}

//! Detects the format of a grid's text, and dispatches to that format's reader.

use super::lines::{Lines, TextOrigin};
use super::literal::{is_comment, is_numeric};
use super::size_line::{build_size_error, has_size, parse_size};
use super::{drawing, frame, headings, list, picture, ruled, table};
use crate::grid::{Grid, ReadError, Shape};
use crate::runtime::{Control, Stop};

/// The format that the user declared for a grid's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFormat {
    /// Detected from the text.
    Any,
    Picture,
    Table,
}

/// Reads a list of rows, a ruled table, a data frame, a drawing, a table or a picture.
pub fn read_text(
    text: &str,
    format: TextFormat,
    origin: TextOrigin,
    control: &Control,
) -> Result<Grid, ReadError> {
    if format == TextFormat::Any
        && let Some(grid) = list::read_list(text, control)?
    {
        return Ok(grid);
    }
    let mut lines = Lines::new(text, origin, control)?;
    if format == TextFormat::Any {
        lines = skip_comments(lines)?;
        if let Some(grid) = read_structured(lines)? {
            return Ok(grid);
        }
    }
    let layout = match (parse_size(lines.get_first_row()), lines.skip_first_row()?) {
        (Some(size), Some(body)) => measure_below_size(lines, size, body, format)?,
        _ => measure_layout(lines, format)?,
    };
    if !layout.is_table {
        return picture::read_picture(layout.lines, layout.shape);
    }
    let grid = table::read_table(layout.lines, layout.shape)?;
    if format == TextFormat::Any && !layout.has_size_line {
        headings::check_range_index(&grid, lines.get_span(lines.get_first_row()))?;
    }
    Ok(grid)
}

/// Skips the comment lines above a table of numbers.
fn skip_comments(lines: Lines<'_>) -> Result<Lines<'_>, Stop> {
    let mut body = lines;
    while is_comment(body.get_first_row())
        && let Some(rest) = body.skip_first_row()?
    {
        body = rest;
        if table::has_two_words(body.get_first_row())
            && table::split_words(body.get_first_row()).all(is_numeric)
        {
            return Ok(body);
        }
    }
    Ok(lines)
}

/// Reads the formats in which some characters are neither cells nor separators.
fn read_structured(lines: Lines) -> Result<Option<Grid>, ReadError> {
    let read_body = |body, has_size_line| match ruled::read_ruled_table(body, has_size_line)? {
        None => drawing::read_drawing(body),
        grid => Ok(grid),
    };
    if let Some(size) = parse_size(lines.get_first_row())
        && let Some(body) = lines.skip_first_row()?
        && let Some(grid) = read_body(body, true)?
        && has_size(grid.get_shape(), size)
    {
        return Ok(Some(grid));
    }
    match frame::read_data_frame(lines)? {
        None => read_body(lines, false),
        grid => Ok(grid),
    }
}

/// Lines that are known to form a grid.
struct Layout<'a> {
    lines: Lines<'a>,
    is_table: bool,
    has_size_line: bool,
    shape: Shape,
}

fn measure_layout(lines: Lines<'_>, format: TextFormat) -> Result<Layout<'_>, ReadError> {
    lines.check_spacing()?;
    let is_table = format == TextFormat::Table || format == TextFormat::Any && table::is_table(lines)?;
    let shape = match (is_table, format) {
        (true, TextFormat::Any) => table::measure_shape(lines).map_err(|error| {
            error.with_help(
                "this was read as a table, one word per cell; `grid picture` reads one character per cell",
            )
        }),
        (true, _) => table::measure_shape(lines),
        (false, TextFormat::Any) => table::check_near_miss(lines).and_then(|()| {
            picture::measure_picture(lines).map_err(|error| table::annotate_error(lines, error))
        }),
        (false, _) => picture::measure_picture(lines),
    }?;
    Ok(Layout { lines, is_table, has_size_line: false, shape })
}

/// Decides whether a first line of two numbers is the size of `body`, or a row.
fn measure_below_size<'a>(
    lines: Lines<'a>,
    size: [u32; 2],
    body: Lines<'a>,
    format: TextFormat,
) -> Result<Layout<'a>, ReadError> {
    let body = match measure_layout(body, format) {
        Ok(body) => body,
        Err(error) => return measure_layout(lines, format).or(Err(error)),
    };
    let Shape { rows, columns } = body.shape;
    let span = lines.get_span(lines.get_first_row());
    let could_be_row =
        body.is_table && columns == 2 && table::split_words(lines.get_first_row()).count() == 2;
    match (has_size(body.shape, size), could_be_row) {
        (true, false) => Ok(Layout { has_size_line: true, ..body }),
        (true, true) if format == TextFormat::Any => {
            Err(ReadError::new("the first line could be the size of the grid, or its first row")
                .with_span(span, format!("the lines below this one make a {rows} x {columns} grid"))
                .with_help("delete the line if it is the size; `grid table` keeps it as a row"))
        }
        (_, true) => measure_layout(lines, format),
        (false, false) => measure_layout(lines, format).map_err(|error| match error {
            ReadError::Stopped(_) => error,
            ReadError::Invalid { .. } => build_size_error(size, body.shape, span),
        }),
    }
}

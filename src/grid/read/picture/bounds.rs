//! The shape of a picture, whose blanks may be open cells or a margin.

use super::{Border, Encoding};
use crate::grid::read::lines::{Lines, measure_blank_line};
use crate::grid::read::widths::{RowWidths, build_cell_limit_error};
use crate::grid::{ReadError, Shape};
use crate::runtime::Stop;

pub fn measure_shape(lines: Lines, encoding: Encoding) -> Result<Shape, ReadError> {
    let mut widths = RowWidths::default();
    let (mut has_inner_blanks, mut has_blank_lines) = (false, false);
    // The minimum and maximum row width with trailing blanks, and the maximum without them.
    let (mut min_untrimmed, mut max_untrimmed, mut max_trimmed) = (usize::MAX, 0, 0);
    for line in lines.iterate_untrimmed() {
        let line = line?;
        let row = line.trim_end();
        if row.is_empty() {
            has_blank_lines |= !line.is_empty();
            continue;
        }
        lines.check_visible(row)?;
        has_inner_blanks = has_inner_blanks || row.contains(' ');
        let width = encoding.count_cells(row);
        let untrimmed = width + measure_blank_line(&line[row.len()..]) / encoding.get_pitch();
        (min_untrimmed, max_untrimmed) = (min_untrimmed.min(untrimmed), max_untrimmed.max(untrimmed));
        max_trimmed = max_trimmed.max(width);
        widths.add_row(width, lines.get_span(row))?;
    }
    let is_rectangle = min_untrimmed == max_untrimmed;
    let trimmed_shape = widths.compute_shape();
    // A row that is padded to the width of the others ends in open cells.
    let has_open_blanks =
        has_inner_blanks || is_rectangle && trimmed_shape.is_err() && !has_visible_floor(lines);
    let mut shape = match trimmed_shape {
        Err(_) if has_open_blanks && is_rectangle => widths.pad_to_width(max_trimmed),
        Err(_) if has_open_blanks && widths.has_equal_first_and_last() => widths.pad_to_first_width(),
        _ => widths.compute_shape(),
    }?;
    if has_open_blanks {
        check_indentation(lines, encoding)?;
        if is_rectangle && max_untrimmed > max_trimmed && !is_margin(lines, encoding, |border| border.right)?
        {
            if trimmed_shape.is_ok() {
                let row = lines.get_first_row();
                let end = lines.get_span(row).end;
                return Err(
                    build_blank_column_error("trailing whitespace").with_span(end..end + 1, "on every row")
                );
            }
            shape = widths.pad_to_width(max_untrimmed)?;
        }
    }
    let inner_count =
        if has_blank_lines { count_inner_open_rows(lines, encoding, shape, max_untrimmed)? } else { 0 };
    let [top_count, bottom_count] = count_outer_open_rows(lines, encoding, shape.columns)?;
    let row_count = shape.rows as usize + inner_count + top_count + bottom_count;
    Shape::new(row_count as u64, shape.columns.into()).ok_or_else(build_cell_limit_error)
}

/// Whether `line` is blank and has at least `column_count` cells.
pub fn is_open_row(line: &str, encoding: Encoding, column_count: u32) -> bool {
    measure_blank_line(line).div_ceil(encoding.get_pitch()) >= column_count as usize
}

/// The number of wholly open rows before the first non-blank row, and after the last.
pub fn count_outer_open_rows(
    lines: Lines,
    encoding: Encoding,
    column_count: u32,
) -> Result<[usize; 2], Stop> {
    let is_row = |line: &&str| {
        is_open_row(line, encoding, column_count) && !is_open_row(line, encoding, column_count + 1)
    };
    let [top, bottom] = lines.iterate_outer_lines().map(|outer| outer.take_while(is_row).count());
    if top + bottom == 0 || !allows_open_rows(lines) {
        return Ok([0, 0]);
    }
    let has_cells = top > 0 && !is_margin(lines, encoding, |border| border.top)?
        || bottom > 0 && !is_margin(lines, encoding, |border| border.bottom)?;
    Ok(if has_cells { [top, bottom] } else { [0, 0] })
}

/// Refuses a blank line that [`Lines::check_spacing`] counts as a row, unless it is one.
fn count_inner_open_rows(
    lines: Lines,
    encoding: Encoding,
    shape: Shape,
    max_width: usize,
) -> Result<usize, ReadError> {
    let (is_allowed, first_width) = (allows_open_rows(lines), encoding.count_cells(lines.get_first_row()));
    let mut count = 0;
    for line in lines.iterate_untrimmed() {
        let line = line?;
        if !is_open_row(line, encoding, first_width as u32) {
            continue;
        }
        if !is_allowed
            || !is_open_row(line, encoding, shape.columns)
            || line.len() / encoding.get_pitch() > max_width
        {
            return Err(ReadError::new("this could be an empty line, or a row of blank cells")
                .with_span(lines.get_span(line), "only blanks")
                .with_help("delete the line, or write every open cell as `.`"));
        }
        count += 1;
    }
    Ok(count)
}

/// Whether the picture has a label that conventionally marks open cells.
pub fn has_visible_floor(lines: Lines) -> bool {
    lines.get_body().bytes().any(|byte| byte == b'.' || byte.is_ascii_digit())
}

fn allows_open_rows(lines: Lines) -> bool {
    !has_visible_floor(lines) || lines.iterate_rows().map_while(Result::ok).any(|row| row.contains(' '))
}

/// Blanks beyond a side of the outer wall are a margin if that side has at most one gap, since they
/// then connect nothing.
fn is_margin(lines: Lines, encoding: Encoding, get_gap_count: fn(Border) -> usize) -> Result<bool, Stop> {
    Ok(Border::from_lines(lines, encoding)?.is_some_and(|border| get_gap_count(border) <= 1))
}

fn check_indentation(lines: Lines, encoding: Encoding) -> Result<(), ReadError> {
    let indentation = lines.get_indentation();
    if measure_blank_line(indentation) < encoding.get_pitch()
        || lines.is_block_literal()
        || is_margin(lines, encoding, |border| border.left)?
    {
        return Ok(());
    }
    Err(build_blank_column_error("indentation").with_span(lines.get_span(indentation), "on every row"))
}

fn build_blank_column_error(alternative: &str) -> ReadError {
    ReadError::new(format!("these blanks could be a column of open cells, or {alternative}"))
        .with_help(format!("write every open cell as `.` to keep the column, or delete the {alternative}"))
}

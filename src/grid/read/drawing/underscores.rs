//! Mazes drawn with `_` and `|`: the line of a square also holds the wall below it.
//!
//! ```text
//!    _ _
//! | |_  |
//! |_ _  |
//! ```

use super::errors::{ALIGNMENT_HELP, build_error};
use super::fence_builder::{FenceBuilder, is_marker};
use super::gcd::compute_gcd;
use crate::grid::read::graphemes::Cursor;
use crate::grid::read::lines::Lines;
use crate::grid::read::picture::Encoding;
use crate::grid::{Grid, ReadError};

/// Applies if the first row is a wall of `_`, and most other rows start with `|`.
pub fn read_underscores(lines: Lines) -> Result<Option<Grid>, ReadError> {
    let top = lines.get_first_row();
    if !top.bytes().all(|byte| b"_ .,SGE".contains(&byte))
        || !top.contains('_')
        || !lines.iterate_head().any(|row| row.starts_with('|'))
    {
        return Ok(None);
    }
    let (mut column_gcd, mut row_gcd, mut width, mut line_count, mut left_wall_count) = (0, 0, 0, 0, 0);
    for row in lines.iterate_rows().skip(1) {
        let row = row?;
        line_count += 1;
        left_wall_count += usize::from(row.starts_with('|'));
        if row.contains('_') {
            row_gcd = compute_gcd(line_count, row_gcd);
        }
        for (column, _) in Encoding::Plain.split_labels(row).enumerate().filter(|&(_, label)| label == "|") {
            (column_gcd, width) = (compute_gcd(column, column_gcd), width.max(column));
        }
    }
    if width < 2 || 2 * left_wall_count < line_count {
        return Ok(None);
    }
    lines.check_spacing()?;
    // The walls of a small maze may lie on a coarser lattice by coincidence; that one fails to parse.
    let mut column_pitches = vec![column_gcd, 4, 3, 2];
    column_pitches.retain(|&pitch| pitch > 1 && (pitch == 2 || column_gcd.is_multiple_of(pitch)));
    let mut first_error = None;
    for column_pitch in column_pitches {
        let is_tall =
            (2..column_pitch.min(line_count)).contains(&row_gcd) && line_count.is_multiple_of(row_gcd);
        for row_pitch in is_tall.then_some(row_gcd).into_iter().chain([1]) {
            let builder = FenceBuilder::new(lines, line_count / row_pitch, width / column_pitch)?;
            match parse_grid(lines, builder, column_pitch, row_pitch) {
                Err(error @ ReadError::Invalid { .. }) => _ = first_error.get_or_insert(error),
                result => return result.map(Some),
            }
        }
    }
    // Without an inner `|`, the text is a framed picture.
    first_error.filter(|_| column_gcd < width).map_or(Ok(None), Err)
}

fn parse_grid<'a>(
    lines: Lines<'a>,
    mut builder: FenceBuilder<'a>,
    column_pitch: usize,
    row_pitch: usize,
) -> Result<Grid, ReadError> {
    let columns = builder.shape.columns;
    for (index, line) in lines.iterate_rows().enumerate() {
        let line = line?;
        lines.check_visible(line)?;
        let has_edges = index.is_multiple_of(row_pitch);
        let mut cursor = Cursor::new(line);
        for column in 0..=columns {
            let side = cursor.take_characters(1);
            if index > 0 {
                // A horizontal wall may continue through a post, and a post may be drawn as a dot.
                builder.add_side(column, side.trim_start_matches(['_', '.', ',']), side == "|")?;
            } else if is_marker(side) {
                return Err(build_error(lines, side, "this label is not above a square", ALIGNMENT_HELP));
            }
            if column == columns {
                break;
            }
            let square = cursor.take_characters(column_pitch - 1);
            let is_wall = square.contains('_');
            if is_wall && (square.contains(' ') || square.len() < column_pitch - 1) {
                let help = "fill the width of the square with `_` or with blanks";
                return Err(build_error(lines, square, "this is neither a wall nor an opening", help));
            }
            let label = square.trim_matches([' ', '_']);
            builder.add_label(column, label)?;
            if has_edges {
                builder.add_horizontal_edge((index / row_pitch) as u32, column, is_wall);
            }
        }
        builder.check_line_end(cursor.remainder)?;
        if has_edges && index > 0 {
            builder.finish_row()?;
        }
    }
    Ok(builder.build_grid())
}

//! Mazes drawn with the box-drawing characters of Unicode, in any line style.
//!
//! ```text
//! ╷   ┌───┐
//! │ S │   │
//! └───╴   ╵
//! ```

use unicode_segmentation::UnicodeSegmentation;

use super::arms::{HORIZONTAL, VERTICAL, get_arms};
use super::gcd::compute_gcd;
use super::lattice_parser::{Lattice, LatticeParser, visit_lines};
use crate::grid::read::lines::Lines;
use crate::grid::{Grid, ReadError};

fn get_box_arms(character: char) -> u8 {
    if character.is_ascii() { 0 } else { get_arms(character) }
}

/// Applies if the first rows have box-drawing characters, and those of the whole text lie on a lattice of
/// two or more squares. Text with a run of `.` has visible open cells, so it is a picture.
pub fn read_box_drawing(lines: Lines) -> Result<Option<Grid>, ReadError> {
    let has_walls = |row: &str| !row.is_ascii() && row.chars().any(|character| get_box_arms(character) != 0);
    if !lines.iterate_head().any(has_walls) || lines.get_body().contains("..") {
        return Ok(None);
    }
    let Some(lattice) = find_lattice(lines)? else { return Ok(None) };
    let mut parser = LatticeParser::new(lines, lattice)?;
    let result = visit_lines(lines, |_, _| usize::MAX, |line| parser.add_line(line));
    // Any text has a lattice of pitch 1, and any frame has one of a single row or column.
    let is_certain = lattice.column_pitch > 1
        && lattice.row_pitch > 1
        && lattice.column_count > 1
        && lattice.line_count > lattice.row_pitch + 1;
    match result.and_then(|()| parser.build_grid()) {
        Err(ReadError::Invalid { .. }) if !is_certain => Ok(None),
        result => result.map(Some),
    }
}

/// The coarsest lattice that has every wall on one of its lines, if it has two or more squares.
fn find_lattice(lines: Lines) -> Result<Option<Lattice>, ReadError> {
    let (mut column_pitch, mut row_pitch, mut last_column, mut line_count) = (0, 0, 0, 0);
    visit_lines(
        lines,
        |_, _| usize::MAX,
        |line| {
            for (column, character) in line.graphemes(true).enumerate() {
                let arms = character.chars().next().map_or(0, get_box_arms);
                let is_post = character == "+";
                if is_post || arms != 0 && arms != HORIZONTAL {
                    column_pitch = compute_gcd(column, column_pitch);
                    last_column = last_column.max(column);
                }
                if is_post || arms != 0 && arms != VERTICAL {
                    row_pitch = compute_gcd(line_count, row_pitch);
                }
            }
            line_count += 1;
            Ok(())
        },
    )?;
    if column_pitch == 0 || row_pitch == 0 || last_column == column_pitch && line_count == row_pitch + 1 {
        return Ok(None);
    }
    let column_count = last_column / column_pitch;
    Ok(Some(Lattice { post: '+', column_pitch, row_pitch, column_count, line_count }))
}

//! Recognises pictures that take two terminal columns for each cell.

use super::errors::build_ambiguity_error;
use crate::grid::read::lines::Lines;
use crate::grid::read::picture::{self, Border, Encoding, is_wide, select_label};
use crate::grid::{Grid, ReadError, is_wall_label};

/// In a plain picture, a feature falls on an even column with probability 1/2. So this many aligned
/// features identify the format even without an outer wall; from half as many it is ambiguous.
const MIN_ALIGNED_COUNT: usize = 8;

const PLAIN_FORMAT: &str = "a picture with a character for each cell";

/// Whether `character` may be a wall, unlike a digit, an open cell, a separator or most letters.
fn is_symbol(character: char) -> bool {
    matches!(character, 'X' | 'x' | 'W')
        || !character.is_alphanumeric() && !matches!(character, ' ' | '.' | ',' | ';' | '|' | '-' | '\t')
}

fn has_symbol(lines: Lines) -> bool {
    lines.iterate_head().any(|row| row.contains(is_symbol))
}

/// Applies if every second character is a blank, some cell is blank, and two visible cells are adjacent.
/// Without a blank cell the text is a table.
pub fn read_spaced(lines: Lines) -> Result<Option<Grid>, ReadError> {
    if !lines.iterate_head().all(|row| Encoding::Spaced.split_cells(row).all(is_spaced_cell))
        || !has_symbol(lines)
        || !lines.get_body().contains("  ")
    {
        return Ok(None);
    }
    let (mut visible_count, mut has_blank_cell, mut has_adjacent_cells) = (0, false, false);
    let mut has_open_row = false;
    // Beside `.` or digits, blanks at either end of a row are whitespace.
    let counts_outer_blanks = !picture::has_visible_floor(lines);
    let first_width = Encoding::Spaced.count_cells(lines.get_first_row());
    for line in lines.iterate_untrimmed() {
        let line = line?;
        let row = line.trim_end();
        let (mut was_visible, mut width) = (false, 0);
        for cell in Encoding::Spaced.split_cells(row) {
            if !is_spaced_cell(cell) {
                return Ok(None);
            }
            let is_visible = cell[0] != " ";
            visible_count += usize::from(is_visible);
            has_adjacent_cells |= was_visible && is_visible;
            (was_visible, width) = (is_visible, width + 1);
        }
        has_blank_cell |= if counts_outer_blanks { row } else { row.trim_start() }.contains("  ");
        let is_padded =
            counts_outer_blanks && width < first_width && Encoding::Spaced.count_cells(line) == first_width;
        has_blank_cell |= is_padded;
        has_open_row |= is_padded && width == 0;
    }
    let is_coincidence = visible_count <= MIN_ALIGNED_COUNT / 2 && !has_open_row;
    if !has_blank_cell || !has_adjacent_cells || is_coincidence {
        return Ok(None);
    }
    if visible_count < MIN_ALIGNED_COUNT {
        return Err(build_ambiguity_error(lines, "a picture with a blank between cells", PLAIN_FORMAT));
    }
    picture::read_encoded_picture(lines, Encoding::Spaced).map(Some)
}

fn is_spaced_cell([label, separator]: [&str; 2]) -> bool {
    matches!(separator, " " | "") && !matches!(label, "," | ";")
}

/// Applies if each cell is a wide character, a character twice, or a label beside a blank; and either
/// wide characters are mixed with blanks, or the alignment is no coincidence.
pub fn read_double_width(lines: Lines) -> Result<Option<Grid>, ReadError> {
    let Some(counts) = count_features(lines)? else { return Ok(None) };
    let reject_as_ambiguous =
        || Err(build_ambiguity_error(lines, "a picture with double-width cells", PLAIN_FORMAT));
    if counts.has_wide_characters {
        let is_rectangle = |encoding: Encoding| {
            let width = encoding.count_cells(lines.get_first_row());
            lines.iterate_rows().map_while(Result::ok).all(|row| encoding.count_cells(row) == width)
        };
        if !counts.has_blank_cells || !counts.has_adjacent_walls {
            return Ok(None);
        }
        if is_rectangle(Encoding::Plain) {
            return if is_rectangle(Encoding::DoubleWidth) { reject_as_ambiguous() } else { Ok(None) };
        }
    } else {
        let is_enclosed = counts.row_count > 2 && Border::from_lines(lines, Encoding::DoubleWidth)?.is_some();
        let min_count = if is_enclosed { 2 } else { MIN_ALIGNED_COUNT / 2 };
        if counts.has_paired_rows || counts.boundary_count < min_count {
            return Ok(None);
        }
        // Plain pictures with `.` often have blocks of even width, so they need more evidence.
        if !counts.has_blank_cells && (!is_enclosed || counts.boundary_count < MIN_ALIGNED_COUNT) {
            return Ok(None);
        }
        if counts.has_mixed_cells || !is_enclosed && counts.boundary_count < MIN_ALIGNED_COUNT {
            return reject_as_ambiguous();
        }
    }
    picture::read_encoded_picture(lines, Encoding::DoubleWidth).map(Some)
}

#[derive(Default)]
struct FeatureCounts {
    row_count: usize,
    /// The number of horizontally adjacent cells of which exactly one is a wall.
    boundary_count: usize,
    has_wide_characters: bool,
    has_blank_cells: bool,
    has_adjacent_walls: bool,
    /// Whether some cell is a label beside a `.`, which may be two cells.
    has_mixed_cells: bool,
    /// Whether the walls are two lines high too, as in a plain picture with thick walls.
    has_paired_rows: bool,
}

/// `None` if some row does not divide into double-width cells.
fn count_features(lines: Lines) -> Result<Option<FeatureCounts>, ReadError> {
    let is_wall = |label: &str| is_wide(label) || label.starts_with(is_symbol);
    let iterate_walls = |row| Encoding::DoubleWidth.split_labels(row).map(is_wall);
    let has_blanks_or_border =
        lines.get_first_row().starts_with(is_symbol) || lines.iterate_head().any(|row| row.contains("  "));
    if !has_blanks_or_border || !has_symbol(lines) && lines.get_first_row().is_ascii() {
        return Ok(None);
    }
    let mut counts = FeatureCounts { has_paired_rows: true, ..Default::default() };
    let (mut previous_row, mut has_doubled_wall) = ("", false);
    for row in lines.iterate_rows() {
        let row = row?;
        let mut previous_is_wall = None;
        for cell @ [first, second] in Encoding::DoubleWidth.split_cells(row) {
            let label = select_label(cell);
            let is_wide_cell = is_wide(first);
            match cell {
                _ if is_wide_cell => counts.has_wide_characters = true,
                _ if is_wide(second) => return Ok(None),
                [" ", " "] => counts.has_blank_cells = true,
                _ if first == second => has_doubled_wall |= is_wall(first),
                [" ", label] | [label, " " | ""] if !is_wall_label(label) => {}
                [".", "S" | "G" | "E"] | ["S" | "G" | "E", "."] => counts.has_mixed_cells = true,
                _ => return Ok(None),
            }
            let is_wall = is_wide_cell || first == second && is_wall(label);
            counts.boundary_count += usize::from(previous_is_wall == Some(!is_wall));
            counts.has_adjacent_walls |= is_wall && previous_is_wall == Some(true);
            previous_is_wall = Some(is_wall);
        }
        if counts.has_paired_rows && counts.row_count % 2 == 1 {
            counts.has_paired_rows = iterate_walls(previous_row).eq(iterate_walls(row));
        }
        (previous_row, counts.row_count) = (row, counts.row_count + 1);
    }
    counts.has_paired_rows &= counts.row_count.is_multiple_of(2);
    Ok((has_doubled_wall || counts.has_wide_characters).then_some(counts))
}

//! Text charts: the histogram of counts by length, and the heatmap.

use std::collections::BTreeMap;
use std::io::{self, Write};

use num_bigint::BigUint;

use super::board::{Glyph, TextBoard};
use super::palette::{FAINT, PARTIAL, ROUTE, get_heatmap_style};
use super::phrases::describe_stop;
use crate::grid::Cell;
use crate::ir::Puzzle;
use crate::render::numbers::{compute_ratio, format_big_integer};
use crate::render::text_style::TextStyle;
use crate::runtime::Control;

/// The width of the longest bar, in columns.
pub const MAX_BAR_WIDTH: usize = 40;

/// Writes a row for each length. Rows are streamed, since the table may not fit in memory.
pub fn write_length_histogram(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    counts: &BTreeMap<u64, BigUint>,
    has_bars: bool,
    text_style: TextStyle,
    control: &Control,
) -> io::Result<()> {
    let (Some((&max_move_count, _)), Some(max_count)) = (counts.last_key_value(), counts.values().max())
    else {
        return Ok(());
    };
    let count_cells = |move_count: u64| u128::from(move_count) + u128::from(!puzzle.is_loop());
    let [length_width, count_width] =
        [count_cells(max_move_count).to_string(), max_count.to_string()].map(|text| text.len().max(5));
    let spare_width = text_style.width.saturating_sub(2 * length_width + count_width + 6);
    let bar_width = if has_bars { spare_width.min(MAX_BAR_WIDTH) } else { 0 };
    // `count_width` may exceed the maximum width of a format specifier.
    let pad_count = |text: &str| " ".repeat(count_width - text.len()) + text;
    let header = format!("{:>length_width$}  {:>length_width$}  {}", "moves", "cells", pad_count("paths"));
    out.write_all(text_style.format_line(FAINT, &header).as_bytes())?;
    for (&move_count, count) in counts {
        let digits = match format_big_integer(count, control) {
            Ok(digits) => pad_count(&digits),
            Err(stop) => {
                let warning = format!("The table is incomplete ({})", describe_stop(stop));
                return out.write_all(text_style.format_line(PARTIAL, &warning).as_bytes());
            }
        };
        let bar = if bar_width > 0 {
            format!(
                "  {}",
                text_style.apply_style(ROUTE, &format_bar(compute_ratio(count, max_count), bar_width))
            )
        } else {
            String::new()
        };
        writeln!(
            out,
            "{move_count:>length_width$}  {:>length_width$}  {digits}{bar}",
            count_cells(move_count)
        )?;
    }
    Ok(())
}

/// A bar of `ratio * max_width` columns, and at least an eighth of a column so that no row looks empty.
pub fn format_bar(ratio: f64, max_width: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((ratio * 8.0 * max_width as f64).round() as usize).max(1);
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Draws the grid with a colored value on each open cell. `get_value` returns the text of a cell's value
/// and its ratio to the maximum. `None` if the board does not fit the terminal.
pub fn draw_heatmap(
    puzzle: &Puzzle,
    text_style: TextStyle,
    get_value: impl Fn(Cell) -> Option<(String, f64)>,
) -> Option<String> {
    let mut board = TextBoard::new(puzzle, text_style)?;
    for cell in puzzle.open.iter() {
        *board.get_cell_mut(cell) = match get_value(cell) {
            // A board whose cells are two or more columns wide keeps its gaps, so adjacent values stay apart.
            Some((text, ratio)) => Glyph::new(format!("{text:>2}"), get_heatmap_style(ratio)),
            None => Glyph::new('.', FAINT),
        };
    }
    board.format_board(text_style)
}

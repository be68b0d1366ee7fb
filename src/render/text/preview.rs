//! The board with its starts and goals marked, which the REPL shows before any query.

use super::board::{Glyph, TextBoard};
use super::palette::{GOAL, START};
use crate::ir::Puzzle;
use crate::render::text_style::TextStyle;

/// `None` if the board does not fit the terminal.
pub fn draw_preview(puzzle: &Puzzle, text_style: TextStyle) -> Option<String> {
    let mut board = TextBoard::new(puzzle, text_style)?;
    for (cells, letter, style) in [(puzzle.get_goals(), "G", GOAL), (&puzzle.starts, "S", START)] {
        // Marking every open cell as one endpoint would hide the other.
        if cells.len() == puzzle.open.len() {
            continue;
        }
        for cell in cells.iter() {
            let glyph = board.get_cell_mut(cell);
            let text = if puzzle.grid.get_label(cell) == "." { letter } else { &glyph.text };
            *glyph = Glyph::new(text, style);
        }
    }
    board.format_board(text_style)
}

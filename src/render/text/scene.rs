//! Draws the frames of a search animation, in a viewport that follows the head of the path.

use std::collections::HashSet;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::board::{Glyph, TextBoard, Viewport};
use super::palette::GOAL;
use super::path_overlay::{OverlayMode, PathOverlay};
use crate::diagnostic::escape_control_characters;
use crate::grid::Cell;
use crate::interpreter::Job;
use crate::ir::{Event, Puzzle, Trace};
use crate::render::labels::is_endpoint_label;
use crate::render::text_style::TextStyle;

const BACKTRACKED: Style = AnsiColor::Red.on_default();
/// The style of a move that was pruned or refused.
pub const REJECTED: Style = AnsiColor::Red.on_default().bold();

/// The state of a search after one event.
pub struct SearchSnapshot {
    /// The current path.
    pub path: Vec<Cell>,
    /// The cells from which the search has backtracked.
    pub abandoned: Vec<Cell>,
    /// The cell that the event pruned or refused.
    pub rejected: Option<Cell>,
}

/// Draws the snapshots of one trace with a common layout, so that the board does not shift between frames.
pub struct Scene<'a> {
    puzzle: &'a Puzzle,
    mode: OverlayMode,
    cell_width: usize,
    viewport: Viewport,
}

impl<'a> Scene<'a> {
    /// Chooses a layout that fits every path in `trace`, a trace of `job`.
    pub fn new(job: &'a Job, trace: &Trace) -> Self {
        let puzzle = &*job.puzzle;
        let (mut path, mut directions) = (Vec::new(), HashSet::new());
        let mut max_path_length = 0;
        for event in &trace.events {
            match *event {
                Event::Step { cell, .. } => {
                    directions
                        .extend(path.last().map(|&head| puzzle.get_topology().get_direction(head, cell)));
                    path.push(cell);
                    max_path_length = max_path_length.max(path.len());
                }
                Event::Undo => path.truncate(path.len() - 1),
                _ => {}
            }
        }
        let mode = OverlayMode::new(puzzle, directions.into_iter(), puzzle.revisit);
        let number_width =
            if let OverlayMode::Numbers { .. } = mode { max_path_length.to_string().len() } else { 1 };
        let label_widths =
            puzzle.grid.get_labels().iter().map(|label| escape_control_characters(label).width());
        let cell_width = label_widths.fold(number_width, usize::max);
        Self { puzzle, mode, cell_width, viewport: Viewport { rows: 0..1, columns: 0..1 } }
    }

    /// One line that explains the symbols on the board.
    pub fn format_legend(&self) -> &'static str {
        match self.mode {
            OverlayMode::Line { .. } => "@ head   × backtracked   ! rejected",
            _ => "× backtracked   ! rejected",
        }
    }

    /// Whether the last frame showed only a part of the board.
    pub fn is_scrolled(&self) -> bool {
        self.viewport.rows.len() * self.viewport.columns.len() < self.puzzle.get_shape().area()
    }

    /// Draws `snapshot` in at most `height` lines. The result is empty if not even one cell fits.
    pub fn draw_scene(&mut self, snapshot: &SearchSnapshot, text_style: TextStyle, height: usize) -> String {
        let shape = self.puzzle.get_shape();
        let has_row_gaps = self.mode.has_arrows() || !self.puzzle.moves.fences.is_empty();
        let row_count = if has_row_gaps { height.div_ceil(2) } else { height };
        let mut column_count = (text_style.width + 1) / (self.cell_width + 1);
        let head = snapshot.path.last().copied().or(snapshot.rejected).map(|cell| shape.position(cell));
        // The visit numbers of a revisited cell can exceed `cell_width`, and then fewer columns fit.
        while row_count > 0 && column_count > 0 {
            let (row, column) = head.unwrap_or((self.viewport.rows.start, self.viewport.columns.start));
            self.viewport = Viewport {
                rows: scroll_range(self.viewport.rows.start, row_count, row, shape.rows),
                columns: scroll_range(self.viewport.columns.start, column_count, column, shape.columns),
            };
            if let Some(frame) = self.build_board(snapshot).format_board(text_style) {
                return frame;
            }
            column_count = self.viewport.columns.len() * 3 / 4;
        }
        String::new()
    }

    fn build_board(&self, snapshot: &SearchSnapshot) -> TextBoard {
        let board = TextBoard::from_viewport(self.puzzle, self.viewport.clone());
        let mut board = PathOverlay::new(self.puzzle, &snapshot.path, board).into_board(self.mode);
        let path_cells: HashSet<_> = snapshot.path.iter().collect();
        for &cell in snapshot.abandoned.iter().filter(|cell| !path_cells.contains(cell)) {
            let glyph = board.get_cell_mut(cell);
            glyph.style = BACKTRACKED;
            if !is_endpoint_label(&glyph.text) {
                glyph.text = "×".into();
            }
        }
        if let (OverlayMode::Line { .. }, Some(&head)) = (self.mode, snapshot.path.last()) {
            let glyph = board.get_cell_mut(head);
            (glyph.text, glyph.style) = ("@".into(), GOAL);
        }
        if let Some(cell) = snapshot.rejected {
            *board.get_cell_mut(cell) = Glyph::new('!', REJECTED);
        }
        board.min_cell_width = self.cell_width;
        board
    }
}

/// A range of up to `length` indices within `0..total`, moved from `start` by the minimum that keeps a
/// margin around `head`.
fn scroll_range(start: u32, length: usize, head: u32, total: u32) -> Range<u32> {
    let length = length.min(total as usize) as u32;
    let margin = length / 4;
    let start = start.clamp((head + margin + 1).saturating_sub(length), head.saturating_sub(margin));
    let start = start.min(total - length);
    start..start + length
}

#[cfg(test)]
mod tests {
    use super::scroll_range;

    #[test]
    fn scrolled_range_contains_the_head_and_stays_in_bounds() {
        for (length, head, start) in
            (1..15).flat_map(|length| (0..144).map(move |n| (length, n / 12, n % 12)))
        {
            let range = scroll_range(start, length, head, 12);
            assert!(range.contains(&head) && range.end <= 12 && range.len() == length.min(12));
        }
        assert_eq!(scroll_range(2, 8, 5, 12), 2..10);
    }
}

//! Paints the contents of cells: start and goal markers, labels and values.

use unicode_width::UnicodeWidthStr;

use super::board::{BoardPainter, is_blank_label};
use super::drawing::{BACKGROUND_COLOR, Color, FOREGROUND_COLOR, Primitive, Stroke, build_rectangle};
use crate::grid::{Cell, CellSet, Point};
use crate::ir::Goal;
use crate::render::labels::truncate_label;

// A fill and a stroke color each. The hues are from the color-blind-safe Okabe-Ito palette.
const START_COLORS: [Color; 2] = [[0xb8, 0xea, 0xd8], [0x00, 0x80, 0x5d]];
const GOAL_COLORS: [Color; 2] = [[0xff, 0xd9, 0xa8], [0xd5, 0x5e, 0x00]];

const MIN_FONT_SIZE: f32 = 5.0;
/// More starts or goals would obscure the board, so none is drawn.
const MAX_ENDPOINT_COUNT: usize = 1000;

#[derive(Clone, Copy)]
pub enum Endpoint {
    /// A green circle.
    Start,
    /// An orange square.
    Goal,
}

impl BoardPainter<'_> {
    /// Marks the starts and the goals, except a set that contains every open cell.
    pub fn draw_endpoints(&mut self, is_filled: bool) {
        let puzzle = self.puzzle;
        let mut draw_set = |cells: &CellSet, endpoint| {
            if cells.len() < puzzle.open.len() && cells.len() <= MAX_ENDPOINT_COUNT {
                cells.iter().for_each(|cell| self.draw_endpoint(cell, endpoint, is_filled));
            }
        };
        if let Goal::Cells(goals) = &puzzle.goal {
            draw_set(goals, Endpoint::Goal);
        }
        draw_set(&puzzle.starts, Endpoint::Start);
    }

    /// An unfilled marker is larger, so that the color and the value of `cell` stay visible.
    pub fn draw_endpoint(&mut self, cell: Cell, endpoint: Endpoint, is_filled: bool) {
        let scale = self.get_marker_scale();
        let (center, radius) = (self.get_center(cell), scale * if is_filled { 0.34 } else { 0.44 });
        let ([fill_color, stroke_color], letter) = match endpoint {
            Endpoint::Start => (START_COLORS, "S"),
            Endpoint::Goal => (GOAL_COLORS, "G"),
        };
        let (fill, stroke) =
            (is_filled.then_some(fill_color), Stroke::new_solid(stroke_color, (scale * 0.05).max(1.5)));
        let half_size = Point::new(radius, radius) * 0.92;
        let build_marker = |stroke| match endpoint {
            Endpoint::Start => Primitive::Circle { center, radius, fill, stroke: Some(stroke) },
            Endpoint::Goal => {
                let vertices = build_rectangle(center - half_size, half_size * 2.0);
                Primitive::Polygon { vertices, fill, stroke: Some(stroke) }
            }
        };
        if !is_filled {
            self.primitives.push(build_marker(Stroke::new_solid(BACKGROUND_COLOR, stroke.width * 1.8)));
        }
        self.primitives.push(build_marker(stroke));
        if is_filled && !self.has_label(cell) {
            self.draw_cell_text(cell, letter, FOREGROUND_COLOR);
        }
    }

    pub fn has_label(&self, cell: Cell) -> bool {
        !is_blank_label(self.puzzle.grid.get_label(cell))
    }

    /// Whether one character is legible in a cell.
    pub fn can_fit_text(&self) -> bool {
        self.get_font_size("0") >= MIN_FONT_SIZE
    }

    pub fn draw_labels(&mut self) {
        if !self.can_fit_text() {
            return;
        }
        for cell in self.puzzle.open.iter() {
            if self.has_label(cell) {
                self.draw_cell_text(
                    cell,
                    &truncate_label(self.puzzle.grid.get_label(cell)),
                    FOREGROUND_COLOR,
                );
            }
        }
    }

    fn get_font_size(&self, text: &str) -> f32 {
        self.cell_size * (1.15 / text.width() as f32).min(if self.cell_size < 40.0 { 0.5 } else { 0.38 })
    }

    /// Draws `text` scaled to fit `cell`, unless that takes it below [`MIN_FONT_SIZE`].
    pub fn draw_cell_text(&mut self, cell: Cell, text: &str, color: Color) {
        let (center, font_size) = (self.get_center(cell), self.get_font_size(text));
        if font_size >= MIN_FONT_SIZE {
            self.primitives.push(Primitive::Text { center, font_size, color, text: text.into() });
        }
    }
}

//! A board drawn in characters, with a glyph at each doubled position: each cell, edge and vertex.

use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::palette::{FAINT, PLAIN, WALL};
use crate::diagnostic::escape_control_characters;
use crate::grid::{Cell, Offset, Topology};
use crate::ir::Puzzle;
use crate::render::text_style::TextStyle;

/// A grid with more rows is not drawn.
const MAX_ROW_COUNT: u32 = 200;

/// The content of one doubled position.
#[derive(Clone)]
pub struct Glyph {
    pub text: String,
    /// The characters that pad `text` on the left and on the right.
    pub padding: [char; 2],
    pub style: Style,
}

impl Glyph {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), padding: [' '; 2], style }
    }

    /// `character` repeated over the whole width.
    pub fn new_filled(character: char, style: Style) -> Self {
        Self { text: String::new(), padding: [character; 2], style }
    }
}

/// The part of a grid that is drawn. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

pub struct TextBoard {
    topology: Topology,
    viewport: Viewport,
    /// Indexed by doubled position relative to the viewport. Cells have even indices; the rest are gaps.
    glyphs: Vec<Vec<Glyph>>,
    /// Receives the writes outside the viewport.
    discarded_glyph: Glyph,
    /// Whether the gaps between rows are drawn, and those between columns are widened.
    pub has_row_gaps: bool,
    pub min_cell_width: usize,
}

impl TextBoard {
    /// The labels, walls and fences of the whole grid. `None` if it has too many cells for the terminal.
    pub fn new(puzzle: &Puzzle, text_style: TextStyle) -> Option<Self> {
        let shape = puzzle.get_shape();
        let fits = shape.rows <= MAX_ROW_COUNT && shape.columns as usize <= text_style.width;
        fits.then(|| Self::from_viewport(puzzle, Viewport { rows: 0..shape.rows, columns: 0..shape.columns }))
    }

    /// The labels, walls and fences inside `viewport`.
    pub fn from_viewport(puzzle: &Puzzle, viewport: Viewport) -> Self {
        let topology = puzzle.get_topology();
        let build_glyph = |position| {
            let cells = topology.get_incident_cells(position);
            if cells.iter().all(|&cell| !puzzle.open.contains(cell)) {
                Glyph::new_filled('█', WALL)
            } else if cells[0] == cells[3] {
                let label = puzzle.grid.get_label(cells[0]);
                Glyph::new(escape_control_characters(label), if label == "." { FAINT } else { PLAIN })
            } else {
                build_fence_glyph(puzzle, cells)
            }
        };
        let double_range = |range: &Range<u32>| 2 * range.start..2 * range.end - 1;
        let build_row =
            |row| double_range(&viewport.columns).map(|column| build_glyph((row, column))).collect();
        let glyphs = double_range(&viewport.rows).map(build_row).collect();
        Self {
            topology,
            viewport,
            glyphs,
            discarded_glyph: Glyph::new("", PLAIN),
            has_row_gaps: !puzzle.moves.fences.is_empty(),
            min_cell_width: 1,
        }
    }

    pub fn get_viewport(&self) -> &Viewport {
        &self.viewport
    }

    pub fn get_cell_mut(&mut self, cell: Cell) -> &mut Glyph {
        self.get_gap_mut(cell, Offset::new(0, 0))
    }

    /// The edge or vertex that a step from `cell` in `direction` crosses.
    pub fn get_gap_mut(&mut self, cell: Cell, direction: Offset) -> &mut Glyph {
        let (row, column) = self.topology.get_doubled_position(cell, direction);
        let get_index =
            |position, range: &Range<u32>| usize::try_from(position - 2 * i64::from(range.start)).ok();
        get_index(row, &self.viewport.rows)
            .zip(get_index(column, &self.viewport.columns))
            .and_then(|(row, column)| self.glyphs.get_mut(row)?.get_mut(column))
            .unwrap_or(&mut self.discarded_glyph)
    }

    /// Formats the board with the widest gaps that fit in `text_style.width`. `None` if none fit.
    pub fn format_board(&self, text_style: TextStyle) -> Option<String> {
        let cell_glyphs = self.glyphs.iter().step_by(2).flat_map(|row| row.iter().step_by(2));
        let cell_width = cell_glyphs.map(|glyph| glyph.text.width()).max()?.max(self.min_cell_width);
        let gap_widths: &[usize] = match (self.has_row_gaps, cell_width) {
            (true, _) => &[3, 1],
            (false, 1) => &[1, 0],
            (false, _) => &[1],
        };
        let column_count = self.viewport.columns.len();
        let fits = |gap_width: &usize| {
            column_count * cell_width + (column_count - 1) * gap_width <= text_style.width
        };
        let gap_width = gap_widths.iter().copied().find(fits)?;

        let mut output = String::new();
        for row in self.glyphs.iter().step_by(if self.has_row_gaps { 1 } else { 2 }) {
            let mut spans = Vec::<(Style, String)>::new();
            for (index, glyph) in row.iter().enumerate() {
                let is_cell = index % 2 == 0;
                let width = if is_cell { cell_width } else { gap_width };
                let Some(padding_width) = width.checked_sub(glyph.text.width()) else { continue };
                let right_width = if is_cell { 0 } else { padding_width / 2 };
                let format_padding = |side: usize, count| glyph.padding[side].to_string().repeat(count);
                let text = format_padding(0, padding_width - right_width)
                    + &glyph.text
                    + &format_padding(1, right_width);
                match spans.last_mut() {
                    Some((style, span)) if *style == glyph.style => span.push_str(&text),
                    _ => spans.push((glyph.style, text)),
                }
            }
            let line: String =
                spans.iter().map(|(style, span)| text_style.apply_style(*style, span)).collect();
            output.push_str(line.trim_end());
            output.push('\n');
        }
        Some(output)
    }
}

/// The box-drawing glyph for the fences at an edge or a vertex, given its incident cells.
fn build_fence_glyph(puzzle: &Puzzle, [top_left, top_right, bottom_left, bottom_right]: [Cell; 4]) -> Glyph {
    const JUNCTIONS: [char; 16] =
        [' ', '║', '║', '║', '═', '╝', '╗', '╣', '═', '╚', '╔', '╠', '═', '╩', '╦', '╬'];
    let [up, down, left, right] = [
        (top_left, top_right),
        (bottom_left, bottom_right),
        (top_left, bottom_left),
        (top_right, bottom_right),
    ]
    .map(|(cell, neighbor)| puzzle.moves.fences.separates(cell, neighbor));
    let index = usize::from(up) | usize::from(down) << 1 | usize::from(left) << 2 | usize::from(right) << 3;
    Glyph {
        text: JUNCTIONS[index].into(),
        padding: [left, right].map(|has_fence| if has_fence { '═' } else { ' ' }),
        style: if index == 0 { PLAIN } else { WALL },
    }
}

//! Draws a path over a text board, as a line, as arrows or as visit numbers.

use anstyle::Style;

use super::board::{Glyph, TextBoard, Viewport};
use super::palette::{FAINT, GOAL, ROUTE, START};
use crate::grid::{Cell, LabelId, Offset, Point};
use crate::ir::{Puzzle, Values};
use crate::render::labels::is_endpoint_label;
use crate::render::text_style::TextStyle;
use crate::render::visits::{Visits, has_revisits, index_visits};

/// Further visits to a cell are shown as an ellipsis.
const MAX_SHOWN_VISIT_COUNT: usize = 3;

/// Draws the path `cells` on the whole grid. `None` if the board does not fit the terminal.
pub fn draw_path(puzzle: &Puzzle, cells: &[Cell], text_style: TextStyle) -> Option<String> {
    let overlay = PathOverlay::new(puzzle, cells, TextBoard::new(puzzle, text_style)?);
    let directions = overlay.iter_steps().map(|(_, direction)| direction);
    let mode = OverlayMode::new(puzzle, directions, has_revisits(&overlay.visits));
    let mut text = overlay.into_board(mode).format_board(text_style)?;
    if let OverlayMode::Numbers { .. } = mode {
        text += &text_style.format_line(FAINT, "Cells are numbered in the order visited.");
    }
    Some(text)
}

#[derive(Clone, Copy)]
pub enum OverlayMode {
    /// A box-drawing line, which replaces the label `background`.
    Line { background: LabelId },
    /// Arrows in the gaps, so that every label stays visible.
    Arrows,
    /// The visit numbers of each cell.
    Numbers { has_arrows: bool },
}

impl OverlayMode {
    /// The mode for paths whose steps have these `directions`.
    pub fn new(puzzle: &Puzzle, directions: impl Iterator<Item = Offset>, has_revisits: bool) -> Self {
        let topology = puzzle.get_topology();
        let (mut is_contiguous, mut crosses_only_edges) = (!has_revisits, true);
        for direction in directions {
            is_contiguous &= direction != Offset::new(0, 0) && topology.is_adjacent(direction);
            crosses_only_edges &= topology.crosses_edge(direction);
        }
        match find_background_label(puzzle) {
            Some(background) if is_contiguous && crosses_only_edges => Self::Line { background },
            None if is_contiguous => Self::Arrows,
            _ => Self::Numbers { has_arrows: is_contiguous },
        }
    }

    pub fn has_arrows(self) -> bool {
        matches!(self, Self::Arrows | Self::Numbers { has_arrows: true })
    }
}

/// The label of the majority of open cells, endpoints excluded, unless the puzzle reads it as a value.
fn find_background_label(puzzle: &Puzzle) -> Option<LabelId> {
    let grid = &puzzle.grid;
    let mut counts = vec![0; grid.get_labels().len()];
    for cell in puzzle.open.iter().filter(|&cell| !is_endpoint_label(grid.get_label(cell))) {
        counts[grid.get_label_id(cell) as usize] += 1;
    }
    let total: usize = counts.iter().sum();
    let (id, &max_count) = counts.iter().enumerate().max_by_key(|&(_, count)| count)?;
    let is_value = !matches!(puzzle.values, Values::Unread) && grid.get_labels()[id].parse::<i64>().is_ok();
    (2 * max_count > total && !is_value).then_some(id as LabelId)
}

pub struct PathOverlay<'a> {
    puzzle: &'a Puzzle,
    cells: &'a [Cell],
    visits: Visits,
    board: TextBoard,
}

impl<'a> PathOverlay<'a> {
    pub fn new(puzzle: &'a Puzzle, cells: &'a [Cell], board: TextBoard) -> Self {
        Self { puzzle, cells, visits: index_visits(puzzle, cells, MAX_SHOWN_VISIT_COUNT + 1), board }
    }

    /// The board with the path drawn in `mode`.
    pub fn into_board(mut self, mode: OverlayMode) -> TextBoard {
        match mode {
            OverlayMode::Line { background } => self.draw_line(background),
            OverlayMode::Arrows => self.highlight_cells(),
            OverlayMode::Numbers { .. } => self.draw_visit_numbers(),
        }
        if mode.has_arrows() {
            self.draw_arrows();
        }
        self.board
    }

    /// The source cell and the direction of each move.
    fn iter_steps(&self) -> impl Iterator<Item = (Cell, Offset)> + use<'a> {
        let topology = self.puzzle.get_topology();
        self.cells.array_windows().map(move |&[from, to]| (from, topology.get_direction(from, to)))
    }

    /// The open cells in the viewport.
    fn iter_open_cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let (open, stride) = (&self.puzzle.open, self.puzzle.get_shape().columns);
        let Viewport { rows, columns } = self.board.get_viewport().clone();
        rows.flat_map(move |row| columns.clone().map(move |column| row * stride + column))
            .filter(|&cell| open.contains(cell))
    }

    fn get_cell_style(&self, cell: Cell) -> Style {
        if self.cells.first() == Some(&cell) {
            START
        } else if self.cells.last() == Some(&cell) {
            GOAL
        } else {
            ROUTE
        }
    }

    fn highlight_cells(&mut self) {
        for &cell in self.cells {
            self.board.get_cell_mut(cell).style = self.get_cell_style(cell);
        }
    }

    fn draw_line(&mut self, background: LabelId) {
        let (grid, topology) = (&self.puzzle.grid, self.puzzle.get_topology());
        for cell in self.iter_open_cells().filter(|&cell| grid.get_label_id(cell) == background) {
            self.board.get_cell_mut(cell).style = FAINT;
        }
        self.highlight_cells();
        for (cell, direction) in self.iter_steps() {
            let is_horizontal = topology.get_displacement(direction).y == 0.0;
            *self.board.get_gap_mut(cell, direction) =
                if is_horizontal { Glyph::new_filled('─', ROUTE) } else { Glyph::new('│', ROUTE) };
        }
        // A letter that is already a label would show a second start or goal.
        let select_marker = |letter: char, fallback| {
            if grid.get_labels().contains(&letter.into()) { fallback } else { letter }
        };
        for (index, &cell) in self.cells.iter().enumerate() {
            let (previous, next) = (self.cells[..index].last(), self.cells.get(index + 1));
            let is_connected = |direction| {
                previous
                    .into_iter()
                    .chain(next)
                    .any(|&neighbor| topology.get_direction(cell, neighbor) == direction)
            };
            let glyph = self.board.get_cell_mut(cell);
            if is_connected(Offset::LEFT) {
                glyph.padding[0] = '─';
            }
            if grid.get_label_id(cell) == background {
                glyph.text = match [Offset::UP, Offset::DOWN, Offset::LEFT].map(is_connected) {
                    _ if cell == self.cells[0] => select_marker('S', '●'),
                    _ if next.is_none() && self.puzzle.get_goals().contains(cell) => select_marker('G', '◆'),
                    _ if next.is_none() => '×',
                    [true, true, _] => '│',
                    [true, _, true] => '┘',
                    [true, _, _] => '└',
                    [_, true, true] => '┐',
                    [_, true, _] => '┌',
                    _ => '─',
                }
                .into();
            }
        }
    }

    fn draw_arrows(&mut self) {
        const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
        let get_sign_index = |component: f32| usize::from(component >= 0.0) + usize::from(component > 0.0);
        self.board.has_row_gaps = true;
        for (cell, direction) in self.iter_steps() {
            let Point { x, y } = self.puzzle.get_topology().get_displacement(direction);
            let gap = self.board.get_gap_mut(cell, direction);
            let is_crossing = gap.style == ROUTE;
            *gap = Glyph::new(
                if is_crossing { '╳' } else { ARROWS[get_sign_index(y)][get_sign_index(x)] },
                ROUTE,
            );
        }
    }

    fn draw_visit_numbers(&mut self) {
        // A label with digits could be mistaken for a visit number.
        for cell in self.iter_open_cells() {
            if self.puzzle.grid.get_label(cell).contains(|character: char| character.is_ascii_digit()) {
                *self.board.get_cell_mut(cell) = Glyph::new('.', FAINT);
            }
        }
        for (&cell, indices) in &self.visits {
            let mut numbers: Vec<_> = indices.iter().map(|index| (index + 1).to_string()).collect();
            if let Some(number) = numbers.get_mut(MAX_SHOWN_VISIT_COUNT) {
                *number = "…".into();
            }
            *self.board.get_cell_mut(cell) = Glyph::new(numbers.join(","), self.get_cell_style(cell));
        }
    }
}

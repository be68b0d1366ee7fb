//! Formats a path on one line: as direction letters or coordinates, and as labels.

use std::io::{self, Write};

use crate::diagnostic::escape_control_characters;
use crate::grid::{Cell, Topology};
use crate::interpreter::Job;
use crate::ir::{Mode, Path, Puzzle};
use crate::render::labels::has_identifying_labels;
use crate::render::numbers::CostCache;
use crate::render::path_buffer::{ByteBuffer, CoordinateFormatter, PathBuffer};

pub struct PathFormatter<'a> {
    job: &'a Job,
    topology: Topology,
    coordinates: CoordinateFormatter,
    /// Whether moves are written as letters, such as `DDRR`, rather than as coordinates.
    uses_letters: bool,
    /// Whether the coordinates of the start precede the letters.
    shows_start: bool,
    /// For a small grid with one start: the letter of a step, indexed by the difference of its cells modulo 256.
    letter_table: Option<[u8; 256]>,
    shows_labels: bool,
    shows_cost: bool,
    move_buffer: PathBuffer,
    label_buffer: PathBuffer,
    cost_cache: CostCache,
}

impl<'a> PathFormatter<'a> {
    /// A formatter with one notation for all the paths of `job`.
    pub fn new(job: &'a Job) -> Self {
        let puzzle = &job.puzzle;
        let (shape, topology) = (puzzle.get_shape(), puzzle.get_topology());
        let shows_start = puzzle.starts.get_single_cell().is_none();
        let get_letter =
            |difference: usize| topology.get_step_letter(128, Cell::from(difference as u8 ^ 128));
        Self {
            job,
            topology,
            coordinates: CoordinateFormatter::new(shape, b' ', *b"()"),
            uses_letters: has_only_lettered_moves(puzzle),
            shows_start,
            letter_table: (!shows_start && shape.area() <= 128).then(|| std::array::from_fn(get_letter)),
            shows_labels: has_identifying_labels(puzzle),
            shows_cost: !puzzle.cost_model.is_move_count(),
            move_buffer: PathBuffer::default(),
            label_buffer: PathBuffer::default(),
            cost_cache: CostCache::default(),
        }
    }

    /// A formatter for the single path `cells`, which uses letters if each of its moves has one.
    pub fn from_path(job: &'a Job, cells: &[Cell]) -> Self {
        let mut formatter = Self::new(job);
        let topology = formatter.topology;
        formatter.uses_letters |=
            cells.array_windows().all(|&[from, to]| topology.get_direction(from, to).get_letter().is_some());
        formatter
    }

    #[inline]
    pub fn format_moves(&mut self, cells: &[Cell]) -> &mut ByteBuffer {
        let Self { coordinates, move_buffer, .. } = self;
        if !self.uses_letters || cells.len() == 1 {
            // A path of one cell has no letters. It is shorter than any prefix that the buffer reuses.
            return move_buffer.format_coordinates(cells, coordinates);
        }
        if let Some(letter_table) = &self.letter_table {
            return move_buffer.format_path(cells, |text, previous, cell| {
                if let Some(previous) = previous {
                    text.push_bytes(&[letter_table[usize::from(cell.wrapping_sub(previous) as u8)]]);
                }
            });
        }
        let topology = self.topology;
        move_buffer.format_path(cells, |text, previous, cell| match previous {
            Some(previous) => text.push_bytes(&[topology.get_step_letter(previous, cell)]),
            None if self.shows_start => {
                coordinates.push_cell(text, None, cell);
                text.push_bytes(b" ");
            }
            None => {}
        })
    }

    /// `None` unless the labels of the grid identify its cells.
    #[inline]
    pub fn format_labels(&mut self, cells: &[Cell]) -> Option<&[u8]> {
        let grid = &self.job.puzzle.grid;
        self.shows_labels.then(|| {
            self.label_buffer
                .format_path(cells, |text, previous, cell| {
                    text.push_bytes(if previous.is_some() { b" " } else { b"" });
                    text.push_bytes(escape_control_characters(grid.get_label(cell)).as_bytes());
                })
                .as_bytes()
        })
    }

    /// Writes the line of `path` in a listing.
    #[inline]
    pub fn write_line(&mut self, out: &mut dyn Write, path: &Path) -> io::Result<()> {
        let shows_only_moves = !self.shows_labels && !self.shows_cost;
        let moves = self.format_moves(&path.cells);
        if shows_only_moves {
            moves.push_bytes(b"\n");
            return out.write_all(moves.as_bytes());
        }
        out.write_all(moves.as_bytes())?;
        if let Some(labels) = self.format_labels(&path.cells) {
            out.write_all(b"  ")?;
            out.write_all(labels)?;
        }
        if self.shows_cost {
            out.write_all(b"  cost ")?;
            out.write_all(self.cost_cache.format_cost(self.job, path.cost).as_bytes())?;
        }
        out.write_all(b"\n")
    }
}

/// Whether every move of `puzzle` is a single step in a direction that has a letter.
fn has_only_lettered_moves(puzzle: &Puzzle) -> bool {
    let moves = &puzzle.moves;
    let mut rules = moves.default_rules.iter().chain(moves.overrides.iter().flat_map(|(_, rules)| rules));
    moves.links.is_empty()
        && rules.all(|rule| rule.mode == Mode::Step && rule.direction.get_letter().is_some())
}

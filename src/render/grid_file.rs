//! Serializes a puzzle's grid as text that parses back to the same grid.

use std::collections::BTreeSet;

use unicode_segmentation::UnicodeSegmentation;

use crate::grid::{
    Cell, Fences, Grid, Offset, ReadError, Shape, TextFormat, TextOrigin, is_wall_label, read_text,
};
use crate::interpreter::Job;
use crate::ir::Puzzle;
use crate::runtime::{Control, Stop};

/// The prefix of a row, the separator of its cells, and its suffix.
type Delimiters = [&'static str; 3];

/// Formats the grid of `job` in the simplest format that round-trips, or returns `None` if none does.
///
/// The formats are a character picture, a table and a list of rows; a grid with fences is a drawing of
/// posts and walls. Exactly the wall cells are written as `#`.
pub fn format_grid_file(job: &Job, control: &Control) -> Result<Option<String>, Stop> {
    let puzzle = &*job.puzzle;
    let format_picture = || format_rows(puzzle, ["", "", "\n"], String::push_str);
    let format_table = || format_rows(puzzle, ["", " ", "\n"], String::push_str);
    let format_list = || format!("[\n{}]\n", format_rows(puzzle, ["  [", ", ", "],\n"], push_quoted_label));
    let has_fences = !puzzle.moves.fences.is_empty() || puzzle.grid.get_drawn_fences().is_some();
    let formatters: &[&dyn Fn() -> String] = if has_fences {
        // With `+` for posts, a grid with nearly all of its fences parses as a ruled table.
        &[&|| format_drawing(puzzle, "+"), &|| format_drawing(puzzle, "o")]
    } else {
        &[&format_picture, &format_table, &format_list]
    };
    for format_grid in formatters {
        let text = format_grid();
        match read_text(&text, TextFormat::Any, TextOrigin::File, control) {
            Ok(grid) if matches_puzzle(&grid, puzzle) => return Ok(Some(text)),
            Err(ReadError::Stopped(stop)) => return Err(stop),
            _ => {}
        }
    }
    Ok(None)
}

fn matches_puzzle(grid: &Grid, puzzle: &Puzzle) -> bool {
    let shape = grid.get_shape();
    let (actual_fences, expected_fences) = (Fences::from_grid(grid), &puzzle.moves.fences);
    shape == puzzle.get_shape()
        && shape.cells().all(|cell| grid.get_label(cell) == get_output_label(puzzle, cell))
        && actual_fences.iter_pairs().count() == expected_fences.iter_pairs().count()
        && actual_fences.iter_pairs().all(|(cell, neighbor)| expected_fences.separates(cell, neighbor))
        && get_end_gaps(grid) == get_end_gaps(&puzzle.grid)
}

fn get_end_gaps(grid: &Grid) -> &[Vec<Cell>] {
    grid.get_drawn_fences().map_or(&[], |fencing| fencing.get_end_gaps())
}

/// Draws the fences as `|` and `-`, with `post` at each vertex.
fn format_drawing(puzzle: &Puzzle, post: &str) -> String {
    let (Shape { rows, columns }, topology) = (puzzle.get_shape(), puzzle.get_topology());
    let count_graphemes = |label: &str| label.graphemes(true).count();
    let cell_width =
        puzzle.grid.get_labels().iter().map(|label| count_graphemes(label)).fold(1, usize::max) + 2;
    let openings = find_openings(puzzle);
    let is_blocked = |cell: Cell, direction: Offset| match topology.get_neighbor(cell, direction) {
        Some(neighbor) => puzzle.moves.fences.separates(cell, neighbor),
        None => !openings.contains(&(cell, direction)),
    };
    let get_row_cells = |row: u32| row * columns..(row + 1) * columns;
    let format_horizontal_edges = |row, direction| {
        let format_edge =
            |cell| if is_blocked(cell, direction) { "-" } else { " " }.repeat(cell_width) + post;
        format!("{post}{}\n", get_row_cells(row).map(format_edge).collect::<String>())
    };
    let format_vertical_edge = |cell, direction| if is_blocked(cell, direction) { "|" } else { " " };
    let mut text = format_horizontal_edges(0, Offset::UP);
    for row in 0..rows {
        text += format_vertical_edge(row * columns, Offset::LEFT);
        for cell in get_row_cells(row) {
            let label = get_output_label(puzzle, cell);
            let padding = " ".repeat(cell_width - 1 - count_graphemes(label));
            text.extend([" ", label, &padding, format_vertical_edge(cell, Offset::RIGHT)]);
        }
        text.extend(["\n", &format_horizontal_edges(row, Offset::DOWN)]);
    }
    text
}

/// The cells at the entrance and exit of a drawn maze, each with the direction of its open boundary edge.
fn find_openings(puzzle: &Puzzle) -> BTreeSet<(Cell, Offset)> {
    let topology = puzzle.get_topology();
    let mut openings = BTreeSet::new();
    for gap in get_end_gaps(&puzzle.grid) {
        let leaves_grid =
            |&direction: &Offset| gap.iter().all(|&cell| topology.get_neighbor(cell, direction).is_none());
        if let Some(direction) =
            [Offset::UP, Offset::DOWN, Offset::LEFT, Offset::RIGHT].into_iter().find(leaves_grid)
        {
            openings.extend(gap.iter().map(|&cell| (cell, direction)));
        }
    }
    openings
}

fn get_output_label(puzzle: &Puzzle, cell: Cell) -> &str {
    match puzzle.grid.get_label(cell) {
        _ if !puzzle.open.contains(cell) => "#",
        label if is_wall_label(label) => ".",
        label => label,
    }
}

fn format_rows(
    puzzle: &Puzzle,
    [prefix, separator, suffix]: Delimiters,
    push_label: fn(&mut String, &str),
) -> String {
    let shape = puzzle.get_shape();
    let mut text = String::with_capacity(shape.area() + shape.rows as usize);
    for row in 0..shape.rows {
        for column in 0..shape.columns {
            text += if column == 0 { prefix } else { separator };
            push_label(&mut text, get_output_label(puzzle, row * shape.columns + column));
        }
        text += suffix;
    }
    text
}

fn push_quoted_label(text: &mut String, label: &str) {
    text.extend(["\"", &label.replace('\\', "\\\\").replace('"', "\\\""), "\""]);
}

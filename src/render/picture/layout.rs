//! Chooses the content and the size of the picture of an answer.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use super::board::{BoardPainter, WALL_COLOR};
use super::caption::append_caption;
use super::drawing::{Color, Drawing, Primitive, Stroke, build_rectangle};
use super::heatmap::{Heatmap, LEGEND_HEIGHT};
use crate::diagnostic::escape_control_characters;
use crate::grid::{Cell, Point, Shape};
use crate::interpreter::Job;
use crate::ir::{Answer, Finding, Path, Puzzle, Status, UNREACHED};
use crate::render::numbers::compute_ratio;
use crate::render::text::format_headline;

/// The maximum number of cells of a grid that is drawn. Encoding a PNG takes at least four bytes a cell.
pub const MAX_CELL_COUNT: usize = 25_000_000;
/// The maximum number of rows or columns of a grid that is drawn. Image viewers reject much larger images.
pub const MAX_SIDE_LENGTH: u32 = 30_000;

const PARTIAL_COLOR: Color = [0xe6, 0x9f, 0x00];
const MARGIN: u32 = 24;
/// Fits a legend, and a caption in a few lines.
const MIN_WIDTH: u32 = 280;

/// The result of a query, as far as a picture shows it.
#[derive(Clone)]
pub struct RenderedAnswer {
    /// The answer to the query.
    pub answer: Arc<Answer>,
    /// The first paths of a listing, at most [`get_sheet_capacity`] of them.
    pub listed_paths: Vec<Path>,
}

/// Whether `shape` is within [`MAX_CELL_COUNT`] and [`MAX_SIDE_LENGTH`].
pub fn can_draw(shape: Shape) -> bool {
    shape.area() <= MAX_CELL_COUNT && shape.rows.max(shape.columns) <= MAX_SIDE_LENGTH
}

/// The number of paths of a listing that a picture shows: 60, or fewer if `shape` is large.
pub fn get_sheet_capacity(shape: Shape) -> usize {
    let add_margin = |cell_count: u32| (cell_count + MARGIN) as usize;
    (4_000_000 / (add_margin(shape.rows) * add_margin(shape.columns))).clamp(1, 60)
}

/// Draws `result` on the board of `job`, with a caption. The grid must satisfy [`can_draw`].
pub fn draw_picture(job: &Job, result: &RenderedAnswer) -> Drawing {
    let RenderedAnswer { answer, listed_paths } = result;
    let puzzle = &*job.puzzle;
    let mut caption = if answer.finding == Finding::Unknown && answer.status == Status::Done {
        escape_control_characters(&job.format_summary()).into()
    } else {
        format_headline(job, answer)
    };
    let mut drawing = match &answer.finding {
        Finding::Path(Some(path)) | Finding::Verdict(Ok(path)) => {
            draw_single_board(puzzle, 0, |painter| painter.draw_path(&path.cells))
        }
        Finding::Verdict(Err(breach)) => draw_single_board(puzzle, 0, |painter| painter.draw_breach(breach)),
        Finding::Heatmap(counts) if counts.iter().any(|count| !count.is_zero()) => {
            draw_path_counts(puzzle, counts)
        }
        Finding::Reach(costs) => draw_reach(job, costs),
        Finding::Listed(path_count) if !listed_paths.is_empty() => {
            let is_truncated = *path_count > listed_paths.len() as u64;
            if is_truncated {
                caption += &format!(". The picture shows the first {}.", listed_paths.len());
            }
            draw_contact_sheet(puzzle, listed_paths, is_truncated)
        }
        _ => draw_single_board(puzzle, 0, |painter| {
            painter.draw_background(WALL_COLOR);
            painter.draw_links();
            painter.draw_endpoints(true);
            painter.draw_labels();
        }),
    };
    if answer.status != Status::Done {
        let inset = Point::new(4.0, 4.0);
        let vertices =
            build_rectangle(inset, Point::new(drawing.width as f32, drawing.height as f32) - inset * 2.0);
        let stroke = Some(Stroke::new_dashed(PARTIAL_COLOR, 4.0));
        drawing.primitives.push(Primitive::Polygon { vertices, fill: None, stroke });
    }
    append_caption(&mut drawing, caption);
    drawing
}

fn draw_path_counts(puzzle: &Puzzle, counts: &[BigUint]) -> Drawing {
    let max_count = counts.iter().max().expect("a grid has a cell");
    let get_count = |cell: Cell| &counts[cell as usize];
    let heatmap = Heatmap {
        get_ratio: &|cell| (!get_count(cell).is_zero()).then(|| compute_ratio(get_count(cell), max_count)),
        format_value: &|cell| get_count(cell).to_string(),
        max_value: max_count.to_string(),
        legend_title: "paths",
    };
    draw_single_board(puzzle, LEGEND_HEIGHT, |painter| painter.draw_heatmap(&heatmap))
}

fn draw_reach(job: &Job, costs: &[u64]) -> Drawing {
    let max_cost = costs.iter().copied().filter(|&cost| cost != UNREACHED).max().unwrap_or(0);
    let get_cost = |cell: Cell| costs[cell as usize];
    let heatmap = Heatmap {
        get_ratio: &|cell| {
            (get_cost(cell) != UNREACHED).then(|| get_cost(cell) as f64 / max_cost.max(1) as f64)
        },
        format_value: &|cell| job.cost_text(get_cost(cell)),
        max_value: job.cost_text(max_cost),
        legend_title: "least cost",
    };
    draw_single_board(&job.puzzle, LEGEND_HEIGHT, |painter| painter.draw_heatmap(&heatmap))
}

/// The width and height of the board at `cell_size` pixels a cell, rounded up.
fn measure_board(puzzle: &Puzzle, cell_size: u32) -> [u32; 2] {
    let size = puzzle.get_topology().get_board_size() * cell_size as f32;
    [size.x, size.y].map(|length| length.ceil() as u32)
}

/// The longer side of the board, in cells.
fn get_longer_side(puzzle: &Puzzle) -> u32 {
    let [width, height] = measure_board(puzzle, 1);
    width.max(height)
}

/// Draws one board, with `footer_height` pixels of space below it.
fn draw_single_board(
    puzzle: &Puzzle,
    footer_height: u32,
    paint_board: impl FnOnce(&mut BoardPainter),
) -> Drawing {
    let longer_side = get_longer_side(puzzle);
    // A board fits one screen while its cells stay legible, and then grows to a few screens.
    let cell_size = (720 / longer_side).max((2400 / longer_side).min(16)).clamp(1, 64);
    let [board_width, board_height] = measure_board(puzzle, cell_size);
    // The markers of a huge board are larger than its cells, and may overlap its boundary.
    let margin = MARGIN.max(board_width.min(board_height) / 100);
    let width = (board_width + 2 * margin).max(MIN_WIDTH);
    let origin = Point::new(((width - board_width) / 2) as f32, margin as f32);
    let mut primitives = Vec::new();
    paint_board(&mut BoardPainter::new(puzzle, origin, cell_size, &mut primitives));
    Drawing { width, height: board_height + 2 * margin + footer_height, primitives, title: String::new() }
}

/// Draws a thumbnail of each path in reading order, followed by an ellipsis if the listing `is_truncated`.
fn draw_contact_sheet(puzzle: &Puzzle, paths: &[Path], is_truncated: bool) -> Drawing {
    let (path_count, longer_side) = (paths.len() as u32, get_longer_side(puzzle));
    let thumbnail_size = if path_count <= 6 { 300 } else { 140 };
    let cell_size = (thumbnail_size / longer_side).max((400 / longer_side).min(8)).clamp(1, 36);
    let [x_stride, y_stride] = measure_board(puzzle, cell_size).map(|length| length + MARGIN);
    let column_count =
        (1100 / x_stride).max((path_count * y_stride / x_stride).isqrt()).clamp(1, path_count.min(10));
    let width = (column_count * x_stride + MARGIN).max(MIN_WIDTH);
    let left = (width + MARGIN - column_count * x_stride) / 2;
    let mut height = path_count.div_ceil(column_count) * y_stride + MARGIN;

    let mut primitives = Vec::new();
    for (index, path) in (0..).zip(paths) {
        let (row, column) = (index / column_count, index % column_count);
        let origin = Point::new((left + column * x_stride) as f32, (MARGIN + row * y_stride) as f32);
        BoardPainter::new(puzzle, origin, cell_size, &mut primitives).draw_path(&path.cells);
    }
    if is_truncated {
        primitives.extend([-16.0, 0.0, 16.0].map(|x_offset| Primitive::Circle {
            center: Point::new(width as f32 / 2.0 + x_offset, height as f32),
            radius: 4.0,
            fill: Some(WALL_COLOR),
            stroke: None,
        }));
        height += MARGIN;
    }
    Drawing { width, height, primitives, title: String::new() }
}

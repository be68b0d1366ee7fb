//! Paints a path on its board, as polylines with arrowheads and visit numbers.

use super::board::{BoardPainter, MIN_DETAILED_CELL_SIZE};
use super::drawing::{BACKGROUND_COLOR, Color, FOREGROUND_COLOR, Primitive, Stroke};
use super::markers::Endpoint;
use crate::grid::{Cell, Point, Wrap};
use crate::ir::{Breach, BreachKind, Move};
use crate::render::visits::{Visits, has_revisits, index_visits};

const PATH_COLOR: Color = [0x00, 0x66, 0xb8];
const ERROR_COLOR: Color = [0xd0, 0x1c, 0x1c];

/// A visit number does not fit in a smaller cell.
const MIN_NUMBERED_CELL_SIZE: f32 = 40.0;
/// A path of more cells is a plain line, since its arrowheads would obscure the board.
const MAX_DETAILED_PATH_LENGTH: usize = 100_000;
/// How far a wrapping move extends beyond the boundary, in cells.
const WRAP_OVERHANG: f32 = 0.17;

enum MoveKind {
    Direct,
    Link,
    /// Wraps around the boundary. Holds the displacement in pixels, as if the board were tiled.
    Wrapped(Point),
}

impl BoardPainter<'_> {
    /// Draws the board with the path `cells` and its endpoints.
    pub fn draw_path(&mut self, cells: &[Cell]) {
        self.draw_background(self.get_muted_wall_color());
        self.draw_moves(cells);
        let last = cells[cells.len() - 1];
        if last != cells[0] {
            self.draw_endpoint(last, Endpoint::Goal, true);
        }
        self.draw_endpoint(cells[0], Endpoint::Start, true);
        self.draw_labels();
    }

    /// Draws the board with the cells of `breach`, and a cross where the path becomes invalid.
    pub fn draw_breach(&mut self, breach: &Breach) {
        self.draw_background(self.get_muted_wall_color());
        self.draw_moves(&breach.cells);
        self.draw_endpoints(true);
        self.draw_labels();
        let mut center = self.get_center(breach.cells[breach.cells.len() - 1]);
        if let BreachKind::Blocked(direction) = breach.kind {
            let end =
                center + self.topology.get_displacement(direction).to_unit_vector() * (self.cell_size / 2.0);
            self.draw_polylines(
                vec![vec![center, end]],
                Stroke::new_solid(ERROR_COLOR, self.get_line_width()),
            );
            center = end;
        }
        let scale = self.get_marker_scale();
        let diagonal = Point::new(1.0, 1.0) * (scale * 0.2);
        let cross = [diagonal, diagonal.get_perpendicular()].map(|half| vec![center - half, center + half]);
        self.draw_polylines(cross.to_vec(), Stroke::new_solid(BACKGROUND_COLOR, scale * 0.18));
        self.draw_polylines(cross.into(), Stroke::new_solid(ERROR_COLOR, scale * 0.1));
    }

    fn get_line_width(&self) -> f32 {
        if self.cell_size < MIN_DETAILED_CELL_SIZE {
            self.cell_size.max(3.0)
        } else {
            (self.cell_size / 5.0).clamp(2.0, 4.5)
        }
    }

    fn draw_moves(&mut self, cells: &[Cell]) {
        let is_detailed = self.cell_size >= MIN_DETAILED_CELL_SIZE && cells.len() <= MAX_DETAILED_PATH_LENGTH;
        let visits = if is_detailed { index_visits(self.puzzle, cells, usize::MAX) } else { Visits::new() };
        let vertices = self.compute_vertices(cells, &visits);
        let mut move_buffer = Vec::new();
        let is_jump = |&[from, to]: &[Cell; 2]| {
            !self.topology.is_adjacent(self.topology.get_direction(from, to))
                && matches!(self.classify_move(from, to, &mut move_buffer), MoveKind::Direct)
        };
        let may_overlap = has_revisits(&visits) || cells.array_windows().any(is_jump);
        // With small cells, an arrowhead on every move would hide the line.
        let arrow_interval = if self.cell_size < 32.0 && !may_overlap { 3 } else { 1 };

        let (mut polylines, mut polyline) = (Vec::new(), vec![vertices[0]]);
        for (index, &[from_cell, to_cell]) in cells.array_windows().enumerate() {
            let (from, to) = (vertices[index], vertices[index + 1]);
            match self.classify_move(from_cell, to_cell, &mut move_buffer) {
                MoveKind::Direct => {
                    extend_polyline(&mut polyline, to);
                    if is_detailed && index % arrow_interval == arrow_interval / 2 {
                        // Long moves often cross at their midpoints, so the arrowhead stays near `to`.
                        let distance = ((to - from).get_length() / 2.0).min(self.cell_size * 0.5);
                        self.draw_arrowhead(
                            to - (to - from).to_unit_vector() * distance,
                            to - from,
                            PATH_COLOR,
                        );
                    }
                }
                MoveKind::Link => {
                    polylines.push(std::mem::replace(&mut polyline, vec![to]));
                    self.draw_link(from, to, 0.06);
                }
                MoveKind::Wrapped(displacement) => {
                    let (exit, entry) =
                        (self.clip_ray(from, displacement), self.clip_ray(to, displacement * -1.0));
                    extend_polyline(&mut polyline, exit);
                    polylines.push(std::mem::replace(&mut polyline, vec![entry, to]));
                    self.draw_arrowhead(exit, displacement, PATH_COLOR);
                    self.draw_arrowhead(entry, displacement, PATH_COLOR);
                }
            }
        }
        polylines.push(polyline);
        polylines.retain(|polyline| polyline.len() > 1);
        let width = self.get_line_width() * if may_overlap { 0.55 } else { 1.0 };
        self.draw_polylines(polylines, Stroke::new_solid(PATH_COLOR, width));
        self.draw_visits(&visits, &vertices, may_overlap);
    }

    /// Keeps the line off labels. If the line `may_overlap` itself, marks each visit and numbers it where that fits.
    fn draw_visits(&mut self, visits: &Visits, vertices: &[Point], may_overlap: bool) {
        let is_numbered = may_overlap && self.cell_size >= MIN_NUMBERED_CELL_SIZE && vertices.len() < 1000;
        let has_revisits = has_revisits(visits);
        for (&cell, indices) in visits {
            let shows_label = self.has_label(cell) && self.can_fit_text();
            if is_numbered && !has_revisits && !shows_label {
                self.draw_text_badge(cell, 0.21);
                self.draw_visit_number(self.get_center(cell), 0.22, indices[0]);
                continue;
            }
            if shows_label {
                self.draw_text_badge(cell, 0.3);
            } else if may_overlap {
                indices.iter().for_each(|&index| self.draw_dot(vertices[index]));
            }
            if is_numbered {
                self.draw_corner_numbers(cell, indices);
            }
        }
    }

    /// The point of each visit. Visits to the same cell are offset diagonally, so that none hides another.
    fn compute_vertices(&self, cells: &[Cell], visits: &Visits) -> Vec<Point> {
        let mut vertices: Vec<_> = cells.iter().map(|&cell| self.get_center(cell)).collect();
        for indices in visits.values().filter(|indices| indices.len() > 1) {
            let gap_count = (indices.len() - 1) as f32;
            let gap = Point::new(0.8, -1.0) * (self.cell_size * (0.5 / gap_count).min(0.3));
            for (visit, &index) in indices.iter().enumerate() {
                vertices[index] = vertices[index] + gap * (visit as f32 - gap_count / 2.0);
            }
        }
        vertices
    }

    /// Draws a circle that masks the line behind the text of `cell`.
    fn draw_text_badge(&mut self, cell: Cell, relative_radius: f32) {
        let (center, radius) = (self.get_center(cell), self.cell_size * relative_radius);
        let stroke = Some(Stroke::new_solid(PATH_COLOR, self.get_line_width() / 2.0));
        self.primitives.push(Primitive::Circle { center, radius, fill: Some(BACKGROUND_COLOR), stroke });
    }

    fn draw_dot(&mut self, center: Point) {
        let radius = (self.cell_size * 0.08).max(2.0);
        self.primitives.push(Primitive::Circle { center, radius, fill: Some(PATH_COLOR), stroke: None });
    }

    /// Draws `index + 1`.
    fn draw_visit_number(&mut self, center: Point, relative_size: f32, index: usize) {
        let (font_size, text) = (self.cell_size * relative_size, (index + 1).to_string());
        self.primitives.push(Primitive::Text { center, font_size, color: FOREGROUND_COLOR, text });
    }

    /// Draws the first two visit numbers of `cell` in its left corners.
    fn draw_corner_numbers(&mut self, cell: Cell, indices: &[usize]) {
        for (visit, &index) in indices.iter().enumerate().take(2) {
            let offset = Point::new(-0.36, 0.76 * visit as f32 - 0.38) * self.cell_size;
            self.draw_visit_number(self.get_center(cell) + offset, 0.16, index);
        }
    }

    fn classify_move(&self, from: Cell, to: Cell, move_buffer: &mut Vec<Move>) -> MoveKind {
        let (puzzle, topology) = (self.puzzle, self.topology);
        if puzzle.moves.wrap == Wrap::default() && puzzle.moves.links.get_outgoing(from).is_empty() {
            return MoveKind::Direct;
        }
        puzzle.generate_moves(from, move_buffer);
        let Some(Move { stride, .. }) = move_buffer.iter().find(|candidate| candidate.to == to) else {
            return MoveKind::Direct;
        };
        let displacement = topology.get_displacement(stride.direction) * stride.span as f32;
        if stride.is_link {
            MoveKind::Link
        } else if displacement == topology.get_displacement(topology.get_direction(from, to)) {
            MoveKind::Direct
        } else {
            MoveKind::Wrapped(displacement * self.cell_size)
        }
    }

    /// The point at which the ray from `start` along `direction` is [`WRAP_OVERHANG`] outside the board.
    fn clip_ray(&self, start: Point, direction: Point) -> Point {
        let (position, size) = (start - self.origin, self.get_size());
        let get_exit_parameter = |position: f32, size: f32, component: f32| {
            let distance = if component > 0.0 { size - position } else { position };
            (distance + WRAP_OVERHANG * self.cell_size) / component.abs()
        };
        let x_parameter = get_exit_parameter(position.x, size.x, direction.x);
        start + direction * x_parameter.min(get_exit_parameter(position.y, size.y, direction.y))
    }
}

/// Appends `point`, which replaces the last vertex if it continues the last segment.
fn extend_polyline(polyline: &mut Vec<Point>, point: Point) {
    if let [.., previous, last] = polyline[..] {
        let (incoming, outgoing) = (last - previous, point - last);
        if incoming.x * outgoing.y == incoming.y * outgoing.x && incoming.get_dot_product(outgoing) > 0.0 {
            polyline.pop();
        }
    }
    polyline.push(point);
}

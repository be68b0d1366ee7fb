//! Paints one board of a picture: its cells, grid lines, fences, boundary and links.

use super::drawing::{BACKGROUND_COLOR, Color, FOREGROUND_COLOR, Primitive, Raster, Stroke};
use crate::grid::{Cell, Offset, Point, Topology, is_wall_label};
use crate::ir::Puzzle;
use crate::render::labels::is_endpoint_label;

pub const WALL_COLOR: Color = [0x37, 0x3d, 0x48];
/// For cells so small that dark walls would obscure what is drawn over them.
const LIGHT_WALL_COLOR: Color = [0xb4, 0xb8, 0xc0];
const HIGHLIGHT_COLOR: Color = [0xfd, 0xf3, 0xd0];
const GRID_LINE_COLOR: Color = [0xcf, 0xd3, 0xda];
const LINK_COLOR: Color = [0xb0, 0x4f, 0x8c];

/// Smaller cells have no grid lines and no arrows.
pub const MIN_DETAILED_CELL_SIZE: f32 = 8.0;
/// More links would obscure the board, so none is drawn.
const MAX_LINK_COUNT: usize = 40;

/// Appends the primitives of one board, mapping the topology's plane geometry to pixels.
pub struct BoardPainter<'a> {
    pub puzzle: &'a Puzzle,
    pub topology: Topology,
    /// The top left of the board.
    pub origin: Point,
    /// The distance between the centers of two cells that share an edge: a whole number of pixels.
    pub cell_size: f32,
    pub primitives: &'a mut Vec<Primitive>,
}

impl<'a> BoardPainter<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        origin: Point,
        cell_size: u32,
        primitives: &'a mut Vec<Primitive>,
    ) -> Self {
        Self { puzzle, topology: puzzle.get_topology(), origin, cell_size: cell_size as f32, primitives }
    }

    fn to_pixels(&self, point: Point) -> Point {
        self.origin + point * self.cell_size
    }

    pub fn get_size(&self) -> Point {
        self.topology.get_board_size() * self.cell_size
    }

    pub fn get_center(&self, cell: Cell) -> Point {
        self.to_pixels(self.topology.get_cell_center(cell))
    }

    /// The scale of markers and arrows: `cell_size`, or more if the cells are too small to see.
    pub fn get_marker_scale(&self) -> f32 {
        let size = self.get_size();
        self.cell_size.max(size.x.min(size.y) / 60.0).max(MIN_DETAILED_CELL_SIZE)
    }

    /// The color of walls under a path or a heatmap.
    pub fn get_muted_wall_color(&self) -> Color {
        if self.cell_size < MIN_DETAILED_CELL_SIZE { LIGHT_WALL_COLOR } else { WALL_COLOR }
    }

    /// Draws walls and open cells. Highlights required cells, and labeled cells among blank ones.
    pub fn draw_background(&mut self, wall_color: Color) {
        let Puzzle { grid, open, .. } = self.puzzle;
        let has_blanks = grid.get_labels().iter().any(|label| is_blank_label(label));
        let mut highlighted = grid
            .select_cells_by_label(|label| has_blanks && !is_blank_label(label) && !is_endpoint_label(label));
        let required = self.puzzle.get_required_cells();
        if required.len() < open.len() {
            highlighted = highlighted.union(&required);
        }
        let palette = vec![wall_color, BACKGROUND_COLOR, HIGHLIGHT_COLOR];
        self.draw_cells(palette, |cell| 1 + u8::from(highlighted.contains(cell)));
    }

    /// Draws the cells and their edges. A wall has `palette[0]`, and an open cell `palette[get_color_index(cell)]`.
    pub fn draw_cells(&mut self, palette: Vec<Color>, get_color_index: impl Fn(Cell) -> u8) {
        let (shape, open) = (self.puzzle.get_shape(), &self.puzzle.open);
        let color_indices =
            shape.cells().map(|cell| if open.contains(cell) { get_color_index(cell) } else { 0 }).collect();
        // Square cells are the pixels of a raster, which takes one byte a cell instead of a polygon.
        let raster =
            Raster { origin: self.origin, scale: self.cell_size as u32, shape, color_indices, palette };
        self.primitives.push(Primitive::Raster(raster));
        if self.cell_size >= MIN_DETAILED_CELL_SIZE {
            self.draw_grid_lines();
        }
        self.draw_fences();
        self.draw_boundary();
    }

    pub fn draw_polylines(&mut self, polylines: Vec<Vec<Point>>, stroke: Stroke) {
        if !polylines.is_empty() {
            self.primitives.push(Primitive::Polylines { polylines, stroke });
        }
    }

    /// Draws the edges between open cells only, so that walls stay solid. Consecutive collinear edges are merged.
    fn draw_grid_lines(&mut self) {
        let (topology, open) = (self.topology, &self.puzzle.open);
        let mut segments = Vec::new();
        // Of two opposite directions, one suffices to find each edge.
        for &direction in
            topology.get_edge_directions().iter().filter(|&&direction| direction > Offset::new(0, 0))
        {
            let get_edge = |cell| {
                let neighbor =
                    topology.get_neighbor(cell, direction).filter(|&neighbor| open.contains(neighbor))?;
                topology.get_shared_edge(cell, neighbor)
            };
            let mut edges: Vec<_> = open.iter().filter_map(get_edge).collect();
            let get_line_offset =
                |edge: &[Point; 2]| edge[0].get_dot_product(topology.get_displacement(direction));
            edges.sort_by(|left, right| get_line_offset(left).total_cmp(&get_line_offset(right)));
            for run in edges.chunk_by(|previous, next| previous[1] == next[0]) {
                segments.push(vec![self.to_pixels(run[0][0]), self.to_pixels(run[run.len() - 1][1])]);
            }
        }
        self.draw_polylines(segments, Stroke::new_solid(GRID_LINE_COLOR, 1.0));
    }

    fn draw_fences(&mut self) {
        let mut segments = Vec::new();
        for (cell, neighbor) in self.puzzle.moves.fences.iter_pairs() {
            let (from, to) = (self.get_center(cell), self.get_center(neighbor));
            if let Some(edge) = self.topology.get_shared_edge(cell, neighbor) {
                segments.push(edge.map(|point| self.to_pixels(point)).into());
            } else if self.topology.is_adjacent(self.topology.get_direction(cell, neighbor)) {
                // The cells share only a vertex, which a short segment crosses.
                let (vertex, half_segment) = ((from + to) * 0.5, (to - from).get_perpendicular() * 0.15);
                segments.push(vec![vertex - half_segment, vertex + half_segment]);
            } else {
                // The cells are adjacent by wrapping, so each has the fence on its boundary edge.
                let outward = (to - from).to_unit_vector() * (self.cell_size / 2.0);
                for midpoint in [from - outward, to + outward] {
                    segments.push(vec![
                        midpoint - outward.get_perpendicular(),
                        midpoint + outward.get_perpendicular(),
                    ]);
                }
            }
        }
        let width = (self.cell_size / 10.0).max(self.cell_size.min(4.0) / 2.0);
        self.draw_polylines(segments, Stroke::new_solid(FOREGROUND_COLOR, width));
    }

    /// The sides that wrap are dashed.
    fn draw_boundary(&mut self) {
        let width = if self.cell_size < 2.0 * MIN_DETAILED_CELL_SIZE { 1.0 } else { 2.0 };
        for sides in self.topology.get_boundary() {
            let polylines =
                sides.polylines.map(|side| side.into_iter().map(|point| self.to_pixels(point)).collect());
            self.draw_polylines(
                polylines.into(),
                Stroke { color: WALL_COLOR, width, is_dashed: sides.is_wrapped },
            );
        }
    }

    pub fn draw_links(&mut self) {
        let links = self.puzzle.moves.links.as_slice();
        if links.len() <= MAX_LINK_COUNT {
            links
                .iter()
                .for_each(|&(from, to)| self.draw_link(self.get_center(from), self.get_center(to), 0.04));
        }
    }

    /// Draws a dashed parabolic arc with an arrowhead. It bends left, so that the reverse link does not overlap it.
    /// `relative_width` is a fraction of the marker scale.
    pub fn draw_link(&mut self, from: Point, to: Point, relative_width: f32) {
        const SEGMENT_COUNT: usize = 16;
        let (chord, scale) = (to - from, self.get_marker_scale());
        let sagitta =
            chord.get_perpendicular().to_unit_vector() * (chord.get_length() / 5.0).min(scale * 0.7);
        let arc: Vec<_> = (0..=SEGMENT_COUNT)
            .map(|index| index as f32 / SEGMENT_COUNT as f32)
            .map(|fraction| from + chord * fraction + sagitta * (4.0 * fraction * (1.0 - fraction)))
            .collect();
        let midpoint = arc[SEGMENT_COUNT / 2];
        self.draw_polylines(vec![arc], Stroke::new_dashed(LINK_COLOR, (scale * relative_width).max(1.0)));
        self.draw_arrowhead(midpoint, chord, LINK_COLOR);
    }

    pub fn draw_arrowhead(&mut self, center: Point, direction: Point, color: Color) {
        let forward = direction.to_unit_vector() * (self.get_marker_scale() * 0.25).clamp(3.0, 6.5);
        let (base, left) = (center - forward, forward.get_perpendicular());
        let vertices = vec![center + forward, base + left, base - left];
        self.primitives.push(Primitive::Polygon { vertices, fill: Some(color), stroke: None });
    }
}

/// Whether `label` is left out of a picture.
pub fn is_blank_label(label: &str) -> bool {
    matches!(label, "." | " ") || is_wall_label(label)
}

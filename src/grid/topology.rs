//! The tiling of a grid: which cells are adjacent, and where they lie in the plane.

use super::point::Point;
use super::shape::{Cell, Offset, Shape};

/// Which opposite edges of the grid are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// Left to right.
    pub horizontal: bool,
    /// Top to bottom.
    pub vertical: bool,
}

/// Two opposite sides of the boundary of a board.
pub struct BoundaryPair {
    pub polylines: [Vec<Point>; 2],
    /// Whether a move across one side enters at the other.
    pub is_wrapped: bool,
}

/// A tiling by squares, of a rectangle, a cylinder or a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    shape: Shape,
    wrap: Wrap,
}

impl Topology {
    pub fn new(shape: Shape, wrap: Wrap) -> Self {
        Self { shape, wrap }
    }

    /// The cell at `position` plus `multiple` times `direction`, across any joined edges.
    #[inline(always)]
    pub fn translate_position(
        self,
        (row, column): (u32, u32),
        direction: Offset,
        multiple: i64,
    ) -> Option<Cell> {
        let translate = |start: u32, step: i32, size: u32, wraps: bool| {
            let end = i64::from(start) + i64::from(step) * multiple;
            if wraps && !(0..size.into()).contains(&end) { end.rem_euclid(size.into()) } else { end }
        };
        self.shape.cell(
            translate(row, direction.rows, self.shape.rows, self.wrap.vertical),
            translate(column, direction.columns, self.shape.columns, self.wrap.horizontal),
        )
    }

    /// What `direction` adds to the index of every cell from which it stays on the grid; `None` if that
    /// differs between cells.
    pub fn get_index_delta(self, direction: Offset) -> Option<i64> {
        let delta = i64::from(direction.rows) * i64::from(self.shape.columns) + i64::from(direction.columns);
        (self.wrap == Wrap::default()).then_some(delta)
    }

    /// Whether `direction` leads to a cell that shares an edge or a corner, so that a fence can block it.
    #[inline]
    pub fn is_adjacent(self, direction: Offset) -> bool {
        direction.rows.abs() <= 1 && direction.columns.abs() <= 1
    }

    /// If a step in `direction` crosses a corner: the directions of the two cells beside that corner.
    #[inline]
    pub fn get_corner_sides(self, direction: Offset) -> Option<[Offset; 2]> {
        let crosses_corner = direction.rows.abs() == 1 && direction.columns.abs() == 1;
        crosses_corner.then(|| [Offset::new(direction.rows, 0), Offset::new(0, direction.columns)])
    }

    /// The square of the distance between the centers of two cells that are `offset` apart.
    pub fn get_squared_distance(self, offset: Offset) -> u64 {
        u64::from(offset.rows.unsigned_abs()).pow(2) + u64::from(offset.columns.unsigned_abs()).pow(2)
    }

    /// The directions that cross the edges of a cell, in the order of the edges of its outline.
    pub fn get_edge_directions(self) -> &'static [Offset] {
        &Offset::ORTHOGONAL
    }

    /// Whether `direction` leads to a cell that shares an edge.
    pub fn crosses_edge(self, direction: Offset) -> bool {
        self.get_edge_directions().contains(&direction)
    }

    /// The cell one step from `cell` in `direction`, without wrapping.
    pub fn get_neighbor(self, cell: Cell, direction: Offset) -> Option<Cell> {
        Self::new(self.shape, Wrap::default()).translate_position(self.shape.position(cell), direction, 1)
    }

    /// The direction of a single step from `from` to `to`, without wrapping.
    pub fn get_direction(self, from: Cell, to: Cell) -> Offset {
        self.shape.get_offset(from, to)
    }

    /// The ASCII letter of a step across an edge, which may wrap. Branch-free and without a division,
    /// since a listing calls it for each move. It depends only on the difference of `from` and `to`.
    #[inline]
    pub fn get_step_letter(self, from: Cell, to: Cell) -> u8 {
        let (distance, columns) = (from.abs_diff(to), self.shape.columns);
        let wraps = (distance != 1) & (distance != columns);
        b"LRUD"[usize::from((to > from) ^ wraps) + 2 * usize::from(distance >= columns)]
    }
}

/// Plane geometry. The origin is the top left of the board's bounding box, and the centers of two
/// cells that share an edge are 1 apart.
impl Topology {
    /// The width and height of the board's bounding box.
    pub fn get_board_size(self) -> Point {
        Point::new(self.shape.columns as f32, self.shape.rows as f32)
    }

    /// The top and bottom sides of the board, then the right and left sides.
    pub fn get_boundary(self) -> [BoundaryPair; 2] {
        let Point { x: width, y: height } = self.get_board_size();
        let corners =
            [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| Point::new(x, y));
        [(0, self.wrap.vertical), (1, self.wrap.horizontal)].map(|(side, is_wrapped)| BoundaryPair {
            polylines: [side, side + 2].map(|index| vec![corners[index], corners[(index + 1) % 4]]),
            is_wrapped,
        })
    }

    pub fn get_cell_center(self, cell: Cell) -> Point {
        let (row, column) = self.shape.position(cell);
        Point::new(column as f32 + 0.5, row as f32 + 0.5)
    }

    /// The vertices of `cell`, counterclockwise. Edge direction `i` crosses the edge from vertex `i` to the next.
    pub fn get_cell_outline(self, cell: Cell) -> Vec<Point> {
        let center = self.get_cell_center(cell);
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)].map(|(x, y)| center + Point::new(x, y)).into()
    }

    /// The vector from the center of a cell to the center of the cell one step away in `direction`.
    pub fn get_displacement(self, direction: Offset) -> Point {
        Point::new(direction.columns as f32, direction.rows as f32)
    }

    /// The endpoints, in reading order, of the edge that two cells share without wrapping.
    pub fn get_shared_edge(self, cell: Cell, neighbor: Cell) -> Option<[Point; 2]> {
        let direction = self.get_direction(cell, neighbor);
        let index = self.get_edge_directions().iter().position(|&other| other == direction)?;
        let outline = self.get_cell_outline(cell);
        let (start, end) = (outline[index], outline[(index + 1) % outline.len()]);
        Some(if (start.y, start.x) < (end.y, end.x) { [start, end] } else { [end, start] })
    }
}

/// Doubled coordinates, for text boards: a row and a column for each cell, each edge and each vertex.
impl Topology {
    /// The point half a step in `direction` from the center of `cell`.
    pub fn get_doubled_position(self, cell: Cell, direction: Offset) -> (i64, i64) {
        let (row, column) = self.shape.position(cell);
        (2 * i64::from(row) + i64::from(direction.rows), 2 * i64::from(column) + i64::from(direction.columns))
    }

    /// The cells at the top left, top right, bottom left and bottom right of a doubled position: one
    /// distinct cell at a center, two at an edge and four at a vertex.
    pub fn get_incident_cells(self, (row, column): (u32, u32)) -> [Cell; 4] {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(down, right)| (row + down) / 2 * self.shape.columns + (column + right) / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each cell and edge direction of each grid of up to 5 x 5. Only a side of 3 or more cells wraps.
    fn iter_steps() -> impl Iterator<Item = (Topology, Cell, Offset)> {
        (1..6).flat_map(|rows| (1..6).map(move |columns| Shape { rows, columns })).flat_map(|shape| {
            let topology =
                Topology::new(shape, Wrap { horizontal: shape.columns >= 3, vertical: shape.rows >= 3 });
            let directions = topology.get_edge_directions();
            shape
                .cells()
                .flat_map(move |cell| directions.iter().map(move |&direction| (topology, cell, direction)))
        })
    }

    #[test]
    fn step_letter_matches_the_direction_also_when_wrapping() {
        for (topology, from, direction) in iter_steps() {
            if let Some(to) = topology.translate_position(topology.shape.position(from), direction, 1) {
                assert_eq!(Some(topology.get_step_letter(from, to).into()), direction.get_letter());
            }
        }
    }

    #[test]
    fn shared_edge_bisects_the_displacement_between_neighbors() {
        for (topology, cell, direction) in iter_steps() {
            let Some(neighbor) = topology.get_neighbor(cell, direction) else { continue };
            let (center, displacement) =
                (topology.get_cell_center(cell), topology.get_displacement(direction));
            assert_eq!(topology.get_cell_center(neighbor), center + displacement);
            let [start, end] = topology.get_shared_edge(cell, neighbor).unwrap();
            assert_eq!(topology.get_shared_edge(neighbor, cell), Some([start, end]));
            assert_eq!((start + end) * 0.5, center + displacement * 0.5);
            assert_eq!((end - start).get_dot_product(displacement), 0.0);
        }
    }

    #[test]
    fn doubled_position_of_an_edge_is_incident_to_both_neighbors() {
        for (topology, cell, direction) in iter_steps() {
            let Some(neighbor) = topology.get_neighbor(cell, direction) else { continue };
            let (row, column) = topology.get_doubled_position(cell, direction);
            let [first, .., last] = topology.get_incident_cells((row as u32, column as u32));
            assert_eq!((first, last), (cell.min(neighbor), cell.max(neighbor)));
        }
    }
}

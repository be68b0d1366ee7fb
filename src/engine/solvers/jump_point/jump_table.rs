//! The distance that a search may jump from each cell in each direction without missing a turn.
//!
//! Among paths of equal cost, the canonical one takes each diagonal step as early as possible. It turns only
//! at a jump point: a cell with a forced neighbor, or a cell on a diagonal that is aligned with such a cell.

use crate::engine::algorithms::best_first::Node;
use crate::grid::{Cell, CellSet, Shape};
use crate::runtime::{Control, Stop};

/// The row and column offsets, clockwise from up, so that the odd directions are diagonal.
pub const OFFSETS: [(i32, i32); 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// An index into [`OFFSETS`].
pub type Direction = usize;

pub fn is_diagonal(direction: Direction) -> bool {
    direction % 2 == 1
}

/// Rotates `direction` clockwise by `eighths` of a full turn.
fn rotate_direction(direction: Direction, eighths: usize) -> Direction {
    (direction + eighths) % 8
}

/// A node is the index of a cell in the grid padded with a border of walls.
pub struct JumpTable {
    shape: Shape,
    /// 2^64 divided by the padded width, rounded up, so that a multiplication replaces a division.
    width_reciprocal: u64,
    is_open: Vec<bool>,
    /// What a step in each direction adds to a node.
    node_deltas: [i32; 8],
    /// If positive, the steps to the next jump point; otherwise, negated, the steps before a wall.
    distances: Vec<[i16; 8]>,
}

impl JumpTable {
    pub const BYTES_PER_NODE: usize = size_of::<bool>() + size_of::<[i16; 8]>();

    pub fn count_nodes(shape: Shape) -> usize {
        (shape.rows as usize + 2) * (shape.columns as usize + 2)
    }

    pub fn new(shape: Shape, open_cells: &CellSet, control: &Control) -> Result<Self, Stop> {
        let (node_count, width) = (Self::count_nodes(shape), shape.columns + 2);
        let mut table = Self {
            shape,
            width_reciprocal: u64::MAX / u64::from(width) + 1,
            is_open: vec![false; node_count],
            node_deltas: OFFSETS.map(|(rows, columns)| rows * width as i32 + columns),
            distances: vec![[0; 8]; node_count],
        };
        for row in 0..shape.rows {
            control.poll_stop(row.into())?;
            let first_cell = row * shape.columns;
            let first_node = table.get_node(first_cell) as usize;
            for (is_open, cell) in
                table.is_open[first_node..].iter_mut().zip(first_cell..first_cell + shape.columns)
            {
                *is_open = open_cells.contains(cell);
            }
        }
        // A jump extends that of the next cell, and a diagonal jump depends on the straight jumps there.
        table.fill_distances(0..node_count as Node, [0, 6], control)?;
        table.fill_distances((0..node_count as Node).rev(), [2, 4, 3, 5], control)?;
        table.fill_distances(0..node_count as Node, [1, 7], control)?;
        Ok(table)
    }

    #[inline(always)]
    fn fill_distances<const N: usize>(
        &mut self,
        nodes: impl Iterator<Item = Node>,
        directions: [Direction; N],
        control: &Control,
    ) -> Result<(), Stop> {
        for node in nodes {
            control.poll_stop(node.into())?;
            if self.is_open(node) {
                for direction in directions {
                    self.distances[node as usize][direction] = self.compute_distance(node, direction);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn compute_distance(&self, node: Node, direction: Direction) -> i16 {
        let next = self.offset_node(node, direction, 1);
        let sides = [rotate_direction(direction, 1), rotate_direction(direction, 7)];
        let cuts_corner = || sides.iter().any(|&side| !self.is_open(self.offset_node(node, side, 1)));
        if !self.is_open(next) || is_diagonal(direction) && cuts_corner() {
            return 0;
        }
        let next_distances = &self.distances[next as usize];
        let is_jump_point = if is_diagonal(direction) {
            sides.iter().any(|&side| next_distances[side] > 0)
        } else {
            self.has_forced_neighbor(next, direction, 2) || self.has_forced_neighbor(next, direction, 6)
        };
        match next_distances[direction] {
            // A distance that would overflow is split at a redundant jump point.
            distance if is_jump_point || distance.abs() == i16::MAX => 1,
            distance @ 1.. => distance + 1,
            negated_distance => negated_distance - 1,
        }
    }

    /// Whether a wall has just ended on one side of a path that arrives in the straight `direction`. The side
    /// is 2 `eighths` of a turn for the right, and 6 for the left.
    #[inline(always)]
    fn has_forced_neighbor(&self, node: Node, direction: Direction, eighths: usize) -> bool {
        let neighbor = self.offset_node(node, rotate_direction(direction, eighths), 1);
        self.is_open(neighbor) & !self.is_open(self.offset_node(neighbor, direction, -1))
    }

    /// A bit for each direction in which a canonical path may continue after arriving in `direction`.
    #[inline]
    pub fn get_canonical_directions(&self, node: Node, direction: Direction) -> u8 {
        // A branch on the arrival direction would be mispredicted often, so both masks are computed.
        let mask_if_forced =
            |eighths, mask| u8::from(self.has_forced_neighbor(node, direction & !1, eighths)) * mask;
        let straight_mask = mask_if_forced(2, 0b0000_0110) | mask_if_forced(6, 0b1100_0000);
        let turn_mask = std::hint::select_unpredictable(is_diagonal(direction), 0b1000_0010, straight_mask);
        (turn_mask | 1).rotate_left(direction as u32)
    }

    /// A bit for each direction in which there is a jump point.
    #[inline]
    pub fn get_jump_directions(&self, node: Node) -> u8 {
        self.distances[node as usize]
            .iter()
            .rev()
            .fold(0, |mask, &distance| mask << 1 | u8::from(distance > 0))
    }

    #[inline]
    pub fn get_distance(&self, node: Node, direction: Direction) -> i32 {
        self.distances[node as usize][direction].into()
    }

    #[inline]
    pub fn is_open(&self, node: Node) -> bool {
        self.is_open[node as usize]
    }

    #[inline]
    pub fn offset_node(&self, node: Node, direction: Direction, step_count: i32) -> Node {
        node.wrapping_add_signed(self.node_deltas[direction] * step_count)
    }

    pub fn get_shape(&self) -> Shape {
        self.shape
    }

    pub fn get_node(&self, cell: Cell) -> Node {
        let (row, column) = self.shape.position(cell);
        (row + 1) * (self.shape.columns + 2) + column + 1
    }

    /// The row and the column of `node` in the padded grid.
    #[inline]
    pub fn get_position(&self, node: Node) -> (i32, i32) {
        let row = ((u128::from(node) * u128::from(self.width_reciprocal)) >> 64) as u32;
        (row as i32, (node - row * (self.shape.columns + 2)) as i32)
    }
}

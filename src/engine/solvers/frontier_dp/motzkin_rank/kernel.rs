//! The entry point of the Motzkin kernel: checks that a move graph is a subgraph of the square lattice.

use num_bigint::BigUint;

use super::forward_pass;
use super::oriented_grid::{OrientedGrid, Site};
use crate::engine::graph::MoveGraph;
use crate::grid::{Cell, CellSet};
use crate::runtime::{Control, Stop};

/// Counts the paths between two border cells, or the undirected loops.
pub struct MotzkinKernel {
    grid: OrientedGrid,
}

impl MotzkinKernel {
    /// `endpoints` is `None` for loops.
    ///
    /// Returns `None` unless every arc within `usable_cells` is an orthogonal unit step with a reverse arc,
    /// `required_cells` are usable, and `endpoints` are two usable cells on the border of the bounding box.
    pub fn new(
        graph: &MoveGraph,
        usable_cells: &CellSet,
        required_cells: &CellSet,
        endpoints: Option<(Cell, Cell)>,
    ) -> Option<Self> {
        let endpoints = endpoints.map(<[Cell; 2]>::from);
        let mut path_cells = required_cells.iter().chain(endpoints.into_iter().flatten());
        if !path_cells.all(|cell| usable_cells.contains(cell))
            || endpoints.is_some_and(|[start, goal]| start == goal)
        {
            return None;
        }
        let shape = graph.puzzle.get_shape();
        let unit_boxes = usable_cells.iter().map(|cell| (shape.position(cell), shape.position(cell)));
        let ((top, left), (bottom, right)) = unit_boxes.reduce(|(min, max), ((row, column), _)| {
            ((min.0.min(row), min.1.min(column)), (max.0.max(row), max.1.max(column)))
        })?;
        let get_position = |cell| {
            let (row, column) = shape.position(cell);
            ((row - top) as usize, (column - left) as usize)
        };
        let (row_count, column_count) = ((bottom - top + 1) as usize, (right - left + 1) as usize);
        let mut sites = vec![Site::default(); row_count * column_count];
        for cell in usable_cells.iter() {
            let (row, column) = get_position(cell);
            let site = &mut sites[row * column_count + column];
            site.is_required = required_cells.contains(cell);
            for head in graph.table.iter_heads(cell).filter(|&head| usable_cells.contains(head)) {
                let (head_row, head_column) = get_position(head);
                if row.abs_diff(head_row) + column.abs_diff(head_column) != 1 {
                    return None;
                }
                graph.find_arc(head, cell)?;
                site.has_right_edge |= head_column > column;
                site.has_down_edge |= head_row > row;
            }
        }
        let endpoints = endpoints.map(|endpoints| endpoints.map(get_position));
        Some(Self { grid: OrientedGrid::new(&sites, column_count, endpoints)? })
    }

    /// The estimated time on one thread; infinite for a grid of over 64 columns.
    pub fn estimate_seconds(&self, modulus: Option<u64>) -> f64 {
        forward_pass::estimate_seconds(&self.grid, modulus)
    }

    /// The number of states, summed over all cells.
    pub fn count_processed_states(&self) -> u64 {
        (self.grid.count_states() * self.grid.sites.len() as f64) as u64
    }

    /// With a `modulus`, the result is only congruent to the count.
    pub fn count_paths(&self, modulus: Option<u64>, control: &Control) -> Result<BigUint, Stop> {
        forward_pass::count_paths(&self.grid, modulus, control)
    }
}

//! Parity arguments: a two-coloring of the move graph, and the bounds on length that follow.

use std::ops::Sub;

use crate::engine::abort::Abort;
use crate::engine::graph::MoveGraph;
use crate::grid::CellSet;
use crate::ir::Bounds;
use crate::runtime::Control;

/// The number of cells of each color. In a graph that is not bipartite, all have color 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ColorCounts(pub [u32; 2]);

/// Bounds the moves of a simple path that includes all `required` cells and only `available` ones.
#[inline]
pub fn bound_moves_by_count(required: ColorCounts, available: ColorCounts) -> Bounds {
    Bounds { min: required.get_total().into(), max: available.get_total().into() }.subtract_amount(1)
}

impl ColorCounts {
    #[inline]
    pub fn get_total(self) -> u32 {
        self.0[0] + self.0[1]
    }
}

impl Sub for ColorCounts {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

/// The cells of color 1, or `None` if `relevant_cells` contain an odd cycle. Each component is colored from
/// one of its goals, so that goals share color 0 where they can.
pub fn find_two_coloring(
    graph: &MoveGraph,
    relevant_cells: &CellSet,
    control: &Control,
) -> Result<Option<CellSet>, Abort> {
    let mut odd_cells = CellSet::new_empty(graph.get_cell_count());
    let neighbors = graph.get_reverse(control)?.neighbors;
    let mut visited = odd_cells.clone();
    let mut queue = std::collections::VecDeque::new();
    for goal in graph.puzzle.get_goals().iter().filter(|&goal| relevant_cells.contains(goal)) {
        if visited.insert(goal) {
            queue.push_back(goal);
        }
        while let Some(cell) = queue.pop_front() {
            control.poll_stop(cell.into())?;
            for next in neighbors.iter_heads(cell).filter(|&next| relevant_cells.contains(next)) {
                if visited.insert(next) {
                    queue.push_back(next);
                    if !odd_cells.contains(cell) {
                        odd_cells.insert(next);
                    }
                } else if odd_cells.contains(next) == odd_cells.contains(cell) {
                    return Ok(None);
                }
            }
        }
    }
    Ok(Some(odd_cells))
}

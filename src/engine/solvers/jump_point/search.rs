//! A* over the graph of jump points, with the octile distance as its heuristic.

use std::ops::ControlFlow;

use super::jump_table::{Direction, JumpTable, OFFSETS, is_diagonal};
use crate::engine::algorithms::best_first::{
    BestFirstSearch, BucketQueue, Heuristic, Node, NodeTable, NullObserver, ReusableTable, SearchSpace,
};
use crate::grid::{Cell, Shape};
use crate::ir::Path;
use crate::runtime::{Control, Stop};

/// A bucket of the frontier spans a quarter of a straight step, which costs 2^32.
const BUCKET_WIDTH_BITS: u32 = 30;

/// The costs of a straight step and of a diagonal step.
pub type StepCosts = [u64; 2];

/// One thread's working memory, which successive searches reuse.
pub struct JumpPointSearch {
    search: BestFirstSearch<BucketQueue<BUCKET_WIDTH_BITS>, ReusableTable, OctileDistance, NullObserver>,
    step_costs: StepCosts,
}

impl JumpPointSearch {
    pub const BYTES_PER_NODE: usize = ReusableTable::BYTES_PER_NODE;

    pub fn new(shape: Shape, step_costs: StepCosts) -> Self {
        let table = ReusableTable::new(JumpTable::count_nodes(shape));
        Self {
            search: BestFirstSearch::new(BucketQueue::new(), table, OctileDistance, NullObserver),
            step_costs,
        }
    }

    /// A shortest path between `endpoints`, which are the start and the goal.
    pub fn find_path(
        &mut self,
        table: &JumpTable,
        endpoints: [Cell; 2],
        control: &Control,
    ) -> Result<Option<Path>, Stop> {
        let [start, goal] = endpoints.map(|cell| table.get_node(cell));
        self.search.settled_count = 0;
        control.check_stop()?;
        if !table.is_open(start) || !table.is_open(goal) {
            return Ok(None);
        }
        self.search.frontier.reset_for_goal(goal);
        self.search.table.clear();
        let mut graph =
            JumpGraph { table, step_costs: self.step_costs, start, goal_position: table.get_position(goal) };
        self.search.search_space(&mut graph, control, |_, _, _| ControlFlow::Continue(()))?;
        let cost = self.search.table.get_cost(goal);
        Ok(cost.map(|cost| Path { cells: self.reconstruct_cells(table, endpoints[1], cost), cost }))
    }

    /// The number of nodes that the last search expanded.
    pub fn get_expansion_count(&self) -> u64 {
        self.search.settled_count
    }

    /// Every cell of the path of `cost` to `goal`, including those between jump points.
    fn reconstruct_cells(&self, table: &JumpTable, goal: Cell, cost: u64) -> Vec<Cell> {
        let (mut cell, mut node) = (goal, table.get_node(goal));
        let mut cells = Vec::with_capacity((cost / self.step_costs[0]) as usize + 1);
        cells.push(goal);
        while let Some(parent) = self.search.table.get_parent(node).filter(|&parent| parent != node) {
            let (direction, step_count) = get_first_leg(table.get_position(node), table.get_position(parent));
            let (rows, columns) = OFFSETS[direction];
            let cell_delta = rows * table.get_shape().columns as i32 + columns;
            cells.extend((0..step_count).map(|_| {
                cell = cell.wrapping_add_signed(cell_delta);
                cell
            }));
            node = parent;
        }
        cells.reverse();
        cells
    }
}

/// The edges are the jumps that continue a canonical path, and the jumps into alignment with the goal.
struct JumpGraph<'a> {
    table: &'a JumpTable,
    step_costs: StepCosts,
    start: Node,
    goal_position: (i32, i32),
}

impl SearchSpace for JumpGraph<'_> {
    type Error = Stop;

    fn get_node_count(&self) -> usize {
        JumpTable::count_nodes(self.table.get_shape())
    }

    fn visit_starts(&mut self, mut visit: impl FnMut(&Self, Node, u64)) -> Result<(), Stop> {
        visit(self, self.start, 0);
        Ok(())
    }

    #[inline]
    fn visit_successors(
        &mut self,
        node: Node,
        parent: Node,
        mut visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Stop> {
        let (table, position) = (self.table, self.table.get_position(node));
        let (goal_direction, goal_step_count) = get_first_leg(position, self.goal_position);
        let mut direction_mask = table.get_jump_directions(node) | 1 << goal_direction;
        if parent != node {
            let (arrival_direction, _) = get_first_leg(table.get_position(parent), position);
            direction_mask &= table.get_canonical_directions(node, arrival_direction);
        }
        while direction_mask != 0 {
            let direction = direction_mask.trailing_zeros() as Direction;
            direction_mask &= direction_mask - 1;
            let mut step_count = table.get_distance(node, direction);
            if direction == goal_direction && goal_step_count <= step_count.abs() {
                step_count = goal_step_count;
            }
            if step_count > 0 {
                let cost = step_count as u64 * self.step_costs[usize::from(is_diagonal(direction))];
                visit(self, table.offset_node(node, direction, step_count), cost);
            }
        }
        Ok(())
    }
}

/// The cost to the goal on a grid without walls.
struct OctileDistance;

impl Heuristic<JumpGraph<'_>> for OctileDistance {
    #[inline]
    fn estimate_cost(&self, graph: &JumpGraph, node: Node) -> Option<u64> {
        let ((row, column), (goal_row, goal_column)) = (graph.table.get_position(node), graph.goal_position);
        let (rows, columns) = (u64::from(row.abs_diff(goal_row)), u64::from(column.abs_diff(goal_column)));
        let [straight_cost, diagonal_cost] = graph.step_costs;
        Some(rows.abs_diff(columns) * straight_cost + rows.min(columns) * diagonal_cost)
    }
}

/// The direction from position `from` toward `to`, and the steps until `to` or, on a diagonal, until the
/// row or the column of `to`.
#[inline]
fn get_first_leg(from: (i32, i32), to: (i32, i32)) -> (Direction, i32) {
    const DIRECTIONS_BY_SIGNS: [[Direction; 3]; 3] = [[7, 0, 1], [6, 0, 2], [5, 4, 3]];
    let (rows, columns) = (to.0 - from.0, to.1 - from.1);
    let direction = DIRECTIONS_BY_SIGNS[(rows.signum() + 1) as usize][(columns.signum() + 1) as usize];
    let (rows, columns) = (rows.abs(), columns.abs());
    (direction, std::hint::select_unpredictable(is_diagonal(direction), rows.min(columns), rows + columns))
}

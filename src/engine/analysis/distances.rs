//! Distances to the goals, the cells that are relevant to a query, and their two-coloring.

use std::ops::ControlFlow;

use super::parity::{ColorCounts, bound_moves_by_count, find_two_coloring};
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::search_breadth_first;
use crate::engine::graph::search_space::{BackwardSpace, ForwardSpace};
use crate::engine::graph::{MoveGraph, ReverseGraph};
use crate::grid::{Cell, CellSet};
use crate::ir::Bounds;
use crate::runtime::Control;

/// In [`GraphAnalysis::goal_distances`], a cell that reaches no goal within the horizon.
pub const UNREACHABLE: u32 = u32::MAX;

/// Covers the part of the graph within a horizon of the starts and the goals.
#[derive(Debug)]
pub struct GraphAnalysis {
    pub reverse: ReverseGraph,
    /// For each cell, the minimum number of moves to a goal.
    pub goal_distances: Vec<u32>,
    /// The cells that lie on some walk from a start to a goal.
    pub relevant_cells: CellSet,
    /// The cells of color 1, if the relevant cells form a bipartite graph.
    odd_cells: Option<CellSet>,
    /// The color that all relevant goals share, if there is one.
    pub goal_color: Option<usize>,
}

impl GraphAnalysis {
    /// Searches `horizon` moves deep, or further if that is needed to reach a start.
    pub fn new(graph: &MoveGraph, horizon: u64, control: &Control) -> Result<Self, Abort> {
        let reverse = graph.get_reverse(control)?;
        control.check_allocation(12 * graph.get_cell_count() as u64)?;
        let mut goal_distances = vec![UNREACHABLE; graph.get_cell_count()];
        let puzzle = &graph.puzzle;
        let mut has_met_start = false;
        search_breadth_first(&mut BackwardSpace::new(graph, control)?, 1, control, |_, cell, moves| {
            if moves > horizon && has_met_start {
                return ControlFlow::Break(());
            }
            has_met_start |= puzzle.starts.contains(cell);
            goal_distances[cell as usize] = moves as u32;
            ControlFlow::Continue(())
        })?;
        let mut relevant_cells = CellSet::new_empty(graph.get_cell_count());
        visit_reachable_cells(graph, horizon, control, |cell, _| {
            if goal_distances[cell as usize] != UNREACHABLE {
                relevant_cells.insert(cell);
            }
        })?;
        let odd_cells = find_two_coloring(graph, &relevant_cells, control)?;
        let goal_color = odd_cells.as_ref().and_then(|odd_cells| {
            let goals = graph.puzzle.get_goals().clone().intersection(&relevant_cells);
            match goals.clone().intersection(odd_cells).len() {
                0 => Some(0),
                odd_goal_count => (odd_goal_count == goals.len()).then_some(1),
            }
        });
        Ok(Self { reverse, goal_distances, relevant_cells, odd_cells, goal_color })
    }

    pub fn is_bipartite(&self) -> bool {
        self.odd_cells.is_some()
    }

    #[inline]
    pub fn get_color(&self, cell: Cell) -> usize {
        self.odd_cells.as_ref().is_some_and(|odd_cells| odd_cells.contains(cell)).into()
    }

    pub fn count_colors(&self, cells: &CellSet) -> ColorCounts {
        let odd_cells =
            self.odd_cells.as_ref().map_or(0, |odd_cells| cells.clone().intersection(odd_cells).len());
        ColorCounts([(cells.len() - odd_cells) as u32, odd_cells as u32])
    }

    /// Bounds the moves of a simple path from `first` that includes all `required` cells and only `available`
    /// ones. In a bipartite graph its colors alternate.
    #[inline]
    pub fn bound_moves_by_color(&self, first: Cell, required: ColorCounts, available: ColorCounts) -> Bounds {
        if self.odd_cells.is_none() {
            return bound_moves_by_count(required, available);
        }
        let first_color = self.get_color(first);
        let split_by_color =
            |counts: ColorCounts| (u64::from(counts.0[first_color]), u64::from(counts.0[1 - first_color]));
        let ((same_needed, other_needed), (same, other)) =
            (split_by_color(required), split_by_color(available));
        let cells = Bounds {
            min: (2 * same_needed).saturating_sub(1).max(2 * other_needed),
            max: (2 * same).min(2 * other + 1),
        };
        cells.subtract_amount(1)
    }
}

/// Calls `visit` with each cell within `max_distance` moves of a start, and its distance.
pub fn visit_reachable_cells(
    graph: &MoveGraph,
    max_distance: u64,
    control: &Control,
    mut visit: impl FnMut(Cell, u64),
) -> Result<(), Abort> {
    let (mut space, mut first) = (ForwardSpace { graph, sink: graph.puzzle.get_single_goal() }, None);
    let settle = |_: &_, cell, cost: u64| {
        // The search counts from the cost of a start.
        let moves = cost - *first.get_or_insert(cost);
        if moves > max_distance {
            return ControlFlow::Break(());
        }
        visit(cell, moves);
        ControlFlow::Continue(())
    };
    search_breadth_first(&mut space, 1, control, settle).map(drop)
}

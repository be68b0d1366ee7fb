//! Admissible bounds on the cost of the rest of a path, for branch and bound.

use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::compute_min_costs;
use crate::engine::graph::MoveGraph;
use crate::engine::graph::search_space::BackwardSpace;
use crate::engine::problem::Problem;
use crate::grid::Cell;
use crate::ir::Bounds;

/// The vectors are indexed by cell, and are empty if they would add nothing to `move_cost`.
pub struct CostBounds {
    /// The range of the cost of one move.
    pub move_cost: Bounds,
    min_costs_to_goal: Vec<u64>,
    max_entry_costs: Vec<u64>,
}

impl CostBounds {
    pub fn new(problem: &Problem, graph: &MoveGraph) -> Result<Self, Abort> {
        if let Some(cost) = graph.get_uniform_cost() {
            return Ok(Self::from_move_cost(Bounds::from_value(cost)));
        }
        if !problem.depends_on_cost() || problem.puzzle.cost_model.reads_history() {
            return Ok(Self::from_move_cost(Bounds::UNBOUNDED));
        }
        let control = &problem.control;
        let min_costs_to_goal = compute_min_costs(&mut BackwardSpace::new(graph, control)?, control)?;
        let mut move_cost = Bounds { min: u64::MAX, max: 0 };
        let mut max_entry_costs = vec![0; graph.get_cell_count()];
        for cell in problem.puzzle.open.iter() {
            control.poll_stop(cell.into())?;
            for arc in graph.get_arcs(cell) {
                let successor = arc.get_head(cell);
                let cost = graph.get_cost(arc, successor);
                max_entry_costs[successor as usize] = cost.max(max_entry_costs[successor as usize]);
                move_cost = Bounds { min: cost.min(move_cost.min), max: cost.max(move_cost.max) };
            }
        }
        // Region summaries add these without an overflow check.
        if max_entry_costs.iter().try_fold(0u64, |sum, &cost| sum.checked_add(cost)).is_none() {
            max_entry_costs.clear();
        }
        Ok(Self { move_cost, min_costs_to_goal, max_entry_costs })
    }

    fn from_move_cost(move_cost: Bounds) -> Self {
        Self { move_cost, min_costs_to_goal: Vec::new(), max_entry_costs: Vec::new() }
    }

    /// A lower bound on the cost from `cell` to a goal in at least `min_move_count` moves.
    #[inline]
    pub fn get_min_cost_to_goal(&self, cell: Cell, min_move_count: u64) -> u64 {
        let shortest_path_cost = self.min_costs_to_goal.get(cell as usize).copied().unwrap_or(0);
        min_move_count.saturating_mul(self.move_cost.min).max(shortest_path_cost)
    }

    #[inline]
    pub fn has_entry_costs(&self) -> bool {
        !self.max_entry_costs.is_empty()
    }

    /// The maximum cost of a move to `cell`; 0 unless [`has_entry_costs`](Self::has_entry_costs).
    #[inline]
    pub fn get_max_entry_cost(&self, cell: Cell) -> u64 {
        self.max_entry_costs.get(cell as usize).copied().unwrap_or(0)
    }
}

//! An implicit graph, whose moves are generated only for the cells that a search expands. An arc table for
//! queen moves can cost far more than the search for one path.

use super::move_graph::MoveGraph;
use super::search_space::visit_start_cells;
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{Node, SearchSpace};
use crate::ir::{Cost, Expr, History, Move, Puzzle};
use crate::runtime::Control;

pub struct ImplicitGraph<'a> {
    puzzle: &'a Puzzle,
    control: &'a Control,
    move_buffer: Vec<Move>,
    generated_move_count: u64,
}

impl<'a> ImplicitGraph<'a> {
    /// `None` if `puzzle` needs automaton states, or if its arc table is the faster choice.
    pub fn new(puzzle: &'a Puzzle, control: &'a Control) -> Option<Self> {
        let is_applicable = puzzle.has_only_moves()
            && !puzzle.cost_model.reads_history()
            && puzzle.cost_model.cost != Cost::Distance
            && !MoveGraph::is_lattice(puzzle);
        is_applicable.then_some(Self { puzzle, control, move_buffer: Vec::new(), generated_move_count: 0 })
    }
}

impl SearchSpace for ImplicitGraph<'_> {
    type Error = Abort;

    fn get_node_count(&self) -> usize {
        self.puzzle.get_shape().area()
    }

    fn visit_starts(&mut self, mut visit: impl FnMut(&Self, Node, u64)) -> Result<(), Abort> {
        visit_start_cells(self.puzzle, |start, cost| visit(self, start, cost))
    }

    fn visit_successors(
        &mut self,
        cell: Node,
        _: Node,
        mut visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Abort> {
        self.puzzle.generate_moves(cell, &mut self.move_buffer);
        self.control.poll_stop_after(self.move_buffer.capacity())?;
        let uniform_cost = self.get_uniform_cost();
        for step in &self.move_buffer {
            self.generated_move_count += 1;
            self.control.poll_stop(self.generated_move_count)?;
            if self.puzzle.passes_filters(step)? {
                let cost =
                    uniform_cost.map_or_else(|| self.puzzle.get_move_cost(step, History::default()), Ok)?;
                visit(self, step.to, cost);
            }
        }
        Ok(())
    }

    fn get_uniform_cost(&self) -> Option<u64> {
        match self.puzzle.cost_model.cost {
            Cost::Cells => Some(1),
            Cost::PerMove(Expr::Number(cost)) => cost.try_into().ok(),
            _ => None,
        }
    }
}

//! The move graph as a search space whose nodes are cells, in either direction.

use std::sync::Arc;

use super::arc_table::ArcTable;
use super::move_graph::MoveGraph;
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{INFINITE_COST, Node, SearchSpace};
use crate::grid::Cell;
use crate::ir::{Puzzle, UNREACHED};
use crate::runtime::Control;

// The costs that a search computes are used in answers without conversion.
const _: () = assert!(INFINITE_COST == UNREACHED);

/// Calls `visit` with each start of `puzzle` and its cost.
pub fn visit_start_cells(puzzle: &Puzzle, mut visit: impl FnMut(Cell, u64)) -> Result<(), Abort> {
    for start in puzzle.starts.iter() {
        visit(start, puzzle.get_start_cost(start)?);
    }
    Ok(())
}

/// From the starts, along the arcs.
pub struct ForwardSpace<'a> {
    pub graph: &'a MoveGraph,
    /// A cell whose outgoing arcs are ignored.
    pub sink: Option<Cell>,
}

impl SearchSpace for ForwardSpace<'_> {
    type Error = Abort;

    fn get_node_count(&self) -> usize {
        self.graph.get_cell_count()
    }

    fn visit_starts(&mut self, mut visit: impl FnMut(&Self, Node, u64)) -> Result<(), Abort> {
        visit_start_cells(&self.graph.puzzle, |start, cost| visit(self, start, cost))
    }

    #[inline]
    fn visit_successors(
        &mut self,
        cell: Node,
        _: Node,
        mut visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Abort> {
        if self.sink != Some(cell) {
            for arc in self.graph.get_arcs(cell) {
                visit(self, arc.get_head(cell), self.graph.get_cost(arc, arc.get_head(cell)));
            }
        }
        Ok(())
    }

    fn get_uniform_cost(&self) -> Option<u64> {
        self.graph.get_uniform_start_and_move_cost()
    }
}

/// From the goals, against the arcs, so that a cell's cost is its remaining cost to a goal.
pub struct BackwardSpace<'a> {
    graph: &'a MoveGraph,
    incoming: Arc<ArcTable>,
}

impl<'a> BackwardSpace<'a> {
    pub fn new(graph: &'a MoveGraph, control: &Control) -> Result<Self, Abort> {
        Ok(Self { graph, incoming: graph.get_reverse(control)?.incoming })
    }
}

impl SearchSpace for BackwardSpace<'_> {
    type Error = Abort;

    fn get_node_count(&self) -> usize {
        self.graph.get_cell_count()
    }

    fn visit_starts(&mut self, mut visit: impl FnMut(&Self, Node, u64)) -> Result<(), Abort> {
        self.graph.puzzle.get_goals().iter().for_each(|goal| visit(self, goal, 0));
        Ok(())
    }

    #[inline]
    fn visit_successors(
        &mut self,
        cell: Node,
        _: Node,
        mut visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Abort> {
        for arc in self.incoming.get_arcs(cell) {
            visit(self, arc.get_head(cell), self.graph.get_cost(arc, cell));
        }
        Ok(())
    }

    fn get_uniform_cost(&self) -> Option<u64> {
        self.graph.get_uniform_cost()
    }
}

//! The order-dependent rules that the frontier DP supports. Each can be evaluated at a junction: a cell,
//! with the moves into it and out of it.

use crate::engine::graph::MoveGraph;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::engine::problem::classification::list_origins;
use crate::grid::{Cell, CellSet, Offset};
use crate::ir::constraint::VisitOrder;
use crate::ir::{Bounds, Constraint, ConstraintDefinition, EdgeSetForm, Expr, History, Move, Origin, Puzzle};
use crate::runtime::{Control, Stop};

pub struct OrderRules<'a> {
    puzzle: &'a Puzzle,
    pub turns: Bounds,
    pub run_lengths: Bounds,
    /// Empty if there is no `pass` rule.
    pub stages: &'a [CellSet],
    heading_filters: Vec<&'a Expr>,
    /// Whether the query depends on a cost that reads the heading.
    pub has_heading_cost: bool,
}

/// What the rules make of one move under one heading.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct MoveEffect {
    pub is_forbidden: bool,
    pub is_turn: bool,
    /// 0 unless [`OrderRules::has_heading_cost`].
    pub cost: u64,
}

fn has_history_cost(problem: &Problem) -> bool {
    problem.depends_on_cost() && problem.puzzle.cost_model.reads_history()
}

fn get_visit_order(constraint: &Constraint) -> Option<VisitOrder<'_>> {
    if let EdgeSetForm::OrderDependent(order) = constraint.kind.get_edge_set_form() {
        Some(order)
    } else {
        None
    }
}

/// The settings that depend on the order of a path's cells.
pub fn list_order_dependent_settings(problem: &Problem) -> Vec<Origin> {
    let cost_origin = problem.puzzle.cost_model.origin.filter(|_| has_history_cost(problem));
    list_origins(&problem.puzzle, Constraint::is_order_dependent).into_iter().chain(cost_origin).collect()
}

/// The order-dependent settings that [`OrderRules`] cannot represent.
pub fn find_unsupported_settings(problem: &Problem) -> Vec<Origin> {
    let puzzle = &problem.puzzle;
    // Such a loop counts once if it is valid from any of its starts, which is not a sum over the starts.
    if puzzle.is_loop() && problem.is_undirected() && puzzle.starts.get_single_cell().is_none() {
        return list_order_dependent_settings(problem);
    }
    let orders = puzzle.constraints.iter().filter_map(get_visit_order);
    let pass_rule_count = orders.filter(|order| matches!(order, VisitOrder::Stages(_))).count();
    let is_unsupported = |constraint: &Constraint| match get_visit_order(constraint) {
        Some(VisitOrder::Stages(_)) => pass_rule_count > 1,
        Some(VisitOrder::FixedPositions(_) | VisitOrder::Other) => true,
        Some(VisitOrder::Turns(_) | VisitOrder::RunLengths(_) | VisitOrder::HeadingFilter(_)) | None => false,
    };
    let cost_origin = puzzle.cost_model.origin.filter(|_| {
        problem.depends_on_cost() && puzzle.cost_model.get_expr().is_some_and(Expr::reads_move_number)
    });
    list_origins(puzzle, is_unsupported).into_iter().chain(cost_origin).collect()
}

/// The move from `from` to `to`, if there is one.
pub fn find_move(move_graph: &MoveGraph, from: Cell, to: Cell) -> Option<Move> {
    Some(move_graph.get_move(from, move_graph.find_arc(from, to)?))
}

impl<'a> OrderRules<'a> {
    /// `problem` must have no [unsupported settings](find_unsupported_settings).
    pub fn new(problem: &'a Problem) -> Self {
        let mut rules = Self {
            puzzle: &problem.puzzle,
            turns: Bounds::UNBOUNDED,
            run_lengths: Bounds::UNBOUNDED,
            stages: &[],
            heading_filters: Vec::new(),
            has_heading_cost: has_history_cost(problem),
        };
        for order in problem.puzzle.constraints.iter().filter_map(get_visit_order) {
            match order {
                VisitOrder::Turns(bounds) => rules.turns = rules.turns.intersection(bounds),
                VisitOrder::RunLengths(bounds) => rules.run_lengths = rules.run_lengths.intersection(bounds),
                VisitOrder::Stages(stages) => rules.stages = stages,
                VisitOrder::HeadingFilter(filter) => rules.heading_filters.push(filter),
                VisitOrder::FixedPositions(_) | VisitOrder::Other => {
                    unreachable!("get_plan rejects unsupported settings")
                }
            }
        }
        rules
    }

    pub fn is_empty(&self) -> bool {
        self.stages.is_empty() && !self.reads_heading()
    }

    pub fn reads_heading(&self) -> bool {
        self.turns != Bounds::UNBOUNDED
            || self.run_lengths != Bounds::UNBOUNDED
            || self.has_heading_cost
            || !self.heading_filters.is_empty()
    }

    /// Returns `None` if an expression faults. Only a search can tell whether a path reaches that fault.
    pub fn evaluate_move(&self, step: &Move, heading: Option<Offset>) -> Option<MoveEffect> {
        let (puzzle, history) = (self.puzzle, History { move_count: 0, heading });
        let mut is_forbidden = false;
        for filter in &self.heading_filters {
            is_forbidden |= filter.evaluate(&puzzle.grid, &puzzle.values, step, history).ok()? == 0;
        }
        let cost = if self.has_heading_cost { puzzle.get_move_cost(step, history).ok()? } else { 0 };
        Some(MoveEffect { is_forbidden, is_turn: history.is_turning(step.stride.direction), cost })
    }

    /// Whether each junction of `graph` has the same effect in both directions, so that a state need not
    /// record the direction of each fragment.
    pub fn is_symmetric(
        &self,
        move_graph: &MoveGraph,
        graph: &ContractedGraph,
        control: &Control,
    ) -> Result<bool, Stop> {
        if !self.reads_heading() {
            return Ok(true);
        }
        for (vertex, index) in graph.vertices.iter().zip(0..) {
            control.poll_stop(16 * u64::from(index))?;
            let evaluate_junction = |previous: u32, next: u32| {
                let [previous, next] = [previous, next].map(|other| graph.vertices[other as usize].cell);
                let heading = find_move(move_graph, previous, vertex.cell)?.stride.direction;
                self.evaluate_move(&find_move(move_graph, vertex.cell, next)?, Some(heading))
            };
            for first in graph.iter_neighbors(index) {
                let mut others = graph.iter_neighbors(index).filter(|&second| first < second);
                if others.any(|second| evaluate_junction(first, second) != evaluate_junction(second, first)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

//! The configuration of a search, which its threads share.

use std::sync::Arc;

use super::cost_bounds::CostBounds;
use super::heuristic_table::HeuristicTable;
use crate::engine::abort::Abort;
use crate::engine::analysis::{ColorCounts, GraphAnalysis, UNREACHABLE};
use crate::engine::graph::MoveGraph;
use crate::engine::problem::Problem;
use crate::grid::{Cell, CellSet};
use crate::ir::{Bounds, ConstraintAutomaton, Goal, MoveOrder, Objective, Origin, Prune, Puzzle, Variant};
use crate::runtime::Control;

/// The memory of the stack frames and the board.
const BYTES_PER_CELL: u64 = 32;

pub struct SearchConfig {
    pub puzzle: Arc<Puzzle>,
    pub graph: Arc<MoveGraph>,
    pub analysis: Arc<GraphAnalysis>,
    pub control: Control,
    pub starts: Vec<Cell>,
    pub single_goal: Option<Cell>,
    /// The cells that are free before the first move.
    pub usable_cells: CellSet,

    /// The permitted number of moves.
    pub length_bounds: Bounds,
    /// The constraint that sets `length_bounds.max`, if that is finite.
    pub max_length_origin: Option<Origin>,
    /// The total cost that `budget` permits.
    pub cost_budget: Bounds,
    /// Empty under `revisit`, where the automaton tracks the required cells.
    pub required_cells: CellSet,
    pub required_counts: ColorCounts,
    /// The constraints that the fields above do not express, if there are any.
    pub automaton: Option<ConstraintAutomaton>,

    pub prunes: EnabledPrunes,
    pub heuristic_table: Option<HeuristicTable>,
    pub cost_bounds: CostBounds,
    /// Whether a prune needs the size and the contents of each candidate's region.
    pub needs_region_summaries: bool,

    /// Whether the query asks for a variant, whose node counts forbid further shortcuts.
    pub is_named_variant: bool,
    pub move_order: MoveOrder,
    pub seed: u64,
    pub unmarks_cells: bool,
    pub uses_memo_table: bool,
    /// What iterative deepening limits, if it is enabled.
    pub deepening_metric: Option<Metric>,
}

/// The prunes that the variant requests and that are sound for the puzzle.
#[derive(Clone, Copy, Debug)]
pub struct EnabledPrunes {
    pub distance: bool,
    pub parity: bool,
    pub reach: bool,
    pub dead_end: bool,
    pub bound: bool,
}

/// A measure of a path that can be limited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    MoveCount,
    Cost,
}

impl SearchConfig {
    pub fn new(problem: &Problem, variant: &Variant) -> Result<Self, Abort> {
        let puzzle = &problem.puzzle;
        let (graph, analysis) = (problem.analysis.get_graph()?, problem.analysis.get_graph_analysis()?);
        problem.control.check_allocation(BYTES_PER_CELL * graph.get_cell_count() as u64)?;
        let required_cells = if puzzle.revisit {
            CellSet::new_empty(graph.get_cell_count())
        } else {
            puzzle.get_required_cells()
        };
        let is_requested = |prune| variant.prunes.contains(&prune);
        let prunes = EnabledPrunes {
            distance: is_requested(Prune::Distance),
            parity: is_requested(Prune::Parity) && analysis.is_bipartite(),
            reach: is_requested(Prune::Reach) && !puzzle.revisit,
            dead_end: is_requested(Prune::DeadEnd) && !required_cells.is_empty(),
            bound: is_requested(Prune::Bound),
        };
        let automaton = ConstraintAutomaton::new(puzzle, puzzle.revisit, |constraint| {
            !constraint.is_length()
                && !constraint.is_move_filter()
                && (puzzle.revisit || !constraint.is_required_cells())
        });
        let (length_bounds, cost_budget) = (puzzle.get_length_bounds(), puzzle.get_cost_bounds());
        let objective = problem.query.question.get_objective();
        let needs_heuristic_table = prunes.distance || puzzle.is_unbounded();
        let deepening_metric = if objective.is_some() { Metric::Cost } else { Metric::MoveCount };
        Ok(Self {
            control: problem.control.clone(),
            starts: puzzle.starts.iter().collect(),
            single_goal: puzzle.get_single_goal(),
            usable_cells: if prunes.reach { analysis.relevant_cells.clone() } else { puzzle.open.clone() },
            length_bounds,
            max_length_origin: puzzle
                .constraints
                .iter()
                .find(|constraint| puzzle.get_length_bounds_of(constraint).max == length_bounds.max)
                .map(|constraint| constraint.origin)
                .filter(|_| length_bounds.has_upper_bound()),
            cost_budget,
            required_counts: analysis.count_colors(&required_cells),
            needs_region_summaries: !required_cells.is_empty()
                || length_bounds.min > puzzle.get_min_move_count()
                || cost_budget.min > 0
                || objective == Some(Objective::Longest),
            required_cells,
            automaton: (!automaton.is_trivial()).then_some(automaton),
            prunes,
            heuristic_table: if needs_heuristic_table { HeuristicTable::new(problem)? } else { None },
            cost_bounds: CostBounds::new(problem, &graph)?,
            is_named_variant: problem.query.variant.is_some(),
            move_order: variant.order,
            seed: problem.query.seed,
            unmarks_cells: variant.unmark,
            uses_memo_table: variant.memo,
            deepening_metric: variant.deepen.then_some(deepening_metric),
            puzzle: puzzle.clone(),
            graph,
            analysis,
        })
    }

    /// Whether a path only has to reach a goal, costs its number of moves, and is found in written order.
    pub fn is_unconstrained(&self) -> bool {
        let puzzle = &self.puzzle;
        self.automaton.is_none()
            && !(self.needs_region_summaries || puzzle.revisit || puzzle.is_loop())
            && self.length_bounds == Bounds::UNBOUNDED
            && self.move_order == MoveOrder::Written
            && self.has_independent_subtrees()
            && puzzle.cost_model.is_move_count()
    }

    /// Whether each subtree can be searched without the results of the earlier ones.
    pub fn has_independent_subtrees(&self) -> bool {
        self.unmarks_cells && !self.uses_memo_table && self.deepening_metric.is_none()
    }

    /// The cell that ends a path from `start` as soon as it is entered: the single goal, or the start of a loop.
    pub fn get_terminal(&self, start: Cell) -> Option<Cell> {
        if self.puzzle.is_loop() && !self.puzzle.revisit { Some(start) } else { self.single_goal }
    }

    /// Whether an open path may end on `cell`.
    #[inline]
    pub fn is_goal(&self, cell: Cell) -> bool {
        matches!(&self.puzzle.goal, Goal::Cells(goals) if goals.contains(cell))
    }

    /// The minimum number of moves from `cell` to a goal on the empty board.
    #[inline]
    pub fn get_goal_distance(&self, cell: Cell) -> Option<u64> {
        let distance = self.analysis.goal_distances[cell as usize];
        (distance != UNREACHABLE).then_some(distance.into())
    }

    /// The number of words in a state of the automaton.
    #[inline]
    pub fn get_automaton_width(&self) -> usize {
        self.automaton.as_ref().map_or(0, ConstraintAutomaton::get_state_width)
    }
}

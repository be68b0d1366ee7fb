//! The interface that each constraint implements.

use super::edge_set::EdgeSetForm;
use crate::grid::{Cell, CellSet, Grid};
use crate::ir::bounds::Bounds;
use crate::ir::expr::Expr;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;
use crate::ir::step::{History, Move};
use crate::ir::values::Values;

/// The meaning of one kind of constraint.
///
/// In the automaton form, `state` starts with the constraint's own words, which are initially zero.
/// They must hold only what the constraint still needs, so that equivalent paths have equal states.
/// The `accept_` methods default to ignoring their event.
pub trait ConstraintDefinition {
    /// Automaton form: the number of state words.
    fn get_word_count(&self, _environment: &Environment) -> usize {
        1
    }

    /// Automaton form: updates `state` for a visit to `cell` after `move_count` moves. False rejects it.
    fn accept_cell(
        &self,
        _state: &mut [u64],
        _cell: Cell,
        _move_count: u64,
        _environment: &Environment,
    ) -> bool {
        true
    }

    /// Automaton form: updates `state` for `step`, before the visit to its target. False rejects it.
    fn accept_move(
        &self,
        _state: &mut [u64],
        _step: &Move,
        _history: History,
        _environment: &Environment,
    ) -> Result<bool, FaultKind> {
        Ok(true)
    }

    /// Automaton form: updates `state` for a further `cost`. False rejects it.
    fn accept_cost(&self, _state: &mut [u64], _cost: u64) -> bool {
        true
    }

    /// Automaton form: how far a path that ends in `state` is from satisfying the constraint; 0 if it does.
    fn get_deficit(&self, state: &[u64], environment: &Environment) -> u64;

    /// Automaton form: the approximate number of states.
    fn estimate_state_count(&self, environment: &Environment) -> u64;

    /// Automaton form: everything that its transitions read, besides the stride and the history.
    fn list_features(&self) -> Vec<Feature<'_>>;

    fn get_edge_set_form(&self) -> EdgeSetForm<'_>;

    /// The checker: the constraint's definition on a whole solution, independent of the other two forms.
    fn check_solution(&self, solution: &Solution, environment: &Environment) -> Result<bool, FaultKind>;

    /// Whether the reverse of a path that satisfies the constraint always does too, given two-way moves.
    fn is_reversible(&self, environment: &Environment) -> bool;

    fn get_properties(&self) -> Properties<'_>;
}

/// The parts of a puzzle that a constraint may read.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub grid: &'a Grid,
    pub values: &'a Values,
    /// The cost that the user reads as 1.
    pub cost_unit: u64,
    pub is_loop: bool,
    pub has_initial_heading: bool,
    /// Whether the automaton runs on walks, which may repeat a cell.
    pub allows_repeats: bool,
}

/// An input of an automaton's transitions. Moves that agree on every feature share a transition.
#[derive(Clone, Copy)]
pub enum Feature<'a> {
    /// Whether the target cell is in this set.
    Membership(&'a CellSet),
    /// Which member of this set the target cell is, if any.
    MemberIdentity(&'a CellSet),
    CellIdentity,
    Label,
    MoveCost,
    /// Whatever this expression reads.
    Expr(&'a Expr),
}

/// Facts about a constraint that solvers use to choose and tune their methods.
#[derive(Clone, Copy, Default)]
pub struct Properties<'a> {
    /// It reads [`History::heading`].
    pub reads_heading: bool,
    /// It compares each move's direction with a given one.
    pub reads_direction: bool,
    /// The highest move count that it distinguishes from lower ones.
    pub move_count_horizon: u64,
    /// Its state is a function of the number of moves, so such constraints do not multiply states.
    pub is_synchronous: bool,
    /// Its first state word is a counter, and within these bounds a lower count dominates a higher one.
    pub counter_bounds: Option<Bounds>,
    /// The counter is a total over the path, so the deficit alone measures a violation.
    pub is_total: bool,
    /// A unit of its deficit is repaired by about one move, rather than by a detour.
    pub has_deficit_in_moves: bool,
    /// Inserting a detour into a walk that satisfies it never violates it.
    pub is_monotone: bool,
    /// A cheapest walk may go to a cell and straight back in order to satisfy it.
    pub rewards_detours: bool,
    /// It dictates most moves, which leaves few walks.
    pub dictates_moves: bool,
    /// It dictates the cells at given positions, so local search is unlikely to satisfy it.
    pub dictates_cells: bool,
    /// Sets of cells that a path typically has to reach.
    pub waypoints: &'a [CellSet],
}

impl Properties<'_> {
    /// For a constraint that bounds a total over the path.
    pub(super) fn for_total(bounds: Bounds) -> Self {
        Self { counter_bounds: Some(bounds), is_total: true, has_deficit_in_moves: true, ..Self::default() }
    }
}

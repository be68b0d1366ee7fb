//! The list of constraint kinds, with static dispatch to their definitions.

use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::EdgeSetForm;
use crate::grid::Cell;
use crate::ir::expr::Expr;
use crate::ir::fault::{FaultKind, Origin};
use crate::ir::solution::Solution;
use crate::ir::step::{History, Move};

/// A constraint, with the setting that it came from.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub kind: ConstraintKind,
    pub origin: Origin,
}

impl Constraint {
    /// The condition of a history-free `step` rule, which only removes moves.
    #[inline]
    pub fn get_move_filter(&self) -> Option<&Expr> {
        if let EdgeSetForm::MoveFilter(filter) = self.kind.get_edge_set_form() { Some(filter) } else { None }
    }

    pub fn is_move_filter(&self) -> bool {
        self.get_move_filter().is_some()
    }

    pub fn is_length(&self) -> bool {
        matches!(self.kind.get_edge_set_form(), EdgeSetForm::Length(..))
    }

    pub fn is_required_cells(&self) -> bool {
        matches!(self.kind.get_edge_set_form(), EdgeSetForm::RequiredCells(_))
    }

    pub fn is_order_dependent(&self) -> bool {
        matches!(self.kind.get_edge_set_form(), EdgeSetForm::OrderDependent(_))
    }
}

/// Defines [`ConstraintKind`] with a variant for each type. Searches run the automaton form at every
/// node, so dispatch is a `match` that inlines, rather than a virtual call.
macro_rules! define_constraint_kinds {
    ($($name:ident),* $(,)?) => {
        #[derive(Clone, Debug)]
        pub enum ConstraintKind {
            $($name(super::$name)),*
        }

        $(impl From<super::$name> for ConstraintKind {
            fn from(definition: super::$name) -> Self {
                Self::$name(definition)
            }
        })*

        macro_rules! dispatch {
            ($kind:expr, $method:ident $arguments:tt) => {
                match $kind {
                    $(ConstraintKind::$name(definition) => definition.$method $arguments),*
                }
            };
        }
    };
}

define_constraint_kinds! {
    Budget,
    Checkpoints,
    Doors,
    FixedPositions,
    Follow,
    Length,
    RequiredCells,
    Spell,
    StepCondition,
    Straight,
    Turns,
    VisitCount,
}

impl ConstraintDefinition for ConstraintKind {
    fn get_word_count(&self, environment: &Environment) -> usize {
        dispatch!(self, get_word_count(environment))
    }

    #[inline(always)]
    fn accept_cell(&self, state: &mut [u64], cell: Cell, move_count: u64, environment: &Environment) -> bool {
        dispatch!(self, accept_cell(state, cell, move_count, environment))
    }

    #[inline(always)]
    fn accept_move(
        &self,
        state: &mut [u64],
        step: &Move,
        history: History,
        environment: &Environment,
    ) -> Result<bool, FaultKind> {
        dispatch!(self, accept_move(state, step, history, environment))
    }

    #[inline(always)]
    fn accept_cost(&self, state: &mut [u64], cost: u64) -> bool {
        dispatch!(self, accept_cost(state, cost))
    }

    fn get_deficit(&self, state: &[u64], environment: &Environment) -> u64 {
        dispatch!(self, get_deficit(state, environment))
    }

    fn estimate_state_count(&self, environment: &Environment) -> u64 {
        dispatch!(self, estimate_state_count(environment))
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        dispatch!(self, list_features())
    }

    #[inline]
    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        dispatch!(self, get_edge_set_form())
    }

    fn check_solution(&self, solution: &Solution, environment: &Environment) -> Result<bool, FaultKind> {
        dispatch!(self, check_solution(solution, environment))
    }

    fn is_reversible(&self, environment: &Environment) -> bool {
        dispatch!(self, is_reversible(environment))
    }

    fn get_properties(&self) -> Properties<'_> {
        dispatch!(self, get_properties())
    }
}

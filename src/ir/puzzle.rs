//! A puzzle: everything that decides which sequences of cells are paths, and what they cost.

use std::sync::Arc;

use super::constraint::{Constraint, ConstraintDefinition, EdgeSetForm, Environment, LengthUnit, Properties};
use super::{Bounds, CostModel, Moves, Values};
use crate::grid::{Cell, CellSet, Grid, Offset, Shape, Topology};

/// Every set of cells in it contains only open cells.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub grid: Arc<Grid>,
    pub open: CellSet,
    pub moves: Moves,
    /// Empty if every start is a wall.
    pub starts: CellSet,
    pub goal: Goal,
    pub revisit: bool,
    /// The direction before the first move.
    pub facing: Option<Offset>,
    pub constraints: Vec<Constraint>,
    pub cost_model: CostModel,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Empty if every goal is a wall.
    Cells(CellSet),
    /// A loop: the path ends with a move back to its first cell.
    Start,
}

impl Puzzle {
    pub fn get_shape(&self) -> Shape {
        self.grid.get_shape()
    }

    #[inline]
    pub fn get_topology(&self) -> Topology {
        Topology::new(self.get_shape(), self.moves.wrap)
    }

    #[inline]
    pub fn get_environment(&self, allows_repeats: bool) -> Environment<'_> {
        Environment {
            grid: &self.grid,
            values: &self.values,
            cost_unit: self.cost_model.get_unit(),
            is_loop: self.is_loop(),
            has_initial_heading: self.facing.is_some(),
            allows_repeats,
        }
    }

    /// Whether any constraint has a property.
    pub fn has_constraint(&self, has_property: impl Fn(Properties) -> bool) -> bool {
        self.constraints.iter().any(|constraint| has_property(constraint.kind.get_properties()))
    }

    #[inline]
    pub fn is_loop(&self) -> bool {
        matches!(self.goal, Goal::Start)
    }

    /// The cells that a path may end on.
    pub fn get_goals(&self) -> &CellSet {
        match &self.goal {
            Goal::Cells(goals) => goals,
            Goal::Start => &self.starts,
        }
    }

    /// The only goal, if a path must end as soon as it enters it.
    pub fn get_single_goal(&self) -> Option<Cell> {
        self.get_goals().get_single_cell().filter(|_| !self.revisit && !self.is_loop())
    }

    /// The minimum number of moves, whatever the constraints.
    pub fn get_min_move_count(&self) -> u64 {
        match (self.is_loop(), self.revisit) {
            (false, _) => 0,
            (true, true) => 2,
            (true, false) => 3,
        }
    }

    /// The numbers of moves that the `length` rules allow.
    pub fn get_length_bounds(&self) -> Bounds {
        let bounds = self.constraints.iter().map(|constraint| self.get_length_bounds_of(constraint));
        bounds.fold(Bounds { min: self.get_min_move_count(), ..Bounds::UNBOUNDED }, Bounds::intersection)
    }

    /// The numbers of moves that `constraint` allows.
    pub fn get_length_bounds_of(&self, constraint: &Constraint) -> Bounds {
        match constraint.kind.get_edge_set_form() {
            EdgeSetForm::Length(LengthUnit::Moves, moves) => moves,
            EdgeSetForm::Length(LengthUnit::Cells, cells) => {
                cells.subtract_amount(u64::from(!self.is_loop()))
            }
            _ => Bounds::UNBOUNDED,
        }
    }

    /// Whether every simple path from a start to a goal in the move graph is a solution.
    pub fn has_only_moves(&self) -> bool {
        !self.is_loop() && self.constraints.iter().all(Constraint::is_move_filter)
    }

    /// Whether the length of a path has no bound at total.
    pub fn is_unbounded(&self) -> bool {
        self.revisit && !self.get_length_bounds().has_upper_bound()
    }

    /// The costs that the `budget` rules allow.
    pub fn get_cost_bounds(&self) -> Bounds {
        self.constraints.iter().fold(Bounds::UNBOUNDED, |total, constraint| {
            match constraint.kind.get_edge_set_form() {
                EdgeSetForm::Cost(bounds) => total.intersection(bounds),
                _ => total,
            }
        })
    }

    /// Whether a simple path must include more than half of the open cells.
    pub fn requires_most_cells(&self) -> bool {
        let has_required_cells = self.constraints.iter().any(Constraint::is_required_cells);
        !self.revisit && has_required_cells && 2 * self.get_required_cells().len() > self.open.len()
    }

    /// The cells that every path must include.
    pub fn get_required_cells(&self) -> CellSet {
        self.constraints.iter().fold(CellSet::new_empty(self.get_shape().area()), |total, constraint| {
            match constraint.kind.get_edge_set_form() {
                EdgeSetForm::RequiredCells(cells) => total.union(cells),
                _ => total,
            }
        })
    }
}

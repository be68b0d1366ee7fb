//! The constraints that the language's rules lower to, one in each file.
//!
//! Solvers never match on the kind of a constraint. They read one of its three forms through
//! [`ConstraintDefinition`]: the automaton form, the edge-set form or the checker.

mod budget;
mod checkpoints;
mod counter;
mod definition;
mod doors;
mod edge_set;
mod fixed_positions;
mod follow;
mod kind;
mod length;
mod required_cells;
mod spell;
mod step_condition;
mod straight;
mod turns;
mod visit_count;

pub use budget::Budget;
pub use checkpoints::Checkpoints;
pub use definition::{ConstraintDefinition, Environment, Feature, Properties};
pub use doors::Doors;
pub use edge_set::{EdgeSetForm, LengthUnit, VisitOrder};
pub use fixed_positions::FixedPositions;
pub use follow::Follow;
pub use kind::{Constraint, ConstraintKind};
pub use length::Length;
pub use required_cells::RequiredCells;
pub use spell::Spell;
pub use step_condition::StepCondition;
pub use straight::Straight;
pub use turns::Turns;
pub use visit_count::VisitCount;

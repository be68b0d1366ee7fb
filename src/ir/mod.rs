//! A puzzle, a query and an answer as plain data, with what each move and rule means.

mod answer;
mod automaton;
mod bounds;
pub mod constraint;
mod cost;
mod cost_evaluation;
mod expr;
mod fault;
mod move_generation;
mod moves;
mod parallel_moves;
mod plan;
mod puzzle;
mod query;
mod solution;
mod step;
mod trace;
mod values;
mod variant;

pub use answer::{
    Answer, Breach, BreachKind, Count, Finding, Listing, NoPath, Path, Reply, SolverStats, Stats, Status,
    UNREACHED,
};
pub use automaton::{ConstraintAutomaton, Rejection};
pub use bounds::Bounds;
pub use constraint::{Constraint, ConstraintDefinition, EdgeSetForm};
pub use cost::{Cost, CostModel};
pub use expr::{Expr, Operator};
pub use fault::{Fault, FaultKind, Origin};
pub use moves::{Corners, Links, Mode, MoveRule, Moves};
pub use plan::{Plan, PlanStep};
pub use puzzle::{Goal, Puzzle};
pub use query::{CountOptions, Objective, Query, Question, Route};
pub use solution::{Component, Solution};
pub use step::{History, Move, Stride};
pub use trace::{Event, PruneReason, RefusalReason, SearchTotals, Trace, Trial};
pub use values::Values;
pub use variant::{MoveOrder, Prune, Variant};

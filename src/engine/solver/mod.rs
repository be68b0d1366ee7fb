//! The interface between the planner and the solvers.

mod applicability;
mod context;
mod definition;
mod outcome;
mod trace_log;

pub use applicability::{Applicability, Assessment, CostEstimate};
pub use context::SearchContext;
pub use definition::{Attempt, PreparedSolver, Solver, SolverId};
pub use outcome::{Outcome, PathSource};
pub use trace_log::TraceLog;

//! An incremental SAT solver: conflict-driven clause learning (CDCL) with lazy clause generation.
//!
//! A formula consists of clauses and of [`Propagator`]s, which give a reason for each literal that they
//! imply. Conflict analysis resolves those reasons into a learned clause, so a contradiction in one region
//! of a problem is derived once, and not again for each assignment of the rest.

mod analyze_conflict;
mod assignment;
mod brancher;
mod clause_database;
mod config;
mod literal;
mod propagator;
mod solver;
#[cfg(test)]
mod tests;

pub use assignment::{Assignment, PropagationError, PropagationResult};
pub use brancher::Brancher;
pub use config::CdclConfig;
pub use literal::Literal;
pub use propagator::{Propagator, PropagatorList};
pub use solver::{CdclSolver, SolveResult};

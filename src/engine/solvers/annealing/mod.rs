//! Simulated annealing at a constant temperature, for one path of a problem that has many.
//!
//! It is incomplete: it cannot prove that there is no path, and it proves a path optimal only if the cost
//! meets a known bound.

mod annealer;
mod route;
mod router;
mod solver;

pub use solver::AnnealingSolver;

//! Longest paths, and paths through required cells, by CDCL over a 2-matching relaxation.
//!
//! Backtracking extends a path from one end, and detects a wrong early choice late. A 2-matching satisfies
//! the degree constraints everywhere from the start, and the search repairs it until it is a single path.
//! Its Hall violators bound the length.

mod components;
mod encoding;
mod hall_violators;
mod matching_propagator;
mod search;
mod solver;

pub use solver::CircuitSolver;

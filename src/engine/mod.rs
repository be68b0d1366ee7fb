//! Answers a query about a puzzle. The modules are listed from the lowest layer to the highest.

// Reusable algorithms, which know nothing of puzzles.
mod algorithms;

mod abort;

// The moves as a graph, and graphs derived from it.
mod graph;

// Facts about a puzzle, each computed once.
mod analysis;

// A puzzle with a query.
mod problem;

// The interface that solvers implement.
mod solver;

mod solvers;

// Decides which solvers run, in which order and with what budget.
mod planner;

// Turns the planner's outcome into an answer.
mod execution;

pub use execution::{ShortestPathBatch, check_query, explain_query, record_trace, run_query, run_trial};

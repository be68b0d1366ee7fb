//! Backtracking: depth-first enumeration of paths, which answers every query.
//!
//! [`search`] is the loop. It advances a [`state`] and consults the [`components`], which borrow that
//! state and never import the loop.

mod batch_counter;
mod board;
mod components;
mod config;
mod factory;
mod observer;
mod parallel;
mod path_sampler;
mod query;
mod search;
mod solver;
mod state;
mod suffix_cache;
#[cfg(test)]
mod tests;
mod warnsdorff;

pub use solver::BacktrackingSolver;
pub use warnsdorff::WarnsdorffSolver;

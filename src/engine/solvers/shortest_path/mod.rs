//! `find`, `shortest` and `reach` by breadth-first search, Dijkstra's algorithm or A* over walks.
//!
//! Under constraints a minimum-cost walk may repeat a cell, so it is verified before it is returned.

mod all_targets;
mod length_limit;
mod product_size;
mod single_path;
mod solver;

pub use solver::ShortestPathSolver;

//! Dynamic programming over the graph of walks: for `revisit`, for acyclic moves, for tight bounds and for
//! minimum-cost walks. Without `revisit` it answers only if no walk repeats a cell.

mod arithmetic;
mod bounded_paths;
mod count;
mod enumeration;
mod heatmap;
mod implicit_paths;
mod longest;
mod matrix_power;
mod query_walks;
mod repeated_cells;
mod reversals;
mod row_major;
mod solver;

pub use query_walks::check_finite;
pub use solver::WalkDpSolver;

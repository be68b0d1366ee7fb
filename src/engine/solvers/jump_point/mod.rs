//! Jump point search with precomputed jump distances (JPS+), for `shortest` on an octile grid:
//! `moves king`, `corners avoid` and `cost distance`.

mod index;
mod jump_table;
mod search;
mod solver;

pub use solver::JumpPointSolver;

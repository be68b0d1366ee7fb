//! The solvers, one in each module. None imports another.

pub mod annealing;
pub mod backtracking;
pub mod frontier_dp;
pub mod hamiltonian;
pub mod inspection;
pub mod jump_point;
pub mod replay;
pub mod sat;
pub mod short_walks;
pub mod shortest_path;
pub mod walk_dp;

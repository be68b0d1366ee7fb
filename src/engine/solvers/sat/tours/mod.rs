//! Hamiltonian paths with constraints on the order of cells, by CDCL.

mod checkpoints;
mod numbered;
mod solver;

pub use solver::TourSolver;

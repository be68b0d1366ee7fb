//! Solvers that encode a path problem as propagators for the CDCL solver.

mod budget;
mod circuit;
mod degree_propagator;
mod path_graph;
mod tours;

pub use circuit::CircuitSolver;
pub use tours::TourSolver;

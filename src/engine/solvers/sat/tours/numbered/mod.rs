//! A Hamiltonian path in which some cells have fixed positions, as an assignment of cells to positions.

mod belief_propagation;
mod encoding;
mod permutation_propagator;
mod search;

pub use search::find_numbered_tour;

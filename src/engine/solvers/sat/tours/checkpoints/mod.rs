//! A Hamiltonian path through checkpoints in order, as vertex-disjoint paths that cover the graph: one
//! *segment* between each pair of consecutive checkpoints.

mod encoding;
mod label_propagator;
mod reachability_propagator;
mod search;

pub use encoding::MAX_CHECKPOINT_COUNT;
pub use search::find_checkpoint_tour;

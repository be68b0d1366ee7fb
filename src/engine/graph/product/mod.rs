//! The product of the move graph and the constraint automaton. Its paths are walks, which may repeat a
//! cell, so it is small enough to search and to tabulate where simple paths are too many.

mod move_classes;
mod product_graph;
mod relaxation;
mod walk_graph;

pub use product_graph::ProductGraph;
pub use relaxation::{
    build_relaxation, get_max_cost, is_implied_by_max_cost, is_upper_bound_only, reads_move_number,
};
pub use walk_graph::WalkGraph;

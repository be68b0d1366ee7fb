//! The moves of a puzzle as a graph, and the graphs that are derived from it.

mod arc_table;
pub mod contraction;
mod cost_storage;
mod implicit_graph;
mod lattice;
mod move_graph;
pub mod product;
mod reachable;
mod reverse;
pub mod search_space;
mod table_builder;

pub use arc_table::{ArcTable, MoveArc};
pub use implicit_graph::ImplicitGraph;
pub use move_graph::MoveGraph;
pub use reverse::ReverseGraph;

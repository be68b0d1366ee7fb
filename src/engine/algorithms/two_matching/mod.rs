//! Incremental 2-matching in an undirected graph.

mod matching;
#[cfg(test)]
mod tests;
mod undirected_graph;

pub use matching::TwoMatching;
pub use undirected_graph::{HalfEdge, UndirectedGraph};

//! The edge encoding of a path: an undirected graph with a variable for each edge and each vertex, which is
//! true if the path uses it. Edge variables come first.

use crate::engine::algorithms::cdcl::Literal;
use crate::engine::algorithms::two_matching::{HalfEdge, UndirectedGraph};
use crate::grid::Cell;

/// Includes the state of the solver and of the propagators.
pub const BYTES_PER_VARIABLE: usize = 120;

#[derive(Clone, Copy)]
pub struct Vertex {
    /// `None` for a terminal: an auxiliary vertex at which a path or a segment ends.
    pub cell: Option<Cell>,
    /// The side of the bipartition; 0 if the graph has none.
    pub color: u8,
    pub is_required: bool,
}

impl Vertex {
    /// The degree of the vertex in a path that uses it.
    #[inline]
    pub fn get_path_degree(self) -> u8 {
        1 + u8::from(self.cell.is_some())
    }
}

pub struct PathGraph {
    pub adjacency: UndirectedGraph,
    /// The path starts at vertex 0.
    pub vertices: Vec<Vertex>,
    pub is_bipartite: bool,
}

impl PathGraph {
    #[inline]
    pub fn get_variable_count(&self) -> usize {
        self.get_edge_count() + self.vertices.len()
    }

    #[inline]
    pub fn get_edge_count(&self) -> usize {
        self.adjacency.get_edge_count()
    }

    #[inline]
    pub fn get_half_edges(&self, vertex: usize) -> &[HalfEdge] {
        self.adjacency.get_half_edges(vertex)
    }

    #[inline]
    pub fn get_vertex_literal(&self, vertex: usize) -> Literal {
        Literal::from_variable(self.get_edge_count() + vertex)
    }

    /// The edges of a path that are not moves: one for each terminal, and none for a cycle.
    pub fn get_terminal_edge_count(&self) -> usize {
        if self.vertices[0].cell.is_some() { 0 } else { 2 }
    }
}

#[inline]
pub fn get_edge_literal(half_edge: &HalfEdge) -> Literal {
    Literal::from_variable(half_edge.get_edge())
}

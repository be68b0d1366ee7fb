//! An undirected graph with indexed edges, in compressed sparse row form.

use crate::runtime::{Control, Stop};

/// An edge as seen from one of its endpoints.
#[derive(Clone, Copy, Default)]
pub struct HalfEdge {
    edge: u32,
    neighbor: u32,
}

impl HalfEdge {
    #[inline]
    pub fn new(edge: usize, neighbor: usize) -> Self {
        Self { edge: edge as u32, neighbor: neighbor as u32 }
    }

    #[inline]
    pub fn get_edge(self) -> usize {
        self.edge as usize
    }

    #[inline]
    pub fn get_neighbor(self) -> usize {
        self.neighbor as usize
    }
}

pub struct UndirectedGraph {
    edges: Vec<[u32; 2]>,
    half_edges: Vec<HalfEdge>,
    /// The start of each vertex's range of `half_edges`, followed by the end of the last range.
    offsets: Vec<u32>,
}

impl UndirectedGraph {
    pub fn from_edges(vertex_count: usize, edges: Vec<[u32; 2]>, control: &Control) -> Result<Self, Stop> {
        let mut offsets = vec![0u32; vertex_count + 1];
        edges.as_flattened().iter().for_each(|&vertex| offsets[vertex as usize] += 1);
        (1..offsets.len()).for_each(|vertex| offsets[vertex] += offsets[vertex - 1]);
        let mut half_edges = vec![HalfEdge::default(); 2 * edges.len()];
        for (edge, endpoints) in edges.iter().enumerate().rev() {
            control.poll_stop(edge as u64)?;
            let [first, second] = endpoints.map(|vertex| vertex as usize);
            for (vertex, neighbor) in [(first, second), (second, first)] {
                offsets[vertex] -= 1;
                half_edges[offsets[vertex] as usize] = HalfEdge::new(edge, neighbor);
            }
        }
        Ok(Self { edges, half_edges, offsets })
    }

    #[inline]
    pub fn get_edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The edges incident to `vertex`, in index order.
    #[inline]
    pub fn get_half_edges(&self, vertex: usize) -> &[HalfEdge] {
        &self.half_edges[self.offsets[vertex] as usize..self.offsets[vertex + 1] as usize]
    }

    #[inline]
    pub fn get_endpoints(&self, edge: usize) -> [usize; 2] {
        self.edges[edge].map(|vertex| vertex as usize)
    }
}

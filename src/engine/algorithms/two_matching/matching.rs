//! A simple 2-matching, grown by breadth-first search for augmenting paths.
//!
//! A 2-matching is a set of edges in which no vertex exceeds its capacity of 1 or 2. An alternating path
//! consists of unmatched and matched edges in turn, so flipping it preserves the degrees of its interior
//! vertices. Blossoms are not contracted: a failed search proves that there is no augmenting path only if
//! the graph is bipartite.

use super::undirected_graph::{HalfEdge, UndirectedGraph};
use crate::runtime::{Control, Stop};

#[derive(Clone, Copy)]
struct VertexState {
    /// The first `degree` elements are the matched edges.
    half_edges: [HalfEdge; 2],
    degree: u8,
    capacity: u8,
}

pub struct TwoMatching<'a> {
    graph: &'a UndirectedGraph,
    control: &'a Control,
    vertices: Vec<VertexState>,
    /// For each vertex of the alternating forest, the edge to its parent.
    parents: Vec<Option<HalfEdge>>,
    outer_vertices: Vec<usize>,
    inner_vertices: Vec<usize>,
    step_count: u64,
}

impl<'a> TwoMatching<'a> {
    /// Builds the greedy matching in edge order. `capacities` has an element for each vertex.
    pub fn new(
        graph: &'a UndirectedGraph,
        capacities: impl Iterator<Item = u8>,
        control: &'a Control,
    ) -> Result<Self, Stop> {
        let vertices: Vec<_> = capacities
            .map(|capacity| VertexState { half_edges: Default::default(), degree: 0, capacity })
            .collect();
        let mut matching = Self {
            graph,
            control,
            parents: vec![None; vertices.len()],
            vertices,
            outer_vertices: Vec::new(),
            inner_vertices: Vec::new(),
            step_count: 0,
        };
        for edge in 0..graph.get_edge_count() {
            control.poll_stop(edge as u64)?;
            if graph.get_endpoints(edge).iter().all(|&vertex| matching.get_deficiency(vertex) > 0) {
                matching.add_edge(edge);
            }
        }
        Ok(matching)
    }

    #[inline]
    pub fn get_matched_edges(&self, vertex: usize) -> &[HalfEdge] {
        let state = &self.vertices[vertex];
        &state.half_edges[..usize::from(state.degree)]
    }

    /// The capacity of `vertex` minus its degree in the matching.
    #[inline]
    pub fn get_deficiency(&self, vertex: usize) -> u8 {
        self.vertices[vertex].capacity - self.vertices[vertex].degree
    }

    /// Whether `edge`, which is incident to `vertex`, is in the matching.
    #[inline]
    pub fn is_matched(&self, vertex: usize, edge: usize) -> bool {
        self.get_matched_edges(vertex).iter().any(|half_edge| half_edge.get_edge() == edge)
    }

    /// `edge` must be unmatched, and both of its endpoints deficient.
    pub fn add_edge(&mut self, edge: usize) {
        let [first, second] = self.graph.get_endpoints(edge);
        for (vertex, neighbor) in [(first, second), (second, first)] {
            let state = &mut self.vertices[vertex];
            state.half_edges[usize::from(state.degree)] = HalfEdge::new(edge, neighbor);
            state.degree += 1;
        }
    }

    /// `edge` must be matched.
    pub fn remove_edge(&mut self, edge: usize) {
        for vertex in self.graph.get_endpoints(edge) {
            let state = &mut self.vertices[vertex];
            if state.half_edges[0].get_edge() == edge {
                state.half_edges[0] = state.half_edges[1];
            }
            state.degree -= 1;
        }
    }

    /// Adds the unmatched `edge`. Each saturated endpoint first loses an edge for which `is_removable` is
    /// true, and must have one.
    pub fn force_edge(&mut self, edge: usize, is_removable: impl Fn(usize) -> bool) {
        for vertex in self.graph.get_endpoints(edge) {
            let mut matched_edges =
                self.get_matched_edges(vertex).iter().map(|half_edge| half_edge.get_edge());
            if self.get_deficiency(vertex) == 0
                && let Some(removed_edge) = matched_edges.find(|&edge| is_removable(edge))
            {
                self.remove_edge(removed_edge);
            }
        }
        self.add_edge(edge);
    }

    /// The vertices at even depth in the alternating forest, which consists of the trees of the failed
    /// searches since [`clear_forest`](Self::clear_forest).
    pub fn get_outer_vertices(&self) -> &[usize] {
        &self.outer_vertices
    }

    /// The vertices at odd depth in the alternating forest.
    pub fn get_inner_vertices(&self) -> &[usize] {
        &self.inner_vertices
    }

    #[inline]
    pub fn is_in_forest(&self, vertex: usize) -> bool {
        self.parents[vertex].is_some()
    }

    pub fn clear_forest(&mut self) {
        self.truncate_forest(0, 0);
    }

    fn truncate_forest(&mut self, outer_count: usize, inner_count: usize) {
        let vertices =
            self.outer_vertices.drain(outer_count..).chain(self.inner_vertices.drain(inner_count..));
        vertices.for_each(|vertex| self.parents[vertex] = None);
    }

    /// Raises the degree of the deficient `root` by flipping a shortest alternating path, and returns whether
    /// there was one. The path avoids the forest and uses only edges for which `is_flippable` is true. It
    /// ends at a deficient vertex, or removes an edge from a vertex for which `is_optional` is true.
    pub fn augment_vertex(
        &mut self,
        root: usize,
        is_flippable: impl Fn(usize) -> bool,
        is_optional: impl Fn(usize) -> bool,
    ) -> Result<bool, Stop> {
        let (outer_count, inner_count) = (self.outer_vertices.len(), self.inner_vertices.len());
        let Some((mut vertex, mut is_matched)) =
            self.find_augmenting_path(root, is_flippable, is_optional)?
        else {
            return Ok(false);
        };
        // An edge is added only after the next matched edge is removed, so no vertex exceeds its capacity.
        let mut pending_edge = None;
        while let Some(parent) = self.parents[vertex].filter(|_| vertex != root) {
            if is_matched {
                self.remove_edge(parent.get_edge());
                pending_edge.take().into_iter().for_each(|edge| self.add_edge(edge));
            } else {
                pending_edge = Some(parent.get_edge());
            }
            (vertex, is_matched) = (parent.get_neighbor(), !is_matched);
        }
        pending_edge.into_iter().for_each(|edge| self.add_edge(edge));
        // The trees of earlier failed searches still contain no augmenting path, so they are kept.
        self.truncate_forest(outer_count, inner_count);
        Ok(true)
    }

    /// Grows a tree from `root`. Returns the last vertex of the path, and whether the last edge is matched.
    fn find_augmenting_path(
        &mut self,
        root: usize,
        is_flippable: impl Fn(usize) -> bool,
        is_optional: impl Fn(usize) -> bool,
    ) -> Result<Option<(usize, bool)>, Stop> {
        let mut queue_index = self.outer_vertices.len();
        self.parents[root] = Some(HalfEdge::default());
        self.outer_vertices.push(root);
        while let Some(&outer) = self.outer_vertices.get(queue_index) {
            queue_index += 1;
            self.step_count += 1;
            self.control.poll_stop(self.step_count)?;
            for half_edge in self.graph.get_half_edges(outer) {
                let (edge, inner) = (half_edge.get_edge(), half_edge.get_neighbor());
                if self.is_in_forest(inner) || self.is_matched(outer, edge) || !is_flippable(edge) {
                    continue;
                }
                self.parents[inner] = Some(HalfEdge::new(edge, outer));
                self.inner_vertices.push(inner);
                if self.get_deficiency(inner) > 0 {
                    return Ok(Some((inner, false)));
                }
                let state = self.vertices[inner];
                for matched in &state.half_edges[..usize::from(state.degree)] {
                    let mate = matched.get_neighbor();
                    if !self.is_in_forest(mate) && is_flippable(matched.get_edge()) {
                        self.parents[mate] = Some(HalfEdge::new(matched.get_edge(), inner));
                        self.outer_vertices.push(mate);
                        if is_optional(mate) {
                            return Ok(Some((mate, true)));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// The vertices of the path or cycle that starts at `start`, in order; `None` if one is deficient.
    pub fn trace_component(&self, start: usize) -> Option<Vec<usize>> {
        let (mut vertices, mut vertex, mut previous_edge) = (Vec::new(), start, None);
        while self.get_deficiency(vertex) == 0 {
            vertices.push(vertex);
            match self.get_matched_edges(vertex).iter().find(|next| Some(next.get_edge()) != previous_edge) {
                Some(next) if next.get_neighbor() != start => {
                    (vertex, previous_edge) = (next.get_neighbor(), Some(next.get_edge()));
                }
                _ => return Some(vertices),
            }
        }
        None
    }
}

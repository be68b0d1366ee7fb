//! The connected components of a 2-matching, which are paths and cycles, and cycle patching by 2-exchanges.

use crate::engine::algorithms::cdcl::Assignment;
use crate::engine::algorithms::two_matching::{HalfEdge, TwoMatching};
use crate::engine::algorithms::union_find::UnionFind;
use crate::engine::solvers::sat::path_graph::{PathGraph, get_edge_literal};

/// The root of a component is its minimum vertex, so the path starts in the component with root 0.
pub struct Components {
    sets: UnionFind,
    /// Indexed by root.
    is_cycle: Vec<bool>,
}

impl Components {
    pub fn new(vertex_count: usize) -> Self {
        Self { sets: UnionFind::new(vertex_count), is_cycle: vec![false; vertex_count] }
    }

    #[inline]
    pub fn find_root(&mut self, vertex: usize) -> usize {
        self.sets.find_root(vertex)
    }

    /// Whether the component of `root` is a cycle that does not contain vertex 0.
    #[inline]
    pub fn is_subtour(&self, root: usize) -> bool {
        root != 0 && self.is_cycle[root]
    }

    pub fn find_components(&mut self, matching: &TwoMatching) {
        for vertex in 0..self.is_cycle.len() {
            self.sets.make_set(vertex);
            self.is_cycle[vertex] = false;
            for edge in matching.get_matched_edges(vertex).iter().filter(|edge| edge.get_neighbor() < vertex)
            {
                if !self.sets.union_sets(vertex, edge.get_neighbor()) {
                    self.is_cycle[self.sets.find_root(vertex)] = true;
                }
            }
        }
    }

    /// If `vertex` is on a cycle, merges it with each component with which it shares an alternating 4-cycle of
    /// unassigned edges at `vertex`, by flipping those four edges.
    pub fn patch_cycle(
        &mut self,
        graph: &PathGraph,
        assignment: &Assignment,
        matching: &mut TwoMatching,
        vertex: usize,
    ) {
        if !self.is_cycle[self.sets.find_root(vertex)] {
            return;
        }
        let is_unassigned = |edge: &HalfEdge| assignment.is_unassigned(get_edge_literal(edge));
        for link in graph.get_half_edges(vertex) {
            let (root, other_root) = (self.find_root(vertex), self.find_root(link.get_neighbor()));
            if root == other_root || !self.is_cycle[root] || !is_unassigned(link) {
                continue;
            }
            let iter_removable =
                |vertex| matching.get_matched_edges(vertex).iter().copied().filter(is_unassigned);
            let exchange = iter_removable(vertex).find_map(|cycle_edge| {
                iter_removable(link.get_neighbor()).find_map(|other_edge| {
                    let mut candidates = graph.get_half_edges(cycle_edge.get_neighbor()).iter();
                    let second_link =
                        candidates.find(|edge| edge.get_neighbor() == other_edge.get_neighbor())?;
                    is_unassigned(second_link).then_some(([cycle_edge, other_edge], [link, second_link]))
                })
            });
            if let Some((removed_edges, added_edges)) = exchange {
                removed_edges.into_iter().for_each(|edge| matching.remove_edge(edge.get_edge()));
                added_edges.into_iter().for_each(|edge| matching.add_edge(edge.get_edge()));
                self.sets.union_sets(root, other_root);
                self.is_cycle[root.min(other_root)] = self.is_cycle[other_root];
            }
        }
    }
}

//! Length bounds from Hall's condition. In a bipartite graph, the outer vertices of a failed search for an
//! augmenting path need more edges than their neighbors can supply. A *Hall violator* is a component of the
//! alternating forest's vertices under the unassigned edges.

use crate::engine::algorithms::cdcl::{Assignment, Literal};
use crate::engine::algorithms::two_matching::TwoMatching;
use crate::engine::algorithms::union_find::UnionFind;
use crate::engine::solvers::sat::path_graph::{PathGraph, get_edge_literal};

pub struct HallViolators {
    sets: UnionFind,
    /// For the root of each violator, whether its deficiency is odd.
    is_odd: Vec<bool>,
}

impl HallViolators {
    pub fn new(vertex_count: usize) -> Self {
        Self { sets: UnionFind::new(vertex_count), is_odd: vec![false; vertex_count] }
    }

    /// Partitions the alternating forest of `matching` into violators. The other methods read the result.
    pub fn partition_forest(&mut self, graph: &PathGraph, assignment: &Assignment, matching: &TwoMatching) {
        for &vertex in matching.get_outer_vertices().iter().chain(matching.get_inner_vertices()) {
            self.sets.make_set(vertex);
            self.is_odd[vertex] = false;
        }
        for &outer in matching.get_outer_vertices() {
            for edge in graph.get_half_edges(outer) {
                if matching.is_in_forest(edge.get_neighbor())
                    && assignment.is_unassigned(get_edge_literal(edge))
                {
                    self.sets.union_sets(outer, edge.get_neighbor());
                }
            }
        }
    }

    /// The number of edges that the outer vertices lack in any path; call it once for each partition. An unused
    /// vertex lacks two edges, so the deficiency of each violator is rounded up to an even number.
    pub fn compute_deficiency(&mut self, matching: &TwoMatching) -> usize {
        let mut total_deficiency = 0;
        for &outer in matching.get_outer_vertices() {
            total_deficiency += match matching.get_deficiency(outer) {
                1 => {
                    let is_odd = &mut self.is_odd[self.sets.find_root(outer)];
                    *is_odd ^= true;
                    2 * usize::from(*is_odd)
                }
                deficiency => usize::from(deficiency),
            };
        }
        total_deficiency
    }

    /// The literals above level 0 on the cuts of the violators: false edges at outer vertices, and true edges
    /// at inner vertices. An inner vertex supplies at most its degree, so its own literal is not needed.
    pub fn explain_deficiency(
        &mut self,
        graph: &PathGraph,
        assignment: &Assignment,
        matching: &TwoMatching,
    ) -> Vec<Literal> {
        let mut reason = Vec::new();
        for (vertices, is_outer) in
            [(matching.get_outer_vertices(), true), (matching.get_inner_vertices(), false)]
        {
            for &vertex in vertices {
                for edge in graph.get_half_edges(vertex) {
                    let literal = if is_outer { !get_edge_literal(edge) } else { get_edge_literal(edge) };
                    if assignment.is_true_above_root(literal)
                        && !(matching.is_in_forest(edge.get_neighbor())
                            && self.sets.find_root(edge.get_neighbor()) == self.sets.find_root(vertex))
                    {
                        reason.push(literal);
                    }
                }
            }
        }
        reason
    }
}

//! The label constraints: each vertex has exactly one label, and the endpoints of a used edge have the same.

use super::encoding::SegmentEncoding;
use crate::engine::algorithms::cdcl::{Assignment, Literal, PropagationResult, Propagator};
use crate::engine::algorithms::two_matching::HalfEdge;
use crate::engine::solvers::sat::path_graph::get_edge_literal;

pub struct LabelPropagator<'a> {
    encoding: &'a SegmentEncoding,
    /// The last propagated value of each edge, for phase saving.
    pub saved_phases: Vec<Option<bool>>,
}

impl Propagator for LabelPropagator<'_> {
    fn propagate_root(&mut self, assignment: &mut Assignment) -> PropagationResult {
        let mut terminals = 0..2 * self.encoding.segment_count;
        terminals.try_for_each(|terminal| {
            assignment.imply_literal(self.encoding.get_label(terminal, terminal / 2), [])
        })
    }

    #[inline]
    fn propagate_literal(&mut self, assignment: &mut Assignment, literal: Literal) -> PropagationResult {
        match self.encoding.decode_label(literal) {
            Some((vertex, segment)) => self.propagate_label(assignment, literal, vertex, segment),
            None if literal.get_variable() < self.encoding.graph.get_edge_count() => {
                self.propagate_edge(assignment, literal.get_variable(), literal.is_positive())
            }
            None => Ok(()),
        }
    }
}

impl<'a> LabelPropagator<'a> {
    pub fn new(encoding: &'a SegmentEncoding) -> Self {
        Self { encoding, saved_phases: vec![None; encoding.graph.get_edge_count()] }
    }

    fn propagate_label(
        &self,
        assignment: &mut Assignment,
        literal: Literal,
        vertex: usize,
        segment: usize,
    ) -> PropagationResult {
        let labels = (0..self.encoding.segment_count).map(|segment| self.encoding.get_label(vertex, segment));
        if literal.is_positive() {
            let mut other_labels = labels.filter(|&label| label != literal);
            other_labels.try_for_each(|label| assignment.imply_literal(!label, [literal]))?;
        } else {
            assignment.propagate_clause(labels, None)?;
        }
        for &edge in self.encoding.graph.get_half_edges(vertex) {
            self.propagate_equality(assignment, vertex, edge, segment)?;
            if !literal.is_positive() {
                self.propagate_support(assignment, edge.get_neighbor(), segment)?;
            }
        }
        Ok(())
    }

    fn propagate_edge(
        &mut self,
        assignment: &mut Assignment,
        edge: usize,
        is_used: bool,
    ) -> PropagationResult {
        self.saved_phases[edge] = Some(is_used);
        let [first, second] = self.encoding.graph.adjacency.get_endpoints(edge);
        for segment in 0..self.encoding.segment_count {
            for (vertex, neighbor) in [(first, second), (second, first)] {
                if is_used {
                    self.propagate_equality(assignment, vertex, HalfEdge::new(edge, neighbor), segment)?;
                } else {
                    self.propagate_support(assignment, vertex, segment)?;
                }
            }
        }
        Ok(())
    }

    /// Copies the label of `vertex` for `segment` across a true `edge`, or falsifies `edge` if the labels differ.
    #[inline]
    fn propagate_equality(
        &self,
        assignment: &mut Assignment,
        vertex: usize,
        edge: HalfEdge,
        segment: usize,
    ) -> PropagationResult {
        let (source, target) =
            (self.encoding.get_label(vertex, segment), self.encoding.get_label(edge.get_neighbor(), segment));
        let (source, target) =
            if assignment.is_false(source) { (!source, !target) } else { (source, target) };
        let edge = get_edge_literal(&edge);
        match assignment.is_true(source) {
            true if assignment.is_true(edge) => assignment.imply_literal(target, [source, edge]),
            true if assignment.is_false(target) => assignment.imply_literal(!edge, [source, !target]),
            _ => Ok(()),
        }
    }

    /// Falsifies the label of `vertex` for `segment` if fewer edges than its path degree can have that label.
    #[inline]
    fn propagate_support(
        &self,
        assignment: &mut Assignment,
        vertex: usize,
        segment: usize,
    ) -> PropagationResult {
        let (graph, label) = (&self.encoding.graph, self.encoding.get_label(vertex, segment));
        let (edges, degree) =
            (graph.get_half_edges(vertex), usize::from(graph.vertices[vertex].get_path_degree()));
        let iter_blocking_literals =
            || edges.iter().filter_map(|edge| self.encoding.find_blocking_literal(assignment, edge, segment));
        if assignment.is_false(label) || edges.len() - iter_blocking_literals().count() >= degree {
            return Ok(());
        }
        let reason: Vec<_> = iter_blocking_literals().collect();
        assignment.imply_literal(!label, reason)
    }
}

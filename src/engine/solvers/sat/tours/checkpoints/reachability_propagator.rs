//! The connectivity constraint: each vertex of a segment is reachable from its source, which also eliminates
//! subtours. One bit-parallel flood fill serves all the segments.

use std::collections::VecDeque;

use super::encoding::SegmentEncoding;
use crate::engine::algorithms::cdcl::{Assignment, Literal, PropagationResult, Propagator};
use crate::engine::solvers::sat::path_graph::get_edge_literal;

pub struct ReachabilityPropagator<'a> {
    encoding: &'a SegmentEncoding,
    /// For each vertex, the bit set of the segments whose labels were not false at the start of the last check.
    pub domains: Vec<u64>,
}

impl Propagator for ReachabilityPropagator<'_> {
    fn check_assignment(&mut self, assignment: &mut Assignment) -> PropagationResult {
        let encoding = self.encoding;
        for (vertex, domain) in self.domains.iter_mut().enumerate() {
            let get_bit =
                |segment| u64::from(!assignment.is_false(encoding.get_label(vertex, segment))) << segment;
            *domain = (0..encoding.segment_count).fold(0, |bits, segment| bits | get_bit(segment));
        }
        let reached = self.flood_fill_segments(assignment);
        let unreached: Vec<u64> =
            self.domains.iter().zip(&reached).map(|(domain, reached)| domain & !reached).collect();
        let disconnected_segments = unreached.iter().fold(0, |union, segments| union | segments);
        for segment in (0..encoding.segment_count).filter(|segment| disconnected_segments >> segment & 1 == 1)
        {
            // The cut of either side is a valid reason, and the shorter gives a stronger learned clause.
            let reason = std::cmp::min_by_key(
                self.explain_cut(assignment, &reached, segment),
                self.explain_cut(assignment, &unreached, segment),
                Vec::len,
            );
            for vertex in (0..unreached.len()).filter(|&vertex| unreached[vertex] >> segment & 1 == 1) {
                assignment.imply_literal(!encoding.get_label(vertex, segment), reason.iter().copied())?;
            }
        }
        Ok(())
    }
}

impl<'a> ReachabilityPropagator<'a> {
    pub fn new(encoding: &'a SegmentEncoding) -> Self {
        Self { encoding, domains: vec![0; encoding.graph.vertices.len()] }
    }

    /// For each vertex, the bit set of the segments that can reach it from their sources.
    fn flood_fill_segments(&self, assignment: &Assignment) -> Vec<u64> {
        let (domains, segments) = (&self.domains[..], 0..self.encoding.segment_count);
        let mut reached = vec![0u64; domains.len()];
        segments.clone().for_each(|segment| reached[2 * segment] = 1 << segment);
        let (mut pending, mut queue) =
            (reached.clone(), VecDeque::from_iter(segments.map(|segment| 2 * segment)));
        while let Some(vertex) = queue.pop_front() {
            let segments = std::mem::take(&mut pending[vertex]);
            for edge in self.encoding.graph.get_half_edges(vertex) {
                let neighbor = edge.get_neighbor();
                let new_segments = segments & domains[neighbor] & !reached[neighbor];
                if new_segments != 0 && !assignment.is_false(get_edge_literal(edge)) {
                    queue.extend((pending[neighbor] == 0).then_some(neighbor));
                    reached[neighbor] |= new_segments;
                    pending[neighbor] |= new_segments;
                }
            }
        }
        reached
    }

    /// The literals above level 0 that prevent `segment` from leaving the vertices that have its bit in `side`.
    fn explain_cut(&self, assignment: &Assignment, side: &[u64], segment: usize) -> Vec<Literal> {
        let is_inside = |vertex: usize| side[vertex] >> segment & 1 == 1;
        (0..side.len())
            .filter(|&vertex| is_inside(vertex))
            .flat_map(|vertex| self.encoding.graph.get_half_edges(vertex))
            .filter(|edge| !is_inside(edge.get_neighbor()))
            .filter_map(|edge| self.encoding.find_blocking_literal(assignment, edge, segment))
            .filter(|&literal| assignment.is_true_above_root(literal))
            .collect()
    }
}

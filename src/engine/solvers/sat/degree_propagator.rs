//! The degree constraint: a used vertex has exactly its path degree, and an unused vertex has no edge.

use super::path_graph::{PathGraph, get_edge_literal};
use crate::engine::algorithms::cdcl::{Assignment, Literal, PropagationError, PropagationResult, Propagator};
use crate::runtime::Control;

/// A vertex with more incident edges is not scanned again each time that one of them becomes false.
const MAX_RESCANNED_DEGREE: usize = 32;

pub struct DegreePropagator<'a> {
    pub graph: &'a PathGraph,
    pub control: &'a Control,
}

impl Propagator for DegreePropagator<'_> {
    fn propagate_root(&mut self, assignment: &mut Assignment) -> PropagationResult {
        for vertex in 0..self.graph.vertices.len() {
            self.control.poll_stop(vertex as u64)?;
            if self.graph.vertices[vertex].is_required {
                assignment.imply_literal(self.graph.get_vertex_literal(vertex), [])?;
            } else {
                propagate_degree(self.graph, assignment, vertex)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn propagate_literal(&mut self, assignment: &mut Assignment, literal: Literal) -> PropagationResult {
        let (graph, variable) = (self.graph, literal.get_variable());
        match variable.checked_sub(graph.get_edge_count()) {
            Some(vertex) if vertex < graph.vertices.len() => propagate_degree(graph, assignment, vertex),
            Some(_) => Ok(()),
            None => graph
                .adjacency
                .get_endpoints(variable)
                .into_iter()
                .filter(|&vertex| {
                    literal.is_positive() || graph.get_half_edges(vertex).len() <= MAX_RESCANNED_DEGREE
                })
                .try_for_each(|vertex| propagate_degree(graph, assignment, vertex)),
        }
    }
}

pub fn propagate_degree(graph: &PathGraph, assignment: &mut Assignment, vertex: usize) -> PropagationResult {
    let vertex_literal = graph.get_vertex_literal(vertex);
    let degree = usize::from(graph.vertices[vertex].get_path_degree());
    let mut edges = graph.get_half_edges(vertex).iter().map(get_edge_literal);
    let (mut buffer, mut true_count, mut non_false_count) = ([vertex_literal; 3], 0, 0);
    for edge in edges.clone() {
        if true_count <= degree && assignment.is_true(edge) {
            (buffer[true_count], true_count) = (edge, true_count + 1);
        }
        non_false_count += usize::from(!assignment.is_false(edge));
    }
    let true_edges = &buffer[..true_count];
    let explain_false_edges = |assignment: &Assignment| -> Vec<Literal> {
        let negations = graph.get_half_edges(vertex).iter().map(|half_edge| !get_edge_literal(half_edge));
        negations.filter(|&negation| assignment.is_true(negation)).collect()
    };
    if true_count > degree {
        return Err(PropagationError::Conflict(true_edges.to_vec()));
    }
    if let Some(&edge) = true_edges.first() {
        assignment.imply_literal(vertex_literal, [edge])?;
    }
    if non_false_count < degree && !assignment.is_false(vertex_literal) {
        assignment.imply_literal(!vertex_literal, explain_false_edges(assignment))?;
    }
    if non_false_count == true_count {
        Ok(())
    } else if assignment.is_false(vertex_literal) {
        edges.try_for_each(|edge| assignment.imply_literal(!edge, [!vertex_literal]))
    } else if true_count == degree {
        let mut other_edges = edges.filter(|edge| !true_edges.contains(edge));
        other_edges.try_for_each(|edge| assignment.imply_literal(!edge, true_edges.iter().copied()))
    } else if non_false_count == degree && assignment.is_true(vertex_literal) {
        let reason = explain_false_edges(assignment);
        edges.try_for_each(|edge| match assignment.is_false(edge) {
            true => Ok(()),
            false => assignment.imply_literal(edge, reason.iter().copied().chain([vertex_literal])),
        })
    } else {
        Ok(())
    }
}

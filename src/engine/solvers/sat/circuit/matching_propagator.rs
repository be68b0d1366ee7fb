//! The constraint that the used edges form one path of a minimum length. It maintains a maximum 2-matching
//! that is consistent with the assignment, derives length bounds from it, and eliminates subtours.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::components::Components;
use super::hall_violators::HallViolators;
use crate::engine::algorithms::cdcl::{Assignment, Literal, PropagationError, PropagationResult, Propagator};
use crate::engine::algorithms::two_matching::TwoMatching;
use crate::engine::solvers::sat::degree_propagator::propagate_degree;
use crate::engine::solvers::sat::path_graph::{PathGraph, get_edge_literal};
use crate::runtime::{Control, Stop};

/// A longer reason for a tight bound would make the clauses that are learned from it too long to be useful.
const MAX_TIGHT_BOUND_REASON_LENGTH: usize = 30;

pub struct MatchingPropagator<'a> {
    graph: &'a PathGraph,
    control: &'a Control,
    min_edge_count: usize,
    upper_bound: usize,
    /// The vertices of the longest path so far, even if it has fewer than `min_edge_count` edges.
    incumbent: Option<Vec<usize>>,
    repair_literal: Option<Literal>,
    required_vertex_count: usize,
    matching: TwoMatching<'a>,
    /// The edge literals that have been propagated since the matching was last updated.
    pending_literals: Vec<Literal>,
    hall_violators: HallViolators,
    components: Components,
    rng: ChaCha8Rng,
}

impl Propagator for MatchingPropagator<'_> {
    #[inline]
    fn propagate_literal(&mut self, _: &mut Assignment, literal: Literal) -> PropagationResult {
        if literal.get_variable() < self.graph.get_edge_count() {
            self.pending_literals.push(literal);
        }
        Ok(())
    }

    fn check_assignment(&mut self, assignment: &mut Assignment) -> PropagationResult {
        let assigned_count = assignment.get_assigned_count();
        self.apply_pending_literals(assignment);
        self.saturate_used_vertices(assignment)?;
        self.propagate_length_bounds(assignment)?;
        if assignment.get_assigned_count() > assigned_count {
            return Ok(());
        }
        self.components.find_components(&self.matching);
        for vertex in 0..self.graph.vertices.len() {
            self.control.poll_stop(vertex as u64 + 1)?;
            self.components.patch_cycle(self.graph, assignment, &mut self.matching, vertex);
        }
        self.update_incumbent();
        if self.get_incumbent(self.min_edge_count).is_some() {
            self.repair_literal = None;
            return Ok(());
        }
        self.inspect_violations(assignment)
    }
}

impl<'a> MatchingPropagator<'a> {
    pub fn new(graph: &'a PathGraph, seed: u64, control: &'a Control) -> Result<Self, Stop> {
        let capacities = graph.vertices.iter().map(|vertex| vertex.get_path_degree());
        Ok(Self {
            graph,
            control,
            min_edge_count: 0,
            upper_bound: usize::MAX,
            incumbent: None,
            repair_literal: None,
            required_vertex_count: graph.vertices.iter().filter(|vertex| vertex.is_required).count(),
            matching: TwoMatching::new(&graph.adjacency, capacities, control)?,
            pending_literals: Vec::new(),
            hall_violators: HallViolators::new(graph.vertices.len()),
            components: Components::new(graph.vertices.len()),
            rng: ChaCha8Rng::seed_from_u64(seed),
        })
    }

    pub fn set_min_edge_count(&mut self, min_edge_count: usize) {
        self.min_edge_count = min_edge_count;
    }

    /// Bounds the edge count of the paths that satisfy every `min_edge_count` so far.
    pub fn get_upper_bound(&self) -> usize {
        self.upper_bound
    }

    /// The vertices of the longest path so far, if it has at least `min_edge_count` edges.
    pub fn get_incumbent(&self, min_edge_count: usize) -> Option<&[usize]> {
        let count_edges = |vertices: &[usize]| vertices.len() - self.graph.get_terminal_edge_count() / 2;
        self.incumbent.as_deref().filter(|vertices| count_edges(vertices) >= min_edge_count)
    }

    /// An unassigned literal that excludes the matching of the last check; `None` if the incumbent is a solution.
    pub fn get_repair_literal(&self) -> Option<Literal> {
        self.repair_literal
    }

    /// Makes the matching consistent with the assignment, which must satisfy the degree constraints.
    fn apply_pending_literals(&mut self, assignment: &Assignment) {
        for literal in self.pending_literals.drain(..).filter(|&literal| assignment.is_true(literal)) {
            let edge = literal.get_variable();
            let [vertex, _] = self.graph.adjacency.get_endpoints(edge);
            let is_removable = |edge| !assignment.is_true(Literal::from_variable(edge));
            match (literal.is_positive(), self.matching.is_matched(vertex, edge)) {
                (false, true) => self.matching.remove_edge(edge),
                (true, false) => self.matching.force_edge(edge, is_removable),
                _ => {}
            }
        }
    }

    /// Saturates each vertex whose literal is true, or reports its Hall violator as a conflict.
    fn saturate_used_vertices(&mut self, assignment: &mut Assignment) -> PropagationResult {
        let (graph, matching) = (self.graph, &mut self.matching);
        for vertex in 0..graph.vertices.len() {
            while matching.get_deficiency(vertex) > 0 && assignment.is_true(graph.get_vertex_literal(vertex))
            {
                matching.clear_forest();
                let is_optional = |vertex| !assignment.is_true(graph.get_vertex_literal(vertex));
                if matching.augment_vertex(
                    vertex,
                    |edge| is_edge_unassigned(assignment, edge),
                    is_optional,
                )? {
                    continue;
                }
                // In a non-bipartite graph the search can miss an augmenting path, so failure proves nothing.
                if !graph.is_bipartite {
                    propagate_degree(graph, assignment, vertex)?;
                    break;
                }
                self.hall_violators.partition_forest(graph, assignment, matching);
                let mut conflict = self.hall_violators.explain_deficiency(graph, assignment, matching);
                conflict.extend(
                    matching.get_outer_vertices().iter().map(|&outer| graph.get_vertex_literal(outer)),
                );
                return Err(PropagationError::Conflict(conflict));
            }
        }
        Ok(())
    }

    /// Propagates the bound of each color. If both fail, it reports the shorter conflict.
    fn propagate_length_bounds(&mut self, assignment: &mut Assignment) -> PropagationResult {
        let mut conflicts = Vec::new();
        for color in 0..=u8::from(self.graph.is_bipartite) {
            match self.propagate_length_bound(assignment, color) {
                Err(PropagationError::Conflict(conflict)) => conflicts.push(conflict),
                result => result?,
            }
        }
        conflicts
            .into_iter()
            .min_by_key(Vec::len)
            .map_or(Ok(()), |conflict| Err(PropagationError::Conflict(conflict)))
    }

    /// Compares `min_edge_count` with the bound that the vertices of `color` impose.
    fn propagate_length_bound(&mut self, assignment: &mut Assignment, color: u8) -> PropagationResult {
        let (graph, max_edge_count) = (self.graph, self.maximize_matching(assignment, color)?);
        if assignment.get_decision_level() == 0 {
            self.upper_bound = self.upper_bound.min(max_edge_count);
        }
        if max_edge_count > self.min_edge_count {
            return Ok(());
        }
        let mut reason: Vec<_> = (0..graph.vertices.len())
            .filter(|&vertex| graph.vertices[vertex].color == color)
            .map(|vertex| !graph.get_vertex_literal(vertex))
            .filter(|&literal| assignment.is_true_above_root(literal))
            .collect();
        if graph.is_bipartite {
            reason.extend(self.hall_violators.explain_deficiency(graph, assignment, &self.matching));
        }
        if max_edge_count < self.min_edge_count {
            return Err(PropagationError::Conflict(reason));
        }
        // The bound is tight, so only the vertices of a Hall violator can be unused.
        if reason.len() <= MAX_TIGHT_BOUND_REASON_LENGTH {
            let implied_vertices: Vec<_> = iter_available_vertices(graph, assignment, color)
                .filter(|&vertex| !(graph.is_bipartite && self.matching.is_in_forest(vertex)))
                .collect();
            for vertex in implied_vertices {
                assignment.imply_literal(graph.get_vertex_literal(vertex), reason.iter().copied())?;
            }
        }
        Ok(())
    }

    /// Augments from each vertex of `color`. Returns the bound that they impose on the edge count of a path.
    fn maximize_matching(&mut self, assignment: &Assignment, color: u8) -> Result<usize, Stop> {
        let (graph, matching, mut degree_sum) = (self.graph, &mut self.matching, 0);
        matching.clear_forest();
        for vertex in iter_available_vertices(graph, assignment, color) {
            degree_sum += usize::from(graph.vertices[vertex].get_path_degree());
            while matching.get_deficiency(vertex) > 0 && !matching.is_in_forest(vertex) {
                matching.augment_vertex(vertex, |edge| is_edge_unassigned(assignment, edge), |_| false)?;
            }
        }
        if !graph.is_bipartite {
            return Ok(degree_sum / 2);
        }
        self.hall_violators.partition_forest(graph, assignment, matching);
        Ok(degree_sum - self.hall_violators.compute_deficiency(matching))
    }

    /// Keeps the component of vertex 0, if it is a longer path that has all the required vertices.
    fn update_incumbent(&mut self) {
        let count_required =
            |path: &[usize]| path.iter().filter(|&&vertex| self.graph.vertices[vertex].is_required).count();
        if let Some(path) = self.matching.trace_component(0)
            && self.incumbent.as_ref().is_none_or(|incumbent| path.len() > incumbent.len())
            && count_required(&path) == self.required_vertex_count
        {
            self.incumbent = Some(path);
        }
    }

    /// Scans the deficient vertices and the subtours. Eliminates a subtour that no unassigned edge leaves, if
    /// there is one; otherwise sets `repair_literal` to the most active literal at a violation.
    fn inspect_violations(&mut self, assignment: &mut Assignment) -> PropagationResult {
        let graph = self.graph;
        let (mut best_candidate, mut is_isolated) = (None, vec![false; graph.vertices.len()]);
        let mut offer_candidate = |literal: Literal| {
            let score = (assignment.get_activity(literal) + 1e-9) * self.rng.random_range(1.0..1.1);
            if best_candidate.is_none_or(|(best_score, _)| score > best_score) {
                best_candidate = Some((score, literal));
            }
        };
        for vertex in 0..graph.vertices.len() {
            let (root, vertex_literal) =
                (self.components.find_root(vertex), graph.get_vertex_literal(vertex));
            let unassigned_edges = graph
                .get_half_edges(vertex)
                .iter()
                .filter(|edge| assignment.is_unassigned(get_edge_literal(edge)));
            match self.matching.get_deficiency(vertex) {
                0 if self.components.is_subtour(root) => {
                    is_isolated[vertex] = vertex == root;
                    for edge in
                        unassigned_edges.filter(|edge| self.components.find_root(edge.get_neighbor()) != root)
                    {
                        is_isolated[root] = false;
                        offer_candidate(get_edge_literal(edge));
                    }
                }
                0 => {}
                _ if assignment.is_true(vertex_literal) => unassigned_edges
                    .filter(|edge| !self.matching.is_matched(vertex, edge.get_edge()))
                    .for_each(|edge| offer_candidate(get_edge_literal(edge))),
                1 if graph.is_bipartite => offer_candidate(!vertex_literal),
                _ if !graph.is_bipartite && assignment.is_unassigned(vertex_literal) => {
                    offer_candidate(vertex_literal)
                }
                _ => {}
            }
        }
        if let Some(root) = is_isolated.iter().position(|&is_isolated| is_isolated) {
            return self.eliminate_subtour(assignment, root);
        }
        self.repair_literal = Some(best_candidate.expect("a matching with no violation is a solution").1);
        Ok(())
    }

    /// All edges that leave the subtour of `root` are false, so its vertices cannot be on the path.
    fn eliminate_subtour(&mut self, assignment: &mut Assignment, root: usize) -> PropagationResult {
        let graph = self.graph;
        let vertices: Vec<usize> = (root..graph.vertices.len())
            .filter(|&vertex| self.components.find_root(vertex) == root)
            .collect();
        let reason = vertices
            .iter()
            .flat_map(|&vertex| graph.get_half_edges(vertex))
            .filter(|edge| self.components.find_root(edge.get_neighbor()) != root)
            .map(|edge| !get_edge_literal(edge));
        let used_vertex =
            vertices.iter().find(|&&vertex| assignment.is_true(graph.get_vertex_literal(vertex)));
        assignment.imply_literal(!graph.get_vertex_literal(*used_vertex.unwrap_or(&root)), reason)
    }
}

#[inline]
fn is_edge_unassigned(assignment: &Assignment, edge: usize) -> bool {
    assignment.is_unassigned(Literal::from_variable(edge))
}

/// The vertices of `color` whose literals are not false.
fn iter_available_vertices(
    graph: &PathGraph,
    assignment: &Assignment,
    color: u8,
) -> impl Iterator<Item = usize> {
    (0..graph.vertices.len()).filter(move |&vertex| {
        graph.vertices[vertex].color == color && !assignment.is_false(graph.get_vertex_literal(vertex))
    })
}

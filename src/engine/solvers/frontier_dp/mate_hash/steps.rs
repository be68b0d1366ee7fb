//! The DP steps, one for each vertex, with all data that does not depend on the state.

use super::mate_array::{MateLayout, TERMINAL_SLOT};
use super::weights::{EdgeWeights, SHARED_GOAL_COUNTER};
use crate::engine::abort::Abort;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::ir::Bounds;

pub struct StepTable {
    pub steps: Vec<Step>,
    pub layout: MateLayout,
    pub weights: EdgeWeights,
    pub is_loop: bool,
    pub length_bounds: Bounds,
    /// The counters' lower bound test with no remaining edges.
    pub final_lower_bound_test: u64,
}

/// Processes one vertex: chooses which of its undecided edges the path uses.
#[derive(Default)]
pub struct Step {
    pub vertex: u32,
    /// [`TERMINAL_SLOT`] if `vertex` was never on the frontier.
    pub slot: u8,
    pub is_required: bool,
    pub incident_edges: Vec<IncidentEdge>,
    /// Each occupied slot before the step, with its vertex.
    pub frontier_before: Vec<(u8, u32)>,
    /// Each occupied slot after the step, and whether its vertex is required.
    pub frontier_after: Vec<(u8, bool)>,
    /// Whether a required vertex has yet to enter the frontier, so that no path can be complete.
    pub has_unreached_required: bool,
    /// The neighbors that have fewer than two undecided edges after the step.
    pub low_degree_neighbors: Vec<LowDegreeNeighbor>,
    /// The vertices that may have too few available edges, depending on which slots are closed before the
    /// step.
    pub degree_checks: Vec<DegreeCheck>,
    /// The counters' lower bound test for the edges of later steps.
    pub lower_bound_test: u64,
}

/// An undecided directed edge at the vertex of a step.
#[derive(Clone, Copy)]
pub struct IncidentEdge {
    /// An index into [`EdgeWeights::directed_edges`].
    pub directed_edge: u32,
    /// A path uses at most one direction of a contracted edge. The two virtual edges have reserved values.
    pub contracted_edge: u32,
    pub neighbor_slot: u8,
    /// Whether it is directed toward the vertex. An undirected layout ignores this.
    pub is_incoming: bool,
    pub counter_increment: u64,
    /// The edge is unavailable in a state that has any of these counter bits.
    pub conflict_mask: u64,
    pub score: i64,
}

pub struct LowDegreeNeighbor {
    pub slot: u8,
    /// The codes that make a state infeasible: bit 0 for unused, bit 1 for closed, bit 2 for any endpoint.
    pub infeasible_codes: u8,
}

pub struct DegreeCheck {
    pub slot: u8,
    pub is_required: bool,
    /// A bit for each slot to which the vertex has an undecided edge.
    pub neighbor_mask: u64,
    /// Its undecided edges that `neighbor_mask` does not count.
    pub other_edge_count: u32,
}

impl StepTable {
    pub fn new(
        problem: &Problem,
        graph: &ContractedGraph,
        ordering: &[u32],
        weights: EdgeWeights,
    ) -> Result<Self, Abort> {
        let puzzle = &problem.puzzle;
        let mut step_indices = vec![0; ordering.len()];
        ordering
            .iter()
            .zip(0u32..)
            .for_each(|(&vertex, step_index)| step_indices[vertex as usize] = step_index);
        // An edge is decided at the step of its earlier endpoint.
        let mut edges_by_vertex = vec![Vec::new(); ordering.len()];
        let counter_count = weights.directed_edges.first().map_or(0, |edge| edge.counter_amounts.len());
        let mut remaining_amounts = vec![0u64; counter_count];
        for (edge, edge_index) in weights.directed_edges.iter().zip(0u32..) {
            let endpoints = edge.tail.into_iter().chain(edge.head);
            let earlier_endpoint = endpoints.min_by_key(|&vertex| step_indices[vertex as usize]);
            edges_by_vertex[earlier_endpoint.unwrap_or(0) as usize].push(edge_index);
            remaining_amounts
                .iter_mut()
                .zip(&edge.counter_amounts)
                .for_each(|(total, amount)| *total += amount);
        }
        let final_lower_bound_test = weights.counters.encode_lower_bound_test(&vec![0; counter_count]);
        let mut allocator = SlotAllocator::new(graph);
        let mut steps = Vec::with_capacity(ordering.len());
        for (&vertex, step_index) in ordering.iter().zip(0..) {
            problem.control.poll_stop(step_index * 16)?;
            let mut step = allocator.process_vertex(vertex);
            let is_undirected_goal =
                problem.is_undirected() && puzzle.get_goals().contains(graph.vertices[vertex as usize].cell);
            for &edge_index in &edges_by_vertex[vertex as usize] {
                let edge = &weights.directed_edges[edge_index as usize];
                remaining_amounts
                    .iter_mut()
                    .zip(&edge.counter_amounts)
                    .for_each(|(total, amount)| *total -= amount);
                let is_incoming = edge.head == Some(vertex);
                let neighbor = if is_incoming { edge.tail } else { edge.head };
                let Some(counter_increment) = weights.counters.encode_increment(&edge.counter_amounts) else {
                    continue;
                };
                step.incident_edges.push(IncidentEdge {
                    directed_edge: edge_index,
                    contracted_edge: edge.contracted_edge.unwrap_or(u32::MAX - u32::from(is_incoming)),
                    neighbor_slot: neighbor
                        .map_or(TERMINAL_SLOT, |neighbor| allocator.vertex_slots[neighbor as usize]),
                    is_incoming,
                    counter_increment,
                    // Of a path and its reverse, only the one whose start is earlier in `ordering` is
                    // counted.
                    conflict_mask: if is_undirected_goal && edge.tail.is_none() {
                        weights.counters.get_flag_mask(SHARED_GOAL_COUNTER)
                    } else {
                        0
                    },
                    score: edge.score,
                });
            }
            step.lower_bound_test = weights.counters.encode_lower_bound_test(&remaining_amounts);
            steps.push(step);
        }
        let layout = MateLayout::new(
            weights.counters.bit_count,
            allocator.slot_vertices.len() - 1,
            weights.is_directed,
        );
        let (is_loop, length_bounds) = (puzzle.is_loop(), puzzle.get_length_bounds());
        Ok(Self { steps, layout, weights, is_loop, length_bounds, final_lower_bound_test })
    }
}

/// Assigns a slot to each vertex while it is on the frontier.
struct SlotAllocator<'a> {
    graph: &'a ContractedGraph,
    /// The vertex in each slot. [`TERMINAL_SLOT`] is always empty.
    slot_vertices: Vec<Option<u32>>,
    /// The slot of each vertex; [`TERMINAL_SLOT`] until it enters the frontier.
    vertex_slots: Vec<u8>,
    is_processed: Vec<bool>,
    /// The required vertices that are neither processed nor on the frontier.
    unreached_required_count: usize,
    /// Degree checks save more than they cost only with several required vertices, as in Hamiltonian paths.
    uses_degree_checks: bool,
}

impl<'a> SlotAllocator<'a> {
    fn new(graph: &'a ContractedGraph) -> Self {
        let required_count = graph.vertices.iter().filter(|vertex| vertex.is_required).count();
        Self {
            graph,
            slot_vertices: vec![None],
            vertex_slots: vec![TERMINAL_SLOT; graph.vertices.len()],
            is_processed: vec![false; graph.vertices.len()],
            unreached_required_count: required_count,
            uses_degree_checks: required_count > 1,
        }
    }

    fn iter_frontier(&self) -> impl Iterator<Item = (u8, u32)> + '_ {
        (0..).zip(&self.slot_vertices).filter_map(|(slot, vertex)| Some((slot, (*vertex)?)))
    }

    fn iter_unprocessed_neighbors(&self, vertex: u32) -> impl Iterator<Item = u32> + '_ {
        self.graph.iter_neighbors(vertex).filter(|&neighbor| !self.is_processed[neighbor as usize])
    }

    fn is_required(&self, vertex: u32) -> bool {
        self.graph.vertices[vertex as usize].is_required
    }

    fn count_undecided_edges(&self, vertex: u32) -> u32 {
        self.iter_unprocessed_neighbors(vertex).count() as u32
            + self.graph.vertices[vertex as usize].terminal_count
    }

    /// Returns the step of `vertex`, without `incident_edges` and `lower_bound_test`.
    fn process_vertex(&mut self, vertex: u32) -> Step {
        let (slot, is_required) = (self.vertex_slots[vertex as usize], self.is_required(vertex));
        let (frontier_before, degree_checks) = (self.iter_frontier().collect(), self.list_degree_checks());
        self.is_processed[vertex as usize] = true;
        self.slot_vertices[usize::from(slot)] = None;
        self.unreached_required_count -= usize::from(slot == TERMINAL_SLOT && is_required);
        let mut low_degree_neighbors = Vec::new();
        for neighbor in self.iter_unprocessed_neighbors(vertex).collect::<Vec<_>>() {
            if self.vertex_slots[neighbor as usize] == TERMINAL_SLOT {
                self.allocate_slot(neighbor);
            }
            let undecided_count = self.count_undecided_edges(neighbor);
            if undecided_count < 2 {
                let infeasible_codes =
                    u8::from(self.is_required(neighbor)) | u8::from(undecided_count == 0) << 2;
                low_degree_neighbors
                    .push(LowDegreeNeighbor { slot: self.vertex_slots[neighbor as usize], infeasible_codes });
            }
        }
        Step {
            vertex,
            slot,
            is_required,
            frontier_before,
            frontier_after: self
                .iter_frontier()
                .map(|(slot, vertex)| (slot, self.is_required(vertex)))
                .collect(),
            has_unreached_required: self.unreached_required_count > 0,
            low_degree_neighbors,
            degree_checks,
            ..Step::default()
        }
    }

    /// Assigns the lowest free slot to `vertex`.
    fn allocate_slot(&mut self, vertex: u32) {
        let slot = (1..).find(|&slot| self.slot_vertices.get(slot).is_none_or(Option::is_none)).unwrap_or(0);
        self.slot_vertices.resize(self.slot_vertices.len().max(slot + 1), None);
        (self.slot_vertices[slot], self.vertex_slots[vertex as usize]) = (Some(vertex), slot as u8);
        self.unreached_required_count -= usize::from(self.is_required(vertex));
    }

    fn list_degree_checks(&self) -> Vec<DegreeCheck> {
        let frontier = self.iter_frontier().filter(|_| self.uses_degree_checks);
        let mut candidates: Vec<u32> = frontier
            .flat_map(|(_, vertex)| self.iter_unprocessed_neighbors(vertex).chain([vertex]))
            .collect();
        candidates.sort_unstable();
        candidates.dedup();
        let checks = candidates.into_iter().map(|vertex| {
            let slots =
                self.iter_unprocessed_neighbors(vertex).map(|neighbor| self.vertex_slots[neighbor as usize]);
            let neighbor_mask = slots.fold(0u64, |mask, slot| mask | 1 << slot) & !(1 << TERMINAL_SLOT);
            DegreeCheck {
                slot: self.vertex_slots[vertex as usize],
                is_required: self.is_required(vertex),
                neighbor_mask,
                other_edge_count: self.count_undecided_edges(vertex) - neighbor_mask.count_ones(),
            }
        });
        checks.filter(|check| check.other_edge_count < 2 && check.neighbor_mask != 0).collect()
    }
}

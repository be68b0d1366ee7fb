//! The transition function: the successors of a mate array when one vertex is processed.
//!
//! A path uses two edges of a vertex or none. Two edges join the fragments on either side, so the far
//! endpoints of those fragments become mates.

use std::hint::select_unpredictable;

use super::mate_array::{CLOSED, MateArray, TERMINAL_SLOT, UNUSED};
use super::set_bits::iterate_set_bits;
use super::steps::{IncidentEdge, Step, StepTable};

/// An absent entry in a pair of chosen edges.
const NO_EDGE: u32 = u32::MAX;

/// The states that are expanded together: one for each bit of a mask.
pub const BATCH_SIZE: usize = 64;

/// One of the two fragments that meet at the vertex: an existing one, or a chosen edge followed by the
/// neighbor's fragment.
#[derive(Clone, Copy)]
struct Fragment {
    /// An index into [`Step::incident_edges`], or [`NO_EDGE`] for an existing fragment.
    edge_index: u32,
    /// The slot of the neighbor whose degree the edge increases.
    near_slot: u8,
    /// The slot of the far endpoint.
    far_slot: u8,
    is_incoming: bool,
}

/// Generates the successors of states for one step. It neither reads nor changes the bits of local rules.
pub struct MateExpander<'a> {
    step_table: &'a StepTable,
    step: &'a Step,
    /// For each incident edge, a bit for each state of the batch in which it is available.
    availability_masks: Vec<u64>,
}

/// A bit for each of `states` that satisfies `predicate`.
#[inline(always)]
fn build_mask<const K: usize>(states: &[MateArray<K>], predicate: impl Fn(&MateArray<K>) -> bool) -> u64 {
    states.iter().rfold(0, |mask, state| 2 * mask + u64::from(predicate(state)))
}

impl<'a> MateExpander<'a> {
    pub fn new(step_table: &'a StepTable, step_index: usize) -> Self {
        let step = &step_table.steps[step_index];
        Self { step_table, step, availability_masks: vec![0; step.incident_edges.len()] }
    }

    /// Expands those of at most [`BATCH_SIZE`] `rows` that satisfy `should_expand`. Calls
    /// `emit_successor` with the row index, the next state, the added score and the indices of the chosen
    /// edges.
    ///
    /// The outer loops are over edge choices and the inner loops over rows, which avoids branch
    /// mispredictions.
    #[inline(always)]
    pub fn expand_batch<const K: usize>(
        &mut self,
        rows: &[u64],
        stride: usize,
        should_expand: impl Fn(&[u64]) -> bool,
        mut emit_successor: impl FnMut(usize, MateArray<K>, i64, [u32; 2]),
    ) {
        let (step, layout, guard_mask) =
            (self.step, &self.step_table.layout, self.step_table.weights.counters.guard_mask);
        let (mut batch, mut live_mask) = ([MateArray([0; K]); BATCH_SIZE], 0u64);
        for (state, row) in batch.iter_mut().zip(rows.chunks_exact(stride)).rev() {
            *state = MateArray::from_row(row);
            live_mask = 2 * live_mask + u64::from(should_expand(row));
        }
        let states = &batch[..rows.len() / stride];
        for row_index in iterate_set_bits(live_mask & build_mask(states, MateArray::is_accepting)) {
            emit_successor(row_index, MateArray::ACCEPTING, 0, [NO_EDGE; 2]);
            live_mask &= !(1 << row_index);
        }
        if !step.degree_checks.is_empty() {
            live_mask &= !build_mask(states, |state| self.fails_degree_check(state));
        }
        let vertex_field = layout.get_field(step.slot);
        let (unused_mask, endpoint_mask) = (
            live_mask & build_mask(states, |state| state.get_code(vertex_field) == UNUSED),
            live_mask & build_mask(states, |state| state.get_code(vertex_field) > CLOSED),
        );
        // This step may reassign the slot to a neighbor.
        let mut cleared_batch = batch;
        cleared_batch.iter_mut().for_each(|state| state.set_code(vertex_field, UNUSED));
        for row_index in iterate_set_bits(
            live_mask & !endpoint_mask & if step.is_required { !unused_mask } else { u64::MAX },
        ) {
            if let Some(next_state) = self.normalize_state(cleared_batch[row_index]) {
                emit_successor(row_index, next_state, 0, [NO_EDGE; 2]);
            }
        }
        for (mask, edge) in self.availability_masks.iter_mut().zip(&step.incident_edges) {
            let (field, is_incoming) =
                (layout.get_field(edge.neighbor_slot), edge.is_incoming & (layout.direction_bit == 1));
            *mask = build_mask(&cleared_batch[..states.len()], |state| {
                let (code, counters) = (state.get_code(field), state.0[0]);
                let is_compatible =
                    (code == UNUSED) | (code != CLOSED) & (layout.is_head(code) == is_incoming);
                is_compatible
                    & (counters.wrapping_add(edge.counter_increment) & guard_mask
                        | counters & edge.conflict_mask
                        == 0)
            });
        }
        for (first_index, first_edge) in step.incident_edges.iter().enumerate() {
            for row_index in iterate_set_bits(endpoint_mask & self.availability_masks[first_index]) {
                let (code, state) = (batch[row_index].get_code(vertex_field), cleared_batch[row_index]);
                let existing_fragment = Fragment {
                    edge_index: NO_EDGE,
                    near_slot: TERMINAL_SLOT,
                    far_slot: layout.decode_mate(code),
                    is_incoming: layout.is_head(code),
                };
                if let Some(next_state) = self.join_fragments(
                    state,
                    first_edge.counter_increment,
                    &existing_fragment,
                    &self.get_fragment(&state, first_edge, first_index),
                ) {
                    emit_successor(row_index, next_state, first_edge.score, [NO_EDGE, first_index as u32]);
                }
            }
            for (second_index, second_edge) in step.incident_edges.iter().enumerate().skip(first_index + 1) {
                for row_index in iterate_set_bits(
                    unused_mask
                        & self.availability_masks[first_index]
                        & self.availability_masks[second_index],
                ) {
                    let state = cleared_batch[row_index];
                    if let Some(next_state) = self.join_fragments(
                        state,
                        first_edge.counter_increment + second_edge.counter_increment,
                        &self.get_fragment(&state, first_edge, first_index),
                        &self.get_fragment(&state, second_edge, second_index),
                    ) {
                        let added_score = first_edge.score + second_edge.score;
                        emit_successor(
                            row_index,
                            next_state,
                            added_score,
                            [first_index as u32, second_index as u32],
                        );
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn get_fragment<const K: usize>(
        &self,
        state: &MateArray<K>,
        edge: &IncidentEdge,
        edge_index: usize,
    ) -> Fragment {
        let (layout, near_slot) = (&self.step_table.layout, edge.neighbor_slot);
        let code = state.get_code(layout.get_field(near_slot));
        let far_slot = select_unpredictable(code == UNUSED, near_slot, layout.decode_mate(code));
        Fragment { edge_index: edge_index as u32, near_slot, far_slot, is_incoming: edge.is_incoming }
    }

    /// Returns `None` if the resulting state is infeasible.
    #[inline(always)]
    fn join_fragments<const K: usize>(
        &self,
        mut state: MateArray<K>,
        counter_increment: u64,
        first: &Fragment,
        second: &Fragment,
    ) -> Option<MateArray<K>> {
        let layout = &self.step_table.layout;
        state.0[0] += counter_increment;
        let are_directions_consistent = layout.direction_bit == 0 || first.is_incoming != second.is_incoming;
        if !are_directions_consistent || state.0[0] & self.step_table.weights.counters.guard_mask != 0 {
            return None;
        }
        state.set_code(layout.get_field(first.near_slot), CLOSED);
        state.set_code(layout.get_field(second.near_slot), CLOSED);
        if (first.far_slot == second.near_slot) | (first.far_slot == second.far_slot) {
            return self.is_complete_path(&state, first, second).then_some(MateArray::ACCEPTING);
        }
        state.set_code(
            layout.get_field(first.far_slot),
            layout.encode_endpoint(second.far_slot, !first.is_incoming),
        );
        state.set_code(
            layout.get_field(second.far_slot),
            layout.encode_endpoint(first.far_slot, !second.is_incoming),
        );
        self.normalize_state(state)
    }

    /// For fragments that form a cycle or connect the start to the goal: whether the result is a solution.
    #[inline(always)]
    fn is_complete_path<const K: usize>(
        &self,
        state: &MateArray<K>,
        first: &Fragment,
        second: &Fragment,
    ) -> bool {
        let (step_table, step) = (self.step_table, self.step);
        let get_contracted_edge = |fragment: &Fragment| {
            step.incident_edges.get(fragment.edge_index as usize).map(|edge| edge.contracted_edge)
        };
        let has_valid_topology = if step_table.is_loop {
            first.far_slot == second.near_slot && get_contracted_edge(first) != get_contracted_edge(second)
        } else {
            first.far_slot == TERMINAL_SLOT
                && second.far_slot == TERMINAL_SLOT
                && (first.near_slot != second.near_slot || first.near_slot == TERMINAL_SLOT)
        };
        let guard_mask = step_table.weights.counters.guard_mask;
        let has_valid_degree = |&(slot, is_required): &(u8, bool)| {
            let code = state.get_code(step_table.layout.get_field(slot));
            code == CLOSED || code == UNUSED && !is_required
        };
        has_valid_topology
            && !step.has_unreached_required
            && state.0[0].wrapping_add(step_table.final_lower_bound_test) & guard_mask == guard_mask
            && step.frontier_after.iter().all(has_valid_degree)
    }

    /// Returns `None` if `state` cannot be completed. Closes each unused vertex that has fewer than two
    /// undecided edges, so that equivalent states merge.
    #[inline(always)]
    fn normalize_state<const K: usize>(&self, mut state: MateArray<K>) -> Option<MateArray<K>> {
        let guard_mask = self.step_table.weights.counters.guard_mask;
        let mut is_infeasible =
            state.0[0].wrapping_add(self.step.lower_bound_test) & guard_mask != guard_mask;
        for neighbor in &self.step.low_degree_neighbors {
            let field = self.step_table.layout.get_field(neighbor.slot);
            let code = state.get_code(field);
            is_infeasible |= neighbor.infeasible_codes >> code.min(2) & 1 == 1;
            state.set_code(field, code.max(CLOSED));
        }
        (!is_infeasible).then_some(state)
    }

    /// Whether some vertex needs more edges than it has to neighbors that are not closed.
    #[inline(always)]
    fn fails_degree_check<const K: usize>(&self, state: &MateArray<K>) -> bool {
        let get_code = |slot| state.get_code(self.step_table.layout.get_field(slot));
        let open_mask = self
            .step
            .frontier_before
            .iter()
            .fold(0u64, |mask, &(slot, _)| mask | u64::from(get_code(slot) != CLOSED) << slot);
        self.step.degree_checks.iter().fold(false, |has_failed, check| {
            let code = get_code(check.slot);
            let missing_degree =
                u32::from(code > CLOSED) + 2 * u32::from((code == UNUSED) & check.is_required);
            has_failed
                | ((open_mask & check.neighbor_mask).count_ones() + check.other_edge_count < missing_degree)
        })
    }
}

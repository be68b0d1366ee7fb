//! A lower bound on the moves that complete a state, for pruning under an upper bound on length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::mate_array::{CLOSED, MateArray, TERMINAL_SLOT};
use super::set_bits::iterate_set_bits;
use super::steps::StepTable;
use super::weights::{GOAL_COUNTER, START_COUNTER};
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::solvers::frontier_dp::vertex_ordering::MAX_FRONTIER_WIDTH;

const SLOT_COUNT: usize = (MAX_FRONTIER_WIDTH + 1).next_power_of_two();
const UNREACHED: u32 = 1 << 24;

/// A distance for each slot, in bytes so that it fits in one or two SIMD registers. A distance saturates at
/// `u8::MAX`, which is still a lower bound.
type SlotDistances = [u8; SLOT_COUNT];

/// Shortest distances to the frontier vertices through unprocessed vertices.
pub struct FrontierDistances {
    /// From each slot. The diagonal is `u8::MAX`.
    pairwise: [SlotDistances; SLOT_COUNT],
    /// For each slot, `u8::MAX` at that slot and 0 elsewhere.
    exclusion_masks: [SlotDistances; SLOT_COUNT],
    /// From the nearest start, and from the nearest goal.
    to_terminals: [SlotDistances; 2],
}

impl FrontierDistances {
    /// The distances before the step at `step_index`.
    pub fn new(step_table: &StepTable, graph: &ContractedGraph, step_index: usize) -> Box<Self> {
        let exclusion_masks = std::array::from_fn(|excluded_slot| {
            std::array::from_fn(|slot| if slot == excluded_slot { u8::MAX } else { 0 })
        });
        let mut table =
            Box::new(Self { pairwise: exclusion_masks, exclusion_masks, to_terminals: [[0; SLOT_COUNT]; 2] });
        // Processed vertices count as settled, so that no search enters them.
        let mut initial_distances = vec![UNREACHED; graph.vertices.len()];
        step_table.steps[..step_index].iter().for_each(|step| initial_distances[step.vertex as usize] = 0);
        let frontier = &step_table.steps[step_index].frontier_before;
        let run_dijkstra = |sources: &mut dyn Iterator<Item = u32>| {
            let mut distances = initial_distances.clone();
            let mut queue: BinaryHeap<_> = sources.map(|source| Reverse((0, source))).collect();
            while let Some(Reverse((distance, vertex))) = queue.pop() {
                if distances[vertex as usize] == UNREACHED {
                    distances[vertex as usize] = distance;
                    let adjacency = graph.vertices[vertex as usize].adjacency.iter();
                    let entries = adjacency
                        .filter(|&&(_, neighbor)| distances[neighbor as usize] == UNREACHED)
                        .map(|&(edge, neighbor)| {
                            (distance + graph.get_edge_cells(edge).len() as u32 - 1, neighbor)
                        });
                    queue.extend(entries.filter(|&(distance, _)| distance < UNREACHED).map(Reverse));
                }
            }
            let mut slot_distances = [u8::MAX; SLOT_COUNT];
            for &(slot, vertex) in frontier {
                slot_distances[usize::from(slot)] = distances[vertex as usize].min(u8::MAX.into()) as u8;
            }
            slot_distances
        };
        for &(slot, vertex) in frontier {
            table.pairwise[usize::from(slot)] = run_dijkstra(&mut std::iter::once(vertex));
            table.pairwise[usize::from(slot)][usize::from(slot)] = u8::MAX;
        }
        let edges = &step_table.weights.directed_edges;
        table.to_terminals[START_COUNTER] =
            run_dijkstra(&mut edges.iter().filter(|edge| edge.tail.is_none()).filter_map(|edge| edge.head));
        table.to_terminals[GOAL_COUNTER] =
            run_dijkstra(&mut edges.iter().filter(|edge| edge.head.is_none()).filter_map(|edge| edge.tail));
        table
    }

    /// Each endpoint must connect to another fragment, and contributes half the distance to the nearest. For
    /// a missing start or goal, one endpoint connects to that instead, and contributes the full distance.
    #[inline(always)]
    pub fn compute_min_remaining_moves<const K: usize>(
        &self,
        step_table: &StepTable,
        step_index: usize,
        state: &MateArray<K>,
    ) -> u64 {
        let get_code = |slot: u8| state.get_code(step_table.layout.get_field(slot));
        let endpoint_mask = step_table.steps[step_index]
            .frontier_before
            .iter()
            .fold(0u64, |mask, &(slot, _)| mask | u64::from(get_code(slot) > CLOSED) << slot);
        let may_close_loop = step_table.is_loop && endpoint_mask.count_ones() == 2;
        let mut nearest = [u8::MAX; SLOT_COUNT];
        for endpoint in iterate_set_bits(endpoint_mask) {
            let mate = if may_close_loop {
                TERMINAL_SLOT
            } else {
                step_table.layout.decode_mate(get_code(endpoint as u8))
            };
            let (distances, mate_mask) =
                (&self.pairwise[endpoint], &self.exclusion_masks[usize::from(mate) % SLOT_COUNT]);
            nearest = std::array::from_fn(|slot| nearest[slot].min(distances[slot] | mate_mask[slot]));
        }
        let (mut doubled_bound, mut detours) = (0, [i32::MAX; 2]);
        for endpoint in iterate_set_bits(endpoint_mask) {
            let distance = i32::from(nearest[endpoint]);
            doubled_bound += distance;
            detours = [0, 1].map(|terminal| {
                detours[terminal].min(2 * i32::from(self.to_terminals[terminal][endpoint]) - distance)
            });
        }
        for counter in [START_COUNTER, GOAL_COUNTER] {
            if endpoint_mask != 0
                && !step_table.is_loop
                && step_table.weights.counters.read_counter(state.0[0], counter) == 0
            {
                doubled_bound += detours[counter];
            }
        }
        (doubled_bound.max(0) as u64).div_ceil(2)
    }
}

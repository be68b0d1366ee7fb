//! Unranking: reconstructs the paths with given ranks by a backward pass from the accepting state.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::checkpoints::Checkpoints;
use super::expander::StateExpander;
use super::kernel::MateKernel;
use super::layer::Layer;
use super::mate_array::{MateArray, UNUSED};
use super::transition::BATCH_SIZE;
use crate::grid::Cell;
use crate::runtime::Stop;

/// A path that is reconstructed from the last step back to `state`.
struct Traceback<const K: usize> {
    state: MateArray<K>,
    score: i64,
    /// Its rank among the partial solutions that reach `state` with `score`.
    rank: BigUint,
    directed_edges: Vec<u32>,
}

/// A transition into a state. These are sorted, so that ranks do not depend on the thread count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Predecessor<'a, const K: usize> {
    state: MateArray<K>,
    chosen_edges: [u32; 2],
    /// The score after the transition.
    next_score: i64,
    row: &'a [u64],
}

/// Each of `ranks` must be less than the number of optimal paths, or 0 if the rows have no counts.
pub fn unrank_paths<const K: usize>(
    kernel: &MateKernel,
    checkpoints: &Checkpoints,
    ranks: Vec<BigUint>,
) -> Result<Vec<Vec<Cell>>, Stop> {
    let (final_layer, state) = (&checkpoints.final_layer, MateArray::<K>::ACCEPTING);
    let Some(location) = final_layer.find_state(&state) else { return Ok(Vec::new()) };
    let score = final_layer.format.read_score::<K>(final_layer.get_row::<K>(location));
    let mut tracebacks: Vec<_> =
        ranks.into_iter().map(|rank| Traceback { state, score, rank, directed_edges: Vec::new() }).collect();
    checkpoints.run_backward_pass::<K>(kernel, |step_index, layer, _| {
        let (format, predecessors) =
            (layer.format, find_predecessors(kernel, step_index, layer, &tracebacks)?);
        let incident_edges = &kernel.step_table.steps[step_index].incident_edges;
        for traceback in &mut tracebacks {
            let candidates = predecessors[&traceback.state].iter();
            for predecessor in candidates.filter(|predecessor| predecessor.next_score == traceback.score) {
                let count = format
                    .radix
                    .decode_limbs(predecessor.row[format.get_counts_offset::<K>()..].iter().copied());
                if format.counts_per_row > 0 && traceback.rank >= count {
                    traceback.rank -= count;
                    continue;
                }
                let edges =
                    predecessor.chosen_edges.iter().filter_map(|&index| incident_edges.get(index as usize));
                traceback.directed_edges.extend(edges.map(|edge| edge.directed_edge));
                (traceback.state, traceback.score) =
                    (predecessor.state, format.read_score::<K>(predecessor.row));
                break;
            }
        }
        Ok(())
    })?;
    Ok(tracebacks.iter().map(|traceback| assemble_path(kernel, &traceback.directed_edges)).collect())
}

/// For the state of each of `tracebacks`, its predecessors in `layer`.
fn find_predecessors<'a, const K: usize>(
    kernel: &MateKernel,
    step_index: usize,
    layer: &'a Layer,
    tracebacks: &[Traceback<K>],
) -> Result<HashMap<MateArray<K>, Vec<Predecessor<'a, K>>>, Stop> {
    let mut predecessors: HashMap<_, Vec<_>> =
        tracebacks.iter().map(|traceback| (traceback.state, Vec::new())).collect();
    // A step does not change whether a slot is unused, except at its vertex and the neighbors. With a single
    // target state, that rejects most rows before they are expanded.
    let (step_table, step) = (&kernel.step_table, &kernel.step_table.steps[step_index]);
    let is_affected = |slot| {
        slot == step.slot
            || step.incident_edges.iter().any(|edge| edge.neighbor_slot == slot)
            || step.low_degree_neighbors.iter().any(|neighbor| neighbor.slot == slot)
    };
    let (mut unaffected_fields, mut expected_unused_mask) = (Vec::new(), 0u64);
    if predecessors.len() == 1 && tracebacks[0].state != MateArray::ACCEPTING {
        for &(slot, _) in step.frontier_before.iter().filter(|&&(slot, _)| !is_affected(slot)) {
            let field = step_table.layout.get_field(slot);
            unaffected_fields.push(field);
            expected_unused_mask =
                expected_unused_mask << 1 | u64::from(tracebacks[0].state.get_code(field) == UNUSED);
        }
    }
    let mut expander = StateExpander::new(kernel, step_index);
    let stride = layer.format.get_stride::<K>();
    let is_candidate = |row: &[u64]| {
        let state = MateArray::<K>::from_row(row);
        unaffected_fields
            .iter()
            .fold(0, |mask, &field| mask << 1 | u64::from(state.get_code(field) == UNUSED))
            == expected_unused_mask
    };
    for (batch, batch_index) in
        layer.shards.iter().flat_map(|shard| shard.words.chunks(BATCH_SIZE * stride)).zip(0..)
    {
        kernel.control.poll_stop(batch_index * BATCH_SIZE as u64)?;
        if batch.chunks(stride).any(is_candidate) {
            expander.expand_batch(
                batch,
                stride,
                is_candidate,
                |row_index, next_state, added_score, chosen_edges| {
                    if let Some(transitions) = predecessors.get_mut(&next_state) {
                        let row = &batch[row_index * stride..][..stride];
                        let next_score = layer.format.read_score::<K>(row) + added_score;
                        transitions.push(Predecessor {
                            state: MateArray::from_row(row),
                            chosen_edges,
                            next_score,
                            row,
                        });
                    }
                },
            );
        }
    }
    predecessors.values_mut().for_each(|transitions| transitions.sort_unstable());
    Ok(predecessors)
}

/// Converts the unordered `directed_edges` of a path to its cells, from the start.
fn assemble_path(kernel: &MateKernel, directed_edges: &[u32]) -> Vec<Cell> {
    let graph = &kernel.graph;
    let mut edges_by_vertex: HashMap<u32, Vec<u32>> = HashMap::new();
    let (mut start, mut first_edge) = (0, None);
    for edge in directed_edges.iter().map(|&index| &kernel.step_table.weights.directed_edges[index as usize])
    {
        match (edge.tail, edge.head) {
            (None, Some(head)) => start = head,
            (Some(tail), _) if edge.is_loop_start => (start, first_edge) = (tail, edge.contracted_edge),
            _ => {}
        }
        for endpoint in edge.tail.into_iter().chain(edge.head) {
            edges_by_vertex.entry(endpoint).or_default().extend(edge.contracted_edge);
        }
    }
    let mut cells = vec![graph.vertices[start as usize].cell];
    let (mut vertex, mut next_edge) =
        (start, first_edge.or_else(|| edges_by_vertex[&start].first().copied()));
    while let Some(edge) = next_edge {
        cells.extend(&graph.list_cells_from(edge, vertex)[1..]);
        vertex = graph.edges[edge as usize].endpoints.iter().sum::<u32>() - vertex;
        next_edge = edges_by_vertex[&vertex].iter().copied().find(|&other| other != edge && vertex != start);
    }
    cells
}

//! One step of the forward pass: computes the next layer from the current one, in parallel.

use multiversion::multiversion;
use rayon::prelude::*;

use super::expander::StateExpander;
use super::kernel::MateKernel;
use super::layer::{Layer, select_shard};
use super::lower_bound::FrontierDistances;
use super::mate_array::MateArray;
use super::row_format::RowFormat;
use super::shard::{Shard, Successor};
use super::transition::BATCH_SIZE;
use super::weights::ScoreKind;
use crate::runtime::Stop;

/// In a smaller layer, pruning by length saves less than its distances cost.
const MIN_ROWS_FOR_PRUNING: usize = 48;

/// The layer before step 0: the empty state with a count of 1.
pub fn build_initial_layer<const K: usize>(kernel: &MateKernel) -> Layer {
    let (mut state, mut shard, format) = (MateArray([0; K]), Shard::default(), kernel.initial_format);
    state.0[0] = kernel.step_table.weights.counters.encode_zeros();
    let mut counts = vec![0; format.counts_per_row];
    counts.iter_mut().take(1).for_each(|count| *count = 1);
    shard.reset_rows(1);
    shard.insert_successors(&[Successor { state, score: 0, counts_offset: 0 }], &counts, format);
    Layer::new(format, vec![shard])
}

/// Applies the step at `step_index` to `layer`, and overwrites `next_layer`, reusing its allocations.
/// `retained_bytes` is the memory of all other layers.
pub fn compute_next_layer<const K: usize>(
    kernel: &MateKernel,
    step_index: usize,
    layer: &mut Layer,
    next_layer: &mut Layer,
    retained_bytes: usize,
) -> Result<(), Stop> {
    let edge_count = kernel.step_table.steps[step_index].incident_edges.len();
    layer.prevent_overflow::<K>(1 + edge_count * (edge_count + 1) / 2);
    let (row_count, format, control) = (layer.count_rows(), layer.format, &kernel.control);
    let config = control.get_config();
    let thread_count =
        if row_count < config.frontier_parallel_state_count { 1 } else { control.get_thread_count() };
    (next_layer.format, next_layer.top_limb_sum_bound) = (format, layer.top_limb_sum_bound);
    // Rehashing cannot be interrupted, so a large layer has several shards for each thread.
    let shard_count = thread_count
        * (row_count * edge_count / (thread_count * config.frontier_shard_state_count) + 1).min(16);
    next_layer.shards.resize_with(shard_count, Shard::default);
    for shard in &mut next_layer.shards {
        control.check_stop()?;
        shard.reset_rows(row_count / shard_count);
    }
    let is_pruned = kernel.step_table.length_bounds.has_upper_bound() && row_count >= MIN_ROWS_FOR_PRUNING;
    let distances = is_pruned.then(|| FrontierDistances::new(&kernel.step_table, &kernel.graph, step_index));
    let expansion = Expansion { kernel, step_index, format, distances: distances.as_deref() };

    // In each round, the threads expand chunks of rows into one queue for each chunk and shard. Then each
    // shard inserts from its queues.
    let rows_per_chunk =
        if thread_count == 1 { 128 * shard_count } else { (row_count / (2 * thread_count) + 1).min(4096) };
    let chunks: Vec<&[u64]> = layer
        .shards
        .iter()
        .flat_map(|shard| shard.words.chunks(rows_per_chunk * format.get_stride::<K>()))
        .collect();
    let chunks_per_round = if thread_count == 1 { 1 } else { 2 * thread_count };
    let mut chunk_queues = vec![vec![Vec::<Successor<K>>::new(); shard_count]; chunks_per_round];
    let mut run_rounds = || {
        for (round_chunks, round_index) in chunks.chunks(chunks_per_round).zip(0u64..) {
            if thread_count == 1 {
                expand_chunk(&expansion, round_chunks[0], &mut chunk_queues[0]);
            } else {
                chunk_queues
                    .par_iter_mut()
                    .zip(round_chunks)
                    .for_each(|(queues, chunk)| expand_chunk(&expansion, chunk, queues));
            }
            let checks_limits = shard_count > 1 || round_index.is_multiple_of(16);
            let fill_shard = |(shard_index, shard): (usize, &mut Shard)| {
                chunk_queues
                    .iter()
                    .zip(round_chunks)
                    .for_each(|(queues, chunk)| insert_queue(shard, &queues[shard_index], chunk, format));
                if checks_limits { control.check_stop() } else { Ok(()) }
            };
            if thread_count == 1 {
                next_layer.shards.iter_mut().enumerate().try_for_each(fill_shard)?;
            } else {
                next_layer.shards.par_iter_mut().enumerate().try_for_each(fill_shard)?;
            }
            if checks_limits {
                // The factors allow for the two copies during a reallocation, and for freed memory that the
                // allocator retains.
                let peak_bytes =
                    3 * (retained_bytes + layer.count_bytes()) / 2 + 4 * next_layer.count_bytes();
                control.check_memory_limit(peak_bytes as u64)?;
                control.check_index_limit(2 * next_layer.count_rows(), 8 * format.get_stride::<K>())?;
            }
        }
        Ok(())
    };
    control.report_nodes(row_count as u64);
    if thread_count == 1 { run_rounds() } else { control.run_in_pool(run_rounds) }
}

/// The parameters that all chunks of one step share.
struct Expansion<'a> {
    kernel: &'a MateKernel,
    step_index: usize,
    format: RowFormat,
    /// Set if states are pruned by length.
    distances: Option<&'a FrontierDistances>,
}

/// Fills `queues`, one for each shard, with the successors of the rows in `chunk`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand_chunk<const K: usize>(expansion: &Expansion, chunk: &[u64], queues: &mut [Vec<Successor<K>>]) {
    let (step_table, format) = (&expansion.kernel.step_table, expansion.format);
    let (stride, shard_count) = (format.get_stride::<K>(), queues.len());
    let max_score = match format.score_kind {
        ScoreKind::Length { .. } => step_table.length_bounds.max.min(i64::MAX as u64) as i64,
        _ => i64::MAX,
    };
    let mut expander = StateExpander::new(expansion.kernel, expansion.step_index);
    queues.iter_mut().for_each(Vec::clear);
    for (batch, first_counts_offset) in chunk
        .chunks(BATCH_SIZE * stride)
        .zip((format.get_counts_offset::<K>()..).step_by(BATCH_SIZE * stride))
    {
        expander.expand_batch(
            batch,
            stride,
            #[inline(always)]
            |row| {
                let state = MateArray::<K>::from_row(row);
                expansion.distances.filter(|_| state != MateArray::ACCEPTING).is_none_or(
                    #[inline(always)]
                    |distances| {
                        let weights = &step_table.weights;
                        let counted_length = weights
                            .length_counter
                            .map(|counter| weights.counters.read_counter(state.0[0], counter));
                        counted_length.unwrap_or(format.read_score::<K>(row) as u64)
                            + distances.compute_min_remaining_moves(step_table, expansion.step_index, &state)
                            <= step_table.length_bounds.max
                    },
                )
            },
            #[inline(always)]
            |row_index, state, added_score, _| {
                let score = added_score + format.read_score::<K>(&batch[row_index * stride..]);
                if score <= max_score {
                    let shard_index = if shard_count == 1 { 0 } else { select_shard(&state, shard_count) };
                    let counts_offset = first_counts_offset + row_index * stride;
                    queues[shard_index].push(Successor { state, score, counts_offset });
                }
            },
        );
    }
}

/// Compiles [`Shard::insert_successors`] for each target.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn insert_queue<const K: usize>(shard: &mut Shard, queue: &[Successor<K>], chunk: &[u64], format: RowFormat) {
    shard.insert_successors(queue, chunk, format);
}

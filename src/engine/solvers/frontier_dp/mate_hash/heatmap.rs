//! The forward-backward algorithm: the number of paths through a transition is the forward count of its
//! source state times the backward count of its target state.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::checkpoints::Checkpoints;
use super::expander::StateExpander;
use super::kernel::MateKernel;
use super::layer::Layer;
use super::mate_array::MateArray;
use super::transition::BATCH_SIZE;
use crate::runtime::Stop;

const ROWS_PER_CHUNK: usize = 4096;

/// For each of `cell_count` cells, the number of paths that use it.
pub fn compute_heatmap<const K: usize>(
    kernel: &MateKernel,
    checkpoints: &Checkpoints,
    cell_count: usize,
) -> Result<Vec<BigUint>, Stop> {
    let (step_table, graph, final_layer) = (&kernel.step_table, &kernel.graph, &checkpoints.final_layer);
    let limb_count = final_layer.format.limb_count;
    let allocate_counts = |layer: &Layer| -> Vec<Vec<u64>> {
        layer.shards.iter().map(|shard| vec![0; shard.row_count * limb_count]).collect()
    };
    let mut next_backward_counts = allocate_counts(final_layer);
    if let Some((shard_index, row_index)) = final_layer.find_state(&MateArray::<K>::ACCEPTING) {
        next_backward_counts[shard_index][row_index * limb_count] = 1;
    }
    kernel.control.check_memory_limit((cell_count * size_of::<BigUint>()) as u64)?;
    // A path has two edges at each of its cells, so it is counted twice.
    let mut doubled_counts = vec![BigUint::ZERO; cell_count];
    checkpoints.run_backward_pass::<K>(kernel, |step_index, layer, next_layer| {
        let mut backward_counts = allocate_counts(layer);
        let backward_step = BackwardStep {
            kernel,
            step_index,
            layer,
            next_layer,
            next_backward_counts: &next_backward_counts,
            limb_count,
        };
        let shard_chunks = layer
            .shards
            .iter()
            .map(|shard| shard.words.chunks(ROWS_PER_CHUNK * layer.format.get_stride::<K>()));
        let chunks: Vec<_> = shard_chunks
            .zip(&mut backward_counts)
            .flat_map(|(chunks, counts)| chunks.zip(counts.chunks_mut(ROWS_PER_CHUNK * limb_count)))
            .collect();
        let process_chunk = |(rows, counts)| {
            kernel.control.check_stop().map(|()| backward_step.count_edge_paths::<K>(rows, counts))
        };
        let chunk_totals: Result<Vec<_>, Stop> = if layer.shards.len() == 1 {
            chunks.into_iter().map(process_chunk).collect()
        } else {
            kernel.control.run_in_pool(|| chunks.into_par_iter().map(process_chunk).collect())
        };
        let step = &step_table.steps[step_index];
        for (edge, path_count) in
            chunk_totals?.iter().flat_map(|totals| step.incident_edges.iter().zip(totals))
        {
            match step_table.weights.directed_edges[edge.directed_edge as usize].contracted_edge {
                Some(contracted_edge) => {
                    let move_endpoints = graph.get_edge_cells(contracted_edge).windows(2).flatten();
                    move_endpoints.for_each(|&cell| doubled_counts[cell as usize] += path_count);
                }
                None => doubled_counts[graph.vertices[step.vertex as usize].cell as usize] += path_count,
            }
        }
        next_backward_counts = backward_counts;
        Ok(())
    })?;
    Ok(doubled_counts.into_iter().map(|doubled_count| doubled_count >> 1).collect())
}

struct BackwardStep<'a> {
    kernel: &'a MateKernel,
    step_index: usize,
    layer: &'a Layer,
    next_layer: &'a Layer,
    /// For each shard and row of `next_layer`, the number of completions of that state.
    next_backward_counts: &'a [Vec<u64>],
    /// The limbs in each backward count.
    limb_count: usize,
}

impl BackwardStep<'_> {
    /// Fills `backward_counts` for `rows`. Returns, for each incident edge of the step, the number of paths
    /// through `rows` that use it.
    fn count_edge_paths<const K: usize>(&self, rows: &[u64], backward_counts: &mut [u64]) -> Vec<BigUint> {
        let (format, limb_count) = (self.layer.format, self.limb_count);
        let edge_count = self.kernel.step_table.steps[self.step_index].incident_edges.len();
        // For each edge and each limb of a product: the sums of the low words and of the high words.
        let mut product_sums = vec![vec![[0u128; 2]; format.limb_count + limb_count]; edge_count];
        let mut expander = StateExpander::new(self.kernel, self.step_index);
        let stride = format.get_stride::<K>();
        for (batch, batch_counts) in
            rows.chunks(BATCH_SIZE * stride).zip(backward_counts.chunks_mut(BATCH_SIZE * limb_count))
        {
            expander.expand_batch::<K>(
                batch,
                stride,
                |_| true,
                |row_index, next_state, added_score, chosen_edges| {
                    let row = &batch[row_index * stride..][..stride];
                    let backward_count = &mut batch_counts[row_index * limb_count..][..limb_count];
                    let Some(location) = self.next_layer.find_state(&next_state) else { return };
                    // Only a transition that attains the target's minimum score is on an optimal path.
                    if self.next_layer.format.read_score::<K>(self.next_layer.get_row::<K>(location))
                        != format.read_score::<K>(row) + added_score
                    {
                        return;
                    }
                    let next_count =
                        &self.next_backward_counts[location.0][location.1 * limb_count..][..limb_count];
                    format.radix.add_limbs(backward_count, next_count);
                    for edge in
                        chosen_edges.into_iter().map(|edge| edge as usize).filter(|&edge| edge < edge_count)
                    {
                        for (limb_index, &forward_limb) in
                            row[format.get_counts_offset::<K>()..].iter().enumerate()
                        {
                            for (sum, &backward_limb) in
                                product_sums[edge][limb_index..].iter_mut().zip(next_count)
                            {
                                let product = u128::from(forward_limb) * u128::from(backward_limb);
                                *sum = [sum[0] + u128::from(product as u64), sum[1] + (product >> 64)];
                            }
                        }
                    }
                },
            );
        }
        let decode_sums = |sums: Vec<[u128; 2]>| {
            sums.into_iter().rfold(BigUint::ZERO, |upper_limbs, [low, high]| {
                (upper_limbs << format.radix.limb_bits) + (BigUint::from(high) << 64) + low
            })
        };
        product_sums.into_iter().map(decode_sums).collect()
    }
}

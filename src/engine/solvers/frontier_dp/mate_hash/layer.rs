//! A DP layer: the states between two steps with their counts, as a sharded hash table.

use super::mate_array::MateArray;
use super::row_format::RowFormat;
use super::shard::Shard;

#[derive(Clone)]
pub struct Layer {
    pub format: RowFormat,
    pub shards: Vec<Shard>,
    /// An upper bound on the sum of the top limbs of all counts.
    pub top_limb_sum_bound: u128,
}

impl Layer {
    pub fn new(format: RowFormat, shards: Vec<Shard>) -> Self {
        Self { format, shards, top_limb_sum_bound: u128::MAX }
    }

    pub fn count_rows(&self) -> usize {
        self.shards.iter().map(|shard| shard.row_count).sum()
    }

    pub fn count_bytes(&self) -> usize {
        self.shards.iter().map(Shard::count_bytes).sum()
    }

    /// Returns the shard index and the row index of `state`.
    pub fn find_state<const K: usize>(&self, state: &MateArray<K>) -> Option<(usize, usize)> {
        let shard_index = select_shard(state, self.shards.len());
        Some((shard_index, self.shards[shard_index].find_row(state, self.format.get_stride::<K>())?))
    }

    pub fn get_row<const K: usize>(&self, (shard_index, row_index): (usize, usize)) -> &[u64] {
        let stride = self.format.get_stride::<K>();
        &self.shards[shard_index].words[row_index * stride..][..stride]
    }

    fn iter_rows<const K: usize>(&self) -> impl Iterator<Item = &[u64]> {
        self.shards.iter().flat_map(|shard| shard.words.chunks(self.format.get_stride::<K>()))
    }

    /// Reduces or widens the counts, so that none overflows if each state has at most `branching_factor`
    /// successors.
    pub fn prevent_overflow<const K: usize>(&mut self, branching_factor: usize) {
        let format = self.format;
        // The sum of all counts grows by at most `branching_factor`, so most steps need not read them.
        self.top_limb_sum_bound = self.top_limb_sum_bound.saturating_mul(branching_factor as u128);
        if self.top_limb_sum_bound >> (format.radix.limb_bits + 3) == 0 || format.counts_per_row == 0 {
            return;
        }
        let (stride, counts_offset) = (format.get_stride::<K>(), format.get_counts_offset::<K>());
        if let Some(modulus) =
            format.modulus.filter(|_| format.limb_count > format.radix.count_remainder_limbs())
        {
            let rows = self.shards.iter_mut().flat_map(|shard| shard.words.chunks_mut(stride));
            let counts = rows.flat_map(|row| row[counts_offset..].chunks_mut(format.limb_count));
            counts.for_each(|count| format.radix.reduce_limbs(count, modulus));
        }
        let sum_top_limbs = |row: &[u64]| {
            (counts_offset + format.limb_count - 1..stride)
                .step_by(format.limb_count)
                .map(|top_index| u128::from(row[top_index]) + 1)
                .sum::<u128>()
        };
        let sum_bound = self.iter_rows::<K>().map(sum_top_limbs).sum::<u128>() * branching_factor as u128;
        self.top_limb_sum_bound = sum_bound;
        let excess_bits = (u128::BITS - sum_bound.leading_zeros()).saturating_sub(format.radix.limb_bits + 3);
        // With narrow limbs, the allowance of 1 for each carry can alone exceed the limit. More limbs do
        // not help.
        let carry_allowance = (self.count_rows() * format.counts_per_row * branching_factor) as u128;
        if excess_bits > 0 && sum_bound > carry_allowance {
            // Geometric growth amortizes the copying.
            self.format.limb_count +=
                excess_bits.div_ceil(format.radix.limb_bits) as usize + format.limb_count / 8;
            self.shards.iter_mut().for_each(|shard| shard.widen_counts::<K>(format, self.format.limb_count));
            self.top_limb_sum_bound = u128::MAX;
        }
    }
}

/// Uses the middle bits of the hash, because the buckets within a shard use the top bits.
#[inline(always)]
pub fn select_shard<const K: usize>(state: &MateArray<K>, shard_count: usize) -> usize {
    ((state.compute_hash() >> 16 & 0xffff) as usize * shard_count) >> 16
}

//! A hash table of states with linear probing and batched insertion, which sums the counts of equal states.

use super::mate_array::MateArray;
use super::row_format::RowFormat;
use super::set_bits::iterate_set_bits;
use super::weights::ScoreKind;

/// A state of the next layer, with a reference to the counts that one transition adds to it.
#[derive(Clone, Copy)]
pub struct Successor<const K: usize> {
    pub state: MateArray<K>,
    pub score: i64,
    /// The offset of the predecessor's counts in the source words.
    pub counts_offset: usize,
}

/// One partition of a layer by hash.
#[derive(Clone, Default)]
pub struct Shard {
    /// The rows, in insertion order.
    pub words: Vec<u64>,
    /// A row index plus 1, or 0 for an empty bucket.
    buckets: Vec<u32>,
    pub row_count: usize,
}

impl Shard {
    /// Removes all rows, and sizes the buckets for `expected_row_count`.
    pub fn reset_rows(&mut self, expected_row_count: usize) {
        self.words.clear();
        self.buckets.clear();
        self.buckets.resize((3 * expected_row_count).next_power_of_two().max(16), 0);
        self.row_count = 0;
    }

    pub fn count_bytes(&self) -> usize {
        8 * self.words.capacity() + 4 * self.buckets.capacity()
    }

    #[inline(always)]
    fn get_home_bucket<const K: usize>(&self, state: &MateArray<K>) -> usize {
        (state.compute_hash() >> (u64::BITS - self.buckets.len().ilog2())) as usize
    }

    pub fn find_row<const K: usize>(&self, state: &MateArray<K>, stride: usize) -> Option<usize> {
        let entries = (self.get_home_bucket(state)..)
            .map(|bucket| self.buckets[bucket & (self.buckets.len() - 1)] as usize);
        entries
            .map_while(|entry| entry.checked_sub(1))
            .find(|row_index| MateArray::from_row(&self.words[row_index * stride..]) == *state)
    }

    #[cold]
    fn grow_buckets<const K: usize>(&mut self, max_row_count: usize, stride: usize) {
        self.buckets = vec![0; (3 * max_row_count).next_power_of_two()];
        for row_index in 0..self.row_count {
            let mut bucket =
                self.get_home_bucket::<K>(&MateArray::from_row(&self.words[row_index * stride..]));
            while self.buckets[bucket] != 0 {
                bucket = (bucket + 1) & (self.buckets.len() - 1);
            }
            self.buckets[bucket] = row_index as u32 + 1;
        }
    }

    /// Adds the counts of `successors`, which are in `source`, to the rows of their states.
    #[inline(always)]
    pub fn insert_successors<const K: usize>(
        &mut self,
        successors: &[Successor<K>],
        source: &[u64],
        format: RowFormat,
    ) {
        let stride = format.get_stride::<K>();
        let max_row_count = self.row_count + successors.len() + 1;
        if 2 * max_row_count > self.buckets.len() {
            self.grow_buckets::<K>(max_row_count, stride);
        }
        self.words.resize(max_row_count * stride, 0);
        // Each loop covers a whole batch, so that its cache misses overlap and its branches are predictable.
        for batch in successors.chunks(64) {
            let mut row_indices = [0; 64];
            row_indices
                .iter_mut()
                .zip(batch)
                .for_each(|(entry, successor)| *entry = self.buckets[self.get_home_bucket(&successor.state)]);
            let mut miss_mask = 0u64;
            for (entry, successor) in row_indices.iter_mut().zip(batch).rev() {
                let is_empty = *entry == 0;
                *entry = entry.saturating_sub(1);
                let is_collision =
                    MateArray::from_row(&self.words[*entry as usize * stride..]) != successor.state;
                miss_mask = 2 * miss_mask + u64::from(is_empty | is_collision);
            }
            for index in iterate_set_bits(miss_mask) {
                row_indices[index] = self.find_or_insert_row(&batch[index], stride);
            }
            let updates = row_indices
                .iter()
                .zip(batch)
                .map(|(&row_index, successor)| (row_index as usize * stride + K, successor));
            let (words, radix) = (&mut self.words[..], format.radix);
            match (format.score_kind, format.limb_count) {
                (ScoreKind::Unscored, 1) => {
                    updates.for_each(|(offset, successor)| words[offset] += source[successor.counts_offset])
                }
                (ScoreKind::Unscored, 2) => {
                    for (offset, successor) in updates {
                        radix.add_limbs(&mut words[offset..][..2], &source[successor.counts_offset..][..2]);
                    }
                }
                (ScoreKind::Unscored, limb_count) => {
                    for (offset, successor) in updates {
                        radix.add_limbs(
                            &mut words[offset..][..limb_count],
                            &source[successor.counts_offset..][..limb_count],
                        );
                    }
                }
                _ => {
                    for (offset, successor) in updates {
                        let (min_score, counts) = words[offset..][..stride - K].split_at_mut(1);
                        let addends = &source[successor.counts_offset..][..counts.len()];
                        merge_scored_counts(&mut min_score[0], counts, successor.score, addends, format);
                    }
                }
            }
        }
        self.words.truncate(self.row_count * stride);
    }

    /// Returns the row index of the state of `successor`.
    #[inline(always)]
    fn find_or_insert_row<const K: usize>(&mut self, successor: &Successor<K>, stride: usize) -> u32 {
        let mut bucket = self.get_home_bucket(&successor.state);
        while let Some(row_index) = self.buckets[bucket].checked_sub(1) {
            if MateArray::from_row(&self.words[row_index as usize * stride..]) == successor.state {
                return row_index;
            }
            bucket = (bucket + 1) & (self.buckets.len() - 1);
        }
        let row = &mut self.words[self.row_count * stride..][..=K];
        row[..K].copy_from_slice(&successor.state.0);
        // In an unscored row this word is the first limb, and `score` is 0.
        row[K] = successor.score as u64;
        self.row_count += 1;
        self.buckets[bucket] = self.row_count as u32;
        self.row_count as u32 - 1
    }

    /// Converts the rows from `format` to counts of `limb_count` limbs.
    pub fn widen_counts<const K: usize>(&mut self, format: RowFormat, limb_count: usize) {
        let mut words =
            Vec::with_capacity(self.row_count * RowFormat { limb_count, ..format }.get_stride::<K>());
        let zero = vec![0; limb_count];
        for row in self.words.chunks(format.get_stride::<K>()) {
            let (header, counts) = row.split_at(format.get_counts_offset::<K>());
            words.extend_from_slice(header);
            for count in counts.chunks(format.limb_count) {
                let offset = words.len();
                words.extend(count.iter().chain(&zero).take(limb_count));
                // Adding 0 propagates the carry of the former top limb.
                format.radix.add_limbs(&mut words[offset..], &zero);
            }
        }
        self.words = words;
    }
}

/// Adds `addends`, whose first count is for `score`, to `counts`, whose first is for `min_score`. Keeps the
/// counts of the lowest scores.
#[inline(always)]
fn merge_scored_counts(
    min_score: &mut u64,
    counts: &mut [u64],
    score: i64,
    addends: &[u64],
    format: RowFormat,
) {
    let score_difference = score.abs_diff(*min_score as i64);
    let count_shift = match format.score_kind {
        ScoreKind::Length { length_step, .. } => score_difference >> (length_step - 1),
        _ => score_difference.min(1),
    };
    let mut limb_shift = (count_shift as usize).min(format.counts_per_row) * format.limb_count;
    if score < *min_score as i64 {
        counts.copy_within(..counts.len() - limb_shift, limb_shift);
        counts[..limb_shift].fill(0);
        (*min_score, limb_shift) = (score as u64, 0);
    }
    if format.limb_count == 1 {
        counts[limb_shift..].iter_mut().zip(addends).for_each(|(sum, addend)| *sum += addend);
    } else {
        let pairs = counts[limb_shift..].chunks_mut(format.limb_count).zip(addends.chunks(format.limb_count));
        pairs.for_each(|(sum, addend)| format.radix.add_limbs(sum, addend));
    }
}

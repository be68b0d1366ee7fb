//! Allocates bit fields in the part of a state that the mate array leaves free.

use crate::engine::solvers::frontier_dp::mate_hash::mate_array::{MateArray, MateLayout};

/// The default has no bits, so it reads as 0 and ignores writes.
#[derive(Clone, Copy, Default)]
pub struct Field {
    word_index: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline(always)]
    pub fn read_value<const K: usize>(self, state: &MateArray<K>) -> u64 {
        state.0[self.word_index % K] >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn write_value<const K: usize>(self, state: &mut MateArray<K>, value: u64) {
        let word = &mut state.0[self.word_index % K];
        *word = *word & !(self.mask << self.shift) | (value & self.mask) << self.shift;
    }
}

/// The number of bits that holds each value up to `max_value`.
pub fn count_value_bits(max_value: u64) -> u32 {
    u64::BITS - max_value.leading_zeros()
}

pub struct FieldAllocator {
    /// The allocated bits of each word.
    used_masks: Vec<u64>,
}

impl FieldAllocator {
    pub fn new(layout: &MateLayout) -> Self {
        let mut used_masks = vec![u64::MAX; layout.word_count];
        used_masks[layout.word_count - 1] = !u64::MAX.unbounded_shl(layout.last_word_bit_count);
        Self { used_masks }
    }

    /// Allocates the first `bit_count` consecutive free bits within one word.
    pub fn allocate_field(&mut self, bit_count: u32) -> Field {
        let mask = !u64::MAX.unbounded_shl(bit_count);
        let free_position = self.used_masks.iter().enumerate().find_map(|(word_index, used_mask)| {
            let shift = (0..=u64::BITS - bit_count.max(1)).find(|shift| used_mask >> shift & mask == 0)?;
            Some((word_index, shift))
        });
        let (word_index, shift) = free_position.unwrap_or_else(|| {
            self.used_masks.push(0);
            (self.used_masks.len() - 1, 0)
        });
        self.used_masks[word_index] |= mask << shift;
        Field { word_index, shift, mask }
    }

    pub fn release_field(&mut self, field: Field) {
        self.used_masks[field.word_index] &= !(field.mask << field.shift);
    }

    /// The words that hold every field that was ever allocated.
    pub fn get_word_count(&self) -> usize {
        self.used_masks.len()
    }
}

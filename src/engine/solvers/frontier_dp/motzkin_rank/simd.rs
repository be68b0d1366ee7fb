//! Loops over blocks of multi-limb counts, written for auto-vectorization.
//!
//! For each group of [`LANE_COUNT`] counts, a block holds one vector per limb, least significant first.
//! Every function is inlined, so that it is compiled for each target of its `multiversion` caller.

use std::array::from_fn;
use std::sync::atomic::Ordering::Relaxed;

use super::count_table::LimbPlane;
use crate::engine::solvers::frontier_dp::limbs::Radix;

pub const LANE_COUNT: usize = 4;

/// The same limb of [`LANE_COUNT`] counts.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct LimbVector(pub [u64; LANE_COUNT]);

impl LimbVector {
    /// Lane-wise `self |= other`.
    #[inline(always)]
    pub fn merge_bits(&mut self, other: Self) {
        self.0 = from_fn(|lane| self.0[lane] | other.0[lane]);
    }

    /// The bitwise OR of all lanes.
    #[inline(always)]
    pub fn reduce_or(self) -> u64 {
        self.0.iter().fold(0, |bits, limb| bits | limb)
    }
}

/// Adds `addends` to `sums`. No top limb may produce a carry, because one loop runs across all counts.
#[inline(always)]
pub fn add_counts(sums: &mut [LimbVector], addends: &[LimbVector], radix: Radix) {
    let (mask, mut carry) = (radix.get_mask(), [0; LANE_COUNT]);
    for (sum, addend) in sums.iter_mut().zip(addends) {
        let total: [u64; LANE_COUNT] = from_fn(|lane| sum.0[lane] + addend.0[lane] + carry[lane]);
        sum.0 = from_fn(|lane| total[lane] & mask);
        carry = from_fn(|lane| total[lane] >> radix.limb_bits);
    }
}

/// Adds each count of `addends` to the count of `sums` at the corresponding index from `targets`.
#[inline(always)]
pub fn scatter_add_counts(
    sums: &mut [LimbVector],
    addends: &[LimbVector],
    targets: impl Iterator<Item = usize>,
    limb_count: usize,
    radix: Radix,
) {
    for (source, target) in targets.enumerate() {
        let (target_offset, source_offset, mut carry) =
            (target / LANE_COUNT * limb_count, source / LANE_COUNT * limb_count, 0);
        for limb_index in 0..limb_count {
            let sum = &mut sums[target_offset + limb_index].0[target % LANE_COUNT];
            let total = *sum + addends[source_offset + limb_index].0[source % LANE_COUNT] + carry;
            (*sum, carry) = (total & radix.get_mask(), total >> radix.limb_bits);
        }
    }
}

/// Copies `length` limbs of `plane`, `stride` apart, to the lowest limb of each count in `block`. Returns
/// their lane-wise OR.
#[inline(always)]
pub fn gather_limbs(
    block: &mut [LimbVector],
    limb_count: usize,
    plane: &LimbPlane,
    stride: usize,
    length: usize,
) -> LimbVector {
    let (full_group_count, mut set_bits) = (length / LANE_COUNT, LimbVector::default());
    for group in 0..full_group_count {
        let limbs = &plane[group * LANE_COUNT * stride..][..(LANE_COUNT - 1) * stride + 1];
        let vector = LimbVector(from_fn(|lane| limbs[lane * stride].load(Relaxed)));
        block[group * limb_count] = vector;
        set_bits.merge_bits(vector);
    }
    if full_group_count * LANE_COUNT < length {
        let load_limb = |index: usize| if index < length { plane[index * stride].load(Relaxed) } else { 0 };
        let vector = LimbVector(from_fn(|lane| load_limb(full_group_count * LANE_COUNT + lane)));
        block[full_group_count * limb_count] = vector;
        set_bits.merge_bits(vector);
    }
    set_bits
}

/// The inverse of [`gather_limbs`].
#[inline(always)]
pub fn scatter_limbs(
    block: &[LimbVector],
    limb_count: usize,
    plane: &LimbPlane,
    stride: usize,
    length: usize,
) -> LimbVector {
    let (full_group_count, mut set_bits) = (length / LANE_COUNT, LimbVector::default());
    for group in 0..full_group_count {
        let limbs = &plane[group * LANE_COUNT * stride..][..(LANE_COUNT - 1) * stride + 1];
        let vector = block[group * limb_count];
        (0..LANE_COUNT).for_each(|lane| limbs[lane * stride].store(vector.0[lane], Relaxed));
        set_bits.merge_bits(vector);
    }
    if full_group_count * LANE_COUNT < length {
        let vector = block[full_group_count * limb_count];
        (full_group_count * LANE_COUNT..length)
            .zip(vector.0)
            .for_each(|(index, limb)| plane[index * stride].store(limb, Relaxed));
        set_bits.merge_bits(vector);
    }
    set_bits
}

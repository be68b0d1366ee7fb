//! Iteration over a 64-bit set.

/// The indices of the set bits, ascending.
#[inline(always)]
pub fn iterate_set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then_some(bits.trailing_zeros() as usize % 64);
        bits &= bits.wrapping_sub(1);
        index
    })
}

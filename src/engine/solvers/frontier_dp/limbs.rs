//! Multi-precision counts, stored inline as limbs in base 2^60, least significant first.
//!
//! The spare bits of each word let a kernel add limb by limb in SIMD registers and defer the carries.
//! Counts start with one limb and gain more as they grow.

use num_bigint::BigUint;

use crate::runtime::Control;

/// The base of the limbs. Tests choose a small one, so that small grids need many limbs.
#[derive(Clone, Copy, Debug)]
pub struct Radix {
    /// The bits in a limb after carry propagation.
    pub limb_bits: u32,
}

impl Radix {
    pub fn new(control: &Control) -> Self {
        Self { limb_bits: control.get_config().limb_bits.clamp(8, 60) }
    }

    #[inline]
    pub fn get_mask(self) -> u64 {
        (1 << self.limb_bits) - 1
    }

    /// Adds `addend` to `sum`, which has the same number of limbs. The top limb keeps any overflow.
    #[inline]
    pub fn add_limbs(self, sum: &mut [u64], addend: &[u64]) {
        let (top_index, mut carry) = (sum.len() - 1, 0);
        for (limb, addend_limb) in sum[..top_index].iter_mut().zip(addend) {
            let total = *limb + addend_limb + carry;
            (*limb, carry) = (total & self.get_mask(), total >> self.limb_bits);
        }
        sum[top_index] += addend[top_index] + carry;
    }

    /// The number of limbs that holds any remainder of a `u64` modulus.
    pub fn count_remainder_limbs(self) -> usize {
        u64::BITS.div_ceil(self.limb_bits) as usize
    }

    /// Replaces `limbs` with its remainder. It needs at least
    /// [`count_remainder_limbs`](Self::count_remainder_limbs) limbs.
    pub fn reduce_limbs(self, limbs: &mut [u64], modulus: u64) {
        let append_limb =
            |high: u128, &limb: &u64| ((high << self.limb_bits) + u128::from(limb)) % u128::from(modulus);
        let mut remainder = limbs.iter().rfold(0, append_limb) as u64;
        for limb in limbs {
            (*limb, remainder) = (remainder & self.get_mask(), remainder >> self.limb_bits);
        }
    }

    /// Converts `limbs`, which may hold unpropagated carries, to an integer.
    pub fn decode_limbs(self, limbs: impl DoubleEndedIterator<Item = u64>) -> BigUint {
        limbs.rfold(BigUint::ZERO, |high, limb| (high << self.limb_bits) + limb)
    }
}

//! Rejection sampling of uniformly distributed big integers.

use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Draws ranks, each of which identifies one of `total` items.
pub struct RankSampler {
    generator: ChaCha8Rng,
    total: BigUint,
}

impl RankSampler {
    pub fn new(seed: u64, total: BigUint) -> Self {
        Self { generator: ChaCha8Rng::seed_from_u64(seed), total }
    }

    /// A rank in `0..total`; `None` if `total` is 0.
    pub fn draw_rank(&mut self) -> Option<BigUint> {
        let bit_count = self.total.bits();
        let mut bytes = vec![0; bit_count.div_ceil(8) as usize];
        // A candidate of `total` or more is rejected, since reducing it modulo `total` would bias the result.
        let mut candidates = std::iter::repeat_with(|| {
            self.generator.fill_bytes(&mut bytes);
            BigUint::from_bytes_le(&bytes) >> (bit_count.wrapping_neg() % 8)
        });
        if bit_count == 0 { None } else { candidates.find(|rank| *rank < self.total) }
    }
}

//! The memory layout of a hash table row: a mate array of `K` words, its minimum score if there is one, and
//! its counts.

use super::weights::ScoreKind;
use crate::engine::solvers::frontier_dp::limbs::Radix;

#[derive(Clone, Copy, Debug)]
pub struct RowFormat {
    pub radix: Radix,
    pub score_kind: ScoreKind,
    /// One for each tracked length; 0 if the query needs only the optimal score.
    pub counts_per_row: usize,
    /// The limbs in each count.
    pub limb_count: usize,
    /// If set, counts may be replaced with their remainders.
    pub modulus: Option<u64>,
}

impl RowFormat {
    #[inline(always)]
    pub fn get_counts_offset<const K: usize>(self) -> usize {
        K + usize::from(self.score_kind != ScoreKind::Unscored)
    }

    /// The words in a row.
    #[inline(always)]
    pub fn get_stride<const K: usize>(self) -> usize {
        self.get_counts_offset::<K>() + self.counts_per_row * self.limb_count
    }

    #[inline(always)]
    pub fn read_score<const K: usize>(self, row: &[u64]) -> i64 {
        if self.score_kind == ScoreKind::Unscored { 0 } else { row[K] as i64 }
    }
}

//! Bounded counters that are part of a state, packed into one word (SWAR).
//!
//! Each counter is biased so that exceeding its upper bound carries into a guard bit above it. So one
//! addition updates all counters, and one mask tests them all.

use crate::ir::Bounds;

#[derive(Clone, Debug, Default)]
pub struct PackedCounters {
    counters: Vec<Counter>,
    /// The total width, including the guard bits.
    pub bit_count: u32,
    pub guard_mask: u64,
}

#[derive(Clone, Copy, Debug)]
struct Counter {
    shift: u32,
    bit_count: u32,
    bounds: Bounds,
}

impl PackedCounters {
    /// Returns `None` if the counters no longer fit in 63 bits.
    pub fn add_counter(&mut self, bounds: Bounds) -> Option<()> {
        let bit_count = u64::BITS - bounds.max.leading_zeros();
        self.counters.push(Counter { shift: self.bit_count, bit_count, bounds });
        self.bit_count += bit_count + 1;
        self.guard_mask |= 1u64.checked_shl(self.bit_count - 1)?;
        (self.bit_count < u64::BITS).then_some(())
    }

    /// The word in which every counter is 0.
    pub fn encode_zeros(&self) -> u64 {
        self.counters.iter().map(|counter| counter.get_bias() << counter.shift).sum()
    }

    /// The addend that increases each counter by its entry of `amounts`; `None` if an entry alone exceeds the
    /// upper bound.
    pub fn encode_increment(&self, amounts: &[u64]) -> Option<u64> {
        let pairs = self.counters.iter().zip(amounts);
        pairs.map(|(counter, &amount)| (amount <= counter.bounds.max).then(|| amount << counter.shift)).sum()
    }

    /// The addend that sets all guard bits if and only if each counter reaches its lower bound after an
    /// increase by its entry of `remaining_amounts`.
    pub fn encode_lower_bound_test(&self, remaining_amounts: &[u64]) -> u64 {
        let pairs = self.counters.iter().zip(remaining_amounts);
        pairs
            .map(|(Counter { shift, bounds, .. }, &remaining_amount)| {
                (bounds.max - bounds.min.saturating_sub(remaining_amount) + 1) << shift
            })
            .sum()
    }

    #[inline]
    pub fn read_counter(&self, word: u64, index: usize) -> u64 {
        let counter = self.counters[index];
        (word >> counter.shift & ((1 << counter.bit_count) - 1)) - counter.get_bias()
    }

    /// The mask of the counter at `index`, whose upper bound must be 1.
    pub fn get_flag_mask(&self, index: usize) -> u64 {
        1 << self.counters[index].shift
    }
}

impl Counter {
    fn get_bias(self) -> u64 {
        (1 << self.bit_count) - 1 - self.bounds.max
    }
}

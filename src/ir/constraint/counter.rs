//! A bounded counter in one state word.

use crate::ir::bounds::Bounds;

/// Adds `amount`, and returns whether the counter is still within its upper bound. Without an upper
/// bound it saturates at the lower one, which keeps the number of states small.
#[inline]
pub fn add_to_counter(counter: &mut u64, amount: u64, bounds: Bounds) -> bool {
    *counter = counter.saturating_add(amount);
    if !bounds.has_upper_bound() {
        *counter = bounds.min.min(*counter);
    }
    *counter <= bounds.max
}

pub fn count_counter_states(bounds: Bounds) -> u64 {
    if bounds.has_upper_bound() { bounds.max } else { bounds.min }.saturating_add(1)
}

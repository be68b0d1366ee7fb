//! Formatting and scaling of costs and counts, shared by the output formats.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::interpreter::Job;
use crate::runtime::{Control, Stop};

/// Caches the text of the last cost, since consecutive paths of a listing often have equal costs.
#[derive(Default)]
pub struct CostCache(Option<(u64, String)>);

impl CostCache {
    pub fn format_cost(&mut self, job: &Job, cost: u64) -> &str {
        self.0.take_if(|(cached_cost, _)| *cached_cost != cost);
        &self.0.get_or_insert_with(|| (cost, job.cost_text(cost))).1
    }
}

/// The decimal digits of `count`. Checks `control` only before a count that is slow to convert.
pub fn format_big_integer(count: &BigUint, control: &Control) -> Result<String, Stop> {
    const MAX_UNCHECKED_BITS: u64 = 1024;
    if count.bits() > MAX_UNCHECKED_BITS {
        control.check_stop()?;
    }
    Ok(count.to_string())
}

/// `numerator / denominator` to three decimals; 0 if `denominator` is 0.
pub fn compute_ratio(numerator: &BigUint, denominator: &BigUint) -> f64 {
    if denominator.is_zero() {
        0.0
    } else {
        (numerator * 1000_u32 / denominator).to_f64().unwrap_or(0.0) / 1000.0
    }
}

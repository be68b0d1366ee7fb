//! Ranges of integers.

use std::fmt;

/// Costs that differ by less than this are equal, since sums of square roots are rounded.
pub const COST_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy)]
pub enum Range {
    Exactly(usize),
    Between(usize, usize),
    AtMost(usize),
    Below(usize),
    AtLeast(usize),
    Above(usize),
}

impl Range {
    pub fn contains(self, number: usize) -> bool {
        self.contains_real(number as f64)
    }

    pub fn contains_real(self, number: f64) -> bool {
        let at_least = |low: usize| number > low as f64 - COST_TOLERANCE;
        let at_most = |high: usize| number < high as f64 + COST_TOLERANCE;
        match self {
            Self::Exactly(only) => at_least(only) && at_most(only),
            Self::Between(low, high) => at_least(low) && at_most(high),
            Self::AtMost(high) => at_most(high),
            Self::Below(end) => !at_least(end),
            Self::AtLeast(low) => at_least(low),
            Self::Above(end) => !at_most(end),
        }
    }

    /// The maximum integer, if there is an upper bound.
    pub fn get_maximum(self) -> Option<usize> {
        match self {
            Self::Exactly(high) | Self::Between(_, high) | Self::AtMost(high) => Some(high),
            Self::Below(end) => Some(end - 1),
            Self::AtLeast(_) | Self::Above(_) => None,
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(only) => write!(f, "{only}"),
            Self::Between(low, high) => write!(f, "{low}..{high}"),
            Self::AtMost(high) => write!(f, "<= {high}"),
            Self::Below(end) => write!(f, "< {end}"),
            Self::AtLeast(low) => write!(f, ">= {low}"),
            Self::Above(end) => write!(f, "> {end}"),
        }
    }
}

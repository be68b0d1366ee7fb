//! An inclusive range of integers.

/// It is empty if `min > max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: u64,
    /// `u64::MAX` stands for no upper bound.
    pub max: u64,
}

impl Bounds {
    pub const UNBOUNDED: Self = Self { min: 0, max: u64::MAX };

    pub const EMPTY: Self = Self { min: 1, max: 0 };

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    /// The amounts that can be added to `amount` to give a value within the bounds.
    #[must_use]
    pub fn subtract_amount(self, amount: u64) -> Self {
        let max = if self.has_upper_bound() { self.max.checked_sub(amount) } else { Some(self.max) };
        max.map_or(Self::EMPTY, |max| Self { min: self.min.saturating_sub(amount), max })
    }

    /// Rounds both ends inward to even numbers, or else to odd ones.
    #[must_use]
    pub fn with_parity(self, is_even: bool) -> Self {
        let get_rounding = |number: u64| u64::from(number.is_multiple_of(2) != is_even);
        let min = self.min.saturating_add(get_rounding(self.min));
        self.max.checked_sub(get_rounding(self.max)).map_or(Self::EMPTY, |max| Self { min, max })
    }

    pub fn from_value(value: u64) -> Self {
        Self { min: value, max: value }
    }

    #[inline]
    pub fn contains(self, value: u64) -> bool {
        self.min <= value && value <= self.max
    }

    /// The distance from `value` to the nearest value within the bounds.
    pub fn get_distance(self, value: u64) -> u64 {
        self.min.saturating_sub(value).max(value.saturating_sub(self.max))
    }

    pub fn has_upper_bound(self) -> bool {
        self.max != u64::MAX
    }

    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }
}

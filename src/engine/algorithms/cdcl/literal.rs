//! Literals: Boolean variables and their negations.

use std::ops::Not;

/// A variable or its negation. Variables are numbered densely from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(u32);

impl Literal {
    /// The positive literal of `variable`.
    #[inline]
    pub fn from_variable(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    #[inline]
    pub fn get_variable(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The index into a table with two entries for each variable.
    #[inline]
    pub(super) fn get_index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

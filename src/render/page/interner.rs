//! Deduplicates the values that repeat in a page.

use std::hash::Hash;

use hashbrown::HashMap;
use serde::{Serialize, Serializer};

/// Assigns consecutive indices to distinct values. Serializes as the list of the values in index order.
pub struct Interner<T>(HashMap<T, usize>);

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Eq + Hash> Interner<T> {
    /// Returns the index of `value`.
    pub fn intern_value(&mut self, value: T) -> usize {
        let next_index = self.0.len();
        *self.0.entry(value).or_insert(next_index)
    }
}

impl<T: Serialize> Serialize for Interner<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_unstable_by_key(|&(_, index)| index);
        serializer.collect_seq(entries.into_iter().map(|(value, _)| value))
    }
}

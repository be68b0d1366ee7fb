//! Memoizes the last lowering of a list of settings, so that consecutive queries share one copy.

use std::sync::Arc;

use super::context::LoweringContext;
use crate::lower::SettingEntry;
use crate::lower::persistent_list::PersistentList;

/// A single-entry cache for one grid. `Key` holds the value's other inputs.
pub(super) struct Memo<Key, Value>(Option<MemoEntry<Key, Value>>);

struct MemoEntry<Key, Value> {
    entries: PersistentList<Arc<SettingEntry>>,
    key: Key,
    value: Value,
    /// Whether the value was computed without an error.
    is_valid: bool,
}

impl<Key: PartialEq, Value: Clone + Default> Memo<Key, Value> {
    /// Returns the cached value if `entries` and `key` are unchanged. `compute` must report an error before
    /// it returns `None`.
    pub fn get_or_compute(
        &mut self,
        context: &mut LoweringContext,
        entries: &PersistentList<Arc<SettingEntry>>,
        key: Key,
        compute: impl FnOnce(&mut LoweringContext) -> Option<Value>,
    ) -> Value {
        if let Some(cached) =
            self.0.as_ref().filter(|cached| cached.entries.ptr_eq(entries) && cached.key == key)
        {
            if !cached.is_valid {
                context.diagnostics.record_repeated_failure();
            }
            return cached.value.clone();
        }
        let failure_count = context.diagnostics.get_failure_count();
        let value = compute(context).unwrap_or_default();
        let is_valid = context.diagnostics.get_failure_count() == failure_count;
        self.0 = Some(MemoEntry { entries: entries.clone(), key, value: value.clone(), is_valid });
        value
    }
}

impl<Key, Value> Default for Memo<Key, Value> {
    fn default() -> Self {
        Self(None)
    }
}

//! The record of a search that is being traced.

use crate::ir::{Event, SearchTotals};

/// The events and the totals of all searches for one query.
#[derive(Default)]
pub struct TraceLog {
    pub events: Vec<Event>,
    pub effort: SearchTotals,
    /// The search stops once it has more events than this. With `None`, only totals are kept.
    pub max_event_count: Option<usize>,
}

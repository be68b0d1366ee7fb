//! Observers of the search loop's events. With [`NullObserver`], the calls compile away.

use std::sync::{Arc, Mutex, PoisonError};

use crate::engine::solver::TraceLog;
use crate::ir::{Event, SearchTotals};

pub trait Observer: Clone + Send + 'static {
    /// `create_event` is called only if the event will be stored.
    fn record_event(
        &mut self,
        _update_totals: impl FnOnce(&mut SearchTotals),
        _create_event: impl FnOnce() -> Event,
    ) {
    }

    /// Whether its event limit is exceeded, so that the search should stop.
    fn is_full(&self) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct NullObserver;

impl Observer for NullObserver {}

/// Moves the log out of `shared_log` for one search, so that events need no lock, and restores it on drop.
pub struct TraceRecorder {
    log: TraceLog,
    shared_log: Arc<Mutex<TraceLog>>,
}

impl TraceRecorder {
    pub fn new(shared_log: &Arc<Mutex<TraceLog>>) -> Self {
        let log = std::mem::take(&mut *shared_log.lock().unwrap_or_else(PoisonError::into_inner));
        Self { log, shared_log: shared_log.clone() }
    }
}

/// A traced search runs on one thread and is never split, so a clone has nothing to record.
impl Clone for TraceRecorder {
    fn clone(&self) -> Self {
        Self::new(&Arc::default())
    }
}

impl Drop for TraceRecorder {
    fn drop(&mut self) {
        *self.shared_log.lock().unwrap_or_else(PoisonError::into_inner) = std::mem::take(&mut self.log);
    }
}

impl Observer for TraceRecorder {
    #[inline]
    fn record_event(
        &mut self,
        update_totals: impl FnOnce(&mut SearchTotals),
        create_event: impl FnOnce() -> Event,
    ) {
        update_totals(&mut self.log.effort);
        if self.log.max_event_count.is_some_and(|max_count| self.log.events.len() <= max_count) {
            self.log.events.push(create_event());
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.log.max_event_count.is_some_and(|max_count| self.log.events.len() > max_count)
    }
}

//! A deadline with a flag that a timer thread sets, so that a loop can test it at every step.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

/// Work that ends sooner than this starts no timer thread.
const TIMER_START_DELAY: Duration = Duration::from_millis(2);
const TIMER_STACK_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub struct Deadline {
    start: Instant,
    timeout: Duration,
    has_timer_expired: Arc<AtomicBool>,
    /// Dropping the sender ends the timer thread.
    timer: Arc<OnceLock<Sender<()>>>,
}

impl Deadline {
    pub fn from_timeout(timeout: Duration) -> Self {
        Self { start: Instant::now(), timeout, has_timer_expired: Arc::default(), timer: Arc::default() }
    }

    /// A deadline with the same start, for optional work: 5% of the timeout, but at least 50 ms of it.
    pub fn shorten_timeout(&self) -> Self {
        let timeout = (self.timeout / 20).max(Duration::from_millis(50)).min(self.timeout);
        Self { start: self.start, ..Self::from_timeout(timeout) }
    }

    /// Reads the clock, and starts the timer once `TIMER_START_DELAY` has passed.
    pub fn has_passed(&self) -> bool {
        let elapsed = self.start.elapsed();
        if (TIMER_START_DELAY..self.timeout).contains(&elapsed) {
            self.timer.get_or_init(|| self.start_timer());
        }
        elapsed >= self.timeout
    }

    /// Reads only the timer's flag.
    #[inline]
    pub fn has_timer_expired(&self) -> bool {
        self.has_timer_expired.load(Relaxed)
    }

    fn start_timer(&self) -> Sender<()> {
        let (sender, receiver) = mpsc::channel();
        let (start, timeout, has_expired) = (self.start, self.timeout, self.has_timer_expired.clone());
        let wait_for_timeout = move || {
            let result = receiver.recv_timeout(timeout.saturating_sub(start.elapsed()));
            has_expired.store(result == Err(RecvTimeoutError::Timeout), Relaxed);
        };
        // If no thread can start, the periodic clock reads still enforce the deadline.
        thread::Builder::new().stack_size(TIMER_STACK_BYTES).spawn(wait_for_timeout).ok();
        sender
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_timer_sets_the_flag_without_further_clock_reads() {
        let deadline = Deadline::from_timeout(Duration::from_millis(10));
        let _sender = deadline.start_timer();
        while !deadline.has_timer_expired() {
            thread::yield_now();
        }
        assert!(deadline.has_passed());
    }
}

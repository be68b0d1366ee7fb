//! The limits on time, memory and threads.

use std::sync::{Arc, OnceLock};
use std::thread;

use super::allocator::get_live_bytes;
use super::deadline::Deadline;
use super::system_memory::read_memory_capacity;

/// Any machine has this much memory, so small queries skip the system calls for the default limit.
const MIN_DEFAULT_MEMORY_BYTES: u64 = 32 << 20;

/// Why work ended before it was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// [`Control::interrupt`] was called.
    Interrupted,
    /// The time limit passed.
    Timeout,
    /// The work does not fit the memory limit.
    Memory {
        /// It needs at least this many bytes.
        needed: u64,
        /// The limit, in bytes.
        limit: u64,
    },
}

/// `None` selects the default of a limit.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub thread_count: Option<usize>,
    pub deadline: Option<Deadline>,
    pub memory_bytes: Option<u64>,
    /// Present if live allocations are checked. It keeps the first failure, so that every thread
    /// observes the stop even after another has freed its memory.
    pub allocation_stop: Option<Arc<OnceLock<Stop>>>,
}

impl Limits {
    pub fn check_deadline(&self) -> Result<(), Stop> {
        if self.deadline.as_ref().is_some_and(Deadline::has_passed) { Err(Stop::Timeout) } else { Ok(()) }
    }

    /// Fails if the live allocations exceed the memory limit, or did so at an earlier call.
    pub fn check_live_bytes(&self) -> Result<(), Stop> {
        let Some(allocation_stop) = &self.allocation_stop else { return Ok(()) };
        if let Err(stop) = self.check_memory(get_live_bytes()) {
            allocation_stop.get_or_init(|| stop);
        }
        allocation_stop.get().copied().map_or(Ok(()), Err)
    }

    /// Fails if the live allocations and `additional_bytes` together exceed the memory limit.
    pub fn check_allocation(&self, additional_bytes: u64) -> Result<(), Stop> {
        let live_bytes = if self.allocation_stop.is_some() { get_live_bytes() } else { 0 };
        self.check_memory(live_bytes.saturating_add(additional_bytes))
    }

    pub fn check_memory(&self, needed: u64) -> Result<(), Stop> {
        let limit = match self.memory_bytes {
            Some(limit) => limit,
            None if needed <= MIN_DEFAULT_MEMORY_BYTES => return Ok(()),
            None => get_default_memory_bytes(),
        };
        if needed > limit { Err(Stop::Memory { needed, limit }) } else { Ok(()) }
    }

    pub fn get_thread_count(&self) -> usize {
        static CORE_COUNT: OnceLock<usize> = OnceLock::new();
        let count_cores = || thread::available_parallelism().map_or(1, usize::from);
        self.thread_count.unwrap_or_else(|| *CORE_COUNT.get_or_init(count_cores))
    }
}

/// Half of the memory that the system allows the process. Unlimited if that is unknown.
fn get_default_memory_bytes() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| read_memory_capacity().map_or(u64::MAX, |capacity| capacity / 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_limited_by_default() {
        assert_eq!(Limits::default().check_memory(MIN_DEFAULT_MEMORY_BYTES + 1), Ok(()));
        assert!(matches!(Limits::default().check_memory(1 << 60), Err(Stop::Memory { .. })));
    }
}

//! The handle through which work reads its limits, and through which a caller cancels it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::config::EngineConfig;
use super::deadline::Deadline;
use super::file_loader::{FileLoader, FileSystemLoader};
use super::limits::{Limits, Stop};
use super::progress::{Progress, ProgressMeter};

/// Reading the clock costs about as much as a few search steps, so loops do it once in this many.
const CHECK_INTERVAL: u64 = 4096;

/// Limits for a query. Clones share one stop flag and one progress meter, so a clone on another
/// thread is a stop handle.
#[derive(Clone, Debug, Default)]
pub struct Control {
    limits: Limits,
    config: Arc<EngineConfig>,
    /// `None` selects `FileSystemLoader`.
    file_loader: Option<Arc<dyn FileLoader>>,
    is_interrupted: Arc<AtomicBool>,
    meter: Arc<ProgressMeter>,
    /// Started on first use, since most queries finish without it.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Control {
    /// Uses `thread_count` threads, rather than every core.
    pub fn with_threads(mut self, thread_count: usize) -> Self {
        self.limits.thread_count = Some(thread_count.max(1));
        self.pool = Arc::default();
        self
    }

    /// Stops work once `timeout` has passed, counted from now.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.limits.deadline = Some(Deadline::from_timeout(timeout));
        // A new deadline starts a new task, which an earlier task's memory stop must not end.
        self.limits.allocation_stop = self.limits.allocation_stop.map(|_| Arc::default());
        self
    }

    /// Stops work that would need more than this many bytes, rather than half of the lowest of
    /// the machine's memory, the cgroup limit and the rlimits.
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.limits.memory_bytes = Some(bytes);
        self
    }

    /// Also applies the memory limit to the live allocations of the whole process, if the global allocator
    /// is a [`CountingAllocator`](crate::CountingAllocator). Such a stop persists, so call this for each query.
    pub fn with_allocation_checks(mut self) -> Self {
        self.limits.allocation_stop = Some(Arc::default());
        self
    }

    /// A control for work that may be abandoned: it has a small share of the timeout, and its memory stop
    /// does not affect `self`.
    pub(crate) fn limit_optional_work(&self) -> Self {
        let mut control = self.clone();
        control.limits.deadline = self.limits.deadline.as_ref().map(Deadline::shorten_timeout);
        control.limits.allocation_stop = Some(Arc::default());
        control
    }

    /// Replaces the engine's tuning parameters, as tests and benchmarks do.
    pub fn with_config(mut self, config: EngineConfig) -> Self {
        self.config = Arc::new(config);
        self
    }

    /// Reads every file through `loader`, rather than from the file system.
    pub fn with_file_loader(mut self, loader: Arc<dyn FileLoader>) -> Self {
        self.file_loader = Some(loader);
        self
    }

    /// Stops the work that runs under this control or a clone of it.
    pub fn interrupt(&self) {
        self.is_interrupted.store(true, Relaxed);
    }

    /// Clears an interrupt, so that the control can serve another query.
    pub fn resume(&self) {
        self.is_interrupted.store(false, Relaxed);
    }

    /// Fails after an interrupt, past the deadline, or if checked allocations exceed the memory limit.
    /// This reads the clock.
    pub fn check_stop(&self) -> Result<(), Stop> {
        self.check_cancellation()?;
        self.limits.check_live_bytes()
    }

    fn check_cancellation(&self) -> Result<(), Stop> {
        if self.is_interrupted.load(Relaxed) { Err(Stop::Interrupted) } else { self.limits.check_deadline() }
    }

    /// The progress of the running query.
    pub fn get_progress(&self) -> Progress {
        self.meter.get_progress()
    }

    /// Sets the progress to zero. Each query does so when it starts.
    pub fn reset_progress(&self) {
        self.meter.reset_progress();
    }

    /// Calls [`check_stop`](Self::check_stop) if `step` is a multiple of [`CHECK_INTERVAL`], or if the
    /// deadline's timer has expired, since the duration of a step has no bound.
    #[inline]
    pub(crate) fn poll_stop(&self, step: u64) -> Result<(), Stop> {
        if step.is_multiple_of(CHECK_INTERVAL)
            || self.limits.deadline.as_ref().is_some_and(Deadline::has_timer_expired)
        {
            self.check_stop()
        } else {
            Ok(())
        }
    }

    /// Calls [`check_stop`](Self::check_stop) if the work just done took at least [`CHECK_INTERVAL`] steps.
    #[inline]
    pub(crate) fn poll_stop_after(&self, step_count: usize) -> Result<(), Stop> {
        if step_count as u64 >= CHECK_INTERVAL { self.check_stop() } else { Ok(()) }
    }

    /// Fails if a total of `needed` bytes exceeds the memory limit.
    pub fn check_memory_limit(&self, needed: u64) -> Result<(), Stop> {
        self.limits.check_memory(needed)
    }

    /// Fails if `additional_bytes`, which are not allocated yet, do not fit beside the live allocations.
    pub(crate) fn check_allocation(&self, additional_bytes: u64) -> Result<(), Stop> {
        self.limits.check_allocation(additional_bytes)
    }

    /// Fails if a table of `item_count` items leaves no room to grow under 32-bit indices.
    pub(crate) fn check_index_limit(&self, item_count: usize, item_bytes: usize) -> Result<(), Stop> {
        const MAX_ITEM_COUNT: u64 = 4_000_000_000;
        let (item_count, item_bytes) = (item_count as u64, item_bytes as u64);
        if item_count > MAX_ITEM_COUNT {
            return Err(Stop::Memory { needed: item_count * item_bytes, limit: MAX_ITEM_COUNT * item_bytes });
        }
        Ok(())
    }

    /// Runs `work`, which cannot poll for cancellation, on its own thread, and abandons it on a stop.
    pub fn run_cancellable<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Stop> {
        const STACK_BYTES: usize = 8 << 20;
        const POLL_INTERVAL: Duration = Duration::from_millis(10);
        let (sender, receiver) = mpsc::channel::<()>();
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // Dropping the sender disconnects the channel, also on a panic.
            let _sender = sender;
            work()
        });
        let worker = worker.expect("the system can start one more thread");
        while receiver.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            // `read_stream` may reserve the whole memory limit while it reads.
            self.check_cancellation()?;
        }
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    pub(crate) fn get_thread_count(&self) -> usize {
        self.limits.get_thread_count()
    }

    /// Runs `work` with its parallel iterators on this control's thread pool.
    pub(crate) fn run_in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let build_pool = || ThreadPoolBuilder::new().num_threads(self.get_thread_count()).build().ok();
        match self.pool.get_or_init(build_pool) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    pub(crate) fn get_config(&self) -> &EngineConfig {
        &self.config
    }

    pub(crate) fn get_file_loader(&self) -> &dyn FileLoader {
        self.file_loader.as_deref().unwrap_or(&FileSystemLoader)
    }

    pub(crate) fn report_nodes(&self, node_count: u64) {
        self.meter.add_nodes(node_count);
    }

    pub(crate) fn report_fraction(&self, fraction: f64) {
        self.meter.set_fraction(fraction);
    }
}

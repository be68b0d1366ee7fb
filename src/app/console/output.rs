//! A buffered writer for answers, with low latency for sparse output and high throughput for dense output.
//!
//! A search may print nothing for hours after any path, so a background thread flushes the screen on a
//! timer. Locking the screen costs as much as formatting a path, so only the first
//! `MAX_UNBATCHED_WRITES_PER_TICK` writes after each tick lock it individually; later writes are batched.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use gridwalk::Control;

use super::screen::Screen;

const TICK_INTERVAL: Duration = Duration::from_millis(80);
const MAX_UNBATCHED_WRITES_PER_TICK: u32 = 2_000;
const BATCH_BYTES: usize = 1 << 15;

pub struct Output {
    batch: Vec<u8>,
    /// Writes to a terminal are never batched, because the terminal is slower than the lock.
    is_terminal: bool,
    shared: Arc<SharedState>,
}

struct SharedState {
    screen: Mutex<Screen>,
    unbatched_writes_left: AtomicU32,
}

impl SharedState {
    fn lock_screen(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Output {
    /// Shows the progress of the task under `control`, and interrupts the task if a flush fails.
    pub fn new(control: Control) -> Self {
        let screen = Mutex::new(Screen::new());
        let shared =
            Arc::new(SharedState { screen, unbatched_writes_left: MAX_UNBATCHED_WRITES_PER_TICK.into() });
        let weak_shared = Arc::downgrade(&shared);
        std::thread::spawn(move || run_flush_loop(&weak_shared, &control));
        Self { batch: Vec::new(), is_terminal: io::stdout().is_terminal(), shared }
    }

    pub fn lock_screen(&self) -> MutexGuard<'_, Screen> {
        self.shared.lock_screen()
    }

    fn write_batch(&mut self) -> io::Result<()> {
        let result = self.shared.lock_screen().write(&self.batch);
        self.batch.clear();
        result
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.batch.extend_from_slice(bytes);
        if self.shared.unbatched_writes_left.load(Relaxed) > 0 {
            self.shared.unbatched_writes_left.fetch_sub(1, Relaxed);
        } else if self.batch.len() < BATCH_BYTES && !self.is_terminal {
            return Ok(());
        }
        self.write_batch()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_batch()?;
        self.lock_screen().flush()
    }
}

/// Flushes the screen and redraws the progress line at each tick, until the `Output` is dropped.
fn run_flush_loop(shared: &Weak<SharedState>, control: &Control) {
    loop {
        std::thread::sleep(TICK_INTERVAL);
        let Some(shared) = shared.upgrade() else { return };
        shared.unbatched_writes_left.store(MAX_UNBATCHED_WRITES_PER_TICK, Relaxed);
        // The lock is held until after the interrupt, so the interrupt cannot reach a later task.
        let mut screen = shared.lock_screen();
        if screen.refresh(control.get_progress()).is_err() {
            // The writer gets the same error from its next flush.
            control.interrupt();
        }
    }
}

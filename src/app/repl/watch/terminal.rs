//! An RAII guard for the terminal's raw mode and alternate screen.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

use super::keys::{self, Action};

#[derive(Default)]
pub struct Terminal {
    /// The displayed lines, and the terminal size that they were drawn for.
    displayed_lines: Vec<String>,
    size: (usize, usize),
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        #[cfg(unix)]
        restore_on_signals()?;
        terminal::enable_raw_mode()?;
        let terminal = Self::default();
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        Ok(terminal)
    }

    /// Displays the lines that `draw` returns for a width and a height. To avoid flicker, only the changed
    /// lines are written, in a single write.
    pub fn draw_frame(&mut self, draw: impl FnOnce(usize, usize) -> Vec<String>) -> io::Result<()> {
        let (width, height) = terminal::size()?;
        let size = (width.into(), height.into());
        let mut bytes = Vec::new();
        if std::mem::replace(&mut self.size, size) != size {
            self.displayed_lines.clear();
        }
        // Erasing to the end of a full line would erase its last character, so one column is left unused.
        let lines = draw(size.0.saturating_sub(1), size.1);
        for (row, line) in (0..height).zip(&lines) {
            if self.displayed_lines.get(usize::from(row)) != Some(line) {
                queue!(bytes, MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
            }
        }
        self.displayed_lines = lines;
        let mut stdout = io::stdout();
        stdout.write_all(&bytes)?;
        stdout.flush()
    }

    /// Compares sizes instead of handling SIGWINCH, which the line editor also handles.
    pub fn is_resized(&self) -> bool {
        terminal::size().is_ok_and(|(width, height)| self.size != (width.into(), height.into()))
    }

    /// Returns the action of the next key, if one is pressed within `timeout`.
    pub fn poll_action(&self, timeout: Duration) -> io::Result<Option<Action>> {
        Ok(match event::poll(timeout)?.then(event::read).transpose()? {
            Some(Event::Key(key)) => keys::map_key_to_action(key),
            _ => None,
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn restore_terminal() {
    // These fail only if the terminal is disconnected.
    execute!(io::stdout(), Show, LeaveAlternateScreen).ok();
    terminal::disable_raw_mode().ok();
}

/// A fatal signal runs no destructors, so the first call spawns a thread that restores the terminal on one.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    static IS_INSTALLED: AtomicBool = AtomicBool::new(false);
    if IS_INSTALLED.swap(true, Relaxed) {
        return Ok(());
    }
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGQUIT])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            // With the lock held, no further frame is drawn.
            let _stdout_lock = terminal::is_raw_mode_enabled().unwrap_or(false).then(|| {
                let stdout_lock = io::stdout().lock();
                restore_terminal();
                stdout_lock
            });
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    });
    Ok(())
}

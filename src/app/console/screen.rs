//! Standard output and the progress line, which share one lock so that their writes never interleave.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::time::{Duration, Instant};

use gridwalk::Progress;

use super::progress;

/// How long a task must run, and a shared terminal be idle, before progress is shown.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// Moves the cursor to the start of the line, and erases the line.
const ERASE_LINE: &str = "\r\x1b[K";

pub struct Screen {
    stdout: BufWriter<Stdout>,
    /// Whether a write has failed with `BrokenPipe`. All later output is discarded.
    is_closed: bool,
    /// Whether writes to a closed pipe return `BrokenPipe`, which cancels the writer, instead of `Ok`.
    pub reports_broken_pipe: bool,
    /// Whether standard error is a terminal that can redraw a line.
    can_show_progress: bool,
    /// Whether the answers may reach that terminal, as they often do through a pipe too.
    shares_terminal: bool,
    is_progress_visible: bool,
    is_mid_line: bool,
    has_new_output: bool,
    idle_since: Instant,
    task_start_time: Option<Instant>,
}

impl Screen {
    pub fn new() -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        Self {
            stdout: BufWriter::new(io::stdout()),
            is_closed: false,
            reports_broken_pipe: false,
            can_show_progress: io::stderr().is_terminal() && !is_dumb,
            shares_terminal: !std::fs::metadata("/dev/stdout").is_ok_and(|file| file.is_file()),
            is_progress_visible: false,
            is_mid_line: false,
            has_new_output: false,
            idle_since: Instant::now(),
            task_start_time: None,
        }
    }

    pub fn start_task(&mut self) {
        self.task_start_time = Some(Instant::now());
    }

    pub fn end_task(&mut self) {
        self.task_start_time = None;
        self.erase_progress();
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(&last_byte) = bytes.last() else { return Ok(()) };
        if self.shares_terminal && !self.is_closed {
            self.erase_progress();
            (self.has_new_output, self.is_mid_line) = (true, last_byte != b'\n');
        }
        self.write_unless_closed(|stdout| stdout.write_all(bytes))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.write_unless_closed(Write::flush)
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn write_unless_closed(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
    ) -> io::Result<()> {
        if !self.is_closed {
            match write(&mut self.stdout) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                    (self.is_closed, self.is_mid_line) = (true, false);
                }
                result => return result,
            }
        }
        if self.reports_broken_pipe { Err(ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }

    /// Flushes the buffered output, and redraws the progress line if one is due.
    pub fn refresh(&mut self, progress: Progress) -> io::Result<()> {
        self.flush()?;
        if std::mem::take(&mut self.has_new_output) {
            self.idle_since = Instant::now();
        }
        let can_draw =
            self.can_show_progress && !self.is_mid_line && self.idle_since.elapsed() >= PROGRESS_DELAY;
        if let Some(elapsed) = self.task_start_time.map(|start| start.elapsed())
            && can_draw
            && elapsed >= PROGRESS_DELAY
        {
            // A line that wraps cannot be erased, and the terminal's echo of Ctrl-C needs columns too.
            let column_count = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0);
            let line = progress::format_progress_line(progress, elapsed);
            let line: String = line.chars().take(column_count.saturating_sub(3).into()).collect();
            write_stderr(&format!("{ERASE_LINE}{line}"));
            self.is_progress_visible = true;
        }
        Ok(())
    }

    fn erase_progress(&mut self) {
        if std::mem::take(&mut self.is_progress_visible) {
            write_stderr(ERASE_LINE);
        }
    }
}

/// Writes `text` to standard error. A failure is ignored, since it cannot be reported.
pub fn write_stderr(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

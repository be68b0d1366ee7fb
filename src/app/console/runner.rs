//! The console: runs jobs under the limits, checks their expectations and handles Ctrl-C.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use gridwalk::render::picture::RenderedAnswer;
use gridwalk::render::{Printer, TextStyle, describe_stop};
use gridwalk::{Control, Diagnostic, Job, LoadError, Status, Stop};

use super::job_printer::{JobPrinter, JobResult, PrintResult};
use super::outcome::Outcome;
use super::output::Output;
use super::recording_loader::RecordingLoader;
use super::screen;

pub struct Console {
    pub(super) printer: Box<dyn Printer>,
    pub(super) output: Output,
    pub(super) control: Control,
    /// The file loader of `control`.
    pub(super) file_loader: Arc<RecordingLoader>,
    /// Distinguishes Ctrl-C from a closed pipe, since both interrupt `control`.
    received_sigint: Arc<AtomicBool>,
    /// The timeout for each query, and for each load.
    pub(super) timeout: Option<Duration>,
    has_colored_diagnostics: bool,
    /// The answer of the last job, so that drawing it needs no second search.
    pub(super) last_answer: Option<RenderedAnswer>,
}

impl Console {
    pub fn new(
        printer: Box<dyn Printer>,
        control: Control,
        timeout: Option<Duration>,
        has_colored_diagnostics: bool,
    ) -> Self {
        let file_loader = Arc::new(RecordingLoader::default());
        Self {
            printer,
            output: Output::new(control.clone()),
            control: control.with_file_loader(file_loader.clone()),
            file_loader,
            received_sigint: Arc::default(),
            timeout,
            has_colored_diagnostics,
            last_answer: None,
        }
    }

    /// Makes Ctrl-C cancel the current task. If the task has not stopped after `GRACE_PERIOD`, as when
    /// output is blocked, another Ctrl-C terminates the process.
    pub fn install_sigint_handler(&self) {
        const GRACE_PERIOD: Duration = Duration::from_secs(1);
        let (control, received_sigint) = (self.control.clone(), self.received_sigint.clone());
        let mut interrupt_time = Instant::now();
        let handler = move || {
            received_sigint.store(true, SeqCst);
            if control.check_stop().is_ok() {
                interrupt_time = Instant::now();
                control.interrupt();
            } else if interrupt_time.elapsed() > GRACE_PERIOD {
                if io::stderr().is_terminal() {
                    screen::write_stderr("\n");
                }
                std::process::exit(Outcome::Interrupted.get_exit_status().into());
            }
        };
        // If this fails, Ctrl-C still terminates the process, but without a partial result.
        ctrlc::set_handler(handler).ok();
    }

    /// Returns the limits and the cancellation flag, without the timeout.
    pub fn get_control(&self) -> &Control {
        &self.control
    }

    /// Marks the file that standard input is redirected from, if any, as an input.
    pub fn record_stdin(&self) {
        self.file_loader.record_path(Path::new("/dev/stdin"));
    }

    /// Runs `load` under the limits, and reports its errors.
    pub fn run_loader<T>(
        &mut self,
        load: impl FnOnce(&Control) -> Result<T, LoadError>,
    ) -> Result<T, Outcome> {
        self.run_task(|_, control| load(control)).map_err(|error| match error {
            LoadError::Bad(diagnostics) => {
                diagnostics.iter().for_each(|diagnostic| self.report_diagnostic(diagnostic));
                Outcome::Error
            }
            LoadError::Stopped(stop) => {
                self.report_diagnostic(&Diagnostic::new_error(format!(
                    "setting up the grid was {}",
                    describe_stop(stop)
                )));
                stop.into()
            }
        })
    }

    /// Runs `job`, prints its answer and checks its `expect`. `Err` is a failed write to standard output.
    ///
    /// Once standard output is a closed pipe, the job is cancelled or skipped, unless it has an `expect`
    /// or the caller `needs_answer`.
    pub fn run_job(&mut self, job: &Job, needs_answer: bool) -> io::Result<Outcome> {
        self.clear_last_answer();
        self.output.lock_screen().reports_broken_pipe = !needs_answer && !job.has_expectation();
        let result = self.output.flush().and_then(|()| self.run_and_check_expectation(job));
        self.output.lock_screen().reports_broken_pipe = false;
        let outcome = match result {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                self.control.resume();
                if self.received_sigint.load(SeqCst) {
                    self.control.interrupt();
                }
                Outcome::Success
            }
            result => result?,
        };
        Ok(if self.is_interrupted() { Outcome::Interrupted } else { outcome })
    }

    fn run_and_check_expectation(&mut self, job: &Job) -> io::Result<Outcome> {
        let (diagnostic, outcome) = match self.run_task(|console, control| console.print_job(job, control))? {
            Err(diagnostic) => (Some(diagnostic), Outcome::Error),
            Ok(JobResult { status: Status::Stopped(stop), .. }) => (None, stop.into()),
            Ok(JobResult { answers, .. }) if answers.is_empty() => {
                (job.diagnose_unchecked_expectation(), Outcome::Success)
            }
            Ok(JobResult { answers, .. }) => {
                match answers.iter().find_map(|answer| job.failed_expectation(answer)) {
                    None => (None, Outcome::Success),
                    failure => (failure, Outcome::ExpectationFailed),
                }
            }
        };
        if let Some(diagnostic) = diagnostic {
            self.report_diagnostic(&diagnostic);
        }
        Ok(outcome)
    }

    /// Prepares for a REPL entry: clears any earlier Ctrl-C, and applies `style`.
    pub fn start_entry(&mut self, style: TextStyle) {
        self.received_sigint.store(false, SeqCst);
        self.control.resume();
        self.printer.start_entry(style);
    }

    /// Drops the answer of the last job, when another job replaces it.
    pub fn clear_last_answer(&mut self) {
        self.last_answer = None;
    }

    pub fn is_interrupted(&self) -> bool {
        self.control.check_stop() == Err(Stop::Interrupted)
    }

    /// Whether a write has found standard output to be a closed pipe.
    pub fn is_output_closed(&self) -> bool {
        self.output.lock_screen().is_closed()
    }

    /// Writes `text` to standard output, whatever the output format.
    pub fn print_text(&self, text: &str) -> io::Result<()> {
        let mut screen = self.output.lock_screen();
        screen.write(text.as_bytes())?;
        screen.flush()
    }

    /// Draws the grid of `job` without running its query.
    pub fn print_preview(&mut self, job: &Job) -> io::Result<()> {
        self.printer.write_preview(&mut self.output, job)?;
        self.output.flush()
    }

    /// Prints the heading that precedes the answers for one of several files.
    pub fn print_title(&mut self, file_name: &str) -> io::Result<()> {
        self.printer.write_title(&mut self.output, file_name)?;
        self.output.flush()
    }

    pub fn report_diagnostic(&self, diagnostic: &Diagnostic) {
        screen::write_stderr(&format!("{}\n", diagnostic.render(self.has_colored_diagnostics).trim_end()));
    }

    fn print_job(&mut self, job: &Job, control: &Control) -> PrintResult {
        let Self { printer, output, timeout, .. } = self;
        let control = &control.clone().with_allocation_checks();
        let mut result =
            JobPrinter { printer: printer.as_mut(), output, job, control, timeout: *timeout }.print_job()?;
        self.last_answer = result.as_mut().ok().map(JobResult::take_rendered_answer);
        self.output.flush()?;
        Ok(result)
    }

    /// Runs `task` with its own timeout and progress line.
    pub(super) fn run_task<T>(&mut self, task: impl FnOnce(&mut Self, &Control) -> T) -> T {
        let control = self.timeout.into_iter().fold(self.control.clone(), Control::with_timeout);
        control.reset_progress();
        self.output.lock_screen().start_task();
        let result = task(self, &control);
        self.output.lock_screen().end_task();
        result
    }
}

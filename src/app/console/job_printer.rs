//! Runs one job in its mode (answer, `explain`, `trace` or `compare`), and prints the result.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use gridwalk::render::Printer;
use gridwalk::render::picture::{RenderedAnswer, get_sheet_capacity};
use gridwalk::{Answer, Control, Diagnostic, Finding, Job, JobMode, Path, Reply, RunError, Stats, Status};

use super::output::Output;
use super::recording_listing::record_listing;

/// The timeout for each variant of a `compare`, unless `--timeout` is given.
const DEFAULT_VARIANT_TIMEOUT: Duration = Duration::from_secs(2);

/// The outer error is a failed write to standard output; the inner error is the job's own.
pub type PrintResult = io::Result<Result<JobResult, Diagnostic>>;

pub struct JobResult {
    pub status: Status,
    /// The answers that `expect` checks.
    pub answers: Vec<Arc<Answer>>,
    /// The first paths of a listing, as many as a picture can show.
    listed_paths: Vec<Path>,
}

impl JobResult {
    fn new(status: Status, answers: impl IntoIterator<Item = Answer>) -> Self {
        Self { status, answers: answers.into_iter().map(Arc::new).collect(), listed_paths: Vec::new() }
    }

    /// Returns what a picture of the job draws. This moves `listed_paths` out of `self`.
    pub fn take_rendered_answer(&mut self) -> RenderedAnswer {
        let answer =
            self.answers.first().cloned().unwrap_or_else(|| build_unknown_answer(self.status).into());
        RenderedAnswer { answer, listed_paths: std::mem::take(&mut self.listed_paths) }
    }
}

pub struct JobPrinter<'a> {
    pub printer: &'a mut dyn Printer,
    pub output: &'a mut Output,
    pub job: &'a Job,
    pub control: &'a Control,
    /// The value of `--timeout`, which `compare` applies to each variant.
    pub timeout: Option<Duration>,
}

impl JobPrinter<'_> {
    pub fn print_job(self) -> PrintResult {
        self.printer.write_header(self.output, self.job)?;
        match self.job.get_mode() {
            JobMode::Answer => self.print_answer(),
            JobMode::Explain => self.print_plan(),
            JobMode::Trace => self.print_trace(),
            JobMode::Compare => self.print_comparison(),
        }
    }

    fn print_answer(self) -> PrintResult {
        let Self { printer, output, job, control, .. } = self;
        let mut listed_paths = Vec::new();
        let answer = match job.run(control) {
            Ok(Reply::Listing(listing)) => {
                let (listing, receiver) = record_listing(listing, get_sheet_capacity(job.shape()));
                let answer = printer.write_listing(output, job, listing)?;
                listed_paths.extend(receiver.try_iter());
                answer
            }
            Ok(Reply::Answer(answer)) => {
                printer.write_answer(output, job, &answer)?;
                Ok(answer)
            }
            Err(fault) => Err(fault),
        };
        let answer = answer.map_err(|fault| job.diagnose(&fault));
        Ok(answer.map(|answer| JobResult { listed_paths, ..JobResult::new(answer.status, [answer]) }))
    }

    fn print_plan(self) -> PrintResult {
        let Self { printer, output, job, control, .. } = self;
        let status = match job.explain_query(control) {
            Ok(plan) => {
                printer.write_plan(output, job, &plan)?;
                Status::Done
            }
            Err(RunError::Stopped(stop)) => {
                printer.write_answer(output, job, &build_unknown_answer(Status::Stopped(stop)))?;
                Status::Stopped(stop)
            }
            Err(RunError::Bad(diagnostic)) => return Ok(Err(diagnostic)),
        };
        Ok(Ok(JobResult::new(status, [])))
    }

    /// Flushes the events before it runs the search to completion, which may take hours.
    fn print_trace(self) -> PrintResult {
        let Self { printer, output, job, control, .. } = self;
        let trace = match job.record_trace(printer.get_max_event_count(), control) {
            Ok(trace) => trace,
            Err(diagnostic) => return Ok(Err(diagnostic)),
        };
        printer.write_trace_events(output, job, &trace)?;
        output.flush()?;
        let trial = match job.run_trial(control) {
            Ok(trial) => trial,
            Err(diagnostic) => return Ok(Err(diagnostic)),
        };
        printer.write_trace_totals(output, job, &trace, &trial)?;
        Ok(Ok(JobResult::new(trial.answer.status, trial.is_conclusive().then_some(trial.answer))))
    }

    fn print_comparison(self) -> PrintResult {
        let Self { printer, output, job, control, timeout } = self;
        let comparison = match job.compare_variants(timeout.unwrap_or(DEFAULT_VARIANT_TIMEOUT), control) {
            Ok(comparison) => comparison,
            Err(diagnostic) => return Ok(Err(diagnostic)),
        };
        printer.write_comparison(output, job, &comparison)?;
        Ok(Ok(JobResult::new(comparison.get_status(), comparison.iterate_conclusive_answers().cloned())))
    }
}

/// Returns the answer of a query that has no result.
fn build_unknown_answer(status: Status) -> Answer {
    Answer { finding: Finding::Unknown, status, no_path: None, stats: Stats::default() }
}

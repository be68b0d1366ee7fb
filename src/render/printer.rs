//! The interface of an output format.

use std::io::{self, Write};

use super::text_style::TextStyle;
use crate::interpreter::{Comparison, Job, ScenarioRow, ScenarioSummary};
use crate::ir::{Answer, Fault, Listing, Plan, Trace, Trial};

/// Writes answers in one format.
pub trait Printer {
    /// Writes the heading that precedes the answers for `file`, when several files are run.
    fn write_title(&mut self, _out: &mut dyn Write, _file: &str) -> io::Result<()> {
        Ok(())
    }

    /// Writes the summary of a job's puzzle, before the job runs.
    fn write_header(&mut self, _out: &mut dyn Write, _job: &Job) -> io::Result<()> {
        Ok(())
    }

    /// Starts the output of a REPL entry. `style` is that of the terminal, which may have been resized.
    fn start_entry(&mut self, _style: TextStyle) {}

    /// Draws a job's board without running the job.
    fn write_preview(&mut self, _out: &mut dyn Write, _job: &Job) -> io::Result<()> {
        Ok(())
    }

    /// Writes the answer to `job`.
    fn write_answer(&mut self, out: &mut dyn Write, job: &Job, answer: &Answer) -> io::Result<()>;

    /// Writes the answer to a row of a scenario. `job` is that of any row on the same map.
    fn write_scenario_row(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        _row: &ScenarioRow,
        answer: &Answer,
    ) -> io::Result<()> {
        self.write_answer(out, job, answer)
    }

    /// Writes how many rows of a scenario matched their expected cost.
    fn write_scenario_summary(&mut self, _out: &mut dyn Write, _summary: ScenarioSummary) -> io::Result<()> {
        Ok(())
    }

    /// Streams the paths of `listing`, then writes and returns its final answer or fault.
    fn write_listing(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        listing: Box<dyn Listing>,
    ) -> io::Result<Result<Answer, Fault>>;

    /// Writes the result of `explain`.
    fn write_plan(&mut self, out: &mut dyn Write, job: &Job, plan: &Plan) -> io::Result<()>;

    /// The maximum number of trace events that this format shows.
    fn get_max_event_count(&self) -> usize;

    /// Writes the part of a trace that is known before its search ends.
    fn write_trace_events(&mut self, _out: &mut dyn Write, _job: &Job, _trace: &Trace) -> io::Result<()> {
        Ok(())
    }

    /// Writes the rest of a trace, after its search has ended.
    fn write_trace_totals(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        trace: &Trace,
        trial: &Trial,
    ) -> io::Result<()>;

    /// Writes the result of `compare`.
    fn write_comparison(&mut self, out: &mut dyn Write, job: &Job, comparison: &Comparison)
    -> io::Result<()>;
}

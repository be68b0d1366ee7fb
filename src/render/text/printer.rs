//! The text printer: separates answers, and dispatches each kind of result to its formatter.

use std::io::{self, Write};

use super::comparison::format_comparison;
use super::palette::{FAINT, PARTIAL, STRONG};
use super::path_formatter::PathFormatter;
use super::plan::format_plan;
use super::preview::draw_preview;
use super::report::Report;
use super::scenario::{format_scenario_row, format_scenario_summary};
use super::trace::{MAX_EVENT_COUNT, format_trace_log, format_trace_totals};
use crate::interpreter::{Comparison, Job, ScenarioRow, ScenarioSummary};
use crate::ir::{Answer, Fault, Listing, Plan, Trace, Trial};
use crate::render::printer::Printer;
use crate::render::text_style::TextStyle;
use crate::runtime::Control;

/// Writes answers as human-readable text.
pub struct TextPrinter {
    text_style: TextStyle,
    control: Control,
    /// The summary of the previous puzzle, which is not repeated; `None` at the start of a file.
    previous_summary: Option<String>,
    /// Whether the last output was an answer, so that a blank line precedes the next.
    follows_answer: bool,
}

impl TextPrinter {
    /// Creates a printer. `control` interrupts the writing of a huge table.
    pub fn new(text_style: TextStyle, control: Control) -> Self {
        Self { text_style, control, previous_summary: None, follows_answer: false }
    }
}

impl Printer for TextPrinter {
    fn write_title(&mut self, out: &mut dyn Write, file: &str) -> io::Result<()> {
        self.previous_summary = None;
        if std::mem::take(&mut self.follows_answer) {
            writeln!(out)?;
        }
        out.write_all(self.text_style.format_line(STRONG, &format!("==> {file} <==")).as_bytes())
    }

    fn write_header(&mut self, out: &mut dyn Write, job: &Job) -> io::Result<()> {
        let summary = job.format_summary();
        if std::mem::replace(&mut self.follows_answer, true) {
            writeln!(out)?;
        }
        if self.previous_summary.as_ref() != Some(&summary) {
            out.write_all(self.text_style.format_line(FAINT, &summary).as_bytes())?;
        }
        self.previous_summary = Some(summary);
        Ok(())
    }

    fn start_entry(&mut self, style: TextStyle) {
        (self.text_style, self.follows_answer) = (style, false);
    }

    fn write_preview(&mut self, out: &mut dyn Write, job: &Job) -> io::Result<()> {
        self.previous_summary = None;
        self.write_header(out, job)?;
        out.write_all(draw_preview(&job.puzzle, self.text_style).unwrap_or_default().as_bytes())
    }

    fn write_answer(&mut self, out: &mut dyn Write, job: &Job, answer: &Answer) -> io::Result<()> {
        Report { job, answer, text_style: self.text_style }.write_report(out, &self.control)
    }

    fn write_scenario_row(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        row: &ScenarioRow,
        answer: &Answer,
    ) -> io::Result<()> {
        out.write_all(format_scenario_row(job, row, answer).as_bytes())
    }

    fn write_scenario_summary(&mut self, out: &mut dyn Write, summary: ScenarioSummary) -> io::Result<()> {
        out.write_all(format_scenario_summary(summary).as_bytes())
    }

    fn write_listing(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        mut listing: Box<dyn Listing>,
    ) -> io::Result<Result<Answer, Fault>> {
        let mut formatter = PathFormatter::new(job);
        while let Some(path) = listing.next_path() {
            formatter.write_line(out, path)?;
        }
        let result = listing.finish();
        match &result {
            Ok(answer) => self.write_answer(out, job, answer)?,
            Err(_) => {
                let warning = "The listing is incomplete (stopped by an error)";
                out.write_all(self.text_style.format_line(PARTIAL, warning).as_bytes())?;
            }
        }
        Ok(result)
    }

    fn write_plan(&mut self, out: &mut dyn Write, job: &Job, plan: &Plan) -> io::Result<()> {
        out.write_all(format_plan(job, plan, self.text_style).as_bytes())
    }

    fn get_max_event_count(&self) -> usize {
        MAX_EVENT_COUNT
    }

    fn write_trace_events(&mut self, out: &mut dyn Write, job: &Job, trace: &Trace) -> io::Result<()> {
        out.write_all(format_trace_log(job, trace, self.text_style).as_bytes())
    }

    fn write_trace_totals(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        _trace: &Trace,
        trial: &Trial,
    ) -> io::Result<()> {
        out.write_all(format_trace_totals(trial, self.text_style).as_bytes())?;
        self.write_answer(out, job, &trial.answer)
    }

    fn write_comparison(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        comparison: &Comparison,
    ) -> io::Result<()> {
        out.write_all(format_comparison(job, comparison, self.text_style).as_bytes())
    }
}

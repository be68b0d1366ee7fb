//! The JSON and YAML printer: assembles the record of each kind of query.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::cell_table::write_cell_table;
use super::paths::PathWriter;
use super::record_writer::{DataFormat, RecordWriter};
use super::records::{ComparisonFields, ErrorFields, PlanFields, ResultFields, SettingsFields, TraceFields};
use super::serializer::serialize_json;
use crate::interpreter::{Comparison, Job, Task};
use crate::ir::{
    Answer, Count, Fault, Finding, Listing, Path, Plan, Question, Status, Trace, Trial, UNREACHED,
};
use crate::render::numbers::format_big_integer;
use crate::render::printer::Printer;
use crate::runtime::{Control, Stop};

const MAX_EVENT_COUNT: usize = 100_000;

/// Writes one JSON line or YAML document for each query.
pub struct DataPrinter {
    /// The output format.
    pub format: DataFormat,
    /// Interrupts the writing of a huge table.
    pub control: Control,
}

impl Printer for DataPrinter {
    fn write_answer(&mut self, out: &mut dyn Write, job: &Job, answer: &Answer) -> io::Result<()> {
        let mut record = self.begin_record(out, job)?;
        let result = match &job.task {
            Task::Show => self.write_puzzle(&mut record, job)?,
            Task::Answer(query) => self.write_finding(&mut record, job, &query.question, &answer.finding)?,
        };
        let stopped_answer = result
            .err()
            .map(|stop| Answer { stats: answer.stats.clone(), ..Answer::new_unknown(Status::Stopped(stop)) });
        record.end_record(&ResultFields::new(job, stopped_answer.as_ref().unwrap_or(answer)))
    }

    fn write_listing(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        mut listing: Box<dyn Listing>,
    ) -> io::Result<Result<Answer, Fault>> {
        let mut record = self.begin_record(out, job)?;
        let mut path_writer = PathWriter::new(job);
        record.begin_list("paths")?;
        while let Some(path) = listing.next_path() {
            path_writer.write_path(&mut record, path)?;
        }
        record.end_list()?;
        let result = listing.finish();
        match &result {
            Ok(answer) => record.end_record(&ResultFields::new(job, answer))?,
            Err(fault) => record.end_record(&ErrorFields::new(job.diagnose(fault).message()))?,
        }
        Ok(result)
    }

    fn write_plan(&mut self, out: &mut dyn Write, job: &Job, plan: &Plan) -> io::Result<()> {
        let mut record = self.begin_record(out, job)?;
        record.write_fields(&PlanFields::new(job, plan))?;
        let mut answer = Answer::new_unknown(Status::Done);
        answer.stats.method.clone_from(&plan.steps[0].method);
        record.end_record(&ResultFields::new(job, &answer))
    }

    fn get_max_event_count(&self) -> usize {
        MAX_EVENT_COUNT
    }

    fn write_trace_totals(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        trace: &Trace,
        trial: &Trial,
    ) -> io::Result<()> {
        let mut record = self.begin_record(out, job)?;
        record.write_fields(&TraceFields::new(job, trace, trial))?;
        let mut answer = trial.answer.clone();
        match &job.task {
            _ if trial.unsound.is_some() => answer.finding = Finding::Unknown,
            // The paths of a listing are in the events.
            Task::Answer(query) if !matches!(answer.finding, Finding::Listed(_)) => {
                if let Err(stop) = self.write_finding(&mut record, job, &query.question, &answer.finding)? {
                    answer.status = Status::Stopped(stop);
                }
            }
            _ => {}
        }
        record.end_record(&ResultFields::new(job, &answer))
    }

    fn write_comparison(
        &mut self,
        out: &mut dyn Write,
        job: &Job,
        comparison: &Comparison,
    ) -> io::Result<()> {
        let mut record = self.begin_record(out, job)?;
        record.write_fields(&ComparisonFields::new(job, comparison))?;
        record.end_record(&ResultFields::new(job, &comparison.summarize_answer()))
    }
}

impl DataPrinter {
    fn begin_record<'a>(&self, out: &'a mut dyn Write, job: &Job) -> io::Result<RecordWriter<'a>> {
        let keyword = match &job.task {
            Task::Show => "show",
            Task::Answer(query) => query.question.get_keyword(),
        };
        RecordWriter::begin_record(out, self.format, keyword)
    }

    /// Writes the fields of `show`. Returns the stop that truncated the grid, if any.
    fn write_puzzle(&self, record: &mut RecordWriter, job: &Job) -> io::Result<Result<(), Stop>> {
        let grid = &job.puzzle.grid;
        let labels: Vec<_> = grid.get_labels().iter().map(serialize_json).collect();
        let push_label = |text: &mut String, cell| text.push_str(&labels[grid.get_label_id(cell) as usize]);
        let result = write_cell_table(record, "grid", grid.get_shape(), &self.control, push_label)?;
        record.write_fields(&SettingsFields { settings: job.list_settings() })?;
        Ok(result)
    }

    /// Writes the paths or the table of `finding`. Returns the stop that truncated the table, if any.
    fn write_finding(
        &self,
        record: &mut RecordWriter,
        job: &Job,
        question: &Question,
        finding: &Finding,
    ) -> io::Result<Result<(), Stop>> {
        let control = &self.control;
        match finding {
            Finding::Path(path) => write_optional_path(record, job, path.as_ref()).map(Ok),
            Finding::Count(Count { by_length: Some(counts), .. }) => {
                let mut result = Ok(());
                let entries = counts.iter().map_while(|(&move_count, count)| {
                    let digits = format_big_integer(count, control).inspect_err(|&stop| result = Err(stop));
                    Some((move_count, digits.ok()?))
                });
                record.write_count_table("by_length", entries)?;
                Ok(result)
            }
            Finding::Heatmap(counts) => {
                write_cell_table(record, "cells", job.shape(), control, |text, cell| {
                    if job.puzzle.open.contains(cell) {
                        write!(text, "\"{}\"", counts[cell as usize])
                            .expect("writing to a String cannot fail");
                    } else {
                        text.push_str("null");
                    }
                })
            }
            Finding::Reach(costs) => write_cell_table(record, "cells", job.shape(), control, |text, cell| {
                match costs[cell as usize] {
                    UNREACHED => text.push_str("null"),
                    cost => {
                        text.push('"');
                        job.push_cost(text, cost);
                        text.push('"');
                    }
                }
            }),
            Finding::Count(_) | Finding::Unknown | Finding::Listed(_) | Finding::Verdict(_) => match question
            {
                Question::Find | Question::Optimum(_) | Question::List { .. } | Question::Sample { .. } => {
                    write_optional_path(record, job, None).map(Ok)
                }
                _ => Ok(Ok(())),
            },
        }
    }
}

/// Writes `paths` as a list of zero or one path.
fn write_optional_path(record: &mut RecordWriter, job: &Job, path: Option<&Path>) -> io::Result<()> {
    record.begin_list("paths")?;
    if let Some(path) = path {
        PathWriter::new(job).write_path(record, path)?;
    }
    record.end_list()
}

//! `explain`, `trace` and `compare`: how a job is solved, rather than its answer.

use std::time::Duration;

use super::{Comparison, ComparisonEntry, Job, RunError, Task};
use crate::diagnostic::Diagnostic;
use crate::engine;
use crate::ir::{Fault, Plan, Query, Question, SearchTotals, Status, Trace, Trial, Variant};
use crate::lower::QueryMode;
use crate::runtime::{Control, Stop};

/// The prefix of a query, which selects the method of [`Job`] that a front end calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobMode {
    /// No prefix: [`Job::run`].
    Answer,
    /// `explain`: [`Job::explain_query`].
    Explain,
    /// `trace`: [`Job::record_trace`], and [`Job::run_trial`] for the totals.
    Trace,
    /// `compare`: [`Job::compare_variants`].
    Compare,
}

impl Job {
    /// The prefix of the query.
    pub fn get_mode(&self) -> JobMode {
        match self.mode {
            QueryMode::Answer => JobMode::Answer,
            QueryMode::Explain => JobMode::Explain,
            QueryMode::Trace => JobMode::Trace,
            QueryMode::Compare { .. } => JobMode::Compare,
        }
    }

    /// Whether the query can be traced, which is true of all but `show` and `verify`.
    pub fn has_search(&self) -> bool {
        matches!(&self.task, Task::Answer(query) if !matches!(query.question, Question::Verify(_)))
    }

    /// Returns the solvers that the planner would run, for any query but `show`. No prefix is needed.
    pub fn explain_query(&self, control: &Control) -> Result<Plan, RunError> {
        let Task::Answer(query) = &self.task else { return Err(RunError::Bad(self.diagnose_no_search())) };
        engine::explain_query(&self.puzzle, query, control)
            .map_err(|fault| RunError::Bad(self.diagnose(&fault)))?
            .map_err(RunError::Stopped)
    }

    /// Records the first `max_event_count` events of the query's search. No prefix is needed.
    ///
    /// It fails unless the job [has a search](Self::has_search). A limit truncates the trace.
    pub fn record_trace(&self, max_event_count: usize, control: &Control) -> Result<Trace, Diagnostic> {
        engine::record_trace(&self.puzzle, self.get_search_query()?, max_event_count, control)
            .map_err(|fault| self.diagnose(&fault))
    }

    /// Runs the search of [`record_trace`](Self::record_trace) to its end, and returns its totals.
    pub fn run_trial(&self, control: &Control) -> Result<Trial, Diagnostic> {
        let query = self.get_search_query()?;
        let variant = query.variant.clone().unwrap_or_else(Variant::new_naive);
        engine::run_trial(&self.puzzle, query, &variant, control).map_err(|fault| self.diagnose(&fault))
    }

    /// Runs the variants of a `compare` query in turn. For each, `timeout` replaces that of `control`.
    pub fn compare_variants(&self, timeout: Duration, control: &Control) -> Result<Comparison, Diagnostic> {
        let query = self.get_search_query()?;
        let QueryMode::Compare { variants, is_explicit } = &self.mode else {
            return Err(Diagnostic::new_error("this query has no variants to compare")
                .with_label(&self.query_span, "no `compare` prefix")
                .with_help("write `compare` before the query"));
        };
        let is_unsound = |variant| query.question.explain_unsoundness(variant, &self.puzzle).is_some();
        let mut entries = Vec::new();
        for variant in variants {
            let control = control.clone().with_timeout(timeout);
            let (name, trial) = match variant {
                Some(variant) if !is_explicit && is_unsound(variant) => continue,
                Some(variant) => (&*variant.name, engine::run_trial(&self.puzzle, query, variant, &control)),
                None => ("auto", self.run_planner_trial(control)),
            };
            let trial = trial.map_err(|fault| self.diagnose(&fault))?;
            let is_interrupted = trial.answer.status == Status::Stopped(Stop::Interrupted);
            entries.push(ComparisonEntry { name: name.into(), trial });
            if is_interrupted {
                break;
            }
        }
        Ok(Comparison { entries, timeout })
    }

    /// Runs on one thread, as the variants do. The planner's solvers count only nodes.
    fn run_planner_trial(&self, control: Control) -> Result<Trial, Fault> {
        let answer = self.run(&control.with_threads(1))?.into_answer()?;
        let totals = SearchTotals { nodes: answer.stats.nodes, ..SearchTotals::default() };
        Ok(Trial { answer, totals, unsound: None })
    }

    fn get_search_query(&self) -> Result<&Query, Diagnostic> {
        match &self.task {
            Task::Answer(query) if self.has_search() => Ok(query),
            _ => Err(self.diagnose_no_search()),
        }
    }

    fn diagnose_no_search(&self) -> Diagnostic {
        Diagnostic::new_error("this query runs no search")
            .with_label(&self.query_span, "no search")
            .with_help("use a query such as `find` or `count`")
    }
}

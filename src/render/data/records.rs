//! The schema of the fields that are not streamed. Field names and their order are documented output.

use serde::Serialize;

use crate::interpreter::{Comparison, ComparisonEntry, Job};
use crate::ir::{Answer, Event, Finding, Plan, SearchTotals, SolverStats, Status, Trace, Trial};
use crate::render::event_log::{LogEntry, iter_log_entries};

/// The last fields of every record.
#[derive(Serialize)]
pub struct ResultFields<'a> {
    status: &'static str,
    answer: Option<String>,
    /// The lower bound that a stopped count has proven.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<String>,
    stats: StatsRecord<'a>,
}

#[derive(Serialize)]
struct StatsRecord<'a> {
    method: &'a str,
    nodes: u64,
    seconds: f64,
    /// Only if more than one solver ran.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    solvers: &'a [SolverStats],
}

impl<'a> ResultFields<'a> {
    /// The serializable status, value and statistics of `answer`.
    pub fn new(job: &Job, answer: &'a Answer) -> Self {
        let at_least = match (&answer.finding, answer.status) {
            (Finding::Count(count), Status::Stopped(_)) => Some(count.total.to_string()),
            _ => None,
        };
        let stats = &answer.stats;
        Self {
            status: format_status(answer.status),
            answer: job.answer_text(answer),
            at_least,
            stats: StatsRecord {
                method: &stats.method,
                nodes: stats.nodes,
                seconds: stats.seconds,
                solvers: if stats.solvers.len() > 1 { &stats.solvers } else { &[] },
            },
        }
    }
}

/// Replaces [`ResultFields`] when a listing ends with a fault.
#[derive(Serialize)]
pub struct ErrorFields<'a> {
    error: &'a str,
    status: &'static str,
    /// Always null.
    answer: (),
}

impl<'a> ErrorFields<'a> {
    pub fn new(message: &'a str) -> Self {
        Self { error: message, status: "stopped", answer: () }
    }
}

/// The fields of `show` that follow the grid.
#[derive(Serialize)]
pub struct SettingsFields {
    pub settings: Vec<String>,
}

/// The fields of `explain`.
#[derive(Serialize)]
pub struct PlanFields<'a> {
    plan: Vec<PlanStepRecord<'a>>,
    culprits: Vec<&'a str>,
    too_wide: bool,
}

#[derive(Serialize)]
struct PlanStepRecord<'a> {
    method: &'a str,
    reason: &'a str,
}

impl<'a> PlanFields<'a> {
    pub fn new(job: &'a Job, plan: &'a Plan) -> Self {
        Self {
            plan: plan
                .steps
                .iter()
                .map(|step| PlanStepRecord { method: &step.method, reason: &step.reason })
                .collect(),
            culprits: plan.culprits.iter().map(|&origin| job.get_setting_text(origin)).collect(),
            too_wide: plan.is_too_wide,
        }
    }
}

/// The fields of `trace`.
#[derive(Serialize)]
pub struct TraceFields {
    events: Vec<EventRecord>,
    #[serde(rename = "cut")]
    is_truncated: bool,
    totals: TotalsRecord,
    unsound: Option<&'static str>,
}

#[derive(Serialize)]
struct EventRecord {
    event: &'static str,
    cell: Option<(u32, u32)>,
    depth: usize,
    text: String,
}

#[derive(Serialize)]
struct TotalsRecord {
    nodes: u64,
    backtracks: u64,
    prunes: u64,
    dead_ends: u64,
    solutions: u64,
}

impl TraceFields {
    pub fn new(job: &Job, trace: &Trace, trial: &Trial) -> Self {
        let SearchTotals { nodes, backtracks, prunes, dead_ends, solutions } = trial.totals;
        Self {
            events: iter_log_entries(job, trace).map(|entry| EventRecord::new(job, entry)).collect(),
            is_truncated: trace.is_truncated,
            totals: TotalsRecord { nodes, backtracks, prunes, dead_ends, solutions },
            unsound: trial.unsound,
        }
    }
}

impl EventRecord {
    fn new(job: &Job, entry: LogEntry) -> Self {
        let event = match entry.event {
            Event::Step { .. } => "step",
            Event::Refused { .. } => "refuse",
            Event::Prune { .. } => "prune",
            Event::Solution { .. } => "solution",
            Event::DeadEnd => "dead-end",
            Event::Recall { .. } => "recall",
            Event::Undo => "undo",
            Event::Deepen { .. } => "deepen",
        };
        let cell = entry.cell.map(|cell| job.shape().position(cell));
        Self { event, cell, depth: entry.depth, text: entry.description }
    }
}

/// The fields of `compare`.
#[derive(Serialize)]
pub struct ComparisonFields<'a> {
    variants: Vec<VariantRecord<'a>>,
}

#[derive(Serialize)]
struct VariantRecord<'a> {
    name: &'a str,
    status: &'static str,
    unsound: Option<&'static str>,
    answer: Option<String>,
    nodes: u64,
    backtracks: u64,
    prunes: u64,
    seconds: f64,
}

impl<'a> ComparisonFields<'a> {
    /// The serializable form of `comparison`.
    pub fn new(job: &Job, comparison: &'a Comparison) -> Self {
        let variants = comparison.entries.iter().map(|ComparisonEntry { name, trial }| VariantRecord {
            name,
            status: format_status(trial.answer.status),
            unsound: trial.unsound,
            answer: job.answer_text(&trial.answer).filter(|_| trial.is_conclusive()),
            nodes: trial.totals.nodes,
            backtracks: trial.totals.backtracks,
            prunes: trial.totals.prunes,
            seconds: trial.answer.stats.seconds,
        });
        Self { variants: variants.collect() }
    }
}

fn format_status(status: Status) -> &'static str {
    if status == Status::Done { "done" } else { "stopped" }
}

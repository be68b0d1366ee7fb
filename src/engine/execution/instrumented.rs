//! Runs a variant with an observer, for `trace` and `compare`.

use std::sync::{Arc, Mutex, PoisonError};

use super::run::solve_problem;
use crate::engine::problem::Problem;
use crate::engine::solver::TraceLog;
use crate::ir::{Answer, Fault, Puzzle, Query, Status, Trace, Trial, Variant};
use crate::runtime::Control;

/// Records the first `max_event_count` events of a search; under `auto`, of `naive`.
pub fn record_trace(
    puzzle: &Arc<Puzzle>,
    query: &Query,
    max_event_count: usize,
    control: &Control,
) -> Result<Trace, Fault> {
    let variant = query.variant.clone().unwrap_or_else(Variant::new_naive);
    let log = TraceLog { max_event_count: Some(max_event_count), ..TraceLog::default() };
    let (answer, mut log) = run_with_log(puzzle, query, &variant, log, control)?;
    let is_cut = log.events.len() > max_event_count || answer.status != Status::Done;
    log.events.truncate(max_event_count);
    let unsound = query.question.explain_unsoundness(&variant, puzzle);
    Ok(Trace {
        variant: variant.name,
        events: log.events,
        is_truncated: is_cut,
        unmarks: variant.unmark,
        unsound,
    })
}

/// Runs `variant` to completion on one thread, even if it is unsound.
pub fn run_trial(
    puzzle: &Arc<Puzzle>,
    query: &Query,
    variant: &Variant,
    control: &Control,
) -> Result<Trial, Fault> {
    let (answer, log) = run_with_log(puzzle, query, variant, TraceLog::default(), control)?;
    Ok(Trial { answer, totals: log.effort, unsound: query.question.explain_unsoundness(variant, puzzle) })
}

fn run_with_log(
    puzzle: &Arc<Puzzle>,
    query: &Query,
    variant: &Variant,
    log: TraceLog,
    control: &Control,
) -> Result<(Answer, TraceLog), Fault> {
    let query = Query { variant: Some(variant.clone()), ..query.clone() };
    let log = Arc::new(Mutex::new(log));
    let problem = Problem::new(puzzle, &query, &control.clone().with_threads(1));
    let answer = solve_problem(problem, Some(log.clone()))?.into_answer()?;
    Ok((answer, std::mem::take(&mut log.lock().unwrap_or_else(PoisonError::into_inner))))
}

//! Replays a trace to annotate each event with its cell, depth and description.

use super::event_description::describe_event;
use crate::grid::Cell;
use crate::interpreter::Job;
use crate::ir::{Event, Trace};

pub struct LogEntry<'a> {
    pub event: &'a Event,
    /// The cell that the event concerns, if any.
    pub cell: Option<Cell>,
    /// For a step and its undo, the number of moves made; the events between them are deeper.
    pub depth: usize,
    pub description: String,
}

pub fn iter_log_entries<'a>(job: &'a Job, trace: &'a Trace) -> impl Iterator<Item = LogEntry<'a>> {
    let mut path = Vec::new();
    trace.events.iter().map(move |event| {
        let head = path.last().copied();
        let cell = match *event {
            Event::Step { cell, .. } | Event::Refused { cell, .. } | Event::Prune { cell, .. } => Some(cell),
            Event::Undo => path.pop(),
            _ => head,
        };
        let depth = path.len();
        if let Event::Step { cell, .. } = event {
            path.push(*cell);
        }
        LogEntry { event, cell, depth, description: describe_event(job, event, head) }
    })
}

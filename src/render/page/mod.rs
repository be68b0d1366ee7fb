//! A trace as a self-contained HTML page. Its script only replays the events and descriptions embedded here.

mod board;
mod events;
mod interner;

use std::io::{self, Write};

use board::BoardData;
use events::EventTable;
use serde::Serialize;

use crate::diagnostic::escape_control_characters;
use crate::interpreter::Job;
use crate::ir::Trace;

/// The maximum number of events in a page: 100,000 steps, each with its undo and a dead end or prune.
pub const MAX_PAGE_EVENT_COUNT: usize = 300_000;

const SCRIPT: &str = concat!(
    include_str!("replay.js"),
    include_str!("paint.js"),
    include_str!("board.js"),
    include_str!("tree.js"),
    include_str!("player.js"),
);

/// The input of the page's script.
#[derive(Serialize)]
struct Recording<'a> {
    query: &'a str,
    puzzle: &'a str,
    variant: &'a str,
    unsound: Option<&'a str>,
    #[serde(rename = "isCut")]
    is_truncated: bool,
    unmarks: bool,
    board: BoardData,
    events: EventTable,
}

/// Writes an HTML page that replays `trace`, a trace of `job`.
pub fn write_page(out: &mut dyn Write, job: &Job, trace: &Trace) -> io::Result<()> {
    let events = EventTable::new(job, trace);
    let recording = serde_json::to_string(&Recording {
        query: &escape_control_characters(job.text()),
        puzzle: &escape_control_characters(&job.format_summary()),
        variant: &escape_control_characters(&trace.variant),
        unsound: trace.unsound,
        is_truncated: trace.is_truncated,
        unmarks: trace.unmarks,
        board: BoardData::new(&job.puzzle, events.get_start_cell()),
        events,
    })?;
    write!(
        out,
        include_str!("page.html"),
        style = include_str!("page.css"),
        // With `<` escaped, user input cannot close the script element.
        recording = recording.replace('<', "\\u003c"),
        script = SCRIPT,
    )
}

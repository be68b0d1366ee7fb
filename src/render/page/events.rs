//! The events of a trace in columnar form, as the page's script reads them.

use serde::Serialize;

use super::interner::Interner;
use crate::grid::Cell;
use crate::interpreter::Job;
use crate::ir::{Event, Trace};
use crate::render::event_description::describe_prune_category;
use crate::render::event_log::iter_log_entries;

/// The maximum number of untried moves from one cell that the page highlights.
const MAX_EXIT_COUNT: usize = 32;

#[derive(Default, Serialize)]
pub struct EventTable {
    /// One letter for each event, as defined by `Kind` in `replay.js`.
    kinds: String,
    #[serde(rename = "cell")]
    cells: Vec<Cell>,
    #[serde(rename = "sentence")]
    description_indices: Vec<usize>,
    /// An index into `exits` for a step, and into `reasons` for a prune. For a recall, 1 if it has paths.
    #[serde(rename = "detail")]
    details: Vec<usize>,
    #[serde(rename = "sentences")]
    descriptions: Interner<String>,
    exits: Interner<Vec<Cell>>,
    reasons: Interner<&'static str>,
}

impl EventTable {
    pub fn new(job: &Job, trace: &Trace) -> Self {
        let mut table = Self::default();
        for entry in iter_log_entries(job, trace) {
            let (kind, detail) = match entry.event {
                Event::Step { exits, closing, .. } => {
                    let exits = exits.iter().copied().take(MAX_EXIT_COUNT).collect();
                    (if *closing { 'c' } else { 's' }, table.exits.intern_value(exits))
                }
                Event::Refused { .. } => ('r', 0),
                Event::Prune { cut: reason, .. } => {
                    ('p', table.reasons.intern_value(describe_prune_category(*reason)))
                }
                Event::Solution { .. } => ('f', 0),
                Event::DeadEnd => ('d', 0),
                Event::Recall { paths } => ('m', usize::from(paths.bits() > 0)),
                Event::Undo => ('u', 0),
                Event::Deepen { .. } => ('n', 0),
            };
            table.kinds.push(kind);
            table.cells.push(entry.cell.unwrap_or_default());
            table.description_indices.push(table.descriptions.intern_value(entry.description));
            table.details.push(detail);
        }
        table
    }

    /// The cell of the first step, or cell 0 if there is none.
    pub fn get_start_cell(&self) -> Cell {
        self.kinds.find('s').map_or(0, |index| self.cells[index])
    }
}

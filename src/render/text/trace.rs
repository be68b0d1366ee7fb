//! The text of `trace`: an indented log of events, then the totals of the search.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::palette::{FAINT, PARTIAL, PLAIN, STRONG};
use crate::interpreter::Job;
use crate::ir::{Event, Status, Trace, Trial};
use crate::lower::format_count;
use crate::render::event_log::iter_log_entries;
use crate::render::text_style::TextStyle;

/// A longer log is too long to read.
pub const MAX_EVENT_COUNT: usize = 200;

/// Applies however wide the terminal is.
const MAX_LOG_WIDTH: usize = 120;

/// Each line starts with its depth, since indentation wraps to the left when it reaches the line width.
pub fn format_trace_log(job: &Job, trace: &Trace, text_style: TextStyle) -> String {
    let entries: Vec<_> = iter_log_entries(job, trace).collect();
    let max_depth = entries.iter().map(|entry| entry.depth).max().unwrap_or(0);
    let description_width = entries.iter().map(|entry| entry.description.width()).max().unwrap_or(0);
    let depth_width = max_depth.to_string().len();
    let max_indent = text_style.width.min(MAX_LOG_WIDTH).saturating_sub(depth_width + 2 + description_width);
    let indent_per_level = if 2 * max_depth <= max_indent { 2 } else { 1 };

    let mut text = text_style.format_line(STRONG, &format!("Trace of {}", trace.variant));
    for entry in &entries {
        let depth = text_style.apply_style(FAINT, &format!("{:>depth_width$}", entry.depth));
        let indent = " ".repeat(entry.depth * indent_per_level % (max_indent + 1));
        let description = text_style.format_line(get_event_style(entry.event), &entry.description);
        text += &format!("{depth}  {indent}{description}");
    }
    if trace.is_truncated {
        let warning = format!("The log is cut after {}.", format_count(entries.len(), "line"));
        text += &text_style.format_line(PARTIAL, &warning);
        let hint = "For more, use `--out FILE.html`, `--format json`, or `:watch` at the prompt.";
        text += &text_style.format_line(FAINT, hint);
    }
    text
}

fn get_event_style(event: &Event) -> Style {
    match event {
        Event::Step { .. } => PLAIN,
        Event::Refused { .. } | Event::DeadEnd => AnsiColor::Red.on_default(),
        Event::Prune { .. } => AnsiColor::Yellow.on_default(),
        Event::Solution { .. } => AnsiColor::Green.on_default().bold(),
        Event::Recall { .. } => AnsiColor::Cyan.on_default(),
        Event::Undo => FAINT,
        Event::Deepen { .. } => STRONG,
    }
}

/// The totals cover the whole search, also if the log is truncated.
pub fn format_trace_totals(trial: &Trial, text_style: TextStyle) -> String {
    let Trial { answer, totals, unsound } = trial;
    let counts = [
        (totals.nodes, "node"),
        (totals.backtracks, "backtrack"),
        (totals.prunes, "prune"),
        (totals.dead_ends, "dead end"),
        (totals.solutions, "solution"),
    ];
    let prefix = if answer.status == Status::Done { "In all" } else { "So far" };
    let mut text =
        format!("{prefix}: {}\n", counts.map(|(count, noun)| format_count(count, noun)).join(", "));
    if let Some(reason) = unsound {
        text +=
            &text_style.format_line(PARTIAL, &format!("This result is unsound, and may be wrong: {reason}."));
    }
    text
}

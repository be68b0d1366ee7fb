//! The text of `compare`: a table of variants, with a bar for each node count.

use comfy_table::{CellAlignment, Table, presets};
use unicode_width::UnicodeWidthStr;

use super::charts::{MAX_BAR_WIDTH, format_bar};
use super::palette::{FAINT, PARTIAL, PLAIN, ROUTE};
use super::phrases::describe_stop;
use crate::diagnostic::escape_control_characters;
use crate::interpreter::{Comparison, ComparisonEntry, Job};
use crate::ir::Status;
use crate::render::text_style::TextStyle;
use crate::runtime::Stop;

const HEADER: [&str; 6] = ["variant", "answer", "nodes", "backtracks", "prunes", "seconds"];

pub fn format_comparison(job: &Job, comparison: &Comparison, text_style: TextStyle) -> String {
    let entries = &comparison.entries;
    let table = build_table(job, entries);
    let mut lines = table.lines();
    let header = lines.next().expect("the table has a header");
    let bar_width = text_style.width.saturating_sub(header.width() + 2).min(MAX_BAR_WIDTH);
    let max_node_count = entries.iter().map(|entry| entry.trial.totals.nodes).fold(1, u64::max);

    let mut text = text_style.format_line(FAINT, &header);
    for (line, ComparisonEntry { trial, .. }) in lines.zip(entries) {
        text += &text_style.apply_style(if trial.is_conclusive() { PLAIN } else { PARTIAL }, &line);
        if bar_width > 0 {
            let bar = format_bar(trial.totals.nodes as f64 / max_node_count as f64, bar_width);
            text.extend(["  ", &text_style.apply_style(ROUTE, &bar)]);
        }
        text.push('\n');
    }
    for ComparisonEntry { name, trial } in entries {
        if let Status::Stopped(stop) = trial.answer.status {
            let timeout = format!(" of {} s (`--timeout` sets it)", comparison.timeout.as_secs_f64());
            let suffix = if stop == Stop::Timeout { &timeout } else { "" };
            text += &text_style.format_line(FAINT, &format!("{name} was {}{suffix}.", describe_stop(stop)));
        }
        if let Some(reason) = trial.unsound {
            text += &text_style.format_line(FAINT, &format!("{name} is unsound here: {reason}."));
        }
    }
    text
}

/// A borderless table with one line for each entry. All columns but the first are right-aligned.
fn build_table(job: &Job, entries: &[ComparisonEntry]) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(HEADER);
    table.add_rows(entries.iter().map(|entry| format_row(job, entry)));
    for (index, column) in table.column_iter_mut().enumerate() {
        let (padding, alignment) =
            if index == 0 { (0, CellAlignment::Left) } else { (2, CellAlignment::Right) };
        column.set_padding((padding, 0)).set_cell_alignment(alignment);
    }
    table
}

fn format_row(job: &Job, ComparisonEntry { name, trial }: &ComparisonEntry) -> [String; HEADER.len()] {
    let answer = job.answer_text(&trial.answer).unwrap_or_else(|| "stopped".into());
    [
        escape_control_characters(name).into(),
        answer + if trial.unsound.is_some() { " (unsound)" } else { "" },
        trial.totals.nodes.to_string(),
        trial.totals.backtracks.to_string(),
        trial.totals.prunes.to_string(),
        format!("{:.4}", trial.answer.stats.seconds),
    ]
}

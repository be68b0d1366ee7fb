//! The text of a scenario: a line for each row, and a summary.

use super::phrases::{describe_stop, summarize_path};
use crate::interpreter::{Job, ScenarioRow, ScenarioSummary};
use crate::ir::{Answer, Finding, Status};
use crate::lower::format_count;

pub fn format_scenario_row(job: &Job, row: &ScenarioRow, answer: &Answer) -> String {
    let format_endpoints =
        || format!("from {} to {}", job.format_cell(row.ends[0]), job.format_cell(row.ends[1]));
    match (&answer.finding, answer.status, answer.no_path) {
        (_, Status::Stopped(stop), _) => {
            format!("no answer {} ({})\n", format_endpoints(), describe_stop(stop))
        }
        (Finding::Path(Some(path)), ..) => summarize_path(job, path) + "\n",
        (.., Some(reason)) => format!("no path {}: {}\n", format_endpoints(), job.no_path_text(reason)),
        _ => format!("no path {}\n", format_endpoints()),
    }
}

pub fn format_scenario_summary(summary: ScenarioSummary) -> String {
    let ScenarioSummary { row_count, match_count, mismatch_count } = summary;
    let unanswered_count = row_count - match_count - mismatch_count;
    let mut text = format!("{}: {match_count} matched", format_count(row_count, "row"));
    for (count, outcome) in [(mismatch_count, "missed"), (unanswered_count, "not answered")] {
        if count > 0 {
            text += &format!(", {count} {outcome}");
        }
    }
    text + "\n"
}

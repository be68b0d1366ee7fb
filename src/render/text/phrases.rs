//! Phrases that several kinds of answer share.

use crate::interpreter::Job;
use crate::ir::{Objective, Path};
use crate::lower::format_count;
use crate::runtime::Stop;

/// The noun for a path that is optimal under `objective`.
pub fn get_path_noun(objective: Option<Objective>) -> &'static str {
    match objective {
        Some(Objective::Shortest) => "shortest path",
        Some(Objective::Longest) => "longest path",
        None => "path",
    }
}

/// The cost of `path` unless that is its move count, then its length and its endpoints.
pub fn summarize_path(job: &Job, path: &Path) -> String {
    let puzzle = &job.puzzle;
    let cost = if puzzle.cost_model.is_move_count() {
        String::new()
    } else {
        format!("cost {}, ", job.cost_text(path.cost))
    };
    let cell_count = path.cells.len() - usize::from(puzzle.is_loop());
    let (start, end) = (job.format_cell(path.cells[0]), job.format_cell(path.cells[path.moves()]));
    let end = if puzzle.is_loop() { "and back".into() } else { format!("to {end}") };
    format!(
        "{cost}{}, {}, from {start} {end}",
        format_count(path.moves(), "move"),
        format_count(cell_count, "cell")
    )
}

/// Describes `stop` in terms of the command line, such as "stopped by Ctrl-C".
pub fn describe_stop(stop: Stop) -> String {
    match stop {
        Stop::Interrupted => "stopped by Ctrl-C".into(),
        Stop::Timeout => stop.to_string(),
        Stop::Memory { .. } => format!("{stop}, and `--memory` sets the limit"),
    }
}

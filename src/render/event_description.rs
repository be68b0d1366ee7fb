//! Descriptions of search events, shared by the log, the terminal view and the HTML page.

use crate::diagnostic::escape_control_characters;
use crate::grid::Cell;
use crate::interpreter::Job;
use crate::ir::{Event, PruneReason, RefusalReason};
use crate::lower::format_count;

/// Describes `event` and its cause in one line. `head` is the last cell of the path before the event.
pub fn describe_event(job: &Job, event: &Event, head: Option<Cell>) -> String {
    let format_cell = |cell: &Cell| job.format_cell(*cell);
    let head_text = head.as_ref().map(format_cell).unwrap_or_default();
    // `get_single_goal` scans the grid, so the membership test comes first.
    let is_single_goal =
        |cell| job.puzzle.get_goals().contains(cell) && job.puzzle.get_single_goal() == Some(cell);
    match event {
        Event::Step { cell, closing: true, .. } => format!("close the loop at {}", format_cell(cell)),
        Event::Step { cell, .. } if head.is_none() => format!("start at {}", format_cell(cell)),
        Event::Step { cell, .. } => format!("step to {}", format_cell(cell)),
        Event::Refused { cell, why: reason } => {
            format!("refuse {}: {}", format_cell(cell), describe_refusal_reason(job, *reason))
        }
        Event::Prune { cell, cut: reason } => {
            format!("prune {}: {}", format_cell(cell), describe_prune_reason(job, *reason))
        }
        Event::Solution { cost } => format!("solution, of cost {}", job.cost_text(*cost)),
        Event::DeadEnd if head.is_some_and(is_single_goal) => {
            "dead end: at the goal, but not a solution".into()
        }
        Event::DeadEnd => format!("dead end: no move from {head_text}"),
        Event::Recall { paths } => format!("remembered: {} from {head_text}", format_count(paths, "path")),
        Event::Undo => format!("undo {head_text}"),
        Event::Deepen { limit, is_cost: true } => {
            format!("new iteration, up to cost {}", job.cost_text(*limit))
        }
        Event::Deepen { limit, is_cost: false } => format!("new iteration, up to length {limit}"),
    }
}

fn describe_prune_reason(job: &Job, reason: PruneReason) -> String {
    match reason {
        PruneReason::DeadEnd(cell) => format!("{} would become a dead end", job.format_cell(cell)),
        _ => describe_prune_category(reason).into(),
    }
}

/// Describes `reason` without naming a cell.
pub(super) fn describe_prune_category(reason: PruneReason) -> &'static str {
    match reason {
        PruneReason::TooFar => "the goal is too far away",
        PruneReason::OverBudget => "the cost cannot end within the budget",
        PruneReason::InfeasibleRelaxation => "no extension of the path satisfies the rules",
        PruneReason::RepeatedState => "the walk has already visited that cell in the same state",
        PruneReason::Parity => "the checkerboard parity of the remaining cells is wrong",
        PruneReason::GoalCutOff => "the goal is cut off",
        PruneReason::RequiredCutOff => "a cell that must be visited is cut off",
        PruneReason::TooFewCells => "the reachable cells do not allow that length",
        PruneReason::DeadEnd(_) => "a cell would become a dead end",
        PruneReason::Bound => "its bound is no better than the best path",
        PruneReason::TooDeep => "it exceeds the limit of this iteration",
    }
}

fn describe_refusal_reason(job: &Job, reason: RefusalReason) -> String {
    match reason {
        RefusalReason::Rule(origin) => {
            format!("it violates `{}`", escape_control_characters(job.get_setting_text(origin)))
        }
        RefusalReason::ShortLoop => "the loop would be too short".into(),
        RefusalReason::Marked => "it is still marked".into(),
    }
}

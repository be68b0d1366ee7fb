//! Messages for an infeasible puzzle, and for a route that `verify` rejects.

use super::Job;
use crate::diagnostic::escape_control_characters;
use crate::grid::{Cell, Offset};
use crate::ir::{Breach, BreachKind, Goal, NoPath};
use crate::lower::format_count;

impl Job {
    /// Describes why there is no path.
    ///
    /// ```
    /// let job = &gridwalk::load("grid 3 x 3; walls row 1; find")?.jobs[0];
    /// let reason = job.answer(&Default::default())?.no_path.unwrap();
    /// assert_eq!(job.no_path_text(reason), "no moves lead from the start to the goal");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn no_path_text(&self, reason: NoPath) -> String {
        let puzzle = &self.puzzle;
        let add_article = |single_cell: Option<Cell>, noun| {
            format!("{} {noun}", if single_cell.is_some() { "the" } else { "a" })
        };
        match reason {
        NoPath::StartIsWall => "the start is a wall".into(),
        NoPath::GoalIsWall => "the goal is a wall".into(),
        NoPath::Disconnected => {
            let start = add_article(puzzle.starts.get_single_cell(), "start");
            match &puzzle.goal {
                Goal::Cells(goals) => {
                    format!("no moves lead from {start} to {}", add_article(goals.get_single_cell(), "goal"))
                }
                Goal::Start => format!("no moves lead from {start} back to it"),
            }
        }
        NoPath::CutOff(cell) => {
            format!("{} must be visited, but no way from start to goal passes it", self.format_cell(cell))
        }
        NoPath::DeadEnd(cell) => format!("{} must be visited, but it is a dead end", self.format_cell(cell)),
        NoPath::LengthParity { even } => format!(
            "each move changes colour, as on a chessboard, so a path has an {} number of moves, and no \
             allowed length does",
            if even { "even" } else { "odd" }
        ),
        NoPath::TourParity => {
            "each move changes colour, as on a chessboard, and too many of the cells to visit have one colour"
                .into()
        }
        NoPath::TooShort { needed } => {
            format!("a path needs at least {}, more than the length allows", format_count(needed, "move"))
        }
        NoPath::TooLong { room } => {
            format!("there is room for at most {}, fewer than the length asks for", format_count(room, "move"))
        }
    }
    }

    /// Describes why the route of a `verify` is not a path.
    ///
    /// ```
    /// use gridwalk::Finding;
    ///
    /// let job = &gridwalk::load("grid 3 x 3; turns <= 1; verify 'DRDR'")?.jobs[0];
    /// let Finding::Verdict(Err(breach)) = job.answer(&Default::default())?.finding else { panic!() };
    /// assert_eq!(job.breach_text(&breach), "move 3, to (2, 1), breaks `turns <= 1`");
    /// assert_eq!(job.positions(&breach.cells), [(0, 0), (1, 0), (1, 1), (2, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn breach_text(&self, breach: &Breach) -> String {
        let move_count = breach.cells.len() - 1;
        let current = self.format_cell(breach.cells[move_count]);
        let previous = self.format_cell(breach.cells[move_count.saturating_sub(1)]);
        let arrival = if move_count == 0 {
            format!("starting at {current}")
        } else {
            format!("move {move_count}, to {current},")
        };
        let format_setting = |origin| escape_control_characters(self.get_setting_text(origin));
        match breach.kind {
            BreachKind::NotAStart => format!("{current} is not a start"),
            BreachKind::Wall if move_count == 0 => format!("it starts on the wall at {current}"),
            BreachKind::Wall => format!("move {move_count} runs into the wall at {current}"),
            BreachKind::NotAMove => {
                format!("move {move_count}, from {previous} to {current}, is not an allowed move")
            }
            BreachKind::Blocked(step) => {
                format!("move {} cannot go {} from {current}", move_count + 1, format_direction(step))
            }
            BreachKind::Repeated => format!("move {move_count} comes to {current} a second time"),
            BreachKind::NotAGoal if self.puzzle.is_loop() => {
                format!("it ends at {current}, not back at its start")
            }
            BreachKind::NotAGoal => format!("it ends at {current}, which is not a goal"),
            BreachKind::ShortLoop => format!("{} cannot make a loop", format_count(move_count, "move")),
            BreachKind::Broken(origin) => format!("{arrival} breaks `{}`", format_setting(origin)),
            BreachKind::Unmet(origin) => {
                format!("it ends at {current} without meeting `{}`", format_setting(origin))
            }
        }
    }
}

fn format_direction(step: Offset) -> String {
    match step {
        Offset::UP => "up".into(),
        Offset::DOWN => "down".into(),
        Offset::LEFT => "left".into(),
        Offset::RIGHT => "right".into(),
        Offset { rows, columns } => format!("by ({rows}, {columns})"),
    }
}

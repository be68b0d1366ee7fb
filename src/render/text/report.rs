//! The text of one answer: a headline, followed by a board or a table.

use std::io::{self, Write};

use num_bigint::BigUint;
use num_traits::Zero;

use super::board::TextBoard;
use super::charts::{draw_heatmap, write_length_histogram};
use super::palette::{FAINT, PARTIAL, STRONG};
use super::path_formatter::PathFormatter;
use super::path_overlay::draw_path;
use super::phrases::{describe_stop, get_path_noun, summarize_path};
use crate::diagnostic::escape_control_characters;
use crate::grid::Cell;
use crate::interpreter::{Job, Task};
use crate::ir::{Answer, Count, CountOptions, Finding, Path, Query, Question, Status, UNREACHED};
use crate::lower::format_count;
use crate::render::numbers::compute_ratio;
use crate::render::text_style::TextStyle;
use crate::runtime::Control;

/// A single path with more moves is truncated.
const MAX_PRINTED_MOVE_COUNT: usize = 2000;

/// The first line of the text of `answer`.
pub fn format_headline(job: &Job, answer: &Answer) -> String {
    let text = Report { job, answer, text_style: TextStyle { has_color: false, width: 0 } }.format_answer();
    text.lines().next().unwrap_or_default().into()
}

pub struct Report<'a> {
    pub job: &'a Job,
    pub answer: &'a Answer,
    pub text_style: TextStyle,
}

impl Report<'_> {
    pub fn write_report(&self, out: &mut dyn Write, control: &Control) -> io::Result<()> {
        out.write_all(self.format_answer().as_bytes())?;
        if let Task::Answer(Query { question: Question::Count(options), .. }) = &self.job.task
            && let Finding::Count(Count { by_length: Some(counts), .. }) = &self.answer.finding
        {
            // The magnitude of a residue is meaningless.
            let has_bars = options.modulus.is_none();
            write_length_histogram(out, &self.job.puzzle, counts, has_bars, self.text_style, control)?;
            if !self.is_done() && !counts.is_empty() {
                out.write_all(
                    self.format_note("Each row is a lower bound, and rows may be missing.").as_bytes(),
                )?;
            }
        }
        Ok(())
    }

    /// Everything but the histogram of lengths, which is streamed.
    fn format_answer(&self) -> String {
        let Task::Answer(query) = &self.job.task else { return self.format_puzzle() };
        let question = &query.question;
        match &self.answer.finding {
            Finding::Path(None) if self.is_done() => self.format_result("No path"),
            Finding::Unknown | Finding::Path(None) => self.format_result("No answer yet"),
            Finding::Path(Some(path)) | Finding::Verdict(Ok(path)) => self.format_path(question, path),
            Finding::Listed(path_count) => self.format_listing_summary(question, *path_count),
            Finding::Count(count) => match question {
                Question::Count(options) => self.format_total(*options, count),
                _ => self.format_total(CountOptions::default(), count),
            },
            Finding::Heatmap(counts) => self.format_heatmap(counts),
            Finding::Reach(costs) => self.format_reach(costs),
            Finding::Verdict(Err(breach)) => {
                self.format_result(&format!("Not a path: {}", self.job.breach_text(breach)))
                    + &self.format_path_board(&breach.cells)
            }
        }
    }

    fn is_done(&self) -> bool {
        self.answer.status == Status::Done
    }

    /// The headline: `result`, with the reason for a stop or for no path. Every answer goes through
    /// here, so every partial answer is marked.
    fn format_result(&self, result: &str) -> String {
        let (style, line) = match (self.answer.status, self.answer.no_path) {
            (Status::Stopped(stop), _) => (PARTIAL, format!("{result} ({})", describe_stop(stop))),
            (Status::Done, Some(reason)) => (STRONG, format!("{result}: {}", self.job.no_path_text(reason))),
            (Status::Done, None) => (STRONG, result.into()),
        };
        self.text_style.apply_style(style, &line) + "\n"
    }

    fn format_note(&self, note: &str) -> String {
        self.text_style.format_line(FAINT, note)
    }

    fn format_board_or_note(&self, board: Option<String>) -> String {
        board.unwrap_or_else(|| {
            self.format_note(
                "The grid is too large to draw here; `--out FILE.png` or `:save FILE.png` draws it.",
            )
        })
    }

    fn format_path_board(&self, cells: &[Cell]) -> String {
        self.format_board_or_note(draw_path(&self.job.puzzle, cells, self.text_style))
    }

    /// The text of `show`.
    fn format_puzzle(&self) -> String {
        let board = TextBoard::new(&self.job.puzzle, self.text_style)
            .and_then(|board| board.format_board(self.text_style));
        let text = self.format_board_or_note(board);
        self.job
            .list_settings()
            .iter()
            .fold(text, |text, setting| text + &escape_control_characters(setting) + "\n")
    }

    fn format_path(&self, question: &Question, path: &Path) -> String {
        let prefix = match question {
            Question::Optimum(_) if !self.is_done() => "Best so far, unproven".into(),
            Question::Optimum(objective) => format!("A {}", get_path_noun(Some(*objective))),
            Question::Verify(_) => "It is a path".into(),
            _ => "A path".into(),
        };
        let mut text = self.format_result(&format!("{prefix}: {}", summarize_path(self.job, path)));
        text += &self.format_path_board(&path.cells);

        let cells = &path.cells[..=path.moves().min(MAX_PRINTED_MOVE_COUNT)];
        let is_truncated = cells.len() < path.cells.len();
        let terminator = if is_truncated { " …\n" } else { "\n" };
        let mut formatter = PathFormatter::from_path(self.job, cells);
        text.extend([&*String::from_utf8_lossy(formatter.format_moves(cells).as_bytes()), terminator]);
        if let Some(labels) = formatter.format_labels(cells) {
            text.extend(["Labels: ", &String::from_utf8_lossy(labels), terminator]);
        }
        if is_truncated {
            let note = format!(
                "These are the first {MAX_PRINTED_MOVE_COUNT} moves; `--format json` gives them all."
            );
            text += &self.format_note(&note);
        }
        text
    }

    fn format_listing_summary(&self, question: &Question, path_count: u64) -> String {
        let (objective, suffix) = match *question {
            _ if path_count == 0 && self.answer.no_path.is_some() => return self.format_result("No path"),
            Question::Sample { only, .. } => (only, " drawn at random"),
            Question::List { only, .. } if !self.is_done() => (only, " listed so far"),
            Question::List { only, limit } if limit == Some(path_count) => {
                (only, " listed; there may be more")
            }
            Question::List { only, .. } => (only, " in all"),
            _ => (None, ""),
        };
        self.format_result(&(format_count(path_count, get_path_noun(objective)) + suffix))
    }

    fn format_total(&self, options: CountOptions, count: &Count) -> String {
        let adjective = if options.undirected { "undirected " } else { "" };
        let noun = format!("{adjective}{}", get_path_noun(options.objective));
        let modulus = options.modulus.map_or(String::new(), |modulus| format!(" (mod {modulus})"));
        let at_least = if self.is_done() { "" } else { "At least " };
        self.format_result(&format!("{at_least}{}{modulus}", format_count(&count.total, &noun)))
    }

    fn format_heatmap(&self, counts: &[BigUint]) -> String {
        let Some(max_count) = counts.iter().max().filter(|count| !count.is_zero()) else {
            return self.format_result(if self.is_done() { "No path" } else { "No answer yet" });
        };
        let used_cells = format_count(counts.iter().filter(|count| !count.is_zero()).count(), "cell");
        let (at_least, paths) =
            (if self.is_done() { "" } else { "at least " }, format_count(max_count, "path"));
        let board = draw_heatmap(&self.job.puzzle, self.text_style, |cell| {
            let count = &counts[cell as usize];
            Some((count.to_string(), compute_ratio(count, max_count)))
        });
        self.format_result(&format!("Paths use {at_least}{used_cells}; the busiest is on {at_least}{paths}"))
            + &self.format_board_or_note(board)
    }

    fn format_reach(&self, costs: &[u64]) -> String {
        let reached_costs = costs.iter().copied().filter(|&cost| cost != UNREACHED);
        let (max_cost, reached_cells) =
            (reached_costs.clone().max(), format_count(reached_costs.count(), "cell"));
        let furthest = max_cost
            .map_or(String::new(), |cost| format!("; the furthest costs {}", self.job.cost_text(cost)));
        let so_far = if self.is_done() { "" } else { " so far, costs unproven" };
        let board = draw_heatmap(&self.job.puzzle, self.text_style, |cell| {
            let cost = Some(costs[cell as usize]).filter(|&cost| cost != UNREACHED)?;
            Some((self.job.cost_text(cost), cost as f64 / max_cost?.max(1) as f64))
        });
        self.format_result(&format!("{reached_cells} reached{so_far}{furthest}"))
            + &self.format_board_or_note(board)
    }
}

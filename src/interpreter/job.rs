//! A checked query, ready to run.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Span};
use crate::engine;
use crate::grid::{Cell, Shape};
use crate::ir::{Answer, Fault, Origin, Puzzle, Query, Reply, Status};
use crate::lower::{QueryMode, Settings, format_cell};
use crate::runtime::{Control, Stop};
use crate::syntax;
use crate::syntax::ast::{ExpectedAnswer, Spanned};

/// One query with its puzzle. It can be run any number of times, on any thread.
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) task: Task,
    pub(crate) mode: QueryMode,
    /// The settings that the puzzle was lowered from, including the query's inline settings.
    pub(super) settings: Settings,
    /// A description of the starts and goals.
    pub(super) endpoint_summary: String,
    pub(super) statement_span: Span,
    /// The query without its settings.
    pub(super) query_span: Span,
    pub(super) expected: Option<Spanned<ExpectedAnswer>>,
}

/// What a job does with its puzzle.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Show,
    Answer(Query),
}

impl Job {
    /// The query's line, as written.
    pub fn text(&self) -> &str {
        self.statement_span.get_text()
    }

    /// The span of [`text`](Self::text).
    pub fn get_span(&self) -> &Span {
        &self.statement_span
    }

    /// Whether no other statement follows the query in its source. This parses the source again.
    pub fn is_last_statement(&self, control: &Control) -> Result<bool, Stop> {
        let Span { source, range } = &self.statement_span;
        let statements = syntax::parse_source(source, control)?;
        Ok(matches!(statements.last(), Some(Ok(statement)) if statement.span.range == *range))
    }

    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.puzzle.get_shape()
    }

    /// The row and column of each of a path's cells, counted from 0 at the top left.
    pub fn positions(&self, cells: &[Cell]) -> Vec<(u32, u32)> {
        cells.iter().map(|&cell| self.shape().position(cell)).collect()
    }

    /// The label of one of the grid's cells.
    pub fn label(&self, cell: Cell) -> &str {
        self.puzzle.grid.get_label(cell)
    }

    /// Formats `cell` as a spec writes it: `(row, column)`.
    pub fn format_cell(&self, cell: Cell) -> String {
        format_cell(self.shape(), cell)
    }

    /// Runs the query to its end. Of a `list` or `sample` it keeps only the number of paths.
    ///
    /// It fails on an error in the spec that only the search detects. A limit is reported in
    /// [`Answer::status`].
    pub fn answer(&self, control: &Control) -> Result<Answer, Diagnostic> {
        self.run(control).and_then(Reply::into_answer).map_err(|fault| self.diagnose(&fault))
    }

    /// Starts the query. This is the low-level form of [`answer`](Self::answer) and [`paths`](Self::paths).
    ///
    /// It answers after `trace` or `compare` too, though never by an unsound variant.
    /// `show` and `explain` give `Finding::Unknown`.
    pub fn run(&self, control: &Control) -> Result<Reply, Fault> {
        match (&self.task, &self.mode) {
            (Task::Show, _) | (_, QueryMode::Explain) => Ok(Reply::Answer(Answer::new_unknown(Status::Done))),
            (Task::Answer(query), _) => {
                engine::run_query(&self.puzzle, &self.get_sound_query(query), control)
            }
        }
    }

    /// Returns `query` without its variant if that is unsound, which only `trace` allows.
    pub(super) fn get_sound_query(&self, query: &Query) -> Query {
        let mut query = query.clone();
        if matches!(self.mode, QueryMode::Trace) {
            query
                .variant
                .take_if(|variant| query.question.explain_unsoundness(variant, &self.puzzle).is_some());
        }
        query
    }

    /// The source text of the setting that `origin` identifies.
    pub fn get_setting_text(&self, origin: Origin) -> &str {
        self.get_setting_span(origin).get_text()
    }

    pub(super) fn get_setting_span(&self, origin: Origin) -> &Span {
        let entry =
            self.settings.list_entries_except_walls().into_iter().find(|entry| entry.origin == origin);
        entry.map_or(&self.statement_span, |entry| &entry.span)
    }
}

//! The source lines that a report shows, clipped and escaped.
//!
//! miette prints whole lines verbatim, and cannot point far into a long one, so it receives these
//! excerpts instead of the source.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::escape::push_escaped_character;
use super::{Source, Span, escape_control_characters};

/// The number of characters that are shown of a line.
const WINDOW_WIDTH: usize = 120;
/// Labels at most this many lines apart share an excerpt.
const MAX_LINE_DISTANCE: usize = 3;

/// A label, clipped to the first line of its span.
struct LineLabel {
    line_index: usize,
    /// In characters.
    columns: Range<usize>,
    message: String,
    is_primary: bool,
}

impl LineLabel {
    fn new(span: &Span, message: String, is_primary: bool) -> Self {
        let line_index = span.source.find_line_index(span.range.start);
        let (text, line_start) = (span.source.get_line(line_index), span.source.find_line_start(line_index));
        let get_column = |offset: usize| {
            let prefix = text.get(..offset.saturating_sub(line_start)).unwrap_or(text);
            prefix.chars().count()
        };
        let columns = get_column(span.range.start)..get_column(span.range.end);
        Self { line_index, columns, message, is_primary }
    }
}

/// A rectangle of a source, with the labels inside it.
struct Window<'a> {
    source: &'a Arc<Source>,
    lines: RangeInclusive<usize>,
    columns: Range<usize>,
    labels: Vec<LineLabel>,
}

impl<'a> Window<'a> {
    fn from_label(source: &'a Arc<Source>, label: LineLabel) -> Self {
        let start = label.columns.start;
        let left = if label.columns.end < WINDOW_WIDTH { 0 } else { start.saturating_sub(WINDOW_WIDTH / 2) };
        let lines = label.line_index..=label.line_index;
        Self { source, lines, columns: left..left + WINDOW_WIDTH, labels: vec![label] }
    }

    fn can_include_label(&self, source: &Arc<Source>, label: &LineLabel) -> bool {
        Arc::ptr_eq(self.source, source)
            && self.columns.contains(&label.columns.start)
            && self
                .labels
                .iter()
                .any(|other| other.line_index.abs_diff(label.line_index) <= MAX_LINE_DISTANCE)
    }

    fn add_label(&mut self, label: LineLabel) {
        self.lines = label.line_index.min(*self.lines.start())..=label.line_index.max(*self.lines.end());
        self.labels.push(label);
    }

    /// Appends the visible part of a line to `text`. Returns the offset of each character, then of the end.
    fn write_line(&self, line_index: usize, text: &mut String) -> Vec<usize> {
        if self.columns.start > 0 {
            text.push('…');
        }
        let mut characters = self.source.get_line(line_index).chars().skip(self.columns.start);
        let mut offsets = vec![text.len()];
        for character in characters.by_ref().take(WINDOW_WIDTH) {
            match character {
                '\t' => text.push('\t'),
                _ => push_escaped_character(text, character),
            }
            offsets.push(text.len());
        }
        text.push_str(if characters.next().is_some() { "…\n" } else { "\n" });
        offsets
    }
}

/// The range of one window in the concatenated text, and its origin.
struct Excerpt {
    range: Range<usize>,
    source_name: String,
    first_line_index: usize,
}

/// The windows of one report, concatenated into one text, with the labels mapped into it.
#[derive(Default)]
pub struct Excerpts {
    text: String,
    excerpts: Vec<Excerpt>,
    labels: Vec<LabeledSpan>,
    /// The line and column of each label in its own source.
    source_positions: Vec<(usize, usize)>,
}

impl Excerpts {
    pub fn new<'a>(labels: impl Iterator<Item = (&'a Span, String)>) -> Self {
        let mut windows: Vec<Window> = Vec::new();
        for (index, (span, message)) in labels.enumerate() {
            let label = LineLabel::new(span, message, index == 0);
            match windows.iter_mut().find(|window| window.can_include_label(&span.source, &label)) {
                Some(window) => window.add_label(label),
                None => windows.push(Window::from_label(&span.source, label)),
            }
        }
        let mut excerpts = Self::default();
        windows.iter().for_each(|window| excerpts.push_window(window));
        excerpts
    }

    pub fn get_labels(&self) -> &[LabeledSpan] {
        &self.labels
    }

    fn push_window(&mut self, window: &Window) {
        let start = self.text.len();
        for line_index in window.lines.clone() {
            let offsets = window.write_line(line_index, &mut self.text);
            let get_offset =
                |column: usize| offsets[column.saturating_sub(window.columns.start).min(offsets.len() - 1)];
            for label in window.labels.iter().filter(|label| label.line_index == line_index) {
                let message = Some(label.message.clone()).filter(|message| !message.is_empty());
                let columns = &label.columns;
                let range = get_offset(columns.start)..get_offset(columns.end.max(columns.start));
                self.labels.push(if label.is_primary {
                    LabeledSpan::new_primary_with_span(message, range)
                } else {
                    LabeledSpan::new_with_span(message, range)
                });
                self.source_positions.push((line_index, columns.start));
            }
        }
        self.excerpts.push(Excerpt {
            range: start..self.text.len(),
            source_name: escape_control_characters(&window.source.name).into_owned(),
            first_line_index: *window.lines.start(),
        });
    }
}

impl SourceCode for Excerpts {
    /// miette passes a nonzero `context_line_count` for the lines to print, and 0 for the position in the
    /// heading. Rejecting a span that crosses two excerpts stops it from merging them.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        context_line_count: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let contains_span = |excerpt: &&Excerpt| {
            excerpt.range.contains(&span.offset()) && span.offset() + span.len() <= excerpt.range.end
        };
        let Excerpt { range, source_name, first_line_index } =
            self.excerpts.iter().find(contains_span).ok_or(MietteError::OutOfBounds)?;
        let (line, column) = match self.labels.iter().position(|label| label.inner() == span) {
            Some(index) if context_line_count == 0 => self.source_positions[index],
            _ => (*first_line_index, 0),
        };
        let text = &self.text[range.clone()];
        let (bytes, line_count) = (text.as_bytes(), text.lines().count());
        let span = range.clone().into();
        Ok(Box::new(MietteSpanContents::new_named(
            source_name.clone(),
            bytes,
            span,
            line,
            column,
            line_count,
        )))
    }
}

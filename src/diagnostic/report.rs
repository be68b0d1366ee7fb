//! Renders a diagnostic for a terminal, with miette.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode};

use super::excerpt::Excerpts;
use super::{Diagnostic, escape_control_characters};

/// A message may quote text of any length, so it is truncated to this many characters.
const MAX_MESSAGE_LENGTH: usize = 1000;

impl Diagnostic {
    /// The whole report, as the command line prints it.
    pub fn render(&self, has_color: bool) -> String {
        let labels = self.get_labels().iter().map(|label| (&label.span, sanitize_message(&label.message)));
        let report = Report { diagnostic: self, excerpts: Excerpts::new(labels) };
        let theme = if has_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let mut text = String::new();
        // The terminal wraps the lines, so that a path or a fix can be copied whole.
        GraphicalReportHandler::new_themed(theme)
            .with_wrap_lines(false)
            .with_context_lines(1)
            .render_report(&mut text, &report)
            .expect("every label lies within an excerpt");
        text
    }
}

/// The whole report, without color.
impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.render(false).trim_end())
    }
}

/// Truncates `message`, and escapes its control characters other than LF.
fn sanitize_message(message: &str) -> String {
    let end = message.char_indices().nth(MAX_MESSAGE_LENGTH).map_or(message.len(), |(offset, _)| offset);
    let lines: Vec<_> = message[..end].split('\n').map(escape_control_characters).collect();
    lines.join("\n") + if end < message.len() { "…" } else { "" }
}

struct Report<'a> {
    diagnostic: &'a Diagnostic,
    excerpts: Excerpts,
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.diagnostic, formatter)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&sanitize_message(self.diagnostic.message()))
    }
}

impl std::error::Error for Report<'_> {}

impl miette::Diagnostic for Report<'_> {
    fn severity(&self) -> Option<Severity> {
        Some(if self.diagnostic.is_error() { Severity::Error } else { Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(sanitize_message(self.diagnostic.get_help()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.get_labels().iter().cloned()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::diagnostic::{Diagnostic, Source, Span};

    fn build_span(name: &str, text: &str, range: std::ops::Range<usize>) -> Span {
        Span { source: Arc::new(Source::new(name, text)), range }
    }

    #[test]
    fn labels_may_lie_in_several_sources() {
        let report = Diagnostic::new_error("ragged")
            .with_label(&build_span("maze.txt", "...\r\né.\r\n", 7..8), "short")
            .with_label(&build_span("a.grid", "grid file 'maze.txt'", 10..20), "read here")
            .render(false);
        for part in ["[maze.txt:2:2]", "2 │ é.\n", "short", "[a.grid:1:11]", "read here"] {
            assert!(report.contains(part), "{part} is not in\n{report}");
        }
    }

    #[test]
    fn long_lines_are_clipped_and_keep_their_columns() {
        let text = format!("{}\u{1b}{}", ".".repeat(100_000), ".\n".repeat(100_000));
        let report = Diagnostic::new_error("invalid")
            .with_label(&build_span("a", &text, 100_000..text.len()), "here")
            .render(false);
        assert!(
            report.contains("[a:1:100001]") && report.contains("\\u{1b}") && report.len() < 600,
            "{report}"
        );
    }

    #[test]
    fn every_span_can_be_rendered() {
        let other_span = build_span("a", "a\té\r\n\n⬛\u{301}\n", 0..0);
        for start in 0..=other_span.source.text.len() {
            for end in start..=other_span.source.text.len() {
                let span = Span { range: start..end, ..other_span.clone() };
                let report = Diagnostic::new_error("invalid")
                    .with_label(&span, "cause")
                    .with_label(&other_span, "other")
                    .render(false);
                assert!(report.contains("cause") && report.contains("other"), "{start}..{end}\n{report}");
            }
        }
    }
}

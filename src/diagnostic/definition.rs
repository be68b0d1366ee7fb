//! The data of a diagnostic, independent of its presentation.

use serde::Serialize;

use super::Span;

/// The maximum number of errors, and of warnings, for one load. A text with more is not a spec.
pub const MAX_DIAGNOSTIC_COUNT: usize = 1000;

/// Whether a diagnostic prevents the spec from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The spec or the query is invalid.
    Error,
    /// The spec is valid, but probably not as intended.
    Warning,
}

/// A message attached to a span.
#[derive(Clone, Debug, Serialize)]
pub struct Label {
    /// The text that the message refers to.
    pub span: Span,
    /// The message, which may be empty.
    pub message: String,
}

/// An error or a warning, with its location and a suggested fix.
///
/// It serializes as `{severity, message, labels, help}`. Its strings quote the user's text verbatim;
/// only [`render`](Self::render) escapes control characters.
#[derive(Clone, Serialize)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    labels: Vec<Label>,
    help: Option<String>,
}

impl Diagnostic {
    /// Creates an error without labels.
    pub fn new_error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), labels: Vec::new(), help: None }
    }

    /// Creates a warning without labels.
    pub fn new_warning(message: impl Into<String>) -> Self {
        Self::new_error(message).into_warning()
    }

    /// Sets the severity to [`Severity::Warning`].
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Appends a label. Labels may be in different sources.
    pub(crate) fn with_label(mut self, span: &Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span: span.clone(), message: message.into() });
        self
    }

    /// Sets the suggested fix.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Whether it is an error, rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The severity.
    pub fn get_severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The labels, of which the first is the primary one. They may be in different sources, such as a spec
    /// and its grid file. An error that no text causes has none.
    pub fn get_labels(&self) -> &[Label] {
        &self.labels
    }

    /// The suggested fix.
    pub fn get_help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

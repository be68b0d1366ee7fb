//! The error type of the readers and generators.

use std::ops::Range;

use crate::runtime::Stop;

/// Why a text, a file or the parameters of a generator yield no grid.
#[derive(Clone, Debug)]
pub enum ReadError {
    Invalid {
        message: String,
        /// Byte ranges of the input, each with a label. The first is the cause.
        spans: Vec<(Range<usize>, String)>,
        help: Option<String>,
    },
    Stopped(Stop),
}

impl ReadError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::Invalid { message: message.into(), spans: Vec::new(), help: None }
    }

    pub(super) fn with_span(mut self, span: Range<usize>, label: impl Into<String>) -> Self {
        if let Self::Invalid { spans, .. } = &mut self {
            spans.push((span, label.into()));
        }
        self
    }

    /// Appends `line` to the help text.
    pub(crate) fn with_help(mut self, line: impl Into<String>) -> Self {
        if let Self::Invalid { help, .. } = &mut self {
            *help = Some(match help.take() {
                Some(earlier) => format!("{earlier}\n{}", line.into()),
                None => line.into(),
            });
        }
        self
    }
}

impl From<Stop> for ReadError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

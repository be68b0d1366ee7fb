//! The capabilities of a text output: color and line width.

use anstyle::Style;
use textwrap::{Options, WordSplitter};

use crate::diagnostic::escape_control_characters;

/// Longer lines of prose are hard to read, however wide the terminal is.
const MAX_PROSE_WIDTH: usize = 120;

/// The capabilities of a text output.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    /// Whether ANSI escape sequences are written.
    pub has_color: bool,
    /// The maximum width of a line, in columns.
    pub width: usize,
}

impl TextStyle {
    /// Encloses `text` in the escape sequences of `style`, if the output has color.
    pub fn apply_style(self, style: Style, text: &str) -> String {
        if self.has_color { format!("{style}{text}{style:#}") } else { text.into() }
    }

    /// Word-wraps `text`. The first line starts with `prefix`, and the others are indented by its length.
    pub fn wrap_text(self, prefix: &str, text: &str) -> String {
        let indent = " ".repeat(prefix.len());
        let options =
            Options::new(self.width.min(MAX_PROSE_WIDTH)).word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(text, options.initial_indent(prefix).subsequent_indent(&indent)) + "\n"
    }

    /// `text` in `style` with its control characters escaped, followed by a newline.
    pub(super) fn format_line(self, style: Style, text: &str) -> String {
        self.apply_style(style, &escape_control_characters(text)) + "\n"
    }
}

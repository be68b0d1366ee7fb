//! Counts and consumes grapheme clusters, with a fast path for ASCII.

use unicode_segmentation::UnicodeSegmentation;

pub fn count_graphemes(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).count() }
}

/// Consumes a line by grapheme clusters.
pub struct Cursor<'a> {
    pub remainder: &'a str,
    is_ascii: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { remainder: line, is_ascii: line.is_ascii() }
    }

    /// The next `count` characters, or as many as remain.
    pub fn take_characters(&mut self, count: usize) -> &'a str {
        let length = if self.is_ascii {
            count.min(self.remainder.len())
        } else {
            self.remainder.graphemes(true).take(count).map(str::len).sum()
        };
        let (taken, remainder) = self.remainder.split_at(length);
        self.remainder = remainder;
        taken
    }
}

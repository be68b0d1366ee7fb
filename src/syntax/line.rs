//! A logical line: one statement's code, with a map from code offsets to source offsets.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Source, Span};

/// The text of a statement without its comments and the contents of its grid literals.
pub struct LogicalLine {
    source: Arc<Source>,
    code: String,
    /// The start of each source segment in `code`, as (code offset, source offset).
    segments: Vec<(usize, usize)>,
    /// The number of letters, punctuation marks, numbers and strings, which determines the cost of parsing.
    pub symbol_count: u64,
    /// The first error found without a full parse, such as an unbalanced quote or bracket.
    pub early_error: Option<Diagnostic>,
    /// Whether the source ends inside the statement, and more lines could complete it.
    pub is_unfinished: bool,
}

impl LogicalLine {
    pub fn new(source: &Arc<Source>) -> Self {
        Self {
            source: Arc::clone(source),
            code: String::new(),
            segments: Vec::new(),
            symbol_count: 0,
            early_error: None,
            is_unfinished: false,
        }
    }

    /// Appends the byte `range` of the source to the code.
    pub fn append_segment(&mut self, range: Range<usize>) {
        self.segments.push((self.code.len(), range.start));
        self.code.push_str(&self.source.text[range]);
    }

    pub fn get_code(&self) -> &str {
        &self.code
    }

    /// Yields the source range of each segment of the code.
    pub fn iterate_segments(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.segments.iter().skip(1).map(|&(start, _)| start).chain([self.code.len()]);
        self.segments
            .iter()
            .zip(ends)
            .map(|(&(start, source_start), end)| source_start..source_start + end - start)
    }

    /// The source span of a `range` of the code, without trailing whitespace.
    pub fn map_span(&self, range: Range<usize>) -> Span {
        let length = self.code[range.clone()].trim_end().len();
        let start = self.to_source_offset(range.start);
        let end = if length == 0 { start } else { self.to_source_offset(range.start + length - 1) + 1 };
        Span { source: Arc::clone(&self.source), range: start..end }
    }

    /// The `#` of a comment that directly follows the first `length` bytes of the code.
    pub fn find_comment_after(&self, length: usize) -> Option<Span> {
        let end = self.map_span(0..length).range.end;
        let text = &self.source.text;
        let hash_offset = text.len() - text[end..].trim_start_matches([' ', '\t']).len();
        text[hash_offset..]
            .starts_with('#')
            .then(|| Span { source: Arc::clone(&self.source), range: hash_offset..hash_offset + 1 })
    }

    fn to_source_offset(&self, offset: usize) -> usize {
        let segment_index = self.segments.partition_point(|&(start, _)| start <= offset) - 1;
        let (code_start, source_start) = self.segments[segment_index];
        source_start + (offset - code_start)
    }
}

//! Splits a source into logical lines, in one lexical pass over quotes, brackets and comments.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use super::keywords::{Clause, get_first_word};
use super::line::LogicalLine;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::grid::{MAX_DEPTH, format_depth_error};

const LINE_TERMINATORS: [char; 2] = ['\n', '\r'];
const CURLY_QUOTES: [char; 4] = ['‘', '’', '“', '”'];

/// Yields the logical lines of `source`, in order.
pub fn split_lines(source: &Arc<Source>) -> impl Iterator<Item = LogicalLine> {
    let mut offset = 0;
    iter::from_fn(move || {
        offset = source.text.len() - skip_separators(&source.text[offset..]).len();
        (offset < source.text.len()).then(|| {
            let mut scanner = Scanner::new(source, offset);
            scanner.scan_statement();
            offset = scanner.offset;
            scanner.line
        })
    })
}

/// Skips the whitespace, semicolons and comments between two statements.
fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|next: char| next.is_whitespace() || matches!(next, ';' | '\u{feff}'));
        if !text.starts_with('#') {
            return text;
        }
        text = &text[get_first_line(text).len()..];
    }
}

fn get_first_line(text: &str) -> &str {
    &text[..text.find(LINE_TERMINATORS).unwrap_or(text.len())]
}

fn get_closing_bracket(opener: char) -> char {
    match opener {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

/// Scans one statement.
struct Scanner<'a> {
    source: &'a Arc<Source>,
    offset: usize,
    line: LogicalLine,
    /// The start of the segment not yet appended to `line`; `None` inside a list of rows.
    segment_start: Option<usize>,
    /// The unclosed brackets and their offsets, at most `MAX_DEPTH` of them.
    brackets: Vec<(char, usize)>,
    depth: usize,
    /// The depth at which the current list of rows ends.
    list_depth: usize,
    /// The offset of a comment that contains a closing bracket, whose `#` may be an unquoted label.
    ambiguous_comment: Option<usize>,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a Arc<Source>, offset: usize) -> Self {
        let (line, segment_start, brackets) = (LogicalLine::new(source), Some(offset), Vec::new());
        Self {
            source,
            offset,
            line,
            segment_start,
            brackets,
            depth: 0,
            list_depth: 0,
            ambiguous_comment: None,
        }
    }

    fn scan_statement(&mut self) {
        let mut is_after_comma = false;
        while let Some(next) = self.get_remainder().chars().next() {
            match next {
                ';' if self.depth == 0 => break,
                '\n' | '\r' if self.depth == 0 && !is_after_comma => break,
                // No clause can start inside brackets, so one is unclosed: resume at the next line.
                '\n' | '\r' if self.depth > 0 && self.next_line_starts_clause() => break,
                '#' => self.scan_comment(),
                '/' if self.is_in_list() && self.get_remainder().starts_with("//") => self.scan_comment(),
                '"' | '\'' => self.scan_string(next),
                '(' | '[' | '{' => self.open_bracket(next),
                ')' | ']' | '}' if self.depth > 0 => self.close_bracket(next),
                _ if CURLY_QUOTES.contains(&next) => self.scan_curly_quotes(),
                _ => self.offset += next.len_utf8(),
            }
            if !next.is_whitespace() && next != '#' {
                is_after_comma = next == ',';
                self.line.symbol_count += u64::from(!self.is_in_list() && !self.is_inside_number(next));
            }
        }
        self.end_segment();
        if self.depth > 0 || is_after_comma {
            self.mark_if_unfinished();
        }
        if let Some(&(opener, offset)) = self.brackets.last() {
            self.report_unclosed_bracket(opener, offset);
        }
    }

    fn get_remainder(&self) -> &'a str {
        &self.source.text[self.offset..]
    }

    fn make_span(&self, range: Range<usize>) -> Span {
        Span { source: Arc::clone(self.source), range }
    }

    fn is_in_list(&self) -> bool {
        self.segment_start.is_none()
    }

    fn is_inside_number(&self, previous: char) -> bool {
        previous.is_ascii_digit() && self.get_remainder().starts_with(|next: char| next.is_ascii_digit())
    }

    /// Ends the current segment, which excludes the following text from the code.
    fn end_segment(&mut self) {
        if let Some(start) = self.segment_start.take() {
            self.line.append_segment(start..self.offset);
        }
    }

    /// Advances by `length` bytes without appending them to the code.
    fn skip_bytes(&mut self, length: usize) {
        let is_in_list = self.is_in_list();
        self.end_segment();
        self.offset += length;
        self.segment_start = (!is_in_list).then_some(self.offset);
    }

    /// Only the first error of a line is built and kept.
    fn record_error(&mut self, build_error: impl FnOnce(&Self) -> Diagnostic) {
        if self.line.early_error.is_none() {
            self.line.early_error = Some(build_error(self));
        }
    }

    fn mark_if_unfinished(&mut self) {
        self.line.is_unfinished |= self.get_remainder().is_empty() && self.line.early_error.is_none();
    }

    fn next_line_starts_clause(&self) -> bool {
        Clause::from_keyword(get_first_word(self.get_remainder()[1..].trim_start_matches([' ', '\t'])))
            .is_some()
    }

    fn scan_comment(&mut self) {
        let comment = get_first_line(self.get_remainder());
        if self.depth > 0 && comment.starts_with('#') && comment.contains([')', ']', '}']) {
            self.ambiguous_comment.get_or_insert(self.offset);
        }
        self.skip_bytes(comment.len());
    }

    fn scan_string(&mut self, quote: char) {
        let delimiter = if quote == '"' { "\"\"\"" } else { "'''" };
        if !self.is_in_list() && self.get_remainder().starts_with(delimiter) {
            return self.scan_text_block(delimiter);
        }
        let start = self.offset;
        let mut is_escaped = false;
        // Only a list of rows has escapes; elsewhere `'\'` is a label, and a path may contain backslashes.
        let end = self.get_remainder()[1..].find(|next| {
            let is_terminator = LINE_TERMINATORS.contains(&next) || (next == quote && !is_escaped);
            is_escaped = self.is_in_list() && next == '\\' && !is_escaped;
            is_terminator
        });
        self.offset += 1 + end.unwrap_or(self.get_remainder().len() - 1);
        if self.get_remainder().starts_with(quote) {
            self.offset += 1;
        } else {
            self.record_error(|scanner| {
                Diagnostic::new_error(format!("unterminated string: missing closing {quote}"))
                    .with_label(&scanner.make_span(start..start + 1), "opened here")
                    .with_help(format!("end the string with {quote} on the same line"))
            });
        }
    }

    fn scan_text_block(&mut self, delimiter: &str) {
        let start = self.offset;
        self.offset += delimiter.len();
        let remainder = self.get_remainder();
        let body = remainder.find(delimiter).map(|end| &remainder[..end]);
        // Triple quotes after `grid` on a later line open the next literal instead of closing this one.
        let next_grid_offset = body.and_then(|body| {
            let last_line_offset = body.rfind(LINE_TERMINATORS)?;
            let last_line_text = body[last_line_offset..].trim();
            (get_first_word(last_line_text).eq_ignore_ascii_case("grid") && body.ends_with(' '))
                .then_some(last_line_offset)
        });
        if let (Some(body), None) = (body, next_grid_offset) {
            self.skip_bytes(body.len());
            self.offset += delimiter.len();
        } else {
            self.skip_bytes(next_grid_offset.unwrap_or(remainder.len()));
            self.mark_if_unfinished();
            self.record_error(|scanner| {
                Diagnostic::new_error(format!("unterminated grid literal: missing closing {delimiter}"))
                    .with_label(
                        &scanner.make_span(start..start + delimiter.len()),
                        "the quotes were opened here",
                    )
                    .with_help(format!("put {delimiter} on a line of its own after the grid's last row"))
            });
        }
    }

    /// Reports a string in curly quotes, and skips it so that its contents cause no further errors.
    fn scan_curly_quotes(&mut self) {
        let is_quote = |next| CURLY_QUOTES.contains(&next) || matches!(next, '"' | '\'');
        let (start, remainder) = (self.offset, self.get_remainder());
        let body = remainder.trim_start_matches(is_quote);
        let opening = &remainder[..remainder.len() - body.len()];
        let is_block = opening.chars().count() >= 3;
        let end = body.find(|next| is_quote(next) || (!is_block && LINE_TERMINATORS.contains(&next)));
        let (contents, after) = body.split_at(end.unwrap_or(body.len()));
        self.offset += remainder.len() - after.trim_start_matches(is_quote).len();
        self.record_error(|scanner| {
            let quote = if opening.starts_with(['‘', '’']) { '\'' } else { '"' };
            let replacement =
                if is_block { "\"\"\"".to_owned() } else { format!("{quote}{contents}{quote}") };
            Diagnostic::new_error("curly quotes are not string delimiters")
                .with_label(&scanner.make_span(start..start + opening.len()), "a curly quote")
                .with_help(format!("use straight quotes: {replacement}"))
        });
    }

    fn open_bracket(&mut self, opener: char) {
        let offset = self.offset;
        self.offset += 1;
        if opener != '(' && !self.is_in_list() {
            self.end_segment();
            self.list_depth = self.depth;
        }
        self.depth += 1;
        if self.depth <= MAX_DEPTH {
            self.brackets.push((opener, offset));
        } else {
            self.record_error(|scanner| {
                Diagnostic::new_error(format_depth_error())
                    .with_label(&scanner.make_span(offset..offset + 1), "exceeds the limit")
            });
        }
    }

    fn close_bracket(&mut self, found: char) {
        let offset = self.offset;
        self.offset += 1;
        self.depth -= 1;
        if self.is_in_list() && self.depth == self.list_depth {
            self.segment_start = Some(offset);
        }
        if self.depth < MAX_DEPTH
            && let Some((opener, opener_offset)) = self.brackets.pop()
            && found != get_closing_bracket(opener)
        {
            self.record_error(|scanner| {
                Diagnostic::new_error(format!("mismatched brackets: `{opener}` is closed by `{found}`"))
                    .with_label(
                        &scanner.make_span(offset..offset + 1),
                        format!("expected `{}`", get_closing_bracket(opener)),
                    )
                    .with_label(&scanner.make_span(opener_offset..opener_offset + 1), "opened here")
            });
        }
    }

    fn report_unclosed_bracket(&mut self, opener: char, offset: usize) {
        self.record_error(|scanner| {
            let error = Diagnostic::new_error(format!("unclosed bracket `{opener}`"))
                .with_label(&scanner.make_span(offset..offset + 1), "opened here");
            match scanner.ambiguous_comment {
                Some(hash_offset) => error
                    .with_label(
                        &scanner.make_span(hash_offset..hash_offset + 1),
                        "the rest of this line is a comment",
                    )
                    .with_help("as a label, # must be quoted: '#'"),
                None => error.with_help(format!("add the missing `{}`", get_closing_bracket(opener))),
            }
        });
    }
}

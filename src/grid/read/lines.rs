//! The lines of a picture or a table, without the surrounding whitespace.

use std::cell::LazyCell;
use std::ops::Range;

use super::get_subslice_range;
use super::graphemes::count_graphemes;
use crate::grid::ReadError;
use crate::runtime::{Control, Stop};

/// The source of a grid's text. A literal is indented with its spec, whereas a file's blanks may be cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextOrigin {
    Literal,
    File,
}

/// One or more rows of text. Each pass splits the text again, since a list of rows could take
/// more memory than the grid.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    /// The whole input; error ranges index it.
    text: &'a str,
    /// From the start of the first row's line to the last character of the last row.
    body: &'a str,
    /// The length in bytes of the common indentation.
    indent: usize,
    /// LF, or CR if no LF separates two rows. The CR of a CRLF counts as trailing whitespace.
    terminator: char,
    origin: TextOrigin,
    pub control: &'a Control,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, origin: TextOrigin, control: &'a Control) -> Result<Self, ReadError> {
        let content = text.trim();
        let terminator = if !content.contains('\n') && content.contains('\r') { '\r' } else { '\n' };
        Self { text, body: text, indent: 0, terminator, origin, control }.select_rows(text)?.ok_or_else(
            || {
                ReadError::new("the grid is empty")
                    .with_span(0..text.len(), "there is no row here")
                    .with_help("write a line for each row, such as `S.#`")
            },
        )
    }

    /// The rows in `part`, a slice of the text, if there are any.
    fn select_rows(self, part: &'a str) -> Result<Option<Self>, Stop> {
        let part = part.trim_end();
        if part.is_empty() {
            return Ok(None);
        }
        let content_start = part.len() - part.trim_start().len();
        let body_start = part[..content_start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let lines = Self { body: &part[body_start..], indent: 0, ..self };
        let mut prefix = &part[body_start..content_start];
        for row in lines.iterate_rows() {
            if prefix.is_empty() {
                break;
            }
            let common = prefix.chars().zip(row?.chars()).take_while(|(left, right)| left == right);
            prefix = &prefix[..common.map(|(blank, _)| blank.len_utf8()).sum()];
        }
        Ok(Some(Self { indent: prefix.len(), ..lines }))
    }

    pub fn get_first_row(self) -> &'a str {
        self.body.split_once(self.terminator).map_or(self.body, |(first, _)| first)[self.indent..].trim_end()
    }

    pub fn skip_first_row(self) -> Result<Option<Self>, Stop> {
        self.body.split_once(self.terminator).map_or(Ok(None), |(_, rest)| self.select_rows(rest))
    }

    /// The rows before `line`, which is a slice of the body.
    pub fn select_rows_before(self, line: &str) -> Result<Option<Self>, Stop> {
        self.select_rows(&self.body[..get_subslice_range(self.body, line).start])
    }

    /// The text from the first row to the last.
    pub fn get_body(self) -> &'a str {
        self.body
    }

    /// Each non-blank line, without the common indentation and trailing whitespace.
    pub fn iterate_rows(self) -> impl Iterator<Item = Result<&'a str, Stop>> {
        self.iterate_untrimmed().map(|line| line.map(str::trim_end)).filter(|row| !matches!(row, Ok("")))
    }

    /// The first rows. Readers inspect these before the rest, so other formats cost them constant time
    /// per column, and a title does not hide a drawing.
    pub fn iterate_head(self) -> impl Iterator<Item = &'a str> {
        self.iterate_rows().map_while(Result::ok).take(8)
    }

    /// Each line from the first row to the last, blank lines included, with its trailing whitespace
    /// but without the common indentation.
    pub fn iterate_untrimmed(self) -> impl Iterator<Item = Result<&'a str, Stop>> {
        const LONG_LINE_BYTES: usize = 1024;
        self.text[self.get_untrimmed_range()].split(self.terminator).zip(0..).map(move |(line, index)| {
            if line.len() >= LONG_LINE_BYTES {
                self.control.check_stop()
            } else {
                self.control.poll_stop(index)
            }?;
            Ok(self.strip_indentation(line))
        })
    }

    /// The lines before the first row and the lines after the last, each from the nearest outwards.
    pub fn iterate_outer_lines(self) -> [Box<dyn Iterator<Item = &'a str> + 'a>; 2] {
        let Range { start, end } = self.get_untrimmed_range();
        let strip = move |line| self.strip_indentation(line);
        let mut after = self.text[end..].split(self.terminator);
        if self.is_block_literal() {
            // The last line is the indentation of the closing quotes.
            after.next_back();
        }
        [
            Box::new(self.text[..start].rsplit(self.terminator).skip(1).map(strip)),
            Box::new(after.skip(1).map(strip)),
        ]
    }

    /// The common indentation of the rows, as a slice of the first.
    pub fn get_indentation(self) -> &'a str {
        &self.body[..self.indent]
    }

    /// Whether the text is the content of a `"""` literal.
    pub fn is_block_literal(self) -> bool {
        self.origin == TextOrigin::Literal
    }

    /// The range of the body and the trailing whitespace of its last row.
    fn get_untrimmed_range(self) -> Range<usize> {
        let Range { start, end } = self.get_span(self.body);
        start..self.text[end..].find(['\n', '\r']).map_or(self.text.len(), |length| end + length)
    }

    fn strip_indentation(self, line: &'a str) -> &'a str {
        line.trim_end_matches('\r').get(self.indent..).unwrap_or(&line[..0])
    }

    /// The byte range of `part`, a slice of the text.
    pub fn get_span(self, part: &str) -> Range<usize> {
        get_subslice_range(self.text, part)
    }

    /// Refuses control characters in `part`, a slice of the text, since such a cell would be invisible.
    pub fn check_visible(self, part: &str) -> Result<(), ReadError> {
        // A fold has no early exit, which lets it vectorize.
        if !part.bytes().fold(false, |found, byte| found | byte.is_ascii_control()) {
            return Ok(());
        }
        let Some(found) = part.matches(|character: char| character.is_ascii_control()).next() else {
            return Ok(());
        };
        let (description, help) = match found {
            "\t" => ("a tab", "use blanks instead, or indent every row equally"),
            "\r" => ("a carriage return inside a line", "use the same line ends throughout: LF, CRLF or CR"),
            _ => ("a control character", "delete it; a file must be plain text, in UTF-8"),
        };
        Err(ReadError::new(format!("{description} cannot be a cell"))
            .with_span(self.get_span(found), format!("U+{:04X}", found.as_bytes()[0]))
            .with_help(help))
    }

    /// Rows must be evenly spaced: a larger gap may separate two grids, or a grid from its title.
    /// Unless the text has digits, a line of blanks as wide as the first row may be a row of a picture,
    /// so it is no gap.
    pub fn check_spacing(self) -> Result<(), ReadError> {
        let first_width = count_graphemes(self.get_first_row());
        let has_digits = LazyCell::new(|| self.body.bytes().any(|byte| byte.is_ascii_digit()));
        // A gap is the number of blank lines in it, and the last of them.
        let (mut gap, mut largest, mut smallest) = ((0, ""), (0, ""), usize::MAX);
        for line in self.iterate_untrimmed().skip(1) {
            let line = line?;
            if line.trim_end().is_empty() && (measure_blank_line(line) < first_width || *has_digits) {
                gap = (gap.0 + 1, line);
                continue;
            }
            smallest = smallest.min(gap.0);
            if gap.0 > largest.0 {
                largest = gap;
            }
            gap.0 = 0;
        }
        if largest.0 <= smallest {
            return Ok(());
        }
        Err(ReadError::new("there is an empty line between some rows of the grid, but not between all")
            .with_span(self.get_span(largest.1), "this line is empty")
            .with_help(
                "delete the empty line, and any title or note; give a second grid a `grid` of its own",
            ))
    }
}

/// The length of `line` if it has only spaces, otherwise 0.
pub fn measure_blank_line(line: &str) -> usize {
    if line.bytes().all(|byte| byte == b' ') { line.len() } else { 0 }
}

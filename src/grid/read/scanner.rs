//! The tokens of a list of rows, as Python, JSON, Rust, C and similar languages write them.

use std::borrow::Cow;
use std::ops::Range;

use super::literal::{is_literal, normalize_label};
use crate::grid::ReadError;

/// Unqualified names of the functions and macros that build a list without reordering its items.
const CONSTRUCTORS: [&str; 14] = [
    "array",
    "asarray",
    "matrix",
    "tensor",
    "dataframe",
    "vec",
    "vector",
    "list",
    "aslist",
    "of",
    "listof",
    "mutablelistof",
    "arrayof",
    "intarrayof",
];

/// A position in the text. Each method that consumes a token also skips the whitespace before it.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    pub position: usize,
}

/// A consumed opening bracket.
#[derive(Clone, Copy)]
pub struct Bracket {
    pub position: usize,
    pub closer: char,
    /// Whether the list is the first argument of a call, as in `array([0, 1], dtype=int)`.
    pub is_argument: bool,
}

/// The error for output from which a program omitted rows or columns.
pub fn build_elision_error(span: Range<usize>) -> ReadError {
    ReadError::new("the output is truncated: `...` replaces some rows or columns")
        .with_span(span, "cells are missing")
        .with_help("write every cell, with `numpy.savetxt`, `tolist()` or `DataFrame.to_csv`")
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    pub fn get_remainder(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn measure_line(&self) -> usize {
        self.get_remainder().find(['\n', '\r']).unwrap_or(self.get_remainder().len())
    }

    /// Skips whitespace and comments, and returns the next character.
    pub fn peek_character(&mut self) -> Option<char> {
        loop {
            let rest = self.get_remainder().trim_start();
            self.position = self.text.len() - rest.len();
            self.position += match rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => self.measure_line(),
                [b'/', b'*', ..] => match rest[2..].find("*/") {
                    Some(length) => length + 4,
                    None => return Some('/'),
                },
                _ => return rest.chars().next(),
            };
        }
    }

    /// Consumes the next character if it is `expected`.
    pub fn take_character(&mut self, expected: char) -> bool {
        let is_match = self.peek_character() == Some(expected);
        if is_match {
            self.position += expected.len_utf8();
        }
        is_match
    }

    pub fn skip_imports(&mut self) {
        while self.peek_character().is_some()
            && ["import ", "from "].iter().any(|word| self.get_remainder().starts_with(word))
        {
            self.position += self.measure_line();
        }
    }

    /// Consumes a declaration such as `maze =` or `int maze[2][3] =`.
    pub fn take_declaration(&mut self) -> bool {
        let starts_name = |character: char| character.is_alphabetic() || "_$@".contains(character);
        let is_part = |character: char| character.is_alphanumeric() || " \t_$@.,:;*&<>[]".contains(character);
        let rest = self.get_remainder().strip_prefix(starts_name);
        let rest = rest.and_then(|rest| rest.trim_start_matches(is_part).strip_prefix('='));
        self.position = rest.map_or(self.position, |rest| self.text.len() - rest.len());
        self.peek_character();
        rest.is_some()
    }

    /// Consumes the start of an object, such as `{"maze":`.
    pub fn take_object_key(&mut self) -> bool {
        let mut next = *self;
        let is_key = next.take_character('{')
            && if next.is_at_quote() { next.take_quoted().is_ok() } else { !next.take_word().is_empty() }
            && next.take_character(':');
        if is_key {
            *self = next;
        }
        is_key
    }

    /// Consumes a comma or a line break, if another list follows it.
    pub fn take_row_separator(&mut self) -> bool {
        let mut next = *self;
        let is_separated =
            next.take_character(',') || self.text[self.position..next.position].contains(['\n', '\r']);
        let has_row = is_separated && { next }.take_opener().is_some();
        if has_row {
            *self = next;
        }
        has_row
    }

    /// Consumes an opening bracket, with any constructor or array type before it.
    pub fn take_opener(&mut self) -> Option<Bracket> {
        let mut next = *self;
        next.take_character('&');
        let is_call = !next.take_array_type() && next.take_constructor();
        let mut bracket = next.take_bracket()?;
        if is_call
            && bracket.closer == ')'
            && let Some(argument) = next.take_bracket()
        {
            bracket = Bracket { is_argument: true, ..argument };
        }
        *self = next;
        Some(bracket)
    }

    fn take_bracket(&mut self) -> Option<Bracket> {
        let closer = match self.peek_character()? {
            '[' => ']',
            '{' => '}',
            '(' => ')',
            _ => return None,
        };
        self.position += 1;
        Some(Bracket { position: self.position - 1, closer, is_argument: false })
    }

    /// Consumes `new int[][]` or `[][]int` before a `{`.
    fn take_array_type(&mut self) -> bool {
        let Some(rest) = ["new", "[]"].iter().find_map(|prefix| self.get_remainder().strip_prefix(prefix))
        else {
            return false;
        };
        let is_part = |character: char| character.is_ascii_alphabetic() || " [],<>".contains(character);
        // The length bound keeps a long list of empty rows from being scanned once for each row.
        let length = rest.chars().take(64).take_while(|&character| is_part(character)).count();
        let rest =
            rest[length..].trim_start_matches(|character: char| character.is_ascii_digit()).trim_start();
        if rest.starts_with('{') {
            self.position = self.text.len() - rest.len();
        }
        rest.starts_with('{')
    }

    /// Consumes one of [`CONSTRUCTORS`] before its `(` or `!`, such as `np.array` or `vec!`.
    fn take_constructor(&mut self) -> bool {
        let word = self.peek_word();
        let name = word.rsplit('.').next().unwrap_or(word);
        let is_call = self.get_remainder()[word.len()..].starts_with(['(', '!'])
            && CONSTRUCTORS.iter().any(|constructor| constructor.eq_ignore_ascii_case(name));
        if is_call {
            self.position += word.len();
            self.take_character('!');
        }
        is_call
    }

    /// Consumes the remaining scalar arguments of a call, such as `, dtype=uint8`, and its `)`.
    pub fn finish_call(&mut self) -> Result<(), ReadError> {
        while self.take_character(',') {
            self.take_word();
            if self.take_character('=') && self.take_word().is_empty() && self.is_at_quote() {
                self.take_quoted()?;
            }
        }
        if self.take_character(')') {
            return Ok(());
        }
        Err(ReadError::new("the call around the list has no `)`, or has an unsupported argument")
            .with_span(self.peek_span(), "expected `)`")
            .with_help("keep only the list of rows"))
    }

    pub fn is_at_quote(&mut self) -> bool {
        matches!(self.peek_character(), Some('"' | '\''))
    }

    /// The byte range of the next word, or else of the next character.
    pub fn peek_span(&mut self) -> Range<usize> {
        let length = self.peek_character().map_or(0, char::len_utf8).max(self.peek_word().len());
        self.position..self.position + length
    }

    fn peek_word(&mut self) -> &'a str {
        self.peek_character();
        let rest = self.get_remainder();
        let is_part =
            |character: char| character.is_alphanumeric() || matches!(character, '_' | '.' | '-' | '+');
        &rest[..rest.len() - rest.trim_start_matches(is_part).len()]
    }

    pub fn take_word(&mut self) -> &'a str {
        let word = self.peek_word();
        self.position += word.len();
        word
    }

    /// Consumes a string, a number or a constant such as `True`.
    pub fn take_label(&mut self) -> Result<Cow<'a, str>, ReadError> {
        // Fast path: most cells of a large list are unsigned integers.
        let rest = self.get_remainder();
        let digit_count = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digit_count > 0 && matches!(rest.as_bytes().get(digit_count), Some(b',' | b' ')) {
            self.position += digit_count;
            return Ok(rest[..digit_count].into());
        }
        if self.is_at_quote() {
            return self.take_quoted();
        }
        let mut next = *self;
        let word = next.take_word();
        // NumPy prints the items of a Python list as `np.int64(0)` or `np.True_`.
        let label = match word.strip_prefix("np.").map(|name| name.trim_end_matches('_')) {
            None => is_literal(word).then(|| normalize_label(word)),
            Some(name) if is_literal(name) => Some(name.into()),
            Some(name) if ["int", "uint", "float", "str"].iter().any(|kind| name.starts_with(kind)) => {
                next.take_scalar_argument()
            }
            Some(_) => None,
        };
        if let Some(label) = label {
            *self = next;
            return Ok(label);
        }
        if word == "..." {
            return Err(build_elision_error(self.peek_span()));
        }
        let help = match self.peek_character() {
            Some('‘' | '’' | '“' | '”') => "use straight quotes, ' or \", instead of curly ones",
            Some('[' | '{' | '(') => {
                "a grid is a list of rows of cells: check for a missing or extra bracket"
            }
            Some(',') => "put a cell before this comma, or delete it",
            _ => "put a label in quotes, as in 'w'; `grid picture` reads brackets as cells",
        };
        Err(ReadError::new("a cell in a list must be quoted text or a number")
            .with_span(self.peek_span(), "this is neither")
            .with_help(help))
    }

    fn take_scalar_argument(&mut self) -> Option<Cow<'a, str>> {
        let is_scalar = self.take_character('(') && !self.peek_word().starts_with("np.");
        is_scalar.then(|| self.take_label().ok())?.filter(|_| self.take_character(')'))
    }

    /// Consumes the string literal at this position, and returns its content.
    fn take_quoted(&mut self) -> Result<Cow<'a, str>, ReadError> {
        let start = self.position;
        let quote = char::from(self.text.as_bytes()[start]);
        self.position += 1;
        let mut label = Cow::Borrowed(self.take_unescaped(quote));
        loop {
            let escape_start = self.position;
            let character = match self.get_remainder().chars().next() {
                Some(found) if found == quote => {
                    self.position += 1;
                    return Ok(label);
                }
                None | Some('\n' | '\r') => {
                    return Err(ReadError::new("this quote is never closed")
                        .with_span(start..start + 1, "opened here")
                        .with_help(format!("end the text with {quote} on the same line")));
                }
                Some('\\') => self.take_escape(),
                Some(control) => {
                    self.position += control.len_utf8();
                    None
                }
            };
            let Some(character) = character.filter(|character| !character.is_control()) else {
                return Err(ReadError::new("a label must consist of printable characters")
                    .with_span(escape_start..self.position, "an unknown escape, or a control character")
                    .with_help(r"write a backslash as \\, and leave out tabs and line ends"));
            };
            label.to_mut().push(character);
            label.to_mut().push_str(self.take_unescaped(quote));
        }
    }

    /// Consumes quoted text up to the next `quote`, escape or control character.
    fn take_unescaped(&mut self, quote: char) -> &'a str {
        let rest = self.get_remainder();
        let is_end = |character: char| character == quote || character == '\\' || character.is_control();
        let length = rest.find(is_end).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    /// The character that the backslash at this position starts, if it is a known escape.
    fn take_escape(&mut self) -> Option<char> {
        self.position += 1;
        let kind = self.get_remainder().chars().next()?;
        self.position += kind.len_utf8();
        let code = match kind {
            '\\' | '\'' | '"' | '/' | '#' => kind.into(),
            'x' => self.take_hex(2)?,
            'U' => self.take_hex(8)?,
            'u' if self.get_remainder().starts_with('{') => {
                self.position += 1;
                let code = self.take_hex(self.get_remainder().find('}')?)?;
                self.position += 1;
                code
            }
            'u' => match self.take_hex(4)? {
                // JSON writes an emoji as a surrogate pair.
                high @ 0xD800..0xDC00 if self.get_remainder().starts_with(r"\u") => {
                    self.position += 2;
                    return char::decode_utf16([high as u16, self.take_hex(4)? as u16]).next()?.ok();
                }
                code => code,
            },
            _ => return None,
        };
        char::from_u32(code)
    }

    fn take_hex(&mut self, digit_count: usize) -> Option<u32> {
        let code = u32::from_str_radix(self.get_remainder().get(..digit_count)?, 16).ok()?;
        self.position += digit_count;
        Some(code)
    }
}

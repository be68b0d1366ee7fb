//! Byte ranges of a source, and their conversion to lines and columns.

use std::ops::Range;
use std::sync::Arc;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::Source;

/// A range of a source. It serializes as `{source, start, end}`: the source's name and two [`Position`]s.
#[derive(Clone, Debug)]
pub struct Span {
    /// The source that contains the range.
    pub source: Arc<Source>,
    /// The byte offsets in the source's text.
    pub range: Range<usize>,
}

/// A position in a source. All fields count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Position {
    /// The byte offset from the start of the text.
    pub offset: usize,
    /// The line index.
    pub line: usize,
    /// The column in Unicode scalar values.
    pub column: usize,
    /// The column in UTF-16 code units, as JavaScript and the Language Server Protocol count.
    pub utf16_column: usize,
}

impl Span {
    /// The text in the range.
    pub fn get_text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// The position of the start of the range.
    pub fn get_start(&self) -> Position {
        self.source.get_position(self.range.start)
    }

    /// The position of the exclusive end of the range.
    pub fn get_end(&self) -> Position {
        self.source.get_position(self.range.end)
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Span", 3)?;
        fields.serialize_field("source", self.source.get_name())?;
        fields.serialize_field("start", &self.get_start())?;
        fields.serialize_field("end", &self.get_end())?;
        fields.end()
    }
}

impl Source {
    /// The position of the character that contains the byte `offset`, or of the end of the text.
    pub fn get_position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.find_line_index(offset);
        let prefix = &self.text[self.find_line_start(line)..offset];
        Position { offset, line, column: prefix.chars().count(), utf16_column: prefix.encode_utf16().count() }
    }
}

//! Serializes values as JSON, or as YAML whose scalars and nested collections are JSON.
//!
//! Strings are always quoted, so that no YAML parser reads a huge count as a float or `no` as a boolean.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Readers that parse numbers as doubles round some integers above this value, so those are written as strings.
pub const MAX_EXACT_INTEGER: u64 = 1 << 53;

/// Serializes `value` on one line.
pub fn serialize_json(value: &(impl Serialize + ?Sized)) -> String {
    serialize_value(value, 0)
}

/// Serializes the struct `fields` as a block mapping. The collections directly in it are in block style too.
pub fn serialize_yaml(fields: &impl Serialize) -> String {
    // A key whose value starts on the next line has a trailing space.
    serialize_value(fields, 2).lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn serialize_value(value: &(impl Serialize + ?Sized), max_block_depth: usize) -> String {
    let formatter = RecordFormatter { max_block_depth, ..RecordFormatter::default() };
    let mut serializer = Serializer::with_formatter(Vec::new(), formatter);
    value.serialize(&mut serializer).expect("a record has only string keys");
    String::from_utf8(serializer.into_inner()).expect("the serializer writes UTF-8")
}

#[derive(Default)]
struct RecordFormatter {
    /// Collections up to this depth are in YAML's block style; deeper ones are JSON.
    max_block_depth: usize,
    /// The number of open collections.
    depth: usize,
    /// Whether the innermost open collection has no item yet.
    is_empty: bool,
    /// Whether the current string is a key in a block mapping, which is not quoted.
    is_plain_key: bool,
}

impl RecordFormatter {
    fn is_block(&self) -> bool {
        self.depth <= self.max_block_depth
    }

    fn write_token<W: Write + ?Sized>(&self, writer: &mut W, json: &str, block: &str) -> io::Result<()> {
        writer.write_all(if self.is_block() { block } else { json }.as_bytes())
    }

    fn begin_collection<W: Write + ?Sized>(&mut self, writer: &mut W, bracket: &str) -> io::Result<()> {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        self.write_token(writer, bracket, "")
    }

    fn end_collection<W: Write + ?Sized>(&mut self, writer: &mut W, brackets: &str) -> io::Result<()> {
        self.write_token(writer, &brackets[1..], if self.is_empty { brackets } else { "" })?;
        (self.depth, self.is_empty) = (self.depth - 1, false);
        Ok(())
    }

    fn begin_item<W: Write + ?Sized>(&mut self, writer: &mut W, block_prefix: &str) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.is_empty);
        self.write_token(writer, if is_first { "" } else { "," }, block_prefix)
    }
}

impl Formatter for RecordFormatter {
    fn write_u64<W: Write + ?Sized>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        if value > MAX_EXACT_INTEGER { write!(writer, "\"{value}\"") } else { write!(writer, "{value}") }
    }

    /// The only floats in a record are seconds, which have microsecond precision.
    fn write_f64<W: Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        write!(writer, "{value:.6}")
    }

    fn begin_string<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(if self.is_plain_key { b"" } else { b"\"" })
    }

    fn end_string<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin_string(writer)
    }

    /// Also escapes the characters that JSON permits but YAML or a terminal would interpret.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        mut fragment: &str,
    ) -> io::Result<()> {
        let needs_escape = |&(_, character): &(usize, char)| {
            character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}')
        };
        while let Some((index, character)) = fragment.char_indices().find(needs_escape) {
            write!(writer, "{}\\u{:04x}", &fragment[..index], u32::from(character))?;
            fragment = &fragment[index + character.len_utf8()..];
        }
        writer.write_all(fragment.as_bytes())
    }

    fn begin_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin_collection(writer, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, writer: &mut W, _is_first: bool) -> io::Result<()> {
        self.begin_item(writer, "\n- ")
    }

    fn end_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end_collection(writer, "[]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.begin_collection(writer, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.is_plain_key = self.is_block();
        let block_prefix = match self.depth {
            1 if is_first => "",
            1 => "\n",
            _ => "\n  ",
        };
        self.begin_item(writer, block_prefix)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.is_plain_key = false;
        self.write_token(writer, ":", ": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.end_collection(writer, "{}")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{serialize_json, serialize_yaml};

    #[test]
    fn an_integer_above_2_to_the_53_is_a_string() {
        assert_eq!(serialize_json(&(1_u64 << 53)), "9007199254740992");
        assert_eq!(serialize_json(&((1_u64 << 53) + 1)), "\"9007199254740993\"");
    }

    #[test]
    fn yaml_has_two_block_levels_and_quoted_strings() {
        let fields = json!({"a": [], "b": [{"c": [1, 2]}, "no"], "d": {"e": 0.5, "f": {}}, "g": null});
        let expected = "a: []\nb:\n- {\"c\":[1,2]}\n- \"no\"\nd:\n  e: 0.500000\n  f: {}\ng: null\n";
        assert_eq!(serialize_yaml(&fields), expected);
    }
}

//! Writes one JSON object or YAML document incrementally, so that paths and large tables are streamed.

use std::io::{self, Write};

use serde::Serialize;

use super::serializer::{serialize_json, serialize_yaml};

/// A machine-readable output format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFormat {
    /// One JSON object on one line for each query.
    Json,
    /// One YAML document for each query.
    Yaml,
}

impl DataFormat {
    #[inline]
    pub(super) fn select_token(self, json: &'static str, yaml: &'static str) -> &'static [u8] {
        if self == Self::Json { json.as_bytes() } else { yaml.as_bytes() }
    }
}

pub struct RecordWriter<'a> {
    pub format: DataFormat,
    out: &'a mut dyn Write,
    /// Whether the open list has no item yet.
    is_list_empty: bool,
}

impl<'a> RecordWriter<'a> {
    /// Starts a record whose `query` field is `keyword`.
    pub fn begin_record(out: &'a mut dyn Write, format: DataFormat, keyword: &str) -> io::Result<Self> {
        match format {
            DataFormat::Json => write!(out, "{{\"query\":\"{keyword}\"")?,
            DataFormat::Yaml => writeln!(out, "---\nquery: \"{keyword}\"")?,
        }
        Ok(Self { format, out, is_list_empty: true })
    }

    /// Appends the fields of the struct `fields`, and ends the record.
    pub fn end_record(mut self, fields: &impl Serialize) -> io::Result<()> {
        self.write_fields(fields)?;
        self.write_token("}\n", "")
    }

    /// Appends the fields of the struct `fields`, in declaration order.
    pub fn write_fields(&mut self, fields: &impl Serialize) -> io::Result<()> {
        match self.format {
            DataFormat::Json => {
                let object = serialize_json(fields);
                write!(self.out, ",{}", &object[1..object.len() - 1])
            }
            DataFormat::Yaml => self.out.write_all(serialize_yaml(fields).as_bytes()),
        }
    }

    /// Streams a mapping from integers to strings of digits.
    pub fn write_count_table(
        &mut self,
        key: &str,
        entries: impl Iterator<Item = (u64, String)>,
    ) -> io::Result<()> {
        self.write_key(key)?;
        let mut is_empty = true;
        for (number, digits) in entries {
            self.write_token(if is_empty { "{" } else { "," }, "\n  ")?;
            is_empty = false;
            match self.format {
                DataFormat::Json => write!(self.out, "\"{number}\":\"{digits}\"")?,
                DataFormat::Yaml => write!(self.out, "\"{number}\": \"{digits}\"")?,
            }
        }
        if is_empty { self.write_token("{}", " {}\n") } else { self.write_token("}", "\n") }
    }

    /// Starts a streamed list.
    pub fn begin_list(&mut self, key: &str) -> io::Result<()> {
        self.is_list_empty = true;
        self.write_key(key)?;
        self.write_token("[", "")
    }

    /// Starts an item of the open list, and returns the stream to which the caller writes it.
    pub fn begin_item(&mut self) -> io::Result<&mut dyn Write> {
        let is_first = std::mem::take(&mut self.is_list_empty);
        self.write_token(if is_first { "" } else { "," }, "\n- ")?;
        Ok(self.out)
    }

    pub fn end_list(&mut self) -> io::Result<()> {
        self.write_token("]", if self.is_list_empty { " []\n" } else { "\n" })
    }

    fn write_key(&mut self, key: &str) -> io::Result<()> {
        match self.format {
            DataFormat::Json => write!(self.out, ",\"{key}\":"),
            DataFormat::Yaml => write!(self.out, "{key}:"),
        }
    }

    fn write_token(&mut self, json: &'static str, yaml: &'static str) -> io::Result<()> {
        self.out.write_all(self.format.select_token(json, yaml))
    }
}

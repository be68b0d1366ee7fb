//! Streams the `paths` of a record.

use core::fmt::NumBuffer;
use std::io;

use super::record_writer::RecordWriter;
use super::serializer::{MAX_EXACT_INTEGER, serialize_json};
use crate::grid::Cell;
use crate::interpreter::Job;
use crate::ir::Path;
use crate::render::labels::has_identifying_labels;
use crate::render::numbers::CostCache;
use crate::render::path_buffer::{ByteBuffer, CoordinateFormatter, PathBuffer};

/// The most cells whose text is held in memory at once.
const CHUNK_SIZE: usize = 1 << 14;

/// Writes paths as the items of a record's open list.
pub struct PathWriter<'a> {
    job: &'a Job,
    coordinates: CoordinateFormatter,
    cell_buffer: PathBuffer,
    label_buffer: PathBuffer,
    cost_cache: CostCache,
}

impl<'a> PathWriter<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            coordinates: CoordinateFormatter::new(job.shape(), b',', *b"[]"),
            cell_buffer: PathBuffer::default(),
            label_buffer: PathBuffer::default(),
            cost_cache: CostCache::default(),
        }
    }

    pub fn write_path(&mut self, record: &mut RecordWriter, path: &Path) -> io::Result<()> {
        let Self { job, coordinates, cell_buffer, label_buffer, cost_cache } = self;
        let format = record.format;
        let out = record.begin_item()?;
        out.write_all(format.select_token("{\"cells\":[", "cells: ["))?;
        let mut text = if path.cells.len() <= CHUNK_SIZE {
            cell_buffer.format_coordinates(&path.cells, coordinates)
        } else {
            format_in_chunks(cell_buffer, out, &path.cells, |text, previous, cell| {
                coordinates.push_cell(text, previous, cell);
            })?
        };
        text.push_bytes(format.select_token("],\"moves\":", "]\n  moves: "));
        text.push_bytes(path.moves().format_into(&mut NumBuffer::new()).as_bytes());
        text.push_bytes(format.select_token(",\"cost\":", "\n  cost: "));
        if path.cost > MAX_EXACT_INTEGER && job.puzzle.cost_model.get_unit() == 1 {
            text.push_bytes(serialize_json(&path.cost).as_bytes());
        } else {
            text.push_bytes(cost_cache.format_cost(job, path.cost).as_bytes());
        }
        if has_identifying_labels(&job.puzzle) {
            text.push_bytes(format.select_token(",\"labels\":[", "\n  labels: ["));
            out.write_all(text.as_bytes())?;
            text = format_in_chunks(label_buffer, out, &path.cells, |text, previous, cell| {
                text.push_bytes(if previous.is_some() { b"," } else { b"" });
                text.push_bytes(serialize_json(job.puzzle.grid.get_label(cell)).as_bytes());
            })?;
            text.push_bytes(b"]");
        }
        text.push_bytes(format.select_token("}", ""));
        out.write_all(text.as_bytes())
    }
}

/// Formats `path` in chunks, so that the text of a very long path is never in memory at once. Writes
/// every chunk but the last to `out`, and returns the last.
#[inline]
fn format_in_chunks<'b>(
    buffer: &'b mut PathBuffer,
    out: &mut dyn io::Write,
    path: &[Cell],
    push_cell: impl Fn(&mut ByteBuffer, Option<Cell>, Cell),
) -> io::Result<&'b mut ByteBuffer> {
    let mut remaining = path;
    while remaining.len() > CHUNK_SIZE {
        let text = buffer.format_path(&remaining[..CHUNK_SIZE], &push_cell);
        text.push_bytes(b",");
        out.write_all(text.as_bytes())?;
        remaining = &remaining[CHUNK_SIZE..];
    }
    Ok(buffer.format_path(remaining, push_cell))
}

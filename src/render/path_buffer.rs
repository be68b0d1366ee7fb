//! Incremental formatting of paths: consecutive paths of a listing share a long prefix, whose text is reused.

use core::fmt::NumBuffer;

use crate::grid::{Cell, Shape};

/// An append-only byte buffer. Unlike a `Vec`, it can copy a whole [`PaddedText`] and keep only its prefix.
#[derive(Default)]
pub struct ByteBuffer {
    /// The bytes from `length` on are spare capacity.
    bytes: Vec<u8>,
    length: usize,
}

impl ByteBuffer {
    #[inline(always)]
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        let length = self.length + bytes.len();
        if length > self.bytes.len() {
            self.bytes = grow_storage(std::mem::take(&mut self.bytes), length);
        }
        self.bytes[self.length..length].copy_from_slice(bytes);
        self.length = length;
    }

    #[inline(always)]
    fn push_padded_text(&mut self, text: &PaddedText) {
        self.push_bytes(text);
        self.length -= text.len() - usize::from(text[LENGTH_INDEX]);
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// Takes `bytes` by value, so that a buffer in a hot loop can stay in registers.
#[cold]
fn grow_storage(mut bytes: Vec<u8>, min_length: usize) -> Vec<u8> {
    bytes.resize(2 * min_length, 0);
    bytes
}

/// The last formatted path, its text, and the byte offset of each cell in that text.
#[derive(Default)]
pub struct PathBuffer {
    /// The first `cell_count` are the last path; the rest is spare capacity.
    cells: Vec<Cell>,
    cell_count: usize,
    /// The first `offsets[n]` bytes of `text` are the text of the first `n` cells.
    offsets: Vec<usize>,
    text: ByteBuffer,
}

impl PathBuffer {
    /// The text of `path`. Only the suffix that differs from the last path is formatted, by `push_cell`,
    /// which receives the previous cell and the current one. Bytes that the caller appends to the result
    /// last until the next call.
    #[inline]
    pub fn format_path(
        &mut self,
        path: &[Cell],
        push_cell: impl Fn(&mut ByteBuffer, Option<Cell>, Cell),
    ) -> &mut ByteBuffer {
        if self.offsets.len() <= path.len() {
            self.offsets.resize(path.len() + 1, 0);
            self.cells.resize(path.len(), 0);
        }
        let prefix_length = get_common_prefix_length(&self.cells[..self.cell_count], path);
        self.cell_count = path.len();
        let mut text =
            ByteBuffer { bytes: std::mem::take(&mut self.text.bytes), length: self.offsets[prefix_length] };
        let mut previous = path[..prefix_length].last().copied();
        let slots = self.cells[prefix_length..].iter_mut().zip(&mut self.offsets[prefix_length + 1..]);
        for (&cell, (cached_cell, offset)) in path[prefix_length..].iter().zip(slots) {
            push_cell(&mut text, previous.replace(cell), cell);
            (*cached_cell, *offset) = (cell, text.length);
        }
        self.text = text;
        &mut self.text
    }

    /// [`format_path`](Self::format_path) as coordinates. With a lookup table, capacity is checked once per path.
    #[inline]
    pub fn format_coordinates(&mut self, path: &[Cell], formatter: &CoordinateFormatter) -> &mut ByteBuffer {
        let prefix_length = get_common_prefix_length(&self.cells[..self.cell_count], path);
        let can_use_table =
            prefix_length > 0 && path.len() <= self.cells.len() && !formatter.table.is_empty();
        if !can_use_table || self.text.bytes.len() < path.len() * size_of::<PaddedText>() {
            self.text.bytes.resize(self.text.bytes.len().max(path.len() * size_of::<PaddedText>()), 0);
            return self.format_path(path, |text, previous, cell| formatter.push_cell(text, previous, cell));
        }
        let (bytes, mut length) = (&mut self.text.bytes[..], self.offsets[prefix_length]);
        let slots = self.cells[prefix_length..].iter_mut().zip(&mut self.offsets[prefix_length + 1..]);
        for (&cell, (cached_cell, offset)) in path[prefix_length..].iter().zip(slots) {
            let cell_text = &formatter.table[cell as usize];
            bytes[length..][..cell_text.len()].copy_from_slice(cell_text);
            length += usize::from(cell_text[LENGTH_INDEX]);
            (*cached_cell, *offset) = (cell, length);
        }
        (self.cell_count, self.text.length) = (path.len(), length);
        &mut self.text
    }
}

/// Rounds the length down to a multiple of the block size that one instruction compares.
#[inline]
fn get_common_prefix_length(left: &[Cell], right: &[Cell]) -> usize {
    const BLOCK_SIZE: usize = 4;
    let (left, right) = (left.as_chunks::<BLOCK_SIZE>().0, right.as_chunks::<BLOCK_SIZE>().0);
    BLOCK_SIZE * left.iter().zip(right).take_while(|(left, right)| left == right).count()
}

/// The text of one cell, with its length at [`LENGTH_INDEX`]. In a grid of at most `MAX_CELLS`, a row
/// and a column have at most ten digits in total.
type PaddedText = [u8; 16];
const LENGTH_INDEX: usize = 15;

/// Formats a cell as its row and column in brackets.
pub struct CoordinateFormatter {
    shape: Shape,
    separator: u8,
    brackets: [u8; 2],
    /// The separator and text of each cell; empty for a large grid.
    table: Vec<PaddedText>,
}

impl CoordinateFormatter {
    /// A larger lookup table costs more to build than it saves.
    const MAX_TABLE_SIZE: usize = 4096;

    pub fn new(shape: Shape, separator: u8, brackets: [u8; 2]) -> Self {
        let mut formatter = Self { shape, separator, brackets, table: Vec::new() };
        if shape.area() <= Self::MAX_TABLE_SIZE {
            formatter.table = shape.cells().map(|cell| formatter.format_cell(cell, true)).collect();
        }
        formatter
    }

    /// Appends the text of `cell`, after the separator if there is a `previous` cell.
    #[inline(always)]
    pub fn push_cell(&self, text: &mut ByteBuffer, previous: Option<Cell>, cell: Cell) {
        match (previous, self.table.get(cell as usize)) {
            (Some(_), Some(cell_text)) => text.push_padded_text(cell_text),
            _ => text.push_padded_text(&self.format_cell(cell, previous.is_some())),
        }
    }

    #[inline(never)]
    fn format_cell(&self, cell: Cell, has_separator: bool) -> PaddedText {
        let (row, column) = self.shape.position(cell);
        let (mut text, mut length) = (PaddedText::default(), 0);
        let mut push_bytes = |bytes: &[u8]| {
            for &byte in bytes {
                text[length] = byte;
                length += 1;
            }
        };
        push_bytes(has_separator.then_some(self.separator).as_slice());
        push_bytes(&self.brackets[..1]);
        push_bytes(row.format_into(&mut NumBuffer::new()).as_bytes());
        push_bytes(b",");
        push_bytes(column.format_into(&mut NumBuffer::new()).as_bytes());
        push_bytes(&self.brackets[1..]);
        text[LENGTH_INDEX] = length as u8;
        text
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn incremental_formatting_equals_formatting_from_scratch() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for shape in [
            Shape { rows: 1, columns: 4096 },
            Shape { rows: 3, columns: 2 },
            Shape { rows: 10_000, columns: 10_000 },
        ] {
            let formatter = CoordinateFormatter::new(shape, b' ', *b"()");
            let (mut buffer, mut path) = (PathBuffer::default(), Vec::new());
            for _ in 0..2000 {
                path.truncate(path.len().saturating_sub(rng.random_range(0..12)));
                path.extend((0..rng.random_range(1..11)).map(|_| rng.random_range(shape.cells())));
                let expected =
                    path.iter().map(|&cell| format!("{:?}", shape.position(cell)).replace(' ', ""));
                let text = buffer.format_coordinates(&path, &formatter);
                assert_eq!(String::from_utf8_lossy(text.as_bytes()), expected.collect::<Vec<_>>().join(" "));
                text.push_bytes(b"\n");
            }
        }
    }
}

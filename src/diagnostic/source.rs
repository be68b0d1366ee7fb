//! A named source text, with a sparse line index.

use std::path::PathBuf;
use std::sync::OnceLock;

/// Line breaks are counted per block of this size, since an index of every line could exceed the text's size.
const BLOCK_BYTES: usize = 4096;

/// Text that the user wrote: a spec, a line at the prompt, or a grid file.
#[derive(Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    /// The base of the relative paths in `text`.
    pub(crate) directory: PathBuf,
    /// LF, or CR if no LF separates two lines.
    terminator: u8,
    /// The number of line breaks before each block, computed on first use.
    break_counts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Creates a source that diagnostics call `name`. Paths in it are relative to the working directory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text: String = text.into();
        let content = text.trim();
        let terminator = if !content.contains('\n') && content.contains('\r') { b'\r' } else { b'\n' };
        Self { name: name.into(), text, terminator, directory: PathBuf::new(), break_counts: OnceLock::new() }
    }

    /// Makes the paths in the text relative to `directory`.
    pub fn in_folder(mut self, directory: impl Into<PathBuf>) -> Self {
        self.directory = directory.into();
        self
    }

    /// The name that diagnostics show.
    pub fn get_name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn get_text(&self) -> &str {
        &self.text
    }

    /// The index of the line that contains the byte `offset`.
    pub(super) fn find_line_index(&self, offset: usize) -> usize {
        let block_index = offset / BLOCK_BYTES;
        let block_prefix = &self.text.as_bytes()[block_index * BLOCK_BYTES..offset];
        self.get_break_counts()[block_index] + self.find_breaks(block_prefix).count()
    }

    /// The byte offset of the start of a line.
    pub(super) fn find_line_start(&self, line_index: usize) -> usize {
        let Some(break_index) = line_index.checked_sub(1) else { return 0 };
        let break_counts = self.get_break_counts();
        let block_index = break_counts.partition_point(|&count| count <= break_index) - 1;
        let block_start = block_index * BLOCK_BYTES;
        let mut breaks = self.find_breaks(&self.text.as_bytes()[block_start..]);
        block_start + breaks.nth(break_index - break_counts[block_index]).expect("the line exists") + 1
    }

    /// The text of a line, without its terminator.
    pub(super) fn get_line(&self, line_index: usize) -> &str {
        self.text[self.find_line_start(line_index)..]
            .split(['\n', self.terminator.into()])
            .next()
            .unwrap_or_default()
            .trim_end_matches('\r')
    }

    fn get_break_counts(&self) -> &[usize] {
        self.break_counts.get_or_init(|| {
            let mut total = 0;
            let totals = self.text.as_bytes().chunks(BLOCK_BYTES).map(|block| {
                total += self.find_breaks(block).count();
                total
            });
            [0].into_iter().chain(totals).collect()
        })
    }

    fn find_breaks(&self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        (0..bytes.len()).filter(|&index| bytes[index] == self.terminator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_found_across_blocks() {
        let lengths = [BLOCK_BYTES - 1, 0, 0, 3 * BLOCK_BYTES, 5, BLOCK_BYTES - 10, 0];
        let source = Source::new("a", lengths.map(|length| "x".repeat(length)).join("\n"));
        let mut start = 0;
        for (index, length) in lengths.into_iter().enumerate() {
            assert_eq!((source.find_line_start(index), source.get_line(index).len()), (start, length));
            assert_eq!([start, start + length].map(|offset| source.find_line_index(offset)), [index; 2]);
            start += length + 1;
        }
    }
}

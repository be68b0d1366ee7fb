//! The interface through which the library accesses files, and its two implementations.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// The provider of every file that a spec names: grids, images, maps and variants. The library
/// accesses the file system in no other way.
///
/// [`Control::with_file_loader`](crate::Control::with_file_loader) selects a loader. Paths are not
/// normalized: a spec may name an absolute path, or one with `..`.
pub trait FileLoader: Send + Sync {
    /// Returns the contents of `path`, truncated to `max_bytes`.
    fn read_file(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;

    /// Returns the size of `path` in bytes, or `None` if it is unknown, as for a pipe. A file of unknown
    /// size is read on a separate thread, so that a blocked read can be cancelled.
    fn get_file_size(&self, _path: &Path) -> io::Result<Option<u64>> {
        Ok(None)
    }

    /// Returns the canonical form of `path`, which is a file or a directory.
    fn canonicalize_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }
}

impl fmt::Debug for dyn FileLoader {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("FileLoader")
    }
}

/// The default loader, which reads any file that the process may read.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystemLoader;

impl FileLoader for FileSystemLoader {
    fn read_file(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        read_stream(&file, file.metadata().map_or(0, |metadata| metadata.len()), max_bytes)
    }

    fn get_file_size(&self, path: &Path) -> io::Result<Option<u64>> {
        path.metadata().map(|metadata| metadata.is_file().then_some(metadata.len()))
    }

    fn canonicalize_path(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }
}

/// Serves files from memory. It has none by default, so a spec can then read no file at all.
#[derive(Clone, Debug, Default)]
pub struct MemoryLoader {
    files: HashMap<PathBuf, Vec<u8>>,
}

impl MemoryLoader {
    /// Adds or replaces the file at `path`.
    pub fn with_file(mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.into(), contents.into());
        self
    }

    fn get_contents(&self, path: &Path) -> io::Result<&[u8]> {
        self.files.get(path).map(Vec::as_slice).ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl FileLoader for MemoryLoader {
    fn read_file(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let contents = self.get_contents(path)?;
        Ok(contents[..max_bytes.min(contents.len() as u64) as usize].to_vec())
    }

    fn get_file_size(&self, path: &Path) -> io::Result<Option<u64>> {
        Ok(Some(self.get_contents(path)?.len() as u64))
    }
}

/// Reads at most `max_bytes` of `stream`. `size_hint` is its expected length, or 0 if that is unknown.
pub fn read_stream(mut stream: impl Read, size_hint: u64, max_bytes: u64) -> io::Result<Vec<u8>> {
    const MIN_HEAD_BYTES: u64 = 1 << 20;
    // Untouched capacity uses no physical memory, whereas reallocation holds the bytes twice. It does use
    // address space, so only a long stream reserves `max_bytes`.
    const GROWTH_FACTOR: u64 = 16;
    let mut end_offset = size_hint.saturating_add(1).max(MIN_HEAD_BYTES).min(max_bytes);
    let mut bytes = Vec::with_capacity(size_hint.min(max_bytes) as usize);
    loop {
        stream.by_ref().take(end_offset - bytes.len() as u64).read_to_end(&mut bytes)?;
        if (bytes.len() as u64) < end_offset || end_offset == max_bytes {
            break;
        }
        let grown_offset = end_offset.saturating_mul(GROWTH_FACTOR);
        end_offset = if grown_offset < max_bytes / 2 { grown_offset } else { max_bytes };
        bytes.try_reserve_exact(end_offset as usize - bytes.len()).ok();
    }
    // Capacity counts against the memory limit.
    bytes.shrink_to_fit();
    Ok(bytes)
}

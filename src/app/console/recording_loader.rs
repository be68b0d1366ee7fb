//! A file loader that records its reads, so that no output replaces an input.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gridwalk::{FileLoader, FileSystemLoader};

#[derive(Default)]
pub struct RecordingLoader {
    canonical_paths: Mutex<BTreeSet<PathBuf>>,
}

impl RecordingLoader {
    pub fn record_path(&self, path: &Path) {
        self.lock_paths().extend(path.canonicalize());
    }

    /// Whether the file at `path` has been read, under this path or any other.
    pub fn is_input(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.lock_paths().contains(&path))
    }

    fn lock_paths(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.canonical_paths.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileLoader for RecordingLoader {
    fn read_file(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.record_path(path);
        FileSystemLoader.read_file(path, max_bytes)
    }

    /// This also records `path`, since a file that exceeds a limit is never read.
    fn get_file_size(&self, path: &Path) -> io::Result<Option<u64>> {
        self.record_path(path);
        FileSystemLoader.get_file_size(path)
    }

    fn canonicalize_path(&self, path: &Path) -> io::Result<PathBuf> {
        FileSystemLoader.canonicalize_path(path)
    }
}

//! Detects whether replacing a file would lose data that `:save` did not write.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

/// The length and hash of a file's contents.
#[derive(Clone, Copy, PartialEq)]
struct Fingerprint {
    byte_count: u64,
    hash: u64,
}

impl Fingerprint {
    fn from_bytes(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self { byte_count: bytes.len() as u64, hash: hasher.finish() }
    }

    /// The file is read only if its length matches.
    fn matches_file(self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|metadata| metadata.len() == self.byte_count)
            && fs::read(path).is_ok_and(|bytes| Self::from_bytes(&bytes) == self)
    }
}

/// What `:save` last wrote to each canonical path in this session.
#[derive(Default)]
pub struct SavedFiles(HashMap<PathBuf, Fingerprint>);

impl SavedFiles {
    pub fn record_write(&mut self, path: &Path, bytes: &[u8]) {
        self.0.extend(path.canonicalize().map(|path| (path, Fingerprint::from_bytes(bytes))));
    }

    /// Whether `path` is absent, is empty, already contains `new_bytes`, or is unchanged since `:save`.
    pub fn is_safe_to_replace(&self, path: &Path, new_bytes: &[u8]) -> bool {
        let Ok(path) = path.canonicalize() else { return !path.exists() };
        let replaceable = [&[], new_bytes].map(Fingerprint::from_bytes);
        replaceable.iter().chain(self.0.get(&path)).any(|fingerprint| fingerprint.matches_file(&path))
    }
}

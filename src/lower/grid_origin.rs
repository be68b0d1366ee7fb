//! The parameters that reproduce a grid, where the text of its setting does not.

use std::path::{Path, PathBuf};

use crate::grid::FileMode;
use crate::syntax::ast::GridSource;

#[derive(Debug)]
pub(super) enum GridOrigin {
    /// A size or a literal, which the text of the setting reproduces.
    Inline,
    /// `seed` may come from a `seed` setting that has changed since.
    Maze {
        rows: u64,
        columns: u64,
        loops: u64,
        seed: u64,
    },
    File(PathBuf, FileMode),
}

impl GridOrigin {
    /// `directory` is the base of a relative path, and `default_seed` is for a maze without its own.
    pub fn from_source(source: &GridSource, directory: &Path, default_seed: u64) -> Self {
        match source {
            &GridSource::Maze { rows, columns, loops, seed } => {
                Self::Maze { rows, columns, loops, seed: seed.unwrap_or(default_seed) }
            }
            GridSource::File { name, mode } => Self::File(directory.join(&name.item), *mode),
            _ => Self::Inline,
        }
    }
}

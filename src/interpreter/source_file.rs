//! Loads a source from a file or a stream.

use std::io::Read;
use std::path::Path;

use super::LoadError;
use crate::diagnostic::{Diagnostic, Source};
use crate::grid::{ReadError, load_stream_text, load_text};
use crate::runtime::Control;

impl Source {
    /// Reads the UTF-8 or UTF-16 file at `path` through the file loader of `control`. Paths in the text are
    /// relative to the file's directory.
    pub fn from_file(path: &Path, control: &Control) -> Result<Self, LoadError> {
        let text = load_text(path, control).map_err(convert_read_error)?;
        Ok(Self::new(path.display().to_string(), text).in_folder(path.parent().unwrap_or(Path::new(""))))
    }

    /// Reads `reader` to its end, with the encodings and limits of [`from_file`](Self::from_file).
    pub fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        control: &Control,
    ) -> Result<Self, LoadError> {
        Ok(Self::new(name, load_stream_text(name, reader, control).map_err(convert_read_error)?))
    }
}

fn convert_read_error(error: ReadError) -> LoadError {
    match error {
        ReadError::Stopped(stop) => LoadError::Stopped(stop),
        ReadError::Invalid { message, help, .. } => {
            LoadError::Bad(vec![help.into_iter().fold(Diagnostic::new_error(message), Diagnostic::with_help)])
        }
    }
}

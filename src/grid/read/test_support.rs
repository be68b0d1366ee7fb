//! Assertions on grid files, for the tests of each reader.

use super::{FileError, FileMode, read_file};
use crate::grid::{Grid, ReadError};
use crate::runtime::Control;

pub fn load_grid(name: &str, bytes: impl AsRef<[u8]>) -> Result<Grid, FileError> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    read_file(&path, FileMode::Detect, &Control::default()).map(|loaded| loaded.grid)
}

/// Asserts that `result`, which was read from `text`, is a consistent grid or an error with valid spans.
#[track_caller]
pub fn assert_well_formed(text: &str, result: Result<Grid, ReadError>) {
    match result {
        Ok(grid) => {
            assert_eq!(grid.select_cells_by_label(|_| true).len(), grid.get_shape().area(), "{text:?}")
        }
        Err(ReadError::Invalid { spans, .. }) => {
            assert!(spans.into_iter().all(|(span, _)| text.get(span).is_some()), "{text:?}");
        }
        Err(stopped) => panic!("{stopped:?}"),
    }
}

/// The labels, with `/` between rows.
#[track_caller]
pub fn read_labels(name: &str, bytes: impl AsRef<[u8]>) -> String {
    format_labels(&load_grid(name, bytes).unwrap(), "")
}

/// The labels, with `separator` between cells and `/` between rows.
pub fn format_labels(grid: &Grid, separator: &str) -> String {
    let labels: Vec<_> = grid.get_shape().cells().map(|cell| grid.get_label(cell)).collect();
    labels
        .chunks(grid.get_shape().columns as usize)
        .map(|row| row.join(separator))
        .collect::<Vec<_>>()
        .join("/")
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, expected_message: &str, expected_cause: &str) {
    let Err(FileError { error: ReadError::Invalid { message, spans, .. }, text }) = load_grid(name, bytes)
    else {
        panic!("expected an error for {name}")
    };
    assert!(message.contains(expected_message), "{message}");
    let text = text.unwrap_or_default();
    assert_eq!(spans.first().map_or("", |(span, _)| &text[span.clone()]), expected_cause, "{message}");
}

//! Chooses the reader for a grid file by its extension.

use std::path::Path;

use super::file::{load_bytes, load_text};
use super::image::{ImageMode, read_image};
use super::{LoadedGrid, TextFormat, TextOrigin, map, read_text, sheet};
use crate::grid::{Grid, ReadError};
use crate::runtime::Control;

/// The error of reading a grid file.
#[derive(Debug)]
pub struct FileError {
    pub error: ReadError,
    /// The file's text, which the byte ranges in `error` refer to.
    pub text: Option<String>,
}

impl From<ReadError> for FileError {
    fn from(error: ReadError) -> Self {
        Self { error, text: None }
    }
}

/// The reader that a spec selects for a file. All but `Detect` ignore the extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileMode {
    Detect,
    Picture,
    Table,
    /// An image, with one pixel per cell.
    Pixels,
}

impl FileMode {
    /// The keywords before the file name in the setting that selects this mode.
    pub fn get_keywords(self) -> &'static str {
        match self {
            Self::Detect => "grid file",
            Self::Picture => "grid picture file",
            Self::Table => "grid table file",
            Self::Pixels => "grid pixels file",
        }
    }
}

/// Reads a grid file of any format.
pub fn read_file(path: &Path, mode: FileMode, control: &Control) -> Result<LoadedGrid, FileError> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let load_image = |mode| Ok(read_image(&load_bytes(path, control)?, mode, control)?);
    let parse_text: fn(&str, &Control) -> Result<Grid, ReadError> = match (mode, extension.to_str()) {
        (FileMode::Picture, _) => {
            |text, control| read_text(text, TextFormat::Picture, TextOrigin::File, control)
        }
        (FileMode::Table, _) => |text, control| read_text(text, TextFormat::Table, TextOrigin::File, control),
        (FileMode::Pixels, _) => return load_image(ImageMode::Pixels),
        (_, Some("png" | "jpg" | "jpeg" | "jfif" | "gif" | "bmp" | "webp")) => {
            return load_image(ImageMode::Cells);
        }
        (_, Some("scen")) => {
            return Err(ReadError::new("this is a list of routes, not a grid")
                .with_help("run it by itself, as in `gridwalk x.map.scen`, or name its .map file")
                .into());
        }
        (_, Some("csv" | "tsv")) => sheet::read_sheet,
        (_, Some("map")) => map::read_map,
        _ => |text, control| read_text(text, TextFormat::Any, TextOrigin::File, control),
    };
    let text = load_text(path, control)?;
    parse_text(&text, control)
        .map(LoadedGrid::from)
        .map_err(|error| FileError { error: adapt_help_to_file(error), text: Some(text) })
}

/// Replaces the settings for a literal in the help of `error` with those for a file.
fn adapt_help_to_file(mut error: ReadError) -> ReadError {
    if let ReadError::Invalid { help: Some(help), .. } = &mut error {
        for setting in ["grid picture", "grid table"] {
            *help = help.replace(&format!("`{setting}`"), &format!("`{setting} file \"…\"`"));
        }
    }
    error
}

/// Whether a file is read as a Moving AI map, whose labels and default moves are its own.
pub fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map"))
}

//! Mazes whose text is not one character or one word per cell. Each format has one reader.

mod arms;
mod box_drawing;
mod errors;
mod fence_builder;
mod gcd;
mod lattice_parser;
mod posts;
#[cfg(test)]
mod tests;
mod underscores;
mod wide_cells;

use super::lines::Lines;
use crate::grid::{Grid, ReadError};
use errors::{PICTURE_HELP, build_ambiguity_error};

/// Returns `None` if the text does not have the reader's format.
type Reader = fn(Lines) -> Result<Option<Grid>, ReadError>;

const READERS: [(&str, Reader); 5] = [
    ("posts and walls", posts::read_posts),
    ("a box-drawing maze", box_drawing::read_box_drawing),
    ("a maze of `_` and `|`", underscores::read_underscores),
    ("a picture with double-width cells", wide_cells::read_double_width),
    ("a picture with a blank between cells", wide_cells::read_spaced),
];

/// `None` if no reader recognises the text.
pub fn read_drawing(lines: Lines) -> Result<Option<Grid>, ReadError> {
    let mut results = READERS.into_iter().filter_map(|(name, read)| Some((name, read(lines).transpose()?)));
    let Some((name, result)) = results.next() else { return Ok(None) };
    let grid = result.map_err(|error| error.with_help(format!("this was read as {name}; {PICTURE_HELP}")))?;
    for (other_name, other) in results {
        match other {
            Ok(other) if other != grid => return Err(build_ambiguity_error(lines, name, other_name)),
            Err(stopped @ ReadError::Stopped(_)) => return Err(stopped),
            _ => {}
        }
    }
    Ok(Some(grid))
}

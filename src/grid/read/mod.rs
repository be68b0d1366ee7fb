//! Parses a grid from text (a picture, a table, a list of rows or a drawing) or from a file.
//!
//! Each reader measures the text before it stores a cell, so a grid that is ragged or too large is
//! refused without being allocated.

mod builder;
mod drawing;
mod file;
mod format;
mod frame;
mod graphemes;
mod headings;
mod image;
mod lines;
mod list;
mod literal;
mod loaded_grid;
mod map;
mod picture;
mod ruled;
mod scanner;
mod sheet;
mod size_line;
mod span;
mod table;
#[cfg(test)]
mod test_support;
#[cfg(test)]
mod tests;
mod text;
mod widths;

pub use file::{MAX_UNCANCELLABLE_BYTES, SizeLimit, load_limited_text, load_stream_text, load_text};
pub use format::{FileError, FileMode, is_map, read_file};
pub use lines::TextOrigin;
pub use list::{MAX_DEPTH, format_depth_error};
pub use loaded_grid::LoadedGrid;
pub use map::MAP_WALLS;
pub use span::get_subslice_range;
pub use text::{TextFormat, read_text};

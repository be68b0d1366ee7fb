//! Cells, their labels and their topology, and the readers that parse a grid from text or an image.

mod cell_set;
mod compact_ids;
mod drawn_fences;
mod error;
mod fences;
mod labeled_grid;
mod point;
mod read;
mod shape;
mod topology;
mod walls;

pub use cell_set::CellSet;
pub use compact_ids::CompactIds;
pub use drawn_fences::DrawnFences;
pub use error::ReadError;
pub use fences::Fences;
pub use labeled_grid::{Grid, LabelId};
pub use point::Point;
pub use read::{
    FileError, FileMode, LoadedGrid, MAP_WALLS, MAX_DEPTH, MAX_UNCANCELLABLE_BYTES, SizeLimit, TextFormat,
    TextOrigin, format_depth_error, get_subslice_range, is_map, load_limited_text, load_stream_text,
    load_text, read_file, read_text,
};
pub use shape::{Cell, MAX_CELLS, Offset, Shape};
pub use topology::{Topology, Wrap};
pub use walls::{MAP_WATER, is_wall_label};

//! Pictures of answers. [`draw_picture`] builds a display list, which [`write_svg`] and [`write_png`] encode.

mod board;
mod caption;
mod drawing;
mod font;
mod heatmap;
mod layout;
mod markers;
mod path;
mod png;
mod svg;

pub use drawing::Drawing;
pub use layout::{
    MAX_CELL_COUNT, MAX_SIDE_LENGTH, RenderedAnswer, can_draw, draw_picture, get_sheet_capacity,
};
pub use png::write_png;
pub use svg::write_svg;

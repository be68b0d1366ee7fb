//! A display list, independent of the image format. Lengths are in pixels, from the top left.

use crate::grid::{Point, Shape};

/// Red, green and blue.
pub type Color = [u8; 3];

pub const BACKGROUND_COLOR: Color = [255; 3];
pub const FOREGROUND_COLOR: Color = [0x22, 0x27, 0x30];

/// The distance from the center of a text down to its baseline, as a fraction of the font size.
pub const BASELINE_OFFSET: f32 = 0.36;

/// A picture that can be encoded as SVG or PNG.
pub struct Drawing {
    pub(super) width: u32,
    pub(super) height: u32,
    /// In painting order.
    pub(super) primitives: Vec<Primitive>,
    /// The caption on one line, for a format that has a title.
    pub(super) title: String,
}

pub enum Primitive {
    Raster(Raster),
    Polylines { polylines: Vec<Vec<Point>>, stroke: Stroke },
    Circle { center: Point, radius: f32, fill: Option<Color>, stroke: Option<Stroke> },
    Polygon { vertices: Vec<Point>, fill: Option<Color>, stroke: Option<Stroke> },
    Text { center: Point, font_size: f32, color: Color, text: String },
}

/// An indexed-color bitmap, magnified by an integer factor and aligned to pixels.
pub struct Raster {
    pub origin: Point,
    pub scale: u32,
    pub shape: Shape,
    /// Indices into `palette`, in row-major order.
    pub color_indices: Vec<u8>,
    pub palette: Vec<Color>,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub color: Color,
    pub width: f32,
    pub is_dashed: bool,
}

impl Drawing {
    /// The memory that [`write_png`](super::write_png) needs for the pixels, in bytes.
    pub fn estimate_bytes(&self) -> u64 {
        4 * u64::from(self.width) * u64::from(self.height)
    }
}

impl Raster {
    pub fn iter_rows(&self) -> impl Iterator<Item = &[u8]> {
        self.color_indices.chunks(self.shape.columns as usize)
    }
}

impl Stroke {
    pub fn new_solid(color: Color, width: f32) -> Self {
        Self { color, width, is_dashed: false }
    }

    pub fn new_dashed(color: Color, width: f32) -> Self {
        Self { color, width, is_dashed: true }
    }

    /// The lengths of a dash and of a gap.
    pub fn get_dash_pattern(self) -> Option<[f32; 2]> {
        self.is_dashed.then_some([1.5 * self.width, 2.5 * self.width])
    }
}

/// The vertices of a rectangle, clockwise.
pub fn build_rectangle(top_left: Point, size: Point) -> Vec<Point> {
    vec![top_left, top_left + Point::new(size.x, 0.0), top_left + size, top_left + Point::new(0.0, size.y)]
}

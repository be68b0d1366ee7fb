//! Colours quantised to 4 bits per channel, and the classes that pixels are sorted into.

use std::f32::consts::TAU;

/// The class of a pixel or a cell.
pub type Class = u8;

/// The lighter of an image's two main colours.
pub const LIGHT: Class = 0;
/// The darker of the two.
pub const DARK: Class = 1;
/// A solid colour between the two.
pub const GRAY: Class = 2;
/// The classes from this one up are the hues of any other colours.
pub const FIRST_HUE: Class = 3;

/// Sectors of 30 degrees, from red.
const HUE_NAMES: [&str; 12] =
    ["red", "orange", "yellow", "green", "green", "green", "cyan", "blue", "blue", "purple", "purple", "red"];

/// The chroma distance at which a colour differs visibly from another.
pub const MIN_CHROMA_DISTANCE: f32 = 24.0;

/// The name of `GRAY` or of a hue.
pub fn get_class_name(class: Class) -> &'static str {
    class.checked_sub(FIRST_HUE).map_or("grey", |sector| HUE_NAMES[usize::from(sector)])
}

/// Whether two hues are equal or adjacent.
pub fn are_similar_hues(first: Class, second: Class) -> bool {
    matches!(first.abs_diff(second), 0 | 1 | 11)
}

/// Red, green and blue, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color([f32; 3]);

impl Color {
    pub const BIN_COUNT: usize = 1 << 12;
    pub const BLACK: Self = Self([0.0; 3]);
    pub const WHITE: Self = Self([255.0; 3]);

    /// The index of the histogram bin nearest to an 8-bit colour.
    #[inline]
    pub fn compute_bin(channels: [u8; 3]) -> usize {
        let [red, green, blue] = channels.map(|channel| (usize::from(channel) * 15 + 135) >> 8);
        red << 8 | green << 4 | blue
    }

    pub fn from_bin(bin: usize) -> Self {
        Self([8, 4, 0].map(|shift| (bin >> shift & 15) as f32 * 17.0))
    }

    /// Uses the weights of Rec. 601.
    pub fn compute_luma(self) -> f32 {
        compute_dot_product(self.0, [0.299, 0.587, 0.114])
    }

    pub fn compute_distance(self, other: Self) -> f32 {
        compute_norm(subtract_vectors(self.0, other.0))
    }

    /// The position on the line from `start` (0) to `end` (1).
    pub fn project_onto(self, start: Self, end: Self) -> f32 {
        project_point(self.0, start.0, end.0)
    }

    /// The distance of the chroma from that of any blend of `first` and `second`. Luma is ignored,
    /// because JPEG blurs chroma separately from it.
    pub fn compute_chroma_distance(self, first: Self, second: Self) -> f32 {
        let [point, start, end] = [self, first, second].map(Self::compute_chroma);
        let position = project_point(point, start, end).clamp(0.0, 1.0);
        let nearest = [0, 1].map(|axis| start[axis] + position * (end[axis] - start[axis]));
        compute_norm(subtract_vectors(point, nearest))
    }

    /// The class of the hue, which is arbitrary for a grey.
    pub fn compute_hue(self) -> Class {
        let [red, green, blue] = self.0;
        let angle = (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue);
        FIRST_HUE + (angle / TAU * 12.0).round().rem_euclid(12.0) as Class
    }

    /// The class of the hue, unless the colour is a grey.
    pub fn find_hue(self) -> Option<Class> {
        (compute_norm(self.compute_chroma()) > MIN_CHROMA_DISTANCE).then(|| self.compute_hue())
    }

    pub fn get_name(self) -> &'static str {
        match (self.find_hue(), self.compute_luma()) {
            (Some(hue), _) => get_class_name(hue),
            (None, ..60.0) => "black",
            (None, 245.0..) => "white",
            _ => "grey",
        }
    }

    /// Cb and Cr.
    fn compute_chroma(self) -> [f32; 2] {
        [0.564 * (self.0[2] - self.compute_luma()), 0.713 * (self.0[0] - self.compute_luma())]
    }
}

fn subtract_vectors<const N: usize>(left: [f32; N], right: [f32; N]) -> [f32; N] {
    std::array::from_fn(|axis| left[axis] - right[axis])
}

fn compute_dot_product<const N: usize>(left: [f32; N], right: [f32; N]) -> f32 {
    (0..N).map(|axis| left[axis] * right[axis]).sum()
}

fn compute_norm<const N: usize>(vector: [f32; N]) -> f32 {
    compute_dot_product(vector, vector).sqrt()
}

/// 0 if `start` and `end` coincide.
fn project_point<const N: usize>(point: [f32; N], start: [f32; N], end: [f32; N]) -> f32 {
    let direction = subtract_vectors(end, start);
    compute_dot_product(subtract_vectors(point, start), direction)
        / compute_dot_product(direction, direction).max(1.0)
}

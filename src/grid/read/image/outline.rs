//! Finds the outer wall of a maze, which determines the wall colour and the margin.

use super::bitmap::{Bitmap, Rectangle, compute_area};
use super::color::{Class, DARK, LIGHT};

/// A rectangular frame of one class.
#[derive(Clone)]
pub struct Outline {
    pub outer: Rectangle,
    pub inner: Rectangle,
    pub gap_count: usize,
}

pub enum Walls {
    /// The class of the walls, and the frame that they form.
    Outlined(Class, Outline),
    /// There is no outer wall, so dark is the wall colour.
    Unbounded,
    /// Either colour could be the walls. Outside this frame is a margin or a closed wall, so cropping
    /// to it suits both.
    Ambiguous(Class, Outline),
}

/// A closed outer wall around a corridor resembles a margin around an outer wall of the other colour.
/// But an outer wall has few gaps, whereas inner walls interrupt a corridor often.
pub fn identify_walls(bitmap: &Bitmap) -> Walls {
    let dark = Outline::from_bitmap(bitmap, DARK);
    let Some(light) = Outline::from_bitmap(bitmap, LIGHT) else {
        return dark.map_or(Walls::Unbounded, |dark| Walls::Outlined(DARK, dark));
    };
    // Markers count as dark, since they lie on the floor of an inverted maze.
    let compute_dark_share =
        |rectangle| 1.0 - bitmap.count_class(LIGHT, rectangle) as f64 / compute_area(rectangle) as f64;
    let dark_share = compute_dark_share(&light.outer);
    // Corridors take at least a third of a maze; sparse dark pixels are obstacles.
    let may_be_inverted = light.gap_count <= 2 && dark_share >= 1.0 / 3.0;
    let is_inverted = may_be_inverted && light.gap_count > 0;
    let Some(dark) = dark else {
        return match dark_share {
            0.4.. if is_inverted => Walls::Outlined(LIGHT, light),
            _ if may_be_inverted => Walls::Ambiguous(LIGHT, light),
            0.6.. => Walls::Ambiguous(LIGHT, light),
            _ => Walls::Unbounded,
        };
    };
    let (dark_thickness, light_thickness) = (dark.measure_thickness(), light.measure_thickness());
    let is_dark_outermost = compute_area(&dark.outer) > compute_area(&light.outer);
    if is_dark_outermost {
        let has_margin = dark_thickness > light_thickness + light_thickness / 4;
        match dark.gap_count {
            _ if is_inverted && dark_share >= 0.65 => Walls::Outlined(LIGHT, light),
            0 if is_inverted && has_margin => Walls::Outlined(LIGHT, light),
            0 if may_be_inverted => Walls::Ambiguous(LIGHT, light),
            _ => Walls::Outlined(DARK, dark),
        }
    } else if is_inverted && (dark_share >= 0.65 || dark_thickness <= 3 * light_thickness)
        || dark.gap_count > 2 && dark_thickness > light_thickness && compute_dark_share(&dark.outer) >= 0.7
    {
        Walls::Outlined(LIGHT, light)
    } else if dark.gap_count <= 2
        || dark_thickness + dark_thickness / 4 < light_thickness
        || dark_thickness > 3 * light_thickness
        || compute_dark_share(&dark.outer) < 0.4
    {
        Walls::Outlined(DARK, dark)
    } else {
        Walls::Ambiguous(DARK, dark)
    }
}

impl Outline {
    /// The frame is bounded by the first and last rows and columns that are rich in `class`, so a caption
    /// outside it does not count.
    fn from_bitmap(bitmap: &Bitmap, class: Class) -> Option<Self> {
        let [xs, ys] = bitmap.compute_profiles(class).map(|profile| {
            let minimum = profile.iter().max()?.div_ceil(2).max(1);
            let start = profile.iter().position(|&count| count >= minimum)?;
            let end = profile.iter().rposition(|&count| count >= minimum)? + 1;
            let inner_start = start + measure_side(profile[start..end].iter());
            let inner_end = end - measure_side(profile[start..end].iter().rev());
            (inner_start < inner_end).then_some((start..end, inner_start..inner_end))
        });
        let ((outer_xs, inner_xs), (outer_ys, inner_ys)) = xs.zip(ys)?;
        let (outer, inner) = ([outer_xs, outer_ys], [inner_xs, inner_ys]);
        // The centre line of each side, clockwise.
        let [left, top] = [0, 1].map(|axis| outer[axis].start.midpoint(inner[axis].start));
        let [right, bottom] = [0, 1].map(|axis| inner[axis].end.midpoint(outer[axis].end - 1));
        let is_wall = |x, y| bitmap.get_class([x, y]) == class;
        let sides: [Vec<bool>; 4] = [
            (left..=right).map(|x| is_wall(x, top)).collect(),
            (top..=bottom).map(|y| is_wall(right, y)).collect(),
            (left..=right).rev().map(|x| is_wall(x, bottom)).collect(),
            (top..=bottom).rev().map(|y| is_wall(left, y)).collect(),
        ];
        let compute_coverage =
            |line: &[bool]| line.iter().filter(|&&is_wall| is_wall).count() as f64 / line.len() as f64;
        let perimeter = sides.concat();
        let is_frame =
            compute_coverage(&perimeter) >= 0.75 && sides.iter().all(|side| compute_coverage(side) >= 0.5);
        let gap_count = perimeter.array_windows().filter(|&&pair| pair == [true, false]).count();
        is_frame.then_some(Self { outer, inner, gap_count })
    }

    /// The median thickness of the four sides, in pixels.
    fn measure_thickness(&self) -> usize {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| self.measure_sides(axis));
        let mut thicknesses = [left, right, top, bottom];
        thicknesses.sort_unstable();
        thicknesses[1]
    }

    /// The thickness of the first and of the last side along `axis`.
    pub fn measure_sides(&self, axis: usize) -> [usize; 2] {
        [self.inner[axis].start - self.outer[axis].start, self.outer[axis].end - self.inner[axis].end]
    }
}

/// The number of lines in a side of the frame: it ends where the pixel count drops.
fn measure_side<'a>(profile: impl Iterator<Item = &'a u32>) -> usize {
    let mut maximum = 0;
    let is_in_side = |&&count: &&u32| {
        maximum = maximum.max(count);
        f64::from(count) >= 0.85 * f64::from(maximum)
    };
    profile.take_while(is_in_side).count()
}

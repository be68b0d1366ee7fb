//! Images: classifies the pixels by colour, finds the outer wall and the cell size, and labels the cells.

mod bitmap;
mod color;
mod decode;
mod labels;
mod lattice;
mod layout;
mod markers;
mod mode;
mod outline;
mod palette;
mod sampling;
#[cfg(test)]
mod tests;

use super::LoadedGrid;
use crate::grid::ReadError;
use crate::runtime::Control;
use bitmap::Bitmap;
use color::{Class, Color, DARK, FIRST_HUE, LIGHT, are_similar_hues};
pub use decode::{detect_format, get_format_name};
use labels::MarkedCell;
use layout::Layout;
use markers::Marker;
pub use mode::ImageMode;
use outline::Walls;
use palette::Palette;

/// The lengths of an image's sides, in pixels, at which a margin and a cell size are detected. The upper
/// bound limits the lattice search, whose time is quadratic in the length.
const ANALYZED_SIDES: std::ops::Range<usize> = 3..1 << 16;

/// The minimum distance between the two main colours of a blended image with markers. Below it, the blurred
/// edge of a marker has the colour of a wall.
const MIN_BLENDED_CONTRAST: f32 = 200.0;

const BLUR_HELP: &str =
    "use black and white with markers smaller than a cell, or save the image as a PNG without scaling it";

pub fn read_image(bytes: &[u8], mode: ImageMode, control: &Control) -> Result<LoadedGrid, ReadError> {
    let (palette, pixels) = palette::classify_pixels(&decode::decode_image(bytes, control)?, mode);
    let mut markers = markers::find_markers(&pixels, control)?;
    let bounds = pixels.get_bounds();
    let (wall, is_ambiguous, mut layout) =
        if mode == ImageMode::Cells && bounds.iter().all(|range| ANALYZED_SIDES.contains(&range.len())) {
            detect_layout(&pixels, &markers, palette.is_blended)?
        } else {
            (DARK, false, Layout::from_pixels(bounds.clone()))
        };
    control.check_stop()?;

    let (wall_color, floor) = if wall == DARK { (palette.dark, LIGHT) } else { (palette.light, DARK) };
    markers.retain(|marker| !layout.is_noise(marker));
    if markers.len() > 2 {
        // Those in the margin are the letters of a caption.
        markers.retain(|marker| layout.contains_point(marker.compute_center()));
    }
    let mut cells = layout.extract_cells(pixels, wall);
    let compact_markers = markers.iter().filter(|marker| layout.is_compact(marker));
    let marked_cells: Vec<_> =
        compact_markers.map(|marker| (marker.hue, locate_marker(marker, &layout, &cells, wall))).collect();
    let keeps_hues = marked_cells.len() < markers.len();
    if mode == ImageMode::Cells && palette.is_blended && !marked_cells.is_empty() {
        check_blurred_markers(&palette, &cells, floor, &marked_cells, keeps_hues)?;
        check_marker_fringes(&markers, &layout, wall_color)?;
    }
    let end_colors = labels::label_markers(&mut cells, floor, &marked_cells, keeps_hues);

    let mut parts = vec![layout.describe_scale()];
    parts.extend((layout.region != bounds).then(|| "margin cropped".into()));
    parts.push(if is_ambiguous {
        "labels 'dark' and 'light'".into()
    } else {
        format!("{} walls", wall_color.get_name())
    });
    parts.extend(end_colors.map(|[start, goal]| format!("{start} start, {goal} goal")));
    let description = Some(format!("image: {}", parts.join(", ")));
    Ok(LoadedGrid { grid: labels::build_grid(cells, (!is_ambiguous).then_some(wall)), description })
}

/// Refuses a blended image in which the blurred edge of a marker may have added or hidden a wall.
fn check_blurred_markers(
    palette: &Palette,
    cells: &Bitmap,
    floor: Class,
    markers: &[MarkedCell],
    keeps_hues: bool,
) -> Result<(), ReadError> {
    let is_marked = |index| markers.iter().any(|&(_, [x, y])| y * cells.width + x == index);
    let mut classes = cells.classes.iter().enumerate();
    let has_low_contrast = palette.light.compute_distance(palette.dark) < MIN_BLENDED_CONTRAST;
    let message = if has_low_contrast || !cells.classes.contains(&floor) {
        "the contrast is too low to distinguish walls from the blurred edges of markers"
    } else if !keeps_hues && classes.any(|(index, &class)| class >= FIRST_HUE && !is_marked(index)) {
        "the colour of a marker covers another cell, which could be a wall or floor"
    } else {
        return Ok(());
    };
    Err(ReadError::new(message).with_help(BLUR_HELP))
}

/// Refuses a blended image in which the blurred edge of a marker resembles a thin wall, and lies where one could be.
fn check_marker_fringes(markers: &[Marker], layout: &Layout, wall_color: Color) -> Result<(), ReadError> {
    let has_wall_hue =
        |marker: &Marker| wall_color.find_hue().is_some_and(|hue| are_similar_hues(hue, marker.hue));
    if !markers.iter().any(|marker| has_wall_hue(marker) && layout.is_near_thin_wall(marker)) {
        return Ok(());
    }
    Err(ReadError::new(
        "the blurred edge of a marker has the hue of the walls, so it could be a wall or floor",
    )
    .with_help(BLUR_HELP))
}

/// The likelier class of the walls, whether it is ambiguous, and the layout of the cells.
fn detect_layout(
    pixels: &Bitmap,
    markers: &[Marker],
    is_blended: bool,
) -> Result<(Class, bool, Layout), ReadError> {
    let (wall, outline, is_ambiguous) = match outline::identify_walls(pixels) {
        Walls::Outlined(wall, outline) => (wall, Some(outline), false),
        Walls::Unbounded => (DARK, None, false),
        Walls::Ambiguous(wall, outline) => (wall, Some(outline), true),
    };
    // A frame with too few gaps for the markers outside it is an obstacle, not an outer wall.
    let outline = outline.filter(|outline| {
        let region = Layout::from_pixels(outline.outer.clone());
        let outside_count =
            markers.iter().filter(|marker| !region.contains_point(marker.compute_center())).count();
        outline.gap_count >= outside_count.min(2)
    });
    Ok((wall, is_ambiguous, Layout::from_bitmap(pixels, wall, outline.as_ref(), is_blended)?))
}

/// The cell under a marker; for a marker in the margin, the nearest gap in the outer wall.
fn locate_marker(marker: &Marker, layout: &Layout, cells: &Bitmap, wall: Class) -> [usize; 2] {
    let nearest @ [column, row] = layout.locate_cell(marker.compute_center());
    if layout.contains_point(marker.compute_center()) {
        return nearest;
    }
    let horizontal = (0..cells.width).flat_map(|x| [[x, 0], [x, cells.height - 1]]);
    let vertical = (0..cells.height).flat_map(|y| [[0, y], [cells.width - 1, y]]);
    let gaps = horizontal.chain(vertical).filter(|&cell| cells.get_class(cell) != wall);
    gaps.min_by_key(|&[x, y]| x.abs_diff(column) + y.abs_diff(row)).unwrap_or(nearest)
}

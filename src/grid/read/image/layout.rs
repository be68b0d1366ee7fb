//! Decides which pixels form each cell.

use super::bitmap::{Bitmap, Rectangle, compute_area};
use super::color::Class;
use super::lattice::{Lattice, fit_lattice};
use super::markers::Marker;
use super::outline::Outline;
use super::sampling::sample_cells;
use crate::grid::ReadError;

/// The largest share of runs of one pixel in an image whose lines count as thick. Blending frays the edges
/// of thick lines, and leaves more such runs.
const THIN_RUN_SHARE: f64 = 0.03;
const BLENDED_THIN_RUN_SHARE: f64 = 0.2;

pub struct Layout {
    /// The image without its margin.
    pub region: Rectangle,
    /// `None` if each pixel is a cell.
    lattice: Option<Lattice>,
}

impl Layout {
    pub fn from_pixels(region: Rectangle) -> Self {
        Self { region, lattice: None }
    }

    pub fn from_bitmap(
        pixels: &Bitmap,
        wall: Class,
        outline: Option<&Outline>,
        is_blended: bool,
    ) -> Result<Self, ReadError> {
        let bounds = pixels.get_bounds();
        let region = outline.map_or(&bounds, |outline| &outline.outer).clone();
        let [horizontal, vertical] = [0, 1].map(|axis| pixels.sample_runs(wall, &region, axis));
        let [thin_corridor_share, thin_wall_share] = [0, 1].map(|index| {
            let runs = horizontal[index].iter().chain(&vertical[index]);
            runs.clone().filter(|&&length| length == 1).count() as f64 / runs.count().max(1) as f64
        });
        let has_thin_walls =
            thin_wall_share > if is_blended { BLENDED_THIN_RUN_SHARE } else { THIN_RUN_SHARE };
        // Light grid lines between wall tiles are thin runs of floor, but no corridors.
        let has_tiles =
            [&horizontal[1], &vertical[1]].iter().all(|runs| runs.get(runs.len() / 10) >= Some(&5));
        if thin_corridor_share <= BLENDED_THIN_RUN_SHARE || has_tiles {
            if let Some(lattice) = fit_lattice(pixels, wall, outline, is_blended, has_thin_walls) {
                return Ok(Self { region, lattice: Some(lattice) });
            }
            let is_drawing = match outline {
                _ if is_blended => !horizontal[1].is_empty(),
                _ if thin_corridor_share > BLENDED_THIN_RUN_SHARE => true,
                Some(_) => !has_thin_walls && thin_corridor_share <= THIN_RUN_SHARE,
                // Many walls inside an empty margin, as in a round maze.
                None => {
                    let interior = bounds.clone().map(|range| 1..range.end - 1);
                    horizontal[1].len() > if has_thin_walls { 4 } else { 2 } * Bitmap::SAMPLE_SIZE
                        && pixels.count_class(wall, &interior) == pixels.count_class(wall, &bounds)
                }
            };
            if is_drawing {
                return Err(ReadError::new("cannot find the cell size: the walls lie on no square lattice")
                    .with_help(
                        "crop the image to the maze, or write `grid pixels file \"…\"` for one pixel per cell",
                    ));
            }
        }
        // Among single pixels, one outside the outline is an obstacle, not a caption.
        let is_margin_empty = compute_area(&region) == compute_area(&bounds)
            || pixels.count_class(wall, &region) == pixels.count_class(wall, &bounds);
        Ok(Self::from_pixels(if is_margin_empty { region } else { bounds }))
    }

    /// The class of each cell.
    pub fn extract_cells(&mut self, pixels: Bitmap, wall: Class) -> Bitmap {
        match &mut self.lattice {
            Some(lattice) => sample_cells(&pixels, wall, lattice),
            None if self.region == pixels.get_bounds() => pixels,
            None => Bitmap {
                width: self.region[0].len(),
                height: self.region[1].len(),
                classes: pixels.iterate_rows(&self.region).collect::<Vec<_>>().concat(),
            },
        }
    }

    /// Whether a component is small enough to mark one cell, unlike a drawn route or an area of terrain.
    pub fn is_compact(&self, marker: &Marker) -> bool {
        (0..2).all(|axis| {
            let cell_size = self.lattice.as_ref().map_or(1.0, |lattice| lattice.cell_size[axis]);
            marker.bounds[axis].len() as f64 <= (3.0 * cell_size).max(self.region[axis].len() as f64 / 5.0)
        })
    }

    /// Whether a component is a speck or a fringe, far narrower than a cell.
    pub fn is_noise(&self, marker: &Marker) -> bool {
        self.lattice.as_ref().is_some_and(|lattice| {
            // A marker may fill a gap in a thin wall.
            let min_size = (lattice.cell_size[0] / 6.0).min(lattice.wall_thickness.unwrap_or(f64::MAX));
            let [width, height] = marker.bounds.clone().map(|range| range.len() as f64);
            width.min(height) < min_size.floor() || width.max(height) < lattice.cell_size[0] / 6.0
        })
    }

    /// Whether the blurred edge of `marker` reaches the pixels that are sampled for a thin wall.
    pub fn is_near_thin_wall(&self, marker: &Marker) -> bool {
        const FRINGE_PIXELS: f64 = 1.5;
        let Some(lattice) = &self.lattice else { return false };
        lattice.bands.iter().zip(&marker.bounds).any(|(bands, range)| {
            let (start, end) = (range.start as f64 - FRINGE_PIXELS, range.end as f64 + FRINGE_PIXELS);
            bands.iter().any(|band| band.is_line && band.span.start < end && start < band.span.end)
        })
    }

    pub fn contains_point(&self, point: [usize; 2]) -> bool {
        (0..2).all(|axis| self.region[axis].contains(&point[axis]))
    }

    /// The column and row of the cell nearest to a pixel.
    pub fn locate_cell(&self, point: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| match &self.lattice {
            Some(Lattice { bands, .. }) => {
                bands[axis][1..].partition_point(|band| band.span.start <= point[axis] as f64 + 0.5)
            }
            None => point[axis].min(self.region[axis].end - 1).saturating_sub(self.region[axis].start),
        })
    }

    /// Such as `10 pixels per cell`.
    pub fn describe_scale(&self) -> String {
        let Some(lattice) = &self.lattice else { return "one pixel per cell".into() };
        let round_size = |size: f64| (size * 10.0).round() / 10.0;
        let size = match lattice.cell_size.map(round_size) {
            [width, height] if (width - height).abs() < 0.5 => width.to_string(),
            [width, height] => format!("{height} x {width}"),
        };
        match lattice.wall_thickness.map(round_size) {
            Some(thickness) => format!("{thickness}-pixel walls and {size}-pixel corridors, one cell each"),
            None => format!("{size} pixels per cell"),
        }
    }
}

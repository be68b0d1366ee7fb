//! Finds the cell boundaries of an enlarged grid, by fitting a periodic model to the edges of its walls.
//!
//! Cells are either all of one size, or walls and corridors alternate with two different widths.
//! Sizes may be fractional, as after scaling.

use std::cmp::Reverse;
use std::ops::Range;

use super::bitmap::{Bitmap, Rectangle};
use super::color::Class;
use super::outline::Outline;

/// The share of edge pixels that may lie off the lattice, as those of lettering and noise do.
const OUTLIER_SHARE: f64 = 0.08;
/// Without an outer wall, an inexact fit must be less likely than this to arise by chance.
const MAX_CHANCE: f64 = 1e-4;

/// The pixel coordinates that one row or one column of cells spans.
#[derive(Clone)]
pub struct Band {
    pub span: Range<f64>,
    /// Whether it is a line so thin that a rounding error could miss it.
    pub is_line: bool,
}

pub struct Lattice {
    /// The columns, then the rows.
    pub bands: [Vec<Band>; 2],
    /// The width of a corridor along each axis, in pixels.
    pub cell_size: [f64; 2],
    /// The thickness of walls, if it differs from `cell_size`.
    pub wall_thickness: Option<f64>,
}

/// The edges that cross one axis.
struct Edges {
    range: Range<usize>,
    /// Each offset in `range` that has edge pixels, with their count, the highest first.
    counts: Vec<(f64, usize)>,
    total: usize,
    /// The usual thickness of a wall.
    thickness: f64,
    /// The width of the narrowest corridors.
    corridor_width: f64,
}

/// A model of one axis: `count` cells of `size` pixels, separated by walls of `separator` pixels or by none.
#[derive(Clone, Copy)]
struct Model {
    count: usize,
    size: f64,
    separator: f64,
}

/// `None` if no lattice coarser than the pixels fits. `has_thin_lines` excludes cells of one size.
pub fn fit_lattice(
    bitmap: &Bitmap,
    wall: Class,
    outline: Option<&Outline>,
    is_blended: bool,
    has_thin_lines: bool,
) -> Option<Lattice> {
    let bounds = bitmap.get_bounds();
    let mut edges = [0, 1].map(|axis| match outline {
        Some(outline) => Edges::from_bitmap(bitmap, wall, &outline.outer, outline.inner[axis].clone(), axis),
        None => Edges::from_bitmap(bitmap, wall, &bounds, bounds[axis].clone(), axis),
    });
    // In a small maze, every corridor may run along one axis.
    let corridor_width = edges[0].corridor_width.min(edges[1].corridor_width);
    edges.iter_mut().for_each(|edges| edges.corridor_width = corridor_width);
    let models = if let Some(outline) = outline {
        let shares: &[f64] = if is_blended { &[OUTLIER_SHARE] } else { &[0.0, OUTLIER_SHARE] };
        shares.iter().find_map(|&share| {
            let fit_axes = |fit: fn(&Edges, f64) -> Option<Model>| {
                Some([fit(&edges[0], share)?, fit(&edges[1], share)?])
            };
            fit_axes(Edges::fit_alternating)
                .filter(|[x, y]| x.has_two_widths() && y.has_two_widths())
                // Narrow "corridors" that cut the outer wall again and again are grid lines.
                .filter(|[x, _]| x.size > x.separator || outline.gap_count <= 4)
                .or_else(|| {
                    fit_axes(Edges::fit_uniform).filter(|[x, y]| {
                        // A lattice much finer than the corridors fits blurred edges by chance.
                        let is_too_fine = is_blended && corridor_width > 1.7 * x.size.max(y.size);
                        !has_thin_lines
                            && !is_too_fine
                            && (share == 0.0 || x.size.max(y.size) < 1.8 * x.size.min(y.size))
                    })
                })
        })?
    } else {
        fit_square_cells(&edges, is_blended).filter(|_| !has_thin_lines)?
    };
    let bands = [0, 1].map(|axis| {
        let (model, range) = (models[axis], &edges[axis].range);
        let mut bands = model.list_bands(range.start as f64);
        if let Some(outline) = outline {
            let [first, last] = outline.measure_sides(axis);
            bands.splice(..0, model.divide_side(range.start - first, first));
            bands.extend(model.divide_side(range.end, last));
        }
        bands
    });
    let wall_thickness = Some(models[0].separator).filter(|&separator| separator > 0.0);
    Some(Lattice { bands, cell_size: models.map(|model| model.size), wall_thickness })
}

/// The largest square cells that fit an image with no outer wall. A few edges fit some lattice by chance,
/// which would distort an image of one pixel per cell; so the fit must be exact or statistically significant.
fn fit_square_cells(edges: &[Edges; 2], is_blended: bool) -> Option<[Model; 2]> {
    let [width, height] = [0, 1].map(|axis| edges[axis].range.len());
    let share = if is_blended { OUTLIER_SHARE / 4.0 } else { 0.0 };
    (2..=width / 2).find_map(|column_count| {
        let size = width as f64 / column_count as f64;
        let row_count = (height as f64 / size).round() as usize;
        let models = [edges[0].build_model(column_count, 0.0), edges[1].build_model(row_count, 0.0)];
        if (row_count as f64 * size - height as f64).abs() > 1.5 {
            return None;
        }
        let fits = |tolerance| {
            (0..2).all(|axis| edges[axis].compute_error(models[axis], tolerance, share).is_some())
        };
        let tolerance = models[0].compute_tolerance();
        let edge_count =
            edges.iter().map(|edges| edges.counts.len()).sum::<usize>().min(column_count + row_count);
        let chance = (2.0 * tolerance / size).powi(edge_count as i32);
        let is_significant = chance < MAX_CHANCE && size > edges[0].thickness / 2.5;
        (edge_count > 0 && fits(1e-6) || is_significant && fits(tolerance)).then_some(models)
    })
}

/// The mean length of the short ones among the sorted `runs`: they cross a line, while longer ones follow it.
fn estimate_width(runs: &[usize]) -> f64 {
    let quartile = runs.get(runs.len() / 4).copied().unwrap_or(1);
    let crossings = &runs[runs.partition_point(|&length| length < quartile / 2)
        ..runs.partition_point(|&length| length <= quartile + 1)];
    crossings.iter().sum::<usize>().max(1) as f64 / crossings.len().max(1) as f64
}

impl Edges {
    /// The edges strictly inside `range` along `axis`, over the whole of `rectangle` across it.
    fn from_bitmap(
        bitmap: &Bitmap,
        wall: Class,
        rectangle: &Rectangle,
        range: Range<usize>,
        axis: usize,
    ) -> Self {
        let mut window = rectangle.clone();
        window[axis] = range.clone();
        let counts = bitmap.count_edges(wall, &window, axis).into_iter().enumerate();
        let mut counts: Vec<_> =
            counts.filter(|&(_, count)| count > 0).map(|(offset, count)| (offset as f64, count)).collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let [corridor_runs, wall_runs] = bitmap.sample_runs(wall, rectangle, axis);
        let corridor_width = corridor_runs.get(corridor_runs.len() / 10).map_or(0.0, |&length| length as f64);
        let thickness = estimate_width(&wall_runs);
        Self { range, total: counts.iter().map(|edge| edge.1).sum(), counts, thickness, corridor_width }
    }

    fn build_model(&self, count: usize, separator: f64) -> Model {
        Model { count, size: (self.range.len() as f64 + separator) / count as f64 - separator, separator }
    }

    /// Cells of one size, no larger than a wall is thick.
    fn fit_uniform(&self, outlier_share: f64) -> Option<Model> {
        // Noise fits any lattice that is fine enough.
        let min_size = if outlier_share > 0.0 { self.thickness.max(self.corridor_width) / 2.5 } else { 0.0 };
        let models = (1..).map(|count| self.build_model(count, 0.0));
        self.select_model(
            models.skip_while(|model| model.size > 1.25 * self.thickness + 1.0),
            min_size.max(2.0),
            outlier_share,
        )
    }

    /// Corridors between walls of the measured thickness.
    fn fit_alternating(&self, outlier_share: f64) -> Option<Model> {
        let min_size = (self.corridor_width / 1.5).max(if self.thickness < 1.5 { 3.0 } else { 2.0 });
        let models = (2..).map(|count| self.build_model(count, self.thickness));
        self.select_model(models, min_size, outlier_share).filter(|_| self.total > 0)
    }

    /// The first of `models` that fits, or a slightly finer one that fits better. Their sizes decrease.
    fn select_model(
        &self,
        models: impl Iterator<Item = Model>,
        min_size: f64,
        outlier_share: f64,
    ) -> Option<Model> {
        let mut fits = models.take_while(|model| model.size >= min_size).filter_map(|model| {
            Some((model, self.compute_error(model, model.compute_tolerance(), outlier_share)?))
        });
        let first = fits.next()?;
        let finer = fits.take_while(|(model, _)| model.size > 0.6 * first.0.size);
        std::iter::once(first).chain(finer).min_by(|left, right| left.1.total_cmp(&right.1)).map(|fit| fit.0)
    }

    /// The total distance from the edge pixels to the nearest cell boundaries, relative to the cell size.
    /// `None` if more than `outlier_share` of them lie beyond `tolerance`.
    fn compute_error(&self, model: Model, tolerance: f64, outlier_share: f64) -> Option<f64> {
        let (period, mut outlier_count) = (model.size + model.separator, 0);
        let errors = self.counts.iter().map(|&(offset, count)| {
            let phase = offset % period;
            let distance = phase.min((phase - model.size).abs()).min(period - phase);
            outlier_count += if distance > tolerance { count } else { 0 };
            (outlier_count as f64 <= outlier_share * self.total as f64)
                .then_some(distance * count as f64 / period)
        });
        errors.sum()
    }
}

impl Model {
    /// Allows for rounding, for grid lines, and for a wall that ends at the centre of a junction.
    fn compute_tolerance(self) -> f64 {
        if self.separator == 0.0 {
            (0.3 * self.size).min(1.5f64.max(self.size / 8.0))
        } else {
            ((self.size + self.separator) / 7.0)
                .min(2f64.max(self.separator.min(self.size / 3.0) / 2.0 + 0.5))
        }
    }

    fn has_two_widths(self) -> bool {
        (self.size - self.separator).abs() > 0.15 * self.size.max(self.separator)
    }

    fn list_bands(self, origin: f64) -> Vec<Band> {
        let mut bands = Vec::new();
        for index in 0..self.count {
            let start = origin + index as f64 * (self.size + self.separator);
            if index > 0 && self.separator > 0.0 {
                bands.push(self.build_wall_band(start - self.separator..start));
            }
            bands.push(Band { span: start..start + self.size, is_line: false });
        }
        bands
    }

    /// The bands in a side of the outer wall, which may be several cells thick.
    fn divide_side(self, start: usize, thickness: usize) -> Vec<Band> {
        let (start, end) = (start as f64, (start + thickness) as f64);
        let interior = end - start - self.separator;
        let count = (interior / (self.size + self.separator) + 0.25).floor();
        if count < 1.0 {
            return vec![self.build_wall_band(start..end)];
        }
        let side = Self { count: count as usize, size: interior / count - self.separator, ..self };
        let mut bands = side.list_bands(start + self.separator);
        if self.separator > 0.0 {
            bands.insert(0, self.build_wall_band(start..start + self.separator));
            bands.push(self.build_wall_band(end - self.separator..end));
        }
        bands
    }

    fn build_wall_band(self, span: Range<f64>) -> Band {
        Band { span, is_line: self.separator > 0.0 && self.separator < 4f64.min(self.size / 2.0) }
    }
}

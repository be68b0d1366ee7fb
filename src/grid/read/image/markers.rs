//! Finds the markers: compact connected components of a colour that is neither wall nor floor.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::bitmap::{Bitmap, Rectangle};
use super::color::{Class, FIRST_HUE, are_similar_hues};
use crate::grid::CellSet;
use crate::runtime::{Control, Stop};

/// An image with more components than this is a picture or a terrain map, and has no markers.
const MAX_COMPONENTS: usize = 1000;
/// A component this many times smaller than the largest is noise.
const NOISE_RATIO: usize = 16;

/// A connected component of pixels of similar hues.
pub struct Marker {
    /// The most frequent hue.
    pub hue: Class,
    pub bounds: Rectangle,
    pixel_count: usize,
}

impl Marker {
    pub fn compute_center(&self) -> [usize; 2] {
        self.bounds.clone().map(|range| range.start.midpoint(range.end - 1))
    }
}

/// The components that are not noise, in reading order.
pub fn find_markers(bitmap: &Bitmap, control: &Control) -> Result<Vec<Marker>, Stop> {
    if bitmap.classes.iter().copied().max() < Some(FIRST_HUE) {
        return Ok(Vec::new());
    }
    let (mut visited, mut markers) = (CellSet::new_empty(bitmap.classes.len()), Vec::new());
    for (index, &class) in (0..).zip(&bitmap.classes) {
        if class >= FIRST_HUE && !visited.contains(index) {
            markers.push(fill_component(bitmap, index, &mut visited, control)?);
            if markers.len() > MAX_COMPONENTS {
                return Ok(Vec::new());
            }
        }
    }
    let largest = markers.iter().map(|marker| marker.pixel_count).max().unwrap_or(0);
    // Compression leaves fringes of shifted hues around a marker.
    markers.sort_by_key(|marker| Reverse(marker.pixel_count));
    let mut kept: Vec<Marker> = Vec::new();
    for marker in markers {
        let center = marker.compute_center();
        let is_fringe_of = |other: &Marker| {
            other.pixel_count > 2 * marker.pixel_count
                && (0..2).all(|axis| {
                    center[axis].abs_diff(other.compute_center()[axis]) <= other.bounds[axis].len() / 2 + 2
                })
                && 2 * other.pixel_count > other.bounds[0].len() * other.bounds[1].len()
        };
        let is_noise = NOISE_RATIO * marker.pixel_count < largest.min(NOISE_RATIO * NOISE_RATIO * 2);
        if !is_noise && !kept.iter().any(is_fringe_of) {
            kept.push(marker);
        }
    }
    kept.sort_by_key(|marker| (marker.bounds[1].start, marker.bounds[0].start));
    Ok(kept)
}

/// Breadth-first flood fill from the pixel with index `seed`, over 8 neighbours.
fn fill_component(
    bitmap: &Bitmap,
    seed: u32,
    visited: &mut CellSet,
    control: &Control,
) -> Result<Marker, Stop> {
    let get_point = |index: u32| [index as usize % bitmap.width, index as usize / bitmap.width];
    let mut bounds = get_point(seed).map(|start| start..start + 1);
    let (mut queue, mut hue_counts, mut pixel_count) = (VecDeque::from([seed]), [0; 16], 0);
    visited.insert(seed);
    while let Some(index) = queue.pop_front() {
        let (point @ [x, y], hue) = (get_point(index), bitmap.classes[index as usize]);
        hue_counts[usize::from(hue)] += 1;
        pixel_count += 1;
        control.poll_stop(pixel_count as u64)?;
        for (range, coordinate) in bounds.iter_mut().zip(point) {
            *range = range.start.min(coordinate)..range.end.max(coordinate + 1);
        }
        for y in y.saturating_sub(1)..bitmap.height.min(y + 2) {
            for x in x.saturating_sub(1)..bitmap.width.min(x + 2) {
                let (neighbor, class) = ((y * bitmap.width + x) as u32, bitmap.get_class([x, y]));
                if class >= FIRST_HUE && are_similar_hues(hue, class) && !visited.contains(neighbor) {
                    visited.insert(neighbor);
                    queue.push_back(neighbor);
                }
            }
        }
    }
    let hue = (0..16).max_by_key(|&hue| hue_counts[usize::from(hue)]).expect("a nonempty range");
    Ok(Marker { hue, bounds, pixel_count })
}

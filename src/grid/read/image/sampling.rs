//! Reduces the pixels of each cell of a lattice to one class.

use std::ops::Range;

use super::bitmap::Bitmap;
use super::color::{Class, DARK, GRAY, LIGHT};
use super::lattice::{Band, Lattice};

/// The class of each cell. Grid lines, which surround every cell, are no walls and are removed from `lattice`.
pub fn sample_cells(pixels: &Bitmap, wall: Class, lattice: &mut Lattice) -> Bitmap {
    let [columns, rows] = [(0, pixels.width), (1, pixels.height)].map(|(axis, limit)| {
        lattice.bands[axis].iter().map(|band| Probe::new(band, limit)).collect::<Vec<_>>()
    });
    let classes = rows
        .iter()
        .flat_map(|row| columns.iter().map(move |column| classify_cell(pixels, wall, column, row)));
    let mut cells = Bitmap { width: columns.len(), height: rows.len(), classes: classes.collect() };
    let mut interior = (1..cells.height - 1).flat_map(|y| (1..cells.width - 1).map(move |x| [x, y]));
    if lattice.wall_thickness.is_some()
        && interior.all(|[x, y]| x % 2 == 1 && y % 2 == 1 || cells.get_class([x, y]) == wall)
    {
        lattice.wall_thickness = None;
        lattice
            .bands
            .iter_mut()
            .for_each(|bands| *bands = bands.iter().skip(1).step_by(2).cloned().collect());
        return sample_cells(pixels, wall, lattice);
    }
    if lattice.wall_thickness.is_some_and(|thickness| thickness < lattice.cell_size[0]) {
        fill_junctions(&mut cells, wall);
    }
    cells
}

/// Makes a wall of each junction that a wall touches, since a drawn line may end at its centre.
fn fill_junctions(cells: &mut Bitmap, wall: Class) {
    for y in (0..cells.height).step_by(2) {
        for x in (0..cells.width).step_by(2) {
            let neighbors = [[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]];
            if neighbors
                .into_iter()
                .any(|[x, y]| x < cells.width && y < cells.height && cells.get_class([x, y]) == wall)
            {
                cells.classes[y * cells.width + x] = wall;
            }
        }
    }
}

/// The pixels to inspect in a band.
struct Probe {
    range: Range<usize>,
    /// How many of them a wall covers.
    wall_width: f64,
}

impl Probe {
    /// The central half of a band; or the whole of a thin line, with a pixel on each side.
    fn new(Band { span, is_line }: &Band, limit: usize) -> Self {
        let width = span.end - span.start;
        let inset = if *is_line { -1.0 } else { width / 4.0 };
        let start = ((span.start + inset).round() as usize).min(limit - 1);
        let range = start..((span.end - inset).round() as usize).clamp(start + 1, limit);
        Self { wall_width: if *is_line { (width - 1.0).max(1.0) } else { range.len() as f64 }, range }
    }
}

/// `wall` if that covers more than half of the cell; or else the most frequent other class.
fn classify_cell(pixels: &Bitmap, wall: Class, column: &Probe, row: &Probe) -> Class {
    let mut counts = [0u32; 16];
    for &class in pixels.iterate_rows(&[column.range.clone(), row.range.clone()]).flatten() {
        counts[usize::from(class)] += 1;
    }
    if 2.0 * f64::from(counts[usize::from(wall)]) > column.wall_width * row.wall_width {
        return wall;
    }
    let candidates = (GRAY..16).chain([if wall == DARK { LIGHT } else { DARK }]);
    candidates.max_by_key(|&class| counts[usize::from(class)]).expect("a nonempty range")
}

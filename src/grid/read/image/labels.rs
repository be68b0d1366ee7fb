//! Turns the classes of cells into labels, and two markers into the ends.

use super::bitmap::Bitmap;
use super::color::{Class, DARK, FIRST_HUE, LIGHT, are_similar_hues, get_class_name};
use crate::grid::{CompactIds, Grid, Shape};

const START: Class = 16;
const GOAL: Class = 17;

/// A marker's hue, and the column and row of its cell.
pub type MarkedCell = (Class, [usize; 2]);

/// Labels two markers as the ends, and returns their colours, the start's first. Any other number of markers
/// keep their colours as labels. `keeps_hues` is true if some coloured region is no marker.
pub fn label_markers(
    cells: &mut Bitmap,
    floor: Class,
    markers: &[MarkedCell],
    keeps_hues: bool,
) -> Option<[&'static str; 2]> {
    let is_marker_hue = |class| markers.iter().any(|&(hue, _)| are_similar_hues(hue, class));
    if !markers.is_empty() {
        let is_cleared = |class: Class| class >= FIRST_HUE && (!keeps_hues || is_marker_hue(class));
        cells.classes.iter_mut().filter(|class| is_cleared(**class)).for_each(|class| *class = floor);
    }
    let mut set_class = |[x, y]: [usize; 2], class| cells.classes[y * cells.width + x] = class;
    match *markers {
        [first, second] if first.1 != second.1 => {
            let mut ends = [first, second];
            // Green starts and red finishes; otherwise the stable sort keeps the reading order.
            ends.sort_by_key(|&(hue, _)| (get_class_name(hue) != "green", get_class_name(hue) == "red"));
            set_class(ends[0].1, START);
            set_class(ends[1].1, GOAL);
            Some(ends.map(|(hue, _)| get_class_name(hue)))
        }
        _ => {
            markers.iter().for_each(|&(hue, cell)| set_class(cell, hue));
            None
        }
    }
}

/// With no `wall` class, the two main colours are labelled `dark` and `light`, so the spec must name the walls.
pub fn build_grid(Bitmap { width, height, mut classes }: Bitmap, wall: Option<Class>) -> Grid {
    let get_label = |class| match (class, wall) {
        (DARK, None) => "dark",
        (LIGHT, None) => "light",
        _ if Some(class) == wall => "#",
        (DARK | LIGHT, _) => ".",
        (START, _) => "S",
        (GOAL, _) => "G",
        _ => get_class_name(class),
    };
    let mut is_present = [false; 256];
    classes.iter().for_each(|&class| is_present[usize::from(class)] = true);
    let (mut labels, mut label_ids) = (Vec::<String>::new(), [0; 256]);
    for class in (0..=GOAL).filter(|&class| is_present[usize::from(class)]) {
        let id = labels.iter().position(|label| label == get_label(class)).unwrap_or_else(|| {
            labels.push(get_label(class).into());
            labels.len() - 1
        });
        label_ids[usize::from(class)] = id as u8;
    }
    classes.iter_mut().for_each(|class| *class = label_ids[usize::from(*class)]);
    Grid::new(Shape { rows: height as u32, columns: width as u32 }, labels, CompactIds::Narrow(classes))
}

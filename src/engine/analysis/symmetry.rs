//! The rotations and reflections that are automorphisms of a labeled graph on cells.

use crate::grid::{Cell, Shape};
use crate::runtime::{Control, Stop};

/// A dihedral map of a rectangle of cells onto itself.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    column_count: u32,
    /// The top left and the bottom right position of the rectangle.
    corners: [(u32, u32); 2],
    flips_rows: bool,
    flips_columns: bool,
    /// Only if the rectangle is a square.
    transposes: bool,
}

impl Symmetry {
    /// The image of `cell`, which must lie in the rectangle.
    pub fn map_cell(&self, cell: Cell) -> Cell {
        let [(top, left), (bottom, right)] = self.corners;
        let (row, column) = (cell / self.column_count, cell % self.column_count);
        let row_offset = if self.flips_rows { bottom - row } else { row - top };
        let column_offset = if self.flips_columns { right - column } else { column - left };
        let (row_offset, column_offset) =
            if self.transposes { (column_offset, row_offset) } else { (row_offset, column_offset) };
        (top + row_offset) * self.column_count + left + column_offset
    }
}

/// The dihedral maps of the bounding box of `cells`, other than the identity, that preserve each label and
/// each arc. With the identity they form a group.
///
/// `get_label` returns `None` exactly for the cells outside `cells`, and arcs to those are ignored.
pub fn find_symmetries<Label: PartialEq, Heads: Iterator<Item = Cell>>(
    shape: Shape,
    cells: &[Cell],
    get_label: impl Fn(Cell) -> Option<Label>,
    iter_heads: impl Fn(Cell) -> Heads,
    control: &Control,
) -> Result<Vec<Symmetry>, Stop> {
    let iter_inner_heads = |cell| iter_heads(cell).filter(|&head| get_label(head).is_some());
    let (mut symmetries, mut mapped_heads, mut image_heads) = (Vec::new(), Vec::new(), Vec::new());
    'candidates: for symmetry in list_dihedral_maps(shape, cells) {
        for (index, &cell) in cells.iter().enumerate() {
            // The factor keeps the polling interval short where cells have many arcs.
            control.poll_stop(64 * (index as u64 + 1))?;
            let image = symmetry.map_cell(cell);
            if get_label(image) != get_label(cell) {
                continue 'candidates;
            }
            mapped_heads.clear();
            mapped_heads.extend(iter_inner_heads(cell).map(|head| symmetry.map_cell(head)));
            mapped_heads.sort_unstable();
            image_heads.clear();
            image_heads.extend(iter_inner_heads(image));
            image_heads.sort_unstable();
            if mapped_heads != image_heads {
                continue 'candidates;
            }
        }
        symmetries.push(symmetry);
    }
    Ok(symmetries)
}

/// The size of the orbit of `element`, if it is the minimum of that orbit. `images` are its images under
/// each member of a group except the identity.
pub fn get_orbit_size_if_minimal(element: u32, images: impl Iterator<Item = u32>) -> Option<u64> {
    let (mut group_order, mut stabilizer_order) = (1, 1);
    for image in images {
        if image < element {
            return None;
        }
        group_order += 1;
        stabilizer_order += u64::from(image == element);
    }
    Some(group_order / stabilizer_order)
}

/// The maps of the bounding box of `cells` onto itself, other than the identity.
fn list_dihedral_maps(shape: Shape, cells: &[Cell]) -> Vec<Symmetry> {
    let boxes = cells.iter().map(|&cell| [shape.position(cell); 2]);
    let Some(corners @ [(top, left), (bottom, right)]) =
        boxes.reduce(|[(top, left), (bottom, right)], [(row, column), _]| {
            [(top.min(row), left.min(column)), (bottom.max(row), right.max(column))]
        })
    else {
        return Vec::new();
    };
    let group_order = if bottom - top == right - left { 8 } else { 4 };
    let create_symmetry = |bits: u8| Symmetry {
        column_count: shape.columns,
        corners,
        flips_rows: bits & 1 != 0,
        flips_columns: bits & 2 != 0,
        transposes: bits & 4 != 0,
    };
    (1..group_order).map(create_symmetry).collect()
}

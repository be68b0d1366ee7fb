//! Pictures: a character for each cell.

mod border;
mod bounds;
mod encoding;

use super::builder::GridBuilder;
use super::lines::Lines;
use crate::grid::{Grid, ReadError, Shape};
pub use border::Border;
pub use bounds::has_visible_floor;
pub use encoding::{Encoding, is_wide, select_label};

pub fn measure_picture(lines: Lines) -> Result<Shape, ReadError> {
    bounds::measure_shape(lines, Encoding::Plain)
}

pub fn read_picture(lines: Lines, shape: Shape) -> Result<Grid, ReadError> {
    build_grid(lines, Encoding::Plain, shape)
}

pub fn read_encoded_picture(lines: Lines, encoding: Encoding) -> Result<Grid, ReadError> {
    lines.check_spacing()?;
    build_grid(lines, encoding, bounds::measure_shape(lines, encoding)?)
}

fn build_grid(lines: Lines, encoding: Encoding, shape: Shape) -> Result<Grid, ReadError> {
    let mut builder = GridBuilder::new(shape, lines.control)?;
    let [top_count, bottom_count] = bounds::count_outer_open_rows(lines, encoding, shape.columns)?;
    (0..top_count).try_for_each(|_| builder.push_picture_row(""))?;
    for line in lines.iterate_untrimmed() {
        let line = line?;
        let row = line.trim_end();
        if row.is_empty() && !bounds::is_open_row(line, encoding, shape.columns) {
            continue;
        }
        if encoding == Encoding::Plain {
            builder.push_picture_row(row)?;
        } else {
            let labels = encoding.split_labels(row).chain(std::iter::repeat(" "));
            labels.take(shape.columns as usize).try_for_each(|label| builder.push_cell(label))?;
        }
    }
    (0..bottom_count).try_for_each(|_| builder.push_picture_row(""))?;
    Ok(builder.into_grid())
}

//! Streams a value for each cell, as a list of rows.

use std::io;

use super::record_writer::RecordWriter;
use crate::grid::{Cell, Shape};
use crate::runtime::{Control, Stop};

/// The number of cells between two checks for a stop. A grid of at most this size is never truncated.
const CHUNK_SIZE: Cell = 1 << 14;

/// Writes the JSON that `push_value` appends for each cell. A stop truncates the list and is returned.
pub fn write_cell_table(
    record: &mut RecordWriter,
    key: &str,
    shape: Shape,
    control: &Control,
    mut push_value: impl FnMut(&mut String, Cell),
) -> io::Result<Result<(), Stop>> {
    record.begin_list(key)?;
    let (mut text, mut result) = (String::new(), Ok(()));
    for row_start in shape.cells().step_by(shape.columns as usize) {
        let out = record.begin_item()?;
        for cell in row_start..row_start + shape.columns {
            text.push(if cell == row_start { '[' } else { ',' });
            push_value(&mut text, cell);
            if (cell + 1).is_multiple_of(CHUNK_SIZE) && cell + 1 < shape.cells().end {
                out.write_all(text.as_bytes())?;
                text.clear();
                result = control.check_stop();
                if result.is_err() {
                    break;
                }
            }
        }
        text.push(']');
        out.write_all(text.as_bytes())?;
        text.clear();
        if result.is_err() {
            break;
        }
    }
    record.end_list()?;
    Ok(result)
}

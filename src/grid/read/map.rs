//! A Moving AI map: a header that gives the size, and then a character for each cell.

use std::ops::Range;

use super::builder::GridBuilder;
use super::get_subslice_range;
use crate::grid::{Grid, MAX_CELLS, ReadError, Shape};
use crate::runtime::Control;

/// The labels that are walls in a map.
pub const MAP_WALLS: &str = "@OTW";
const MAP_GROUND: &str = ".GS";

const HEADER_HELP: &str = "a Moving AI map starts with the lines `type octile`, `height N`, `width N` and \
    `map`; give any other grid another extension, such as .txt";

/// A trimmed line and its byte range.
type Line<'a> = (&'a str, Range<usize>);

/// A height or a width, and the byte range of its header line.
type Dimension = (u64, Range<usize>);

pub fn read_map(text: &str, control: &Control) -> Result<Grid, ReadError> {
    let mut lines = iterate_nonblank_lines(text);
    let [(height, height_span), (width, width_span)] = parse_header(&mut lines)?;
    let shape = Shape::new(height, width).ok_or_else(|| {
        ReadError::new(format!("this map exceeds the limit of {} million cells", MAX_CELLS / 1_000_000))
            .with_span(height_span.clone(), "the height")
            .with_span(width_span.clone(), "the width")
    })?;
    let mut row_count = 0;
    for (row, span) in lines.clone() {
        control.poll_stop(row_count)?;
        check_labels(row, span.start)?;
        row_count += 1;
        if row_count > height {
            return Err(ReadError::new(format!("the map has more rows than its height of {height}"))
                .with_span(span, "the first extra row")
                .with_span(height_span, "the height"));
        }
        if row.len() as u64 != width {
            let message = format!("this row is {} wide, but the map's width is {width}", row.len());
            return Err(ReadError::new(message)
                .with_span(span, "this row")
                .with_span(width_span, "the width"));
        }
    }
    if row_count < height {
        return Err(ReadError::new(format!("the map ends after {row_count} of its {height} rows"))
            .with_span(height_span, "the height")
            .with_help("check that the file is not truncated"));
    }
    let mut builder = GridBuilder::new(shape, control)?;
    for (row, _) in lines {
        builder.push_picture_row(row)?;
    }
    Ok(builder.into_grid())
}

fn iterate_nonblank_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| (line, get_subslice_range(text, line)))
}

/// Consumes the lines up to `map`, and returns the height and the width.
fn parse_header<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<[Dimension; 2], ReadError> {
    let (mut height, mut width) = (None, None);
    for (line, span) in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim());
        let build_error = |message: &str| {
            ReadError::new(message).with_span(span.clone(), "this line").with_help(HEADER_HELP)
        };
        let size = match key.as_str() {
            "type" if value.eq_ignore_ascii_case("octile") => continue,
            "type" => return Err(build_error("the map's type is not `octile`")),
            "height" => &mut height,
            "width" => &mut width,
            "map" if value.is_empty() => {
                let height = height.ok_or_else(|| build_error("the header ends without a height"))?;
                return Ok([height, width.ok_or_else(|| build_error("the header ends without a width"))?]);
            }
            _ => return Err(build_error("this is not a line of a map's header")),
        };
        let number = value.parse().ok().filter(|&number| number > 0);
        let number = number.ok_or_else(|| build_error(&format!("the {key} is not a positive integer")))?;
        if size.replace((number, span.clone())).is_some() {
            return Err(build_error(&format!("the {key} is given twice")));
        }
    }
    Err(ReadError::new("the file ends before the line `map`").with_help(HEADER_HELP))
}

fn check_labels(row: &str, start: usize) -> Result<(), ReadError> {
    let is_known = |byte| MAP_GROUND.bytes().chain(MAP_WALLS.bytes()).any(|known| known == byte);
    let Some(index) = row.bytes().position(|byte| !is_known(byte)) else { return Ok(()) };
    let label = row[index..].chars().next().unwrap_or_default();
    Err(ReadError::new(format!("{label:?} is not a valid label in a Moving AI map"))
        .with_span(start + index..start + index + label.len_utf8(), "neither ground nor a wall")
        .with_help(format!("ground is one of `{MAP_GROUND}`, and a wall is one of `{MAP_WALLS}`")))
}

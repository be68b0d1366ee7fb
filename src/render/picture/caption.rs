//! The word-wrapped caption below a picture.

use super::drawing::{Drawing, FOREGROUND_COLOR, Primitive};
use crate::grid::Point;

const FONT_SIZE: f32 = 13.0;
/// The advance of a digit in a wide font.
const CHARACTER_WIDTH: f32 = 0.65 * FONT_SIZE;
const LINE_HEIGHT: u32 = 18;

/// Extends `drawing` downwards with `caption`, which also becomes its title.
pub fn append_caption(drawing: &mut Drawing, caption: String) {
    let column_count = (drawing.width as f32 / CHARACTER_WIDTH) as usize;
    for line in
        textwrap::wrap(&make_coordinates_unbreakable(&elide_middle(&caption, column_count)), column_count)
    {
        let center = Point::new(drawing.width as f32 / 2.0, (drawing.height + 10) as f32);
        drawing.primitives.push(Primitive::Text {
            center,
            font_size: FONT_SIZE,
            color: FOREGROUND_COLOR,
            text: line.into(),
        });
        drawing.height += LINE_HEIGHT;
    }
    drawing.height += 14;
    drawing.title = caption;
}

/// Replaces the middle of a very long `caption` by an ellipsis, since a count may have millions of digits.
fn elide_middle(caption: &str, column_count: usize) -> String {
    const LINES_AT_EACH_END: usize = 5;
    let (characters, kept_count): (Vec<_>, _) = (caption.chars().collect(), LINES_AT_EACH_END * column_count);
    if characters.len() <= 2 * kept_count {
        return caption.into();
    }
    characters[..kept_count]
        .iter()
        .chain(&['…'])
        .chain(&characters[characters.len() - kept_count..])
        .collect()
}

/// Replaces the space inside each `(row, column)` by a no-break space.
fn make_coordinates_unbreakable(text: &str) -> String {
    let segments = text.split_inclusive('(').map(|segment| match segment.split_once(')') {
        Some((coordinates, rest)) if coordinates.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("{}){rest}", coordinates.replace(' ', "\u{a0}"))
        }
        _ => segment.into(),
    });
    segments.collect()
}

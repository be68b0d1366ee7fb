//! Mazes drawn with posts and walls: a square for each cell, with fences between them.
//!
//! ```text
//! +  +--+    a line of posts
//! |S    |    a line of squares
//! +--+  +
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::errors::{ALIGNMENT_HELP, build_error};
use super::lattice_parser::{Lattice, LatticeParser, visit_lines};
use crate::grid::read::graphemes::count_graphemes;
use crate::grid::read::lines::Lines;
use crate::grid::{Grid, ReadError};
use crate::runtime::Stop;

const POSTS: [char; 3] = ['+', 'o', 'O'];

/// Applies if one of the first rows is a line of posts, and the text has `|` and `-` walls.
pub fn read_posts(lines: Lines) -> Result<Option<Grid>, ReadError> {
    let Some(drawing) = Drawing::detect_posts(lines) else { return Ok(None) };
    match drawing.parse_grid() {
        Err(ReadError::Invalid { .. }) if !drawing.is_nearly_regular()? => Ok(None),
        result => result,
    }
}

#[derive(Clone, Copy)]
struct Drawing<'a> {
    lines: Lines<'a>,
    post: char,
    /// The distance in characters between posts.
    pitch: usize,
}

impl<'a> Drawing<'a> {
    fn detect_posts(lines: Lines<'a>) -> Option<Self> {
        let post = POSTS.into_iter().find(|&post| {
            let is_allowed =
                |character| character == post || matches!(character, '-' | ' ' | 'S' | 'G' | 'E');
            lines.iterate_head().any(|row| row.starts_with(post) && row.chars().all(is_allowed))
        })?;
        if !lines.get_body().contains('|') || !lines.get_body().contains(&format!("{post}-")) {
            return None;
        }
        let post_lines = lines.iterate_head().filter_map(|row| row.strip_prefix(post));
        let width = find_mode(post_lines.flat_map(|row| row.split_terminator(post)).map(str::len))?;
        (width > 0).then_some(Self { lines, post, pitch: width + 1 })
    }

    /// Whether text that fails to parse is a drawing with an error, rather than a framed picture:
    /// it has more posts than corners or labels, and lines of posts alternate with others.
    fn is_nearly_regular(self) -> Result<bool, Stop> {
        let (mut post_count, mut label_count, mut row_count, mut alternation_count) = (0, 0, 0, 0);
        let mut previous = None;
        for row in self.lines.iterate_rows() {
            let row = row?;
            let has_posts = self.has_posts(row);
            row_count += 1;
            alternation_count += usize::from(previous.replace(has_posts) == Some(!has_posts));
            for character in row.chars() {
                match character {
                    _ if character == self.post => post_count += 1,
                    '-' | '|' | ' ' | '0'..='9' => {}
                    _ => label_count += 1,
                }
            }
        }
        Ok(post_count > label_count.max(4) && 2 * alternation_count >= row_count)
    }

    /// Whether `row` is a line of posts. A square may have the post's character as its label.
    fn has_posts(self, row: &str) -> bool {
        let remainder = row.trim_start_matches([' ', '-']);
        remainder.starts_with(self.post) && (row.len() - remainder.len()).is_multiple_of(self.pitch)
    }

    /// The most frequent distance between lines of posts, and at least 2.
    fn find_row_pitch(self) -> usize {
        let rows = self.lines.iterate_rows().map_while(Result::ok).enumerate();
        let indices = rows.filter(|(_, row)| self.has_posts(row)).map(|(index, _)| index);
        let distances = indices.scan(0, |previous, index| Some(index - std::mem::replace(previous, index)));
        find_mode(distances.filter(|&distance| distance > 1)).unwrap_or(2)
    }

    /// `None` for a single square of several lines, which is a frame.
    fn parse_grid(self) -> Result<Option<Grid>, ReadError> {
        let Self { lines, post, pitch: column_pitch } = self;
        let row_pitch = self.find_row_pitch();
        let get_limit = |above: &str, below: &str| {
            if self.has_posts(above) && self.has_posts(below) { row_pitch - 1 } else { 0 }
        };
        let mut line_count = 0;
        visit_lines(lines, get_limit, |_| {
            line_count += 1;
            Ok(())
        })?;
        let top = lines.get_first_row();
        let column_count = (count_graphemes(top) - 1) / column_pitch;
        if !self.has_posts(top) || column_count == 0 || line_count < 2 {
            return Err(build_error(
                lines,
                top,
                "the drawing must start with its top wall",
                "delete any title",
            ));
        }
        if column_count == 1 && row_pitch > 2 && line_count == row_pitch + 1 {
            return Ok(None);
        }
        let mut parser =
            LatticeParser::new(lines, Lattice { post, column_pitch, row_pitch, column_count, line_count })?;
        visit_lines(lines, get_limit, |line| {
            if parser.expects_posts() != self.has_posts(line) {
                let kind = if parser.expects_posts() { "posts" } else { "squares" };
                let help =
                    "make all squares equally high, with a line of posts between rows; delete any note";
                return Err(build_error(lines, line, &format!("a line of {kind} belongs here"), help));
            }
            if parser.expects_posts() && count_graphemes(line) <= column_count * column_pitch {
                let message = "this line of posts is shorter than the top wall";
                return Err(build_error(lines, line, message, ALIGNMENT_HELP));
            }
            parser.add_line(line)
        })?;
        parser.build_grid().map(Some)
    }
}

/// The most frequent of `values`; the smallest in a tie.
fn find_mode(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, Reverse(value))).map(|(value, _)| value)
}

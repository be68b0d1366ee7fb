//! Parses a drawing in which lines of posts alternate with lines of squares.

use super::arms::{DOWN, HORIZONTAL, LEFT, RIGHT, UP, VERTICAL, get_arms};
use super::errors::{ALIGNMENT_HELP, build_error};
use super::fence_builder::{FenceBuilder, is_marker};
use crate::grid::read::graphemes::Cursor;
use crate::grid::read::lines::Lines;
use crate::grid::{Grid, ReadError};

/// The positions of the posts.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// The character for a post, besides a blank and the wall characters.
    pub post: char,
    /// The distance in characters between posts. If it is 1, their arms are the horizontal walls.
    pub column_pitch: usize,
    /// The distance in lines between posts. If it is 1, their arms are the vertical walls.
    pub row_pitch: usize,
    pub column_count: usize,
    pub line_count: usize,
}

pub struct LatticeParser<'a> {
    lines: Lines<'a>,
    lattice: Lattice,
    builder: FenceBuilder<'a>,
    line_index: usize,
    last_line: &'a str,
    last_post_line: &'a str,
    /// A blank line, and whether the walls above and below it are unbroken so far.
    blank_line: Option<(&'a str, bool)>,
}

impl<'a> LatticeParser<'a> {
    pub fn new(lines: Lines<'a>, lattice: Lattice) -> Result<Self, ReadError> {
        let row_count = (lattice.line_count - 1).div_ceil(lattice.row_pitch);
        let builder = FenceBuilder::new(lines, row_count, lattice.column_count)?;
        Ok(Self {
            lines,
            lattice,
            builder,
            line_index: 0,
            last_line: "",
            last_post_line: "",
            blank_line: None,
        })
    }

    pub fn expects_posts(&self) -> bool {
        self.line_index.is_multiple_of(self.lattice.row_pitch)
    }

    pub fn add_line(&mut self, line: &'a str) -> Result<(), ReadError> {
        self.lines.check_visible(line)?;
        if self.expects_posts() {
            self.add_posts(line)?;
            self.last_post_line = line;
            if let Some((_, is_enclosed)) = self.blank_line.as_mut().filter(|_| self.last_line.is_empty()) {
                *is_enclosed &= !line.contains(' ');
            }
        } else {
            self.add_squares(line)?;
            if line.is_empty() {
                self.blank_line = Some((line, !self.last_post_line.contains(' ')));
            }
        }
        self.line_index += 1;
        self.last_line = line;
        Ok(())
    }

    /// Reads the line above a row of squares, and finishes the previous row.
    fn add_posts(&mut self, line: &'a str) -> Result<(), ReadError> {
        let Lattice { post: post_character, column_pitch, row_pitch, .. } = self.lattice;
        let (row, columns) = ((self.line_index / row_pitch) as u32, self.builder.shape.columns);
        let mut cursor = Cursor::new(line);
        let mut previous_arms = 0;
        for column in 0..=columns {
            let post = cursor.take_characters(1);
            let arms = get_first_arms(post);
            if arms == 0 && !post.is_empty() && !post.starts_with([post_character, ' ']) {
                return Err(build_error(self.lines, post, "a post belongs here", ALIGNMENT_HELP));
            }
            if column_pitch == 1 && column > 0 {
                self.check_arms(post, (previous_arms & RIGHT == 0) == (arms & LEFT == 0))?;
                self.builder.add_horizontal_edge(row, column - 1, arms & LEFT != 0);
            }
            if row_pitch == 1 && row > 0 {
                let is_consistent = self.builder.add_vertical_edge(column, arms & UP != 0);
                self.check_arms(post, is_consistent)?;
            }
            if column_pitch > 1 && column < columns {
                self.add_segment(row, column, cursor.take_characters(column_pitch - 1))?;
            }
            previous_arms = arms;
        }
        self.builder.check_line_end(cursor.remainder)?;
        if row > 0 {
            self.builder.finish_row()?;
        }
        if row_pitch == 1 {
            let mut cursor = Cursor::new(line);
            for column in 0..=columns {
                let arms = get_first_arms(cursor.take_characters(column_pitch));
                self.builder.add_vertical_edge(column, arms & DOWN != 0);
            }
        }
        Ok(())
    }

    fn check_arms(&self, post: &str, is_consistent: bool) -> Result<(), ReadError> {
        if is_consistent {
            return Ok(());
        }
        let help = "end a wall with one of `╴╵╶╷`";
        Err(build_error(self.lines, post, "a wall reaches only one of its two posts", help))
    }

    /// Reads `segment`, the text between two posts.
    fn add_segment(&mut self, row: u32, column: u32, segment: &'a str) -> Result<(), ReadError> {
        let is_horizontal = |character| get_arms(character) == HORIZONTAL;
        let is_wall = !segment.is_empty() && segment.chars().all(is_horizontal);
        if !is_wall && !segment.trim_start().is_empty() {
            let marker = segment.trim_matches(|character| character == ' ' || is_horizontal(character));
            if !is_marker(marker) || row != 0 && row != self.builder.shape.rows {
                let help =
                    "fill the space between two posts with a wall or with blanks, and space posts evenly";
                return Err(build_error(self.lines, segment, "this is neither a wall nor an opening", help));
            }
            self.builder.add_label(column, marker)?;
        }
        self.builder.add_horizontal_edge(row, column, is_wall);
        Ok(())
    }

    fn add_squares(&mut self, line: &'a str) -> Result<(), ReadError> {
        let columns = self.builder.shape.columns;
        let mut cursor = Cursor::new(line);
        for column in 0..=columns {
            let side = cursor.take_characters(1);
            self.builder.add_side(column, side, get_first_arms(side) == VERTICAL)?;
            if column < columns {
                self.builder
                    .add_label(column, cursor.take_characters(self.lattice.column_pitch - 1).trim())?;
            }
        }
        self.builder.check_line_end(cursor.remainder)
    }

    pub fn build_grid(mut self) -> Result<Grid, ReadError> {
        if !(self.line_index - 1).is_multiple_of(self.lattice.row_pitch) {
            let help = "add a line of posts below it, or delete it if it is a note";
            return Err(build_error(
                self.lines,
                self.last_line,
                "the drawing must end with its bottom wall",
                help,
            ));
        }
        if let Some((line, is_enclosed)) = self.blank_line
            && (is_enclosed || self.builder.find_gaps().len() > 2)
        {
            let message = "this empty line could be a row of squares, or could separate two drawings";
            let help = "write `.` in one of its squares, or give each drawing a `grid` of its own";
            return Err(build_error(self.lines, line, message, help));
        }
        Ok(self.builder.build_grid())
    }
}

fn get_first_arms(text: &str) -> u8 {
    text.chars().next().map_or(0, get_arms)
}

/// Visits each row, and an empty slice for each blank line that may be a line of squares without
/// walls. Blank lines that separate all rows alike are skipped. `get_limit` returns the maximum number
/// of blank lines to visit between two rows.
pub fn visit_lines<'a>(
    lines: Lines<'a>,
    get_limit: impl Fn(&str, &str) -> usize,
    mut visit: impl FnMut(&'a str) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let iterate_rows = || {
        let indexed = lines.iterate_untrimmed().map(|line| line.map(str::trim_end)).enumerate();
        indexed.filter(|(_, line)| !matches!(line, Ok("")))
    };
    let distances = iterate_rows().zip(iterate_rows().skip(1)).map(|((above, _), (below, _))| below - above);
    let spacing = distances.min().unwrap_or(1);
    let (mut previous_row, mut blank_line, mut blank_count) = ("", "", 0);
    for line in lines.iterate_untrimmed() {
        let line = line?.trim_end();
        if line.is_empty() {
            (blank_line, blank_count) = (line, blank_count + 1);
            continue;
        }
        if blank_count >= spacing {
            for _ in 0..(blank_count / spacing).min(get_limit(previous_row, line)) {
                visit(blank_line)?;
            }
        }
        (previous_row, blank_count) = (line, 0);
        visit(line)?;
    }
    Ok(())
}

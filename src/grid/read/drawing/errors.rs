//! The errors that the readers of drawings share.

use crate::grid::ReadError;
use crate::grid::read::lines::Lines;

pub const ALIGNMENT_HELP: &str = "make all squares equally wide, with each `|` right under a post";
pub const PICTURE_HELP: &str = "`grid picture` reads one character per cell";

pub fn build_ambiguity_error(lines: Lines, format: &str, other_format: &str) -> ReadError {
    ReadError::new(format!("this text could be {format}, or {other_format}"))
        .with_span(lines.get_span(lines.get_first_row()), "the grid starts here")
        .with_help(format!("write one character for each cell, with `.` for an open cell; {PICTURE_HELP}"))
}

/// An error whose cause is `part`, a slice of `lines`.
pub fn build_error(lines: Lines, part: &str, message: &str, help: &str) -> ReadError {
    ReadError::new(message).with_span(lines.get_span(part), "here").with_help(help)
}

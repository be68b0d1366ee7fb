//! Lists of rows, as programs print them or as source code declares them.

use std::ops::Range;

use super::builder::GridBuilder;
use super::graphemes::count_graphemes;
use super::scanner::{Bracket, Scanner};
use super::widths::RowWidths;
use crate::grid::{Grid, ReadError};
use crate::runtime::Control;

/// The maximum nesting depth of brackets, in a list of rows as anywhere else.
pub const MAX_DEPTH: usize = 64;

const OBJECT_HELP: &str = "keep only the list of rows; in pandas, use `to_json(orient=\"values\")`";

/// The message for a bracket deeper than [`MAX_DEPTH`].
pub fn format_depth_error() -> String {
    format!("bracket nesting depth exceeds the limit of {MAX_DEPTH}")
}

/// `None` unless `text` starts with a list, optionally after comments, imports and a declaration.
pub fn read_list(text: &str, control: &Control) -> Result<Option<Grid>, ReadError> {
    let Some(scanner) = find_list(text)? else { return Ok(None) };
    check_depth(scanner)?;
    let (mut widths, mut width, mut event_count) = (RowWidths::default(), 0, 0);
    parse_document(scanner, &mut |event| {
        match event {
            Event::Cell(_) => width += 1,
            Event::PictureRow(row) => width = count_graphemes(row),
            Event::EndOfRow(span) => widths.add_row(std::mem::take(&mut width), span)?,
        }
        event_count += 1;
        Ok(control.poll_stop(event_count)?)
    })?;
    let mut builder = GridBuilder::new(widths.compute_shape()?, control)?;
    parse_document(scanner, &mut |event| match event {
        Event::Cell(label) => Ok(builder.push_cell(label)?),
        Event::PictureRow(row) => Ok(builder.push_picture_row(row)?),
        Event::EndOfRow(_) => Ok(()),
    })?;
    Ok(Some(builder.into_grid()))
}

/// A scanner at the start of the list, if `text` is one.
fn find_list(text: &str) -> Result<Option<Scanner<'_>>, ReadError> {
    let mut start = Scanner::new(text);
    start.skip_imports();
    let has_preamble = !text[..start.position].trim_start().is_empty();
    let has_declaration = start.take_declaration();
    let mut scanner = start;
    if scanner.take_object_key() {
        return Ok(Some(start));
    }
    let Some(bracket) = scanner.take_opener() else {
        // An unknown function may transform its argument, and its text is not a picture either.
        let name = scanner.take_word();
        if !name.is_empty()
            && scanner.get_remainder().starts_with("([")
            && scanner.get_remainder().contains("],")
        {
            return Err(ReadError::new(format!("unsupported function `{name}` around a list of rows"))
                .with_span(scanner.position - name.len()..scanner.position, "not an array constructor")
                .with_help(
                    "delete the call and keep the list; `grid picture` reads one character per cell",
                ));
        }
        return Ok(None);
    };
    if has_declaration || !has_preamble && !start.get_remainder().starts_with('(') {
        return Ok(Some(start));
    }
    // A picture may also start with `#` or `(`, so the first row must have list syntax.
    let is_nested = scanner.take_opener().is_some() || bracket.closer != ')';
    let has_label =
        (is_nested || scanner.is_at_quote() || is_row_sequence(start)) && scanner.take_label().is_ok();
    Ok((has_label && (scanner.take_character(',') || is_nested && scanner.take_label().is_ok()))
        .then_some(start))
}

/// Any third bracket is an error, but a run that exceeds the limit gets its own message.
fn check_depth(mut scanner: Scanner) -> Result<(), ReadError> {
    match std::iter::from_fn(|| scanner.take_opener()).nth(MAX_DEPTH) {
        Some(Bracket { position, .. }) => {
            Err(ReadError::new(format_depth_error()).with_span(position..position + 1, "exceeds the limit"))
        }
        None => Ok(()),
    }
}

enum Event<'a> {
    Cell(&'a str),
    PictureRow(&'a str),
    /// With the byte range of the row.
    EndOfRow(Range<usize>),
}

trait Visitor: FnMut(Event) -> Result<(), ReadError> {}
impl<F: FnMut(Event) -> Result<(), ReadError>> Visitor for F {}

/// Parses a list of rows, an object whose only value is one, or a sequence of rows with no outer brackets.
fn parse_document(mut scanner: Scanner, visit: &mut impl Visitor) -> Result<(), ReadError> {
    let is_object = scanner.take_object_key();
    if is_row_sequence(scanner) {
        parse_row(&mut scanner, visit)?;
        while scanner.take_row_separator() {
            parse_row(&mut scanner, visit)?;
        }
    } else if !{ scanner }.take_object_key()
        && let Some(bracket) = scanner.take_opener()
    {
        parse_items(&mut scanner, bracket, |scanner| parse_row(scanner, visit))
            .map_err(|error| if is_object { error.with_help(OBJECT_HELP) } else { error })?;
    } else {
        return Err(build_object_error(scanner));
    }
    scanner.take_character(',');
    if is_object && !scanner.take_character('}') {
        return Err(build_object_error(scanner));
    }
    scanner.take_character(';');
    match scanner.peek_character() {
        None => Ok(()),
        Some(_) => Err(ReadError::new("there is more text after the list of rows")
            .with_span(scanner.peek_span(), "the list ends before this")
            .with_help("put all rows inside one pair of brackets, and delete whatever else follows")),
    }
}

fn build_object_error(mut scanner: Scanner) -> ReadError {
    ReadError::new("an object must have exactly one key, whose value is the list of rows")
        .with_span(scanner.peek_span(), "unexpected here")
        .with_help(OBJECT_HELP)
}

/// Whether a flat list is followed by another list.
fn is_row_sequence(mut scanner: Scanner) -> bool {
    parse_row(&mut scanner, &mut |_| Ok(())).is_ok() && scanner.take_row_separator()
}

fn parse_row(scanner: &mut Scanner, visit: &mut impl Visitor) -> Result<(), ReadError> {
    let start = scanner.peek_span().start;
    if let Some(bracket) = scanner.take_opener() {
        parse_items(scanner, bracket, |scanner| visit(Event::Cell(&scanner.take_label()?)))?;
    } else if scanner.is_at_quote() {
        visit(Event::PictureRow(&scanner.take_label()?))?;
    } else {
        scanner.take_label()?;
        return Err(ReadError::new("each row of a list needs brackets of its own")
            .with_span(start..scanner.position, "this is a cell, not a row")
            .with_help("write a list of rows, as in [[0, 1], [0, 0]]"));
    }
    visit(Event::EndOfRow(start..scanner.position))
}

/// Calls `parse_item` at the start of each item, and consumes the closing bracket. Commas are optional,
/// since NumPy prints none.
fn parse_items<'a>(
    scanner: &mut Scanner<'a>,
    bracket: Bracket,
    mut parse_item: impl FnMut(&mut Scanner<'a>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    while !scanner.take_character(bracket.closer) {
        if matches!(scanner.peek_character(), None | Some(']' | '}' | ')' | ';')) {
            return Err(ReadError::new(format!("this bracket has no `{}` to close it", bracket.closer))
                .with_span(bracket.position..bracket.position + 1, "opened here")
                .with_span(scanner.peek_span(), "still open here")
                .with_help("close each row, and then the list, with the kind of bracket that opened it"));
        }
        parse_item(scanner)?;
        scanner.take_character(',');
    }
    if bracket.is_argument { scanner.finish_call() } else { Ok(()) }
}

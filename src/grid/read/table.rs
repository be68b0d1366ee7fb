//! Tables: a word for each cell.

use super::builder::GridBuilder;
use super::graphemes::count_graphemes;
use super::lines::Lines;
use super::literal::{is_literal, is_numeric, normalize_label};
use super::widths::RowWidths;
use crate::grid::{Grid, ReadError, Shape, is_wall_label};
use crate::runtime::Stop;

pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace() && character != '\r'
}

pub fn split_words(row: &str) -> impl Iterator<Item = &str> {
    row.split(is_separator).filter(|word| !word.is_empty())
}

/// The runs of separators between two words.
fn split_gaps(row: &str) -> impl Iterator<Item = &str> {
    row.trim_matches(is_separator).split(|character| !is_separator(character)).filter(|gap| !gap.is_empty())
}

/// Whether `word` is a literal, or has at most two characters.
pub fn is_cell(word: &str) -> bool {
    word.len() <= 2 || is_literal(word) || count_graphemes(word) <= 2
}

/// Whether a word is how some program writes a field: quoted, or a number in any notation.
fn is_value(word: &str) -> bool {
    let is_quoted = word.len() > 2 && word.starts_with(['"', '\'']) && word.ends_with(&word[..1]);
    is_quoted || word.parse::<f64>().is_ok()
}

pub fn has_two_words(row: &str) -> bool {
    split_words(row).nth(1).is_some()
}

fn is_row(row: &str) -> bool {
    has_two_words(row) && split_words(row).all(is_cell)
}

fn check_all_rows(lines: Lines, predicate: impl Fn(&str) -> bool) -> Result<bool, Stop> {
    for row in lines.iterate_rows() {
        if !predicate(row?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether text with no declared format is a table.
pub fn is_table(lines: Lines) -> Result<bool, Stop> {
    if !check_all_rows(lines, is_row)? {
        return Ok(false);
    }
    // A maze drawn with walls and blanks splits into short words too, so it needs a stricter test.
    let body = lines.get_body();
    let has_walls = body.contains('#')
        || !body.is_ascii() && body.matches(|character: char| !character.is_ascii()).any(is_wall_label);
    let may_be_maze = has_walls && !body.bytes().any(|byte| byte.is_ascii_digit());
    let is_single = |gap: &str| gap.chars().count() == 1 || gap.trim().len() == 1;
    let is_regular =
        |row: &str| split_words(row).all(|word| count_graphemes(word) == 1) && split_gaps(row).all(is_single);
    Ok(!may_be_maze || check_all_rows(lines, is_regular)?)
}

/// Refuses a table of numbers or quoted words that a title or an invalid word would turn into a picture
/// of its digits and separators.
pub fn check_near_miss(lines: Lines) -> Result<(), ReadError> {
    let help = "or say which is meant: `grid table` for one word per cell, `grid picture` for one character per cell";
    let first = lines.get_first_row();
    if let Some(rest) = lines.skip_first_row()?
        && check_all_rows(rest, |row| has_two_words(row) && split_words(row).all(is_numeric))?
        && !split_words(first).any(is_numeric)
        && split_words(first).any(|word| !is_cell(word) && word.starts_with(char::is_alphabetic))
    {
        return Err(ReadError::new("the first row is text, but the rest is a table of numbers")
            .with_span(lines.get_span(first), "a title or a heading?")
            .with_help(format!("delete this line, {help}")));
    }
    if !split_words(first).any(is_value) || !check_all_rows(lines, has_two_words)? {
        return Ok(());
    }
    let (mut value_count, mut other_count, mut invalid_word) = (0, 0, None);
    for row in lines.iterate_rows() {
        for word in split_words(row?) {
            if is_value(word) {
                value_count += 1
            } else {
                other_count += 1
            }
            invalid_word = invalid_word.or_else(|| Some(word).filter(|word| !is_cell(word)));
        }
    }
    let Some(word) = invalid_word.filter(|_| value_count > other_count) else { return Ok(()) };
    lines.check_visible(word)?;
    Err(ReadError::new("this looks like a table, but one of its words does not look like a cell")
        .with_span(lines.get_span(word), "neither a number nor one or two characters")
        .with_help(format!("correct the word and leave out any quotes, {help}")))
}

/// Adds to a picture's `error` the first row that is not a table row, if most rows are.
pub fn annotate_error(lines: Lines, error: ReadError) -> ReadError {
    let rows = || lines.iterate_rows().map_while(Result::ok);
    if rows().filter(|row| is_row(row)).count() * 2 > rows().count()
        && let Some(row) = rows().find(|row| !is_row(row))
    {
        return error
            .with_span(
                lines.get_span(row),
                "not two or more numbers or short words, so this is not a table row",
            )
            .with_help(
                "this was read as a picture, one character per cell; `grid table` reads one word per cell",
            );
    }
    error
}

pub fn measure_shape(lines: Lines) -> Result<Shape, ReadError> {
    let mut widths = RowWidths::default();
    for row in lines.iterate_rows() {
        let row = row?;
        check_separators(lines, row)?;
        let mut width = 0;
        for word in split_words(row) {
            lines.check_visible(word)?;
            width += 1;
        }
        widths.add_row(width, lines.get_span(row))?;
    }
    widths.compute_shape()
}

/// Refuses a row whose words might not be its cells.
fn check_separators(lines: Lines, row: &str) -> Result<(), ReadError> {
    if let Some(gap) = find_empty_field(row) {
        return Err(ReadError::new("a cell of the table is empty")
            .with_span(lines.get_span(gap), "a label is missing here")
            .with_help("give the cell a label, such as `.`, or delete the extra separator"));
    }
    if let Some(comma) = find_comma_in_number(row) {
        return Err(ReadError::new("this comma could separate two cells, or belong to a number")
            .with_span(lines.get_span(comma), "other cells in the row are separated without a comma")
            .with_help("use one separator throughout, and write numbers without commas"));
    }
    Ok(())
}

/// Separators that have no word between or before them, as when a spreadsheet's cell is empty.
fn find_empty_field(row: &str) -> Option<&str> {
    let count_punctuation = |gap: &str| gap.matches([',', ';']).count();
    let count_tabs = |gap: &str| gap.matches('\t').count();
    let prefix = &row[..row.len() - row.trim_start_matches(is_separator).len()];
    if count_punctuation(prefix) > 0 {
        return Some(prefix);
    }
    // Repeated tabs may be column alignment, unless another gap in the row is a single tab.
    let has_single_tab_gap = row.contains('\t') && split_gaps(row).any(|gap| gap == "\t");
    split_gaps(row).find(|gap| count_punctuation(gap) > 1 || has_single_tab_gap && count_tabs(gap) > 1)
}

/// A comma between digits in a row such as `1,5;2,5` or `1,200 950`.
fn find_comma_in_number(row: &str) -> Option<&str> {
    if !row.contains(',') || split_gaps(row).all(|gap| gap.contains(',')) {
        return None;
    }
    let is_in_number = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']);
    row.as_bytes().windows(3).position(is_in_number).map(|start| &row[start + 1..start + 2])
}

pub fn read_table(lines: Lines, shape: Shape) -> Result<Grid, ReadError> {
    let mut builder = GridBuilder::new(shape, lines.control)?;
    for row in lines.iterate_rows() {
        split_words(row?).try_for_each(|word| builder.push_cell(&normalize_label(word)))?;
    }
    Ok(builder.into_grid())
}

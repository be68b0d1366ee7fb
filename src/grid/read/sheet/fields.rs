//! Splits a row into fields. Unlike RFC 4180, blanks may surround a quoted field, and a field cannot span
//! lines, so an unclosed quote is reported where it opens.

use std::borrow::Cow;

use crate::grid::{ReadError, get_subslice_range};

/// Calls `visit` with the column index and the trimmed, unquoted text of each field of `row`, which is a
/// slice of `text`. Returns the field count.
pub fn visit_fields(
    text: &str,
    row: &str,
    separator: u8,
    mut visit: impl FnMut(usize, &str) -> Result<(), ReadError>,
) -> Result<usize, ReadError> {
    let find_end = |rest: &str| rest.bytes().position(|byte| byte == separator).unwrap_or(rest.len());
    let (mut rest, mut column) = (row, 0);
    loop {
        // Fast path: most fields of a large sheet are one character.
        if let &[byte @ (b'#'..=b'~'), next, ..] = rest.as_bytes()
            && next == separator
            && byte != separator
        {
            visit(column, &rest[..1])?;
            (rest, column) = (&rest[2..], column + 1);
            continue;
        }
        let mut end = find_end(rest);
        let field = rest[..end].trim();
        if field.starts_with('"') {
            let (label, suffix) = split_quoted(rest.trim_start()).ok_or_else(|| {
                ReadError::new("unclosed quote in a field")
                    .with_span(get_subslice_range(text, &field[..1]), "opened here")
                    .with_help(
                        "close the quote on the same line; write a quote that is a label as `\"\"\"\"`",
                    )
            })?;
            (rest, end) = (suffix, find_end(suffix));
            if !rest[..end].trim().is_empty() {
                return Err(ReadError::new("unexpected text after a quoted field")
                    .with_span(get_subslice_range(text, &rest[..end]), "expected a separator")
                    .with_help("check for a missing quote; inside a quoted field, write a quote as `\"\"`"));
            }
            visit(column, label.trim())?;
        } else {
            visit(column, field)?;
        }
        column += 1;
        match rest.get(end + 1..) {
            Some(next) => rest = next,
            None => return Ok(column),
        }
    }
}

/// Splits `text`, which starts with a quote, into the unescaped content and the text after the closing quote.
fn split_quoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let first_quote = 1 + text[1..].find('"')?;
    let mut end = first_quote;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    let content = &text[1..end];
    let label = if end == first_quote { content.into() } else { content.replace("\"\"", "\"").into() };
    Some((label, &text[end + 1..]))
}

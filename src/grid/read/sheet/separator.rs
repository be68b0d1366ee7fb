//! Detects the field separator. Spreadsheets choose it by locale, whatever the file's extension.

use crate::grid::{ReadError, get_subslice_range};
use crate::runtime::Control;

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The separator that a first line such as `sep=;` declares, and the text after that line.
pub fn parse_declaration(text: &str) -> Option<(u8, &str)> {
    let line = text.split(LINE_ENDS).next()?;
    let (key, separator) = line.trim_matches(['"', ' ']).split_once('=')?;
    let &[separator] = separator.as_bytes() else { return None };
    key.eq_ignore_ascii_case("sep").then_some((separator, &text[line.len()..]))
}

/// The slices of `text` that are outside quotes.
pub fn split_unquoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').step_by(2)
}

/// Detects the separator of `body`, which is a slice of `text`.
pub fn detect_separator(text: &str, body: &str, control: &Control) -> Result<u8, ReadError> {
    let candidates: Vec<char> = SEPARATORS
        .into_iter()
        .filter(|&separator| split_unquoted(body).any(|part| part.contains(separator)))
        .collect();
    if candidates.len() < 2 {
        return Ok(candidates.first().map_or(b',', |&separator| separator as u8));
    }
    // A consistent separator leaves the other candidates only as padding, or as labels of one character.
    let (mut consistent, mut ambiguous_field) = (Vec::new(), None);
    for &separator in &candidates {
        control.check_stop()?;
        let mut fields =
            split_unquoted(body).flat_map(|part| part.split([separator, '\n', '\r'])).map(str::trim);
        match fields.find(|field| field.len() > 1 && field.contains(SEPARATORS)) {
            Some(field) => ambiguous_field = Some(field),
            None => consistent.push(separator),
        }
    }
    match consistent[..] {
        [separator] => Ok(separator as u8),
        // A label can contain a comma or a semicolon, but not a tab.
        [] | [.., '\t'] if candidates.contains(&'\t') => Ok(b'\t'),
        _ => Err(ReadError::new("more than one character could be the field separator")
            .with_span(get_subslice_range(text, ambiguous_field.or(body.lines().next()).unwrap_or(body)), "one field, or several?")
            .with_help("use one separator, or declare it in a first line such as `sep=;`; write numbers without commas")),
    }
}

//! Formats source text and lists for messages.

use super::keywords::Clause;

/// The maximum number of source characters that a message repeats.
const MAX_EXCERPT_LENGTH: usize = 60;

/// The first line of `text`, limited to `MAX_EXCERPT_LENGTH` characters, with `…` if anything is omitted.
pub fn truncate_line(text: &str) -> String {
    let excerpt: String = text.lines().next().unwrap_or_default().chars().take(MAX_EXCERPT_LENGTH).collect();
    if excerpt.len() < text.len() { excerpt + "…" } else { excerpt }
}

/// `text`, truncated and in backticks.
pub(super) fn quote_code(text: &str) -> String {
    format!("`{}`", truncate_line(text))
}

/// `a, b or c`, for the `conjunction` "or".
pub fn join_list(items: &[String], conjunction: &str) -> String {
    match items {
        [leading @ .., last] if !leading.is_empty() => format!("{} {conjunction} {last}", leading.join(", ")),
        _ => items.concat(),
    }
}

/// The examples of `clause`, as a list of alternatives.
pub(super) fn format_examples(clause: &Clause) -> String {
    join_list(&clause.examples.iter().copied().map(quote_code).collect::<Vec<_>>(), "or")
}

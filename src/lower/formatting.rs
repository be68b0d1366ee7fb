//! Formats cells, counts and labels for messages.

use crate::diagnostic::escape_control_characters;
use crate::grid::{Cell, Shape};
use crate::syntax::formatting::{join_list, truncate_line};

/// The maximum number of labels that a message lists; the rest are counted.
const MAX_LISTED_LABELS: usize = 9;

/// Explains why a label such as `1e3` or `2.5` has no numeric value.
pub const NUMERIC_LABEL_HELP: &str = "only an integer in decimal digits is a numeric label";

/// `cell` in source syntax: `(2, 3)`.
pub fn format_cell(shape: Shape, cell: Cell) -> String {
    let (row, column) = shape.position(cell);
    format!("({row}, {column})")
}

/// `1 wall`, `2 walls`.
pub fn format_count(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `label` in source syntax: `'w'`, or `1` for an integer.
pub fn format_label(label: &str) -> String {
    if label.parse::<i64>().is_ok_and(|number| number.to_string() == label) {
        label.into()
    } else if label.contains('\'') {
        format!("\"{}\"", escape_control_characters(label))
    } else {
        format!("'{}'", escape_control_characters(label))
    }
}

/// `'a', 'b' and 'c'`.
pub fn format_label_list(labels: &[impl AsRef<str>]) -> String {
    let mut items: Vec<String> =
        labels.iter().take(MAX_LISTED_LABELS).map(|label| format_label(label.as_ref())).collect();
    if labels.len() > MAX_LISTED_LABELS {
        items.push(format!("{} more", labels.len() - MAX_LISTED_LABELS));
    }
    join_list(&items, "and")
}

/// `text` truncated to one short line, with control characters escaped.
pub fn abbreviate_text(text: &str) -> String {
    escape_control_characters(&truncate_line(text)).into_owned()
}

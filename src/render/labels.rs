//! Which cell labels are shown, and how much of each.

use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::escape_control_characters;
use crate::ir::Puzzle;

/// Whether the grid has so many distinct labels that they identify cells, so that a path lists them too.
pub fn has_identifying_labels(puzzle: &Puzzle) -> bool {
    const MIN_LABEL_COUNT: usize = 10;
    puzzle.grid.get_labels().len() >= MIN_LABEL_COUNT
}

/// Whether `label` marks a default start or goal.
pub fn is_endpoint_label(label: &str) -> bool {
    matches!(label, "S" | "G" | "E")
}

/// The prefix of `label` that is legible in a cell of a picture, with control characters escaped.
pub fn truncate_label(label: &str) -> String {
    const MAX_GRAPHEME_COUNT: usize = 12;
    let mut graphemes = label.graphemes(true);
    let mut prefix: String = graphemes.by_ref().take(MAX_GRAPHEME_COUNT).collect();
    prefix.extend(graphemes.next().map(|_| '…'));
    escape_control_characters(&prefix).into()
}

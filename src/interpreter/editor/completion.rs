//! Completes the word at the cursor with what the grammar allows there.

use serde::Serialize;

use crate::lower::list_variant_names;
use crate::syntax::draft::{self, Expectation};
use crate::syntax::keywords::get_last_word;

/// The replacements for the word that ends at the cursor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Completion {
    /// The byte offset of the start of the word.
    pub start: usize,
    /// What the grammar expects there.
    pub kind: CompletionKind,
    /// The keywords or variant names that the word is a case-insensitive prefix of, sorted.
    pub candidates: Vec<&'static str>,
}

/// What the grammar expects at the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CompletionKind {
    /// A keyword.
    Keyword,
    /// The name of a built-in variant.
    Variant,
    /// A quoted path, which the front end completes from its own files.
    File,
    /// No word, as in a comment, a string or a grid literal.
    None,
}

/// Completes the word of `text` that ends at the byte offset `cursor`, which is clamped to the text.
pub fn complete_word(text: &str, cursor: usize) -> Completion {
    let text = &text[..text.floor_char_boundary(cursor)];
    let prefix = get_last_word(text).to_ascii_lowercase();
    let start = text.len() - prefix.len();
    let (kind, mut candidates) = match draft::predict_next(&text[..start]) {
        Expectation::Keywords(keywords) if keywords.is_empty() => (CompletionKind::None, keywords),
        Expectation::Keywords(keywords) => (CompletionKind::Keyword, keywords),
        Expectation::Variant => (CompletionKind::Variant, list_variant_names().collect()),
        Expectation::File => (CompletionKind::File, Vec::new()),
    };
    candidates.retain(|candidate| candidate.starts_with(&prefix));
    candidates.sort_unstable();
    Completion { start, kind, candidates }
}

/// Whether the last statement of `text` continues on the next line, as after an open bracket or a comma.
pub fn is_statement_unfinished(text: &str) -> bool {
    draft::is_unfinished(text)
}

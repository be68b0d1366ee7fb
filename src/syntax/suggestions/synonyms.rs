//! Maps synonyms and other languages' operators to keywords.

use crate::diagnostic::Diagnostic;
use crate::syntax::formatting::quote_code;
use crate::syntax::keywords::{Clause, matches_any};
use crate::syntax::parse_error::ParseError;

/// Pairs of synonyms and their candidate replacements.
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (&["north"], &["up", "top"]),
    (&["south"], &["down", "bottom"]),
    (&["east"], &["right"]),
    (&["west"], &["left"]),
    (&["northwest", "upleft", "topleft", "upperleft"], &["up-left", "top-left"]),
    (&["northeast", "upright", "topright", "upperright"], &["up-right", "top-right"]),
    (&["southwest", "downleft", "bottomleft", "lowerleft"], &["down-left", "bottom-left"]),
    (&["southeast", "downright", "bottomright", "lowerright"], &["down-right", "bottom-right"]),
    (&["true", "yes"], &["path"]),
    (&["false", "no", "null", "nil"], &["none"]),
    (&["start"], &["from"]),
    (&["goal", "end"], &["to"]),
    (&["solve"], &["find"]),
    (&["col"], &["column"]),
    (&["edge", "edges"], &["border"]),
    (&["steps"], &["moves"]),
    (&["by", "×", "*"], &["x"]),
    (&["&&", "&"], &["and"]),
    (&["||"], &["or"]),
    (&["!"], &["not"]),
    (&["≤"], &["<="]),
    (&["≥"], &[">="]),
    (&["≠"], &["!="]),
];

/// `east`, `expect true`
pub fn suggest_synonym(parse_error: &ParseError) -> Option<Diagnostic> {
    let word = parse_error.found.replace(['-', '_'], "");
    let (_, candidates) = SYNONYMS.iter().find(|(synonyms, _)| matches_any(&word, synonyms))?;
    let replacement = candidates.iter().find(|candidate| parse_error.accepts_text(candidate))?;
    let help = match Clause::from_keyword(parse_error.get_previous_word()) {
        Some(clause) => format!("write `{} {replacement}`", clause.keyword),
        None => format!("write `{replacement}`"),
    };
    let error = Diagnostic::new_error(format!(
        "unexpected {}: the equivalent here is `{replacement}`",
        quote_code(parse_error.found)
    ));
    Some(error.with_label(&parse_error.get_span(), "not valid here").with_help(help))
}

//! Editor support for incomplete input: continuation, completion and tokenization.

use std::ops::Range;
use std::sync::Arc;

use super::keywords::{self, Clause, get_first_word, get_last_word};
use super::line::LogicalLine;
use super::{grammar, splitter};
use crate::diagnostic::Source;

/// Not a keyword, so the grammar accepts it only where it accepts any identifier.
const PLACEHOLDER_IDENTIFIER: &str = "zzz";

/// The valid completions at a cursor position.
#[derive(Debug, PartialEq, Eq)]
pub enum Expectation {
    Keywords(Vec<&'static str>),
    Variant,
    /// The rest of a file name, inside an open quote.
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// A keyword that starts a clause.
    Clause,
    Keyword,
    Number,
    Text,
    Comment,
}

/// Whether the last statement of `text` continues on the next line.
pub fn is_unfinished(text: &str) -> bool {
    split_text(&format!("{text}\n")).last().is_some_and(|line| line.is_unfinished)
}

/// The completions after `prefix`, which must end where a word would start.
pub fn predict_next(prefix: &str) -> Expectation {
    let text = format!("{prefix}{PLACEHOLDER_IDENTIFIER}");
    let line = split_text(&text)
        .last()
        .filter(|line| line.iterate_segments().any(|segment| segment.end == text.len()));
    let Some(code) = line.as_ref().and_then(|line| line.get_code().strip_suffix(PLACEHOLDER_IDENTIFIER))
    else {
        return Expectation::Keywords(Vec::new());
    };
    if line.as_ref().is_some_and(|line| line.early_error.is_some())
        && let Some((before_quote, _)) = code.rsplit_once(['"', '\''])
        && (get_last_word(before_quote.trim_end()).eq_ignore_ascii_case("file")
            || accepts_variant(before_quote))
    {
        Expectation::File
    } else if ends_with_drop(code) {
        Expectation::Keywords(keywords::list_droppable_keywords().collect())
    } else if accepts_variant(code) {
        Expectation::Variant
    } else {
        Expectation::Keywords(
            keywords::list_keywords()
                .filter(|keyword| grammar::is_valid_continuation(code, keyword))
                .collect(),
        )
    }
}

/// The byte ranges of `text` to highlight, in order.
pub fn tokenize_draft(text: &str) -> Vec<(Range<usize>, Token)> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    let segments: Vec<_> =
        split_text(text).flat_map(|line| line.iterate_segments().collect::<Vec<_>>()).collect();
    for segment in segments.into_iter().chain(std::iter::once(text.len()..text.len())) {
        // The text between two segments is the contents of a grid literal, or else comments.
        let is_grid = ["\"\"\"", "'''", "[", "{"].iter().any(|opener| text[..offset].ends_with(opener));
        match text[offset..segment.start].find('#') {
            Some(hash_offset) if !is_grid => {
                tokens.push((offset + hash_offset..segment.start, Token::Comment))
            }
            _ => {}
        }
        offset = segment.start;
        while offset < segment.end {
            let (length, token) = scan_token(&text[offset..segment.end]);
            tokens.extend(token.map(|token| (offset..offset + length, token)));
            offset += length;
        }
    }
    tokens
}

/// The byte length of the first token of `code`, and its kind if it is highlighted.
fn scan_token(code: &str) -> (usize, Option<Token>) {
    let word = get_first_word(code);
    match code.chars().next().unwrap_or_default() {
        quote @ ('"' | '\'') => (code[1..].find(quote).map_or(code.len(), |end| end + 2), Some(Token::Text)),
        '0'..='9' => (1, Some(Token::Number)),
        other if !other.is_alphabetic() => (other.len_utf8(), None),
        _ if Clause::from_keyword(word).is_some() => (word.len(), Some(Token::Clause)),
        _ => {
            let is_keyword = keywords::list_keywords().any(|keyword| keyword.eq_ignore_ascii_case(word));
            (word.len(), is_keyword.then_some(Token::Keyword))
        }
    }
}

fn split_text(text: &str) -> impl Iterator<Item = LogicalLine> {
    splitter::split_lines(&Arc::new(Source::new("", text))).collect::<Vec<_>>().into_iter()
}

fn ends_with_drop(code: &str) -> bool {
    get_last_word(code.trim_end()).eq_ignore_ascii_case("drop")
}

fn accepts_variant(code: &str) -> bool {
    !ends_with_drop(code) && grammar::is_valid_continuation(code, PLACEHOLDER_IDENTIFIER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_is_unfinished_only_if_more_lines_can_complete_it() {
        for text in ["grid \"\"\"", "find; grid '''\nS#", "grid [[1, 2],", "moves up, # and", "from (1,\n2"] {
            assert!(is_unfinished(text), "{text}");
        }
        for text in ["", "moves", "walls 'w", "# (", "walls ','", "from (1\nfind", "grid [(]", "moves up,;"] {
            assert!(!is_unfinished(text), "{text}");
        }
    }

    #[test]
    fn completions_depend_on_the_prefix() {
        assert_eq!(predict_next("find; corners "), Expectation::Keywords(vec!["avoid", "cut", "squeeze"]));
        assert_eq!(predict_next("compare count using naive, "), Expectation::Variant);
        for prefix in ["grid file \"", "grid file 'mazes/", "count using \""] {
            assert_eq!(predict_next(prefix), Expectation::File, "{prefix}");
        }
        for prefix in ["find # ", "walls '", "grid \"\"\"\n", "grid [", "nonsense "] {
            assert_eq!(predict_next(prefix), Expectation::Keywords(Vec::new()), "{prefix}");
        }
    }

    #[test]
    fn a_quoted_hash_is_not_a_comment() {
        let text = "grid [\"#\"]; to top, '#' é 7 # find";
        let actual: Vec<_> =
            tokenize_draft(text).into_iter().map(|(range, token)| (&text[range], token)).collect();
        let expected = [
            ("grid", Token::Clause),
            ("to", Token::Clause),
            ("top", Token::Keyword),
            ("'#'", Token::Text),
            ("7", Token::Number),
            ("# find", Token::Comment),
        ];
        assert_eq!(actual, expected);
    }
}

//! Tokens for syntax highlighting.

use std::ops::Range;

use serde::Serialize;

use crate::syntax::draft;

/// A range of a spec to highlight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Token {
    /// The byte offsets in the text.
    pub range: Range<usize>,
    /// The lexical category.
    pub kind: TokenKind,
}

/// The lexical category of a [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TokenKind {
    /// A keyword that starts a setting, a query or a modifier.
    Clause,
    /// Any other keyword.
    Keyword,
    /// A sequence of digits.
    Number,
    /// Quoted text, with its quotes.
    String,
    /// A comment, with its `#`.
    Comment,
}

/// Returns the tokens of `text` in order. Punctuation, unknown words and the contents of grid literals have none.
pub fn tokenize_spec(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for (range, token) in draft::tokenize_draft(text) {
        let kind = match token {
            draft::Token::Clause => TokenKind::Clause,
            draft::Token::Keyword => TokenKind::Keyword,
            draft::Token::Number => TokenKind::Number,
            draft::Token::Text => TokenKind::String,
            draft::Token::Comment => TokenKind::Comment,
        };
        match tokens.last_mut() {
            // The lexer yields each digit separately.
            Some(last) if kind == TokenKind::Number && last.kind == kind && last.range.end == range.start => {
                last.range.end = range.end;
            }
            _ => tokens.push(Token { range, kind }),
        }
    }
    tokens
}

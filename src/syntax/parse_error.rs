//! Describes a parse failure: the unexpected token, and the tokens that were expected.

use super::formatting::{format_examples, join_list, quote_code};
use super::grammar::{self, ParseFailure, Rule};
use super::keywords::{Clause, get_first_word, get_last_word, is_word_character};
use super::line::LogicalLine;
use crate::diagnostic::{Diagnostic, Span};

/// A line, split at the unexpected token.
pub struct ParseError<'a> {
    pub line: &'a LogicalLine,
    pub before: &'a str,
    /// A word, a string or a symbol; empty at the end of the line.
    pub found: &'a str,
    pub after: &'a str,
    expected: &'a [Rule],
}

fn measure_token(text: &str) -> usize {
    let is_operator = |next| "<>=!&|*/.".contains(next);
    match text.chars().next() {
        None => 0,
        Some('[' | '{') => 2,
        Some(_) if text.starts_with("\"\"\"") || text.starts_with("'''") => 6,
        Some(quote @ ('"' | '\'')) => text[1..].find(quote).map_or(1, |length| length + 2),
        Some(_) if text.starts_with("->") => 2,
        Some(first) if is_word_character(first) => get_first_word(text).len(),
        Some(first) if is_operator(first) => text.len() - text.trim_start_matches(is_operator).len(),
        Some(first) => first.len_utf8(),
    }
}

impl<'a> ParseError<'a> {
    pub fn new(line: &'a LogicalLine, failure: &'a ParseFailure) -> Self {
        let (before, rest) = line.get_code().split_at(failure.offset);
        let (found, after) = rest.split_at(measure_token(rest));
        Self { line, before, found, after, expected: &failure.expected }
    }

    /// The span of the unexpected token.
    pub fn get_span(&self) -> Span {
        self.line.map_span(self.before.len()..self.before.len() + self.found.len())
    }

    pub fn expects_rule(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    /// Whether the grammar accepts `text` instead of the unexpected token.
    pub fn accepts_text(&self, text: &str) -> bool {
        grammar::is_valid_continuation(self.before, text)
    }

    /// The word that precedes the unexpected token.
    pub fn get_previous_word(&self) -> &str {
        get_last_word(self.before.trim_end())
    }

    /// The clause that was being parsed.
    pub fn find_clause(&self) -> Option<&'static Clause> {
        self.before.rsplit(|next| !is_word_character(next)).find_map(Clause::from_keyword)
    }

    /// The generic error: the expected and the found tokens, with examples of the clause.
    pub fn to_diagnostic(&self) -> Diagnostic {
        let found = quote_code(self.get_span().get_text());
        let (message, span, note) = if self.found.is_empty() {
            let message = format!("unexpected end of line: expected {}", self.format_expected());
            (message, self.get_last_token_span(), "the statement is incomplete")
        } else if self.expects_rule(Rule::EOI) {
            (format!("unexpected {found}"), self.get_span(), "expected a setting, or the end of the line")
        } else {
            let message = format!("expected {}, but found {found}", self.format_expected());
            (message, self.get_span(), "unexpected token")
        };
        let help = match self.find_clause() {
            Some(clause) => format!("for example: {}", format_examples(clause)),
            None => "a line is a setting, such as `grid 3 x 3`, or a query, such as `count`".to_owned(),
        };
        Diagnostic::new_error(message).with_label(&span, note).with_help(help)
    }

    /// The span of the last word before the failure, or else of the last character.
    fn get_last_token_span(&self) -> Span {
        let code = self.before.trim_end();
        let character_length = code.chars().next_back().map_or(0, char::len_utf8);
        self.line.map_span(code.len() - character_length.max(get_last_word(code).len())..code.len())
    }

    fn format_expected(&self) -> String {
        let mut descriptions = Vec::new();
        for description in self.expected.iter().filter_map(|&rule| describe_rule(rule)) {
            if !descriptions.contains(&description) {
                descriptions.push(description);
            }
        }
        if descriptions.is_empty() { "another token".to_owned() } else { join_list(&descriptions, "or") }
    }
}

/// The user-facing name of the text that `rule` matches.
fn describe_rule(rule: Rule) -> Option<String> {
    use Rule::*;
    let description = match rule {
        query | query_kind => "a query",
        setting => "a setting",
        expected_answer => "a number, `path` or `none`",
        grid => "a size, a list of rows, `\"\"\"`, `file` or `maze`",
        row_list => "a list of rows",
        text_block => "a grid between `\"\"\"`",
        cells | cell_term | cell_atom => "a set of cells",
        filter => "`in`, `except`",
        move_group | directions | direction_set => "a direction or a move type",
        direction => "a direction",
        jump_length => "an integer or `here`",
        range => "a range",
        logical_not | unary | operand => "a number or an expression",
        plus | minus | multiply | divide | remainder => "an operator",
        not_equal | less_or_equal | greater_or_equal | less | greater => "an operator",
        unsigned_integer => "a non-negative integer",
        integer => "an integer",
        decimal => "a non-negative number",
        string => "a quoted string",
        identifier | variant => "a name",
        prune => "`distance`, `parity`, `reach`, `dead-end` or `bound`",
        left_paren => "`(`",
        right_paren => "`)`",
        comma => "`,`",
        dot_dot => "`..`",
        pipe => "`|`",
        arrow => "`->`",
        bidirectional_arrow => "`<->`",
        equal => "`=`",
        _ => return rule.get_keyword().map(|keyword| quote_code(&keyword)),
    };
    Some(description.to_owned())
}

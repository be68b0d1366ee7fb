//! Recognizes common syntax errors and suggests a fix for each.
//!
//! A fix is offered only if the grammar accepts it, so no table here repeats where a keyword is valid.

mod numbers;
mod synonyms;

use super::formatting::{format_examples, quote_code};
use super::grammar::{self, Rule};
use super::keywords::{self, Clause, Role, get_first_word, get_last_word, matches_any};
use super::parse_error::ParseError;
use crate::diagnostic::{Diagnostic, find_closest_match};

/// Ordered from the most specific to the least; the first match is reported.
const RECOGNIZERS: &[fn(&ParseError) -> Option<Diagnostic>] = &[
    suggest_quoted_hash,
    suggest_parentheses,
    numbers::suggest_plain_digits,
    suggest_hyphen,
    suggest_and_between_modes,
    suggest_not_position,
    suggest_conjunction,
    synonyms::suggest_synonym,
    suggest_clause_position,
    suggest_closest_keyword,
    suggest_quotes,
    suggest_comma,
    suggest_hash_comment,
];

pub fn suggest_fix(parse_error: &ParseError) -> Option<Diagnostic> {
    RECOGNIZERS.iter().find_map(|recognize| recognize(parse_error))
}

/// `walls #`
fn suggest_quoted_hash(parse_error: &ParseError) -> Option<Diagnostic> {
    let hash_span = parse_error.line.find_comment_after(parse_error.before.len())?;
    let previous = parse_error.get_previous_word();
    let is_set_missing = parse_error.found.is_empty() || Clause::from_keyword(parse_error.found).is_some();
    (is_set_missing && parse_error.expects_rule(Rule::cell_atom)).then(|| {
        Diagnostic::new_error("as a label, # must be quoted")
            .with_label(&hash_span, "this starts a comment, so the rest of the line is ignored")
            .with_help(format!("write {}", quote_code(format!("{previous} '#'").trim_start())))
    })
}

/// `from [1,1]`, and a list pasted without `grid`.
fn suggest_parentheses(parse_error: &ParseError) -> Option<Diagnostic> {
    let span = parse_error.get_span();
    if parse_error.before.is_empty() && parse_error.line.get_code().len() > 1 {
        let is_grid = grammar::parse_statement(&format!("grid {}", parse_error.line.get_code())).is_ok();
        return is_grid.then(|| {
            Diagnostic::new_error("missing keyword `grid` before a grid literal")
                .with_label(&span, "this starts a grid")
                .with_help("start the line with `grid`")
        });
    }
    if !parse_error.found.starts_with(['[', '{']) || !parse_error.accepts_text("(1, 1)") {
        return None;
    }
    let contents = span.get_text()[1..span.get_text().len() - 1].trim();
    let replacement = if contents.starts_with(['(', '[', '\'', '"']) { contents } else { span.get_text() };
    let replacement = replacement.replace(['[', '{'], "(").replace([']', '}'], ")");
    let error = Diagnostic::new_error("cell coordinates require parentheses");
    Some(
        error
            .with_label(&span, "these brackets delimit the rows of a grid")
            .with_help(format!("write {}", quote_code(&replacement))),
    )
}

/// `top left`, `dead end`
fn suggest_hyphen(parse_error: &ParseError) -> Option<Diagnostic> {
    let (previous, next) = (parse_error.get_previous_word(), get_first_word(parse_error.after.trim_start()));
    let found = parse_error.found;
    let spellings =
        [(previous, found), (found, previous), (found, next)].map(|(left, right)| format!("{left}-{right}"));
    let hyphenated = keywords::list_keywords()
        .find(|keyword| spellings.iter().any(|word| word.eq_ignore_ascii_case(keyword)))?;
    let mut help = format!("write `{hyphenated}`");
    if !previous.is_empty()
        && parse_error.expects_rule(Rule::comma)
        && parse_error.accepts_text(&format!(", {found}"))
    {
        help += &format!(", or `{previous}, {found}` for each of the two");
    }
    let error = Diagnostic::new_error(format!("missing hyphen in the keyword `{hyphenated}`"));
    Some(error.with_label(&parse_error.get_span(), "parsed as a separate word").with_help(help))
}

/// `moves rook, knight`
fn suggest_and_between_modes(parse_error: &ParseError) -> Option<Diagnostic> {
    let (first, second) = match parse_error.before.trim_end().strip_suffix(',') {
        Some(first) => (first, parse_error.found),
        None if parse_error.found == "," => {
            (parse_error.before, get_first_word(parse_error.after.trim_start()))
        }
        None => return None,
    };
    let is_moves = parse_error.find_clause()?.keyword == "moves" && !second.is_empty();
    (is_moves && grammar::is_valid_continuation(first, &format!("and {second}"))).then(|| {
        let replacement = format!("{} and {second}", get_last_word(first.trim_end()));
        Diagnostic::new_error("move types must be joined with `and`")
            .with_label(
                &parse_error.line.map_span(first.len()..first.len() + 1),
                "a comma separates directions only",
            )
            .with_help(format!("write {}", quote_code(replacement.trim_start())))
    })
}

/// `next is not 'w'`
fn suggest_not_position(parse_error: &ParseError) -> Option<Diagnostic> {
    if !matches_any(parse_error.found, &["not"]) {
        return None;
    }
    let span = parse_error.get_span();
    if matches_any(parse_error.get_previous_word(), &["is"]) {
        let subject = get_last_word(
            parse_error.before.trim_end()[..parse_error.before.trim_end().len() - 2].trim_end(),
        );
        let error = Diagnostic::new_error("`not` must precede the entire condition")
            .with_label(&span, "not allowed after `is`");
        return Some(error.with_help(format!("write `not {subject} is …`")));
    }
    parse_error.accepts_text("(not linked)").then(|| {
        Diagnostic::new_error("`not` requires parentheses inside a sum or a comparison")
            .with_label(&span, "lower precedence than the preceding operator")
            .with_help("write `(not …)`")
    })
}

/// `step 1 <= next <= 3`
fn suggest_conjunction(parse_error: &ParseError) -> Option<Diagnostic> {
    let is_comparator = matches_any(parse_error.found, &["<", "<=", ">", ">=", "=", "==", "!="]);
    (is_comparator && parse_error.expects_rule(Rule::kw_or)).then(|| {
        Diagnostic::new_error("comparisons cannot be chained")
            .with_label(&parse_error.get_span(), "a second comparison")
            .with_help("join two with `and`, as in `1 <= next and next <= 3`")
    })
}

/// `count find`, `grid 3 x 3 count`, and `expect 3` on a line of its own.
fn suggest_clause_position(parse_error: &ParseError) -> Option<Diagnostic> {
    let clause = Clause::from_keyword(parse_error.found)?;
    if !parse_error.before.is_empty() && !parse_error.expects_rule(Rule::EOI) {
        return None;
    }
    let keyword = clause.keyword;
    let (message, help) = match clause.role {
        Role::Setting => return None,
        Role::Modifier => {
            let examples = format_examples(clause);
            (format!("`{keyword}` must follow a query"), format!("put it on the query's line: {examples}"))
        }
        Role::Query if matches_any(keyword, &["explain", "trace", "compare"]) => {
            (format!("`{keyword}` must start its line"), format!("for example: `{}`", clause.examples[0]))
        }
        Role::Query if parse_error.expects_rule(Rule::modifier) => (
            "a line may contain only one query".to_owned(),
            format!("put `;` or a new line before `{keyword}`"),
        ),
        Role::Query => (
            "a query must start its line".to_owned(),
            format!("put `;` or a new line before `{keyword}`, or move the settings after it"),
        ),
    };
    Some(
        Diagnostic::new_error(message)
            .with_label(&parse_error.get_span(), "not allowed here")
            .with_help(help),
    )
}

/// `lenght`, `wall`
fn suggest_closest_keyword(parse_error: &ParseError) -> Option<Diagnostic> {
    let word = parse_error.found;
    let candidates = keywords::list_keywords().filter(|&keyword| {
        find_closest_match(word, [keyword]).is_some() && parse_error.accepts_text(keyword)
    });
    let suggestion =
        find_closest_match(word, candidates).filter(|_| word.starts_with(char::is_alphanumeric))?;
    let is_keyword = keywords::list_keywords().any(|keyword| keyword.eq_ignore_ascii_case(word));
    let message =
        if is_keyword { format!("unexpected keyword '{word}'") } else { format!("unknown keyword '{word}'") };
    Some(
        Diagnostic::new_error(message)
            .with_label(&parse_error.get_span(), "not valid here")
            .with_help(format!("did you mean '{suggestion}'?")),
    )
}

/// `from S`, `spell WORD`, `using mine.yaml`
fn suggest_quotes(parse_error: &ParseError) -> Option<Diagnostic> {
    let code = parse_error.line.get_code();
    let is_label = parse_error.expects_rule(Rule::cell_atom);
    let is_variant_file =
        parse_error.found.starts_with(['.', '/']) && parse_error.find_clause()?.keyword == "using";
    let start =
        parse_error.before.len() - if is_variant_file { get_last_word(parse_error.before).len() } else { 0 };
    let text = code[start..].split(|next: char| next.is_whitespace() || next == ',').next()?;
    let is_other_syntax = text.contains(['\'', '"', '(', ')', '[', '{'])
        || (is_label && Clause::from_keyword(text).is_some())
        || (matches_any(text, &["=", ":"]) && !parse_error.after.trim().is_empty());
    if text.is_empty()
        || is_other_syntax
        || !(is_label || is_variant_file || parse_error.expects_rule(Rule::string))
    {
        return None;
    }
    let (subject, replacement) =
        match text.split_once("..").filter(|(low, high)| !low.is_empty() && !high.is_empty()) {
            Some((low, high)) if is_label => ("a label", format!("'{low}'..'{high}'")),
            _ if is_label => ("a label", format!("'{text}'")),
            _ => ("a string", format!("\"{text}\"")),
        };
    let span = parse_error.line.map_span(start..start + text.len());
    let error =
        Diagnostic::new_error(format!("{subject} must be quoted")).with_label(&span, "missing quotes");
    Some(error.with_help(format!("write {}", quote_code(&replacement))))
}

/// `walls (1, 1) (2, 2)`, `walls 'a' and 'b'`
fn suggest_comma(parse_error: &ParseError) -> Option<Diagnostic> {
    // In `link 'A' 'B'` a comma is also valid, but the missing token is the rest of the clause.
    let is_clause_incomplete = parse_error.expects_rule(Rule::filter) && !parse_error.expects_rule(Rule::EOI);
    if !parse_error.expects_rule(Rule::comma) || parse_error.found.is_empty() || is_clause_incomplete {
        return None;
    }
    let help = if matches_any(parse_error.found, &["and", "or"]) {
        format!("write `,` for `{}`", parse_error.found)
    } else if parse_error.accepts_text(&format!(", {}", parse_error.found)) {
        "put `,` before it".to_owned()
    } else {
        return None;
    };
    Some(
        Diagnostic::new_error("missing comma")
            .with_label(&parse_error.get_span(), "expected `,` here")
            .with_help(help),
    )
}

/// `// a comment`
fn suggest_hash_comment(parse_error: &ParseError) -> Option<Diagnostic> {
    ["//", "/*"].iter().any(|start| parse_error.found.starts_with(start)).then(|| {
        Diagnostic::new_error("a comment starts with #")
            .with_label(&parse_error.get_span(), "not a comment")
            .with_help("write `#`")
    })
}

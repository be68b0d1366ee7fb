//! Recognizes exponent notation and digit separators, which the grammar does not accept.

use crate::diagnostic::Diagnostic;
use crate::syntax::formatting::quote_code;
use crate::syntax::parse_error::ParseError;

/// `1e9+7`, `10^9+7`, `1_000`, `1,000`
pub fn suggest_plain_digits(parse_error: &ParseError) -> Option<Diagnostic> {
    let code = parse_error.line.get_code();
    // `10**9` fails at its second `*` in a context where the first is a multiplication.
    let before = parse_error.before.strip_suffix('*').unwrap_or(parse_error.before);
    let start = before.trim_end_matches(|next: char| next.is_ascii_digit()).len();
    let (value, rest) = parse_number_notation(&code[start..])?;
    let span = parse_error.line.map_span(start..code.len() - rest.len());
    let error = Diagnostic::new_error(format!("unsupported number notation {}", quote_code(span.get_text())));
    Some(error.with_label(&span, "expected decimal digits only").with_help(format!("write `{value}`")))
}

/// Parses a leading number that has an exponent or separators; returns its value and the remaining text.
fn parse_number_notation(text: &str) -> Option<(u128, &str)> {
    fn parse_digits(text: &str) -> Option<(u128, &str)> {
        let rest = text.trim_start_matches(|next: char| next.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (base, rest) = parse_digits(text)?;
    let (value, rest) = if let Some(rest) = rest.strip_prefix(['e', 'E']) {
        let (exponent, rest) = parse_digits(rest.trim_start_matches('+'))?;
        (base.checked_mul(10u128.checked_pow(exponent.try_into().ok()?)?)?, rest)
    } else if let Some(rest) = rest.strip_prefix('^').or(rest.strip_prefix("**")) {
        let (exponent, rest) = parse_digits(rest)?;
        (base.checked_pow(exponent.try_into().ok()?)?, rest)
    } else {
        let rest = text.trim_start_matches(|next: char| next.is_ascii_digit() || matches!(next, '_' | ','));
        let groups: Vec<_> = text[..text.len() - rest.len()].split(['_', ',']).collect();
        let has_thousands_separators = groups.len() > 1 && groups[1..].iter().all(|group| group.len() == 3);
        return Some((groups.concat().parse().ok().filter(|_| has_thousands_separators)?, rest));
    };
    let parse_term = |sign| parse_digits(rest.trim_start().strip_prefix(sign)?.trim_start());
    match (parse_term('+'), parse_term('-')) {
        (Some((term, rest)), _) => Some((value.checked_add(term)?, rest)),
        (_, Some((term, rest))) => Some((value.checked_sub(term)?, rest)),
        _ => Some((value, rest)),
    }
}

//! Builds numbers and ranges.

use super::node::{BuildResult, Node};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Decimal, Range, RangeKind};
use crate::syntax::formatting::truncate_line;
use crate::syntax::grammar::Rule;

/// Exceeds the precision of a cost, and keeps the mantissa of a decimal within 128 bits.
const MAX_DECIMAL_PLACES: usize = 18;

/// Reports that the integer part of `node` is outside `min..=max`.
fn diagnose_overflow(node: &Node, min: i64, max: u64) -> Diagnostic {
    let text = truncate_line(node.get_text());
    let message = if text.starts_with('-') {
        format!("integer {text} is below the minimum {min}")
    } else {
        let noun = if text.contains('.') { "number" } else { "integer" };
        format!("{noun} {text} exceeds the maximum {max}")
    };
    node.make_error(message, "out of range")
}

pub fn build_unsigned_integer(node: &Node) -> BuildResult<u64> {
    node.get_text().parse().map_err(|_| diagnose_overflow(node, 0, u64::MAX))
}

pub fn build_integer(node: &Node) -> BuildResult<i64> {
    node.get_text().parse().map_err(|_| diagnose_overflow(node, i64::MIN, i64::MAX.cast_unsigned()))
}

/// Builds the bounds of `1..9`; they are equal for a single integer.
pub fn build_integer_range(node: &Node) -> BuildResult<(i64, i64)> {
    node.build_pair(Rule::integer, build_integer)
}

fn build_decimal(node: &Node) -> BuildResult<Decimal> {
    let (integer_part, fraction) = node.get_text().split_once('.').unwrap_or((node.get_text(), ""));
    let integer_part: u64 = integer_part.parse().map_err(|_| diagnose_overflow(node, 0, u64::MAX))?;
    if fraction.len() > MAX_DECIMAL_PLACES {
        let message = format!("{} decimal places exceed the maximum {MAX_DECIMAL_PLACES}", fraction.len());
        return Err(node.make_error(message, "too many decimal places"));
    }
    let mantissa = fraction
        .bytes()
        .fold(u128::from(integer_part), |mantissa, digit| mantissa * 10 + u128::from(digit - b'0'));
    Ok(Decimal { mantissa, scale: fraction.len() as u32 })
}

pub fn build_range(node: &Node) -> BuildResult<Range> {
    let (low, high) = node.build_pair(Rule::decimal, build_decimal)?;
    Ok(node.attach_span(match node.get_child(0).get_rule() {
        Rule::less_or_equal => RangeKind::AtMost(low),
        Rule::less => RangeKind::LessThan(low),
        Rule::greater_or_equal => RangeKind::AtLeast(low),
        Rule::greater => RangeKind::GreaterThan(low),
        _ => RangeKind::Between(low, high),
    }))
}

/// Builds a range whose bounds must be integers.
pub fn build_count_range(node: &Node) -> BuildResult<Range> {
    match node.filter_children(Rule::decimal).find(|number| number.get_text().contains('.')) {
        Some(number) => Err(number
            .make_error(
                format!("expected an integer, but found {}", truncate_line(number.get_text())),
                "has a decimal point",
            )
            .with_help("only `budget` takes decimals; a range has two dots, as in `3..5`")),
        None => build_range(node),
    }
}

//! Lowers ranges to integer bounds, and checks pairs of one-sided bounds.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::DiagnosticSink;
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::Bounds;
use crate::syntax::ast::{Decimal, Range, RangeKind};

/// Whether one range is only a lower bound and the other only an upper bound.
pub(super) fn are_opposite_sides(left: &Range, right: &Range) -> bool {
    let is_upper = |range: &Range| match range.item {
        RangeKind::Between(..) => None,
        RangeKind::AtMost(_) | RangeKind::LessThan(_) => Some(true),
        RangeKind::AtLeast(_) | RangeKind::GreaterThan(_) => Some(false),
    };
    is_upper(left).zip(is_upper(right)).is_some_and(|(left, right)| left != right)
}

/// The integers in `range` after scaling it by `unit`. Reports an error if there are none.
pub(super) fn lower_range(range: &Range, unit: u64, diagnostics: &mut DiagnosticSink) -> Option<Bounds> {
    let (floor, ceiling) = (|bound| scale_decimal(bound, unit).0, |bound| scale_decimal(bound, unit).1);
    let (min, max) = match range.item {
        RangeKind::Between(first, last) => (ceiling(first), floor(last)),
        RangeKind::AtMost(last) => (0, floor(last)),
        RangeKind::LessThan(last) => (0, ceiling(last) - 1),
        RangeKind::AtLeast(first) => (ceiling(first), i128::MAX),
        RangeKind::GreaterThan(first) => (floor(first) + 1, i128::MAX),
    };
    if min.max(0) <= max {
        let clamp_to_u64 = |bound: i128| u64::try_from(bound.max(0)).unwrap_or(u64::MAX);
        return Some(Bounds { min: clamp_to_u64(min), max: clamp_to_u64(max) });
    }
    let text = range.span.get_text();
    let (reason, help) = match range.item {
        _ if max < 0 => (format!("`{text}` has only negative values"), "the minimum is 0"),
        RangeKind::Between(first, last) if floor(first) > floor(last) => {
            (format!("start {first} exceeds end {last}"), "write the smaller number first")
        }
        _ => (format!("`{text}` contains no attainable value"), "widen the range, as in `<= 2.5`"),
    };
    diagnostics.add_error(&range.span, format!("empty range: {reason}"), "no value satisfies this", help);
    None
}

/// Reports a lower and an upper bound of `keyword` whose intersection is empty.
pub(super) fn report_conflict(keyword: &str, earlier: &Span, later: &Span, diagnostics: &mut DiagnosticSink) {
    let diagnostic = Diagnostic::new_error(format!(
        "conflicting bounds: `{}` and `{}` cannot both hold",
        earlier.get_text(),
        later.get_text()
    ))
    .with_label(later, "this bound")
    .with_label(earlier, "the opposite bound, which still applies")
    .with_help(format!("change one of them, or write `drop {keyword}` before the second"));
    diagnostics.add_diagnostic(later, diagnostic);
}

/// The floor and the ceiling of `number * unit`. Both saturate, because every bounded quantity is a `u64`.
fn scale_decimal(number: Decimal, unit: u64) -> (i128, i128) {
    let (product, divisor) = (BigUint::from(number.mantissa) * unit, BigUint::from(10u8).pow(number.scale));
    let floor = i128::from((&product / &divisor).to_u64().unwrap_or(u64::MAX));
    (floor, floor + i128::from(product % divisor != BigUint::ZERO))
}

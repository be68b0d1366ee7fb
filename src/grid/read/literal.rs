//! Numbers and constants as programs write them.

use std::borrow::Cow;

/// The Boolean, null and non-finite constants of common languages, in any letter case.
const CONSTANTS: [&str; 10] =
    ["true", "false", "none", "null", "nil", "nullptr", "undefined", "nan", "inf", "infinity"];

/// Whether `word` is an integer or a decimal number, with or without a sign.
pub fn is_number(word: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    word.strip_prefix(['-', '+']).unwrap_or(word).splitn(2, '.').all(is_digits)
}

/// Whether `word` is a finite number in any decimal notation, such as `-1`, `0.` or `1e+03`.
pub fn is_numeric(word: &str) -> bool {
    is_number(word) || word.parse().is_ok_and(f64::is_finite)
}

/// Whether `word` is a number or one of [`CONSTANTS`].
pub fn is_literal(word: &str) -> bool {
    let name = word.strip_prefix('-').unwrap_or(word);
    is_numeric(word) || CONSTANTS.iter().any(|constant| constant.eq_ignore_ascii_case(name))
}

/// Rewrites an integer in floating-point notation (`1.`, `1.0`, `1e+00`) as plain digits.
#[inline]
pub fn normalize_label(label: &str) -> Cow<'_, str> {
    let may_be_float = label.len() > 1 && label.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
    if may_be_float && let Some(integer) = format_integer(label) { integer } else { label.into() }
}

fn format_integer(float: &str) -> Option<Cow<'_, str>> {
    // Without an exponent, the conversion is textual and therefore exact at any magnitude.
    if let Some((integer, fraction)) = float.split_once('.')
        && !fraction.contains(['e', 'E'])
    {
        let is_integer = is_number(integer) && fraction.bytes().all(|digit| digit == b'0');
        return is_integer.then(|| if integer == "-0" { "0" } else { integer }.into());
    }
    let value: f64 = float.parse().ok()?;
    (value.fract() == 0.0 && value.abs() < i64::MAX as f64).then(|| (value as i64).to_string().into())
}

/// Whether `line` is a comment such as `numpy.savetxt` writes above its rows, and not a row of walls.
pub fn is_comment(line: &str) -> bool {
    line.starts_with('#')
        && line.split(|character: char| !character.is_alphabetic()).any(|word| word.len() > 2)
}

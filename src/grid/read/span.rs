//! The byte range of a slice within its text.

use std::ops::Range;

/// `part` must be a slice of `text`.
pub fn get_subslice_range(text: &str, part: &str) -> Range<usize> {
    text.substr_range(part).expect("`part` is a slice of `text`").into()
}

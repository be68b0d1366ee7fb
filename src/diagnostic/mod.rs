//! Errors and warnings, with spans into the source text.

mod definition;
mod escape;
mod excerpt;
mod report;
mod source;
mod span;
mod suggestion;

pub use definition::{Diagnostic, Label, MAX_DIAGNOSTIC_COUNT, Severity};
pub use escape::escape_control_characters;
pub use source::Source;
pub use span::{Position, Span};
pub use suggestion::find_closest_match;

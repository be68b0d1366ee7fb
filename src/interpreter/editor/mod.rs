//! Language services for editors: completion, tokens and keyword help.
//!
//! They accept incomplete and invalid text, and read no files. Offsets are in bytes;
//! [`Source::get_position`](crate::Source::get_position) converts them to lines and columns.

mod completion;
mod help;
mod tokens;

pub use completion::{Completion, CompletionKind, complete_word, is_statement_unfinished};
pub use help::{HelpEntry, HelpSection, find_keyword_help, list_help_sections, list_keywords};
pub use tokens::{Token, TokenKind, tokenize_spec};

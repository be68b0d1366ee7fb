//! Parses source text into statements with spans, or into syntax errors.
//!
//! `splitter` divides a source into logical lines, and `grammar` parses each independently, so one run
//! reports every error. `build` converts a parse tree to the AST; `parse_error` and `suggestions` diagnose a
//! line that does not parse.

pub mod ast;
mod build;
pub mod draft;
pub mod formatting;
mod grammar;
pub mod keywords;
mod line;
mod parse_error;
mod parser;
mod splitter;
mod suggestions;
#[cfg(test)]
mod tests;

pub use parser::parse_source;

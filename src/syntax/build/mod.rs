//! Converts a pest parse tree to the AST, with the checks for which a grammar gives poor error messages.

mod cells;
mod expr;
mod moves;
mod node;
mod number;
mod query;
mod setting;
mod statement;

pub use statement::{build_statement, check_operator_counts};

//! Integer expressions over one move, as `step` and `cost` take them.

mod ast;
mod evaluate;
mod range;

pub use ast::{Expr, Operator};

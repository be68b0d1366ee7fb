//! The product of the constraints' automata, which follows a path and may reject a move or the end.

mod product;
mod violation;

pub use product::{ConstraintAutomaton, Rejection};

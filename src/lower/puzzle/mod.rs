//! Lowers the settings of one query to a [`Puzzle`](crate::ir::Puzzle). `lowerer` is the entry point.

mod border;
mod cells;
mod constraints;
mod context;
mod endpoints;
mod expr;
mod fences;
mod links;
mod lowerer;
mod memo;
mod moves;
mod open_cells;
mod unexplained_labels;
mod values;

pub use context::Purpose;
pub use lowerer::{LoweredPuzzle, Lowerer};

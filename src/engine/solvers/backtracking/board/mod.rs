//! The set of free cells, and the connected regions into which the path divides it.

mod array_board;
mod bit_board;
mod definition;
mod interleaved_flood_fill;
mod visit_stamps;

pub use array_board::ArrayBoard;
pub use bit_board::BitBoard;
pub use definition::{Board, Candidate};

//! A brute-force oracle for the whole language, which shares no code with the product.
//!
//! A [`Puzzle`] prints itself as a spec. Its paths are found by enumerating every sequence of moves and
//! checking each complete sequence against the definition of each rule. It favors evident correctness over speed.

mod board;
mod expr;
pub mod generate;
mod moves;
mod puzzle;
mod range;
mod rule;
mod search;
mod set;
mod text;
mod walk;

pub use board::Cell;
pub use puzzle::Puzzle;
pub use range::COST_TOLERANCE;
pub use search::Solution;

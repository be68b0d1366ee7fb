//! A puzzle with a query, and the operations on one that need no search.

pub mod classification;
mod definition;
mod simplify;
pub mod undirected;
pub mod verify;

pub use definition::Problem;
pub use simplify::simplify_problem;

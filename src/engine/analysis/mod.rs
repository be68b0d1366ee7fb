//! Facts about a puzzle that several solvers need, each computed on first use.

mod biconnectivity;
mod cache;
mod distances;
pub mod infeasibility;
mod parity;
mod search_size;
pub mod symmetry;

pub use cache::Analysis;
pub use distances::{GraphAnalysis, UNREACHABLE};
pub use parity::{ColorCounts, bound_moves_by_count};

//! The immutable inputs of a search, precomputed from a problem and a variant.

mod cost_bounds;
mod heuristic_table;
mod search_config;

pub use search_config::{Metric, SearchConfig};

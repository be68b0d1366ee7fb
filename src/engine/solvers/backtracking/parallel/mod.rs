//! Runs a resumable search on several threads, and collects its paths in search order.

mod collector;
mod parallel_search;
mod path_buffer;
mod task;

pub use collector::{Collector, HeatmapCollector, Incumbent, MinCostCollector, PathCounter};
pub use parallel_search::{ParallelSearch, Termination};
pub use path_buffer::PathBuffer;
pub use task::{FoundPath, SearchTask, TaskYield};

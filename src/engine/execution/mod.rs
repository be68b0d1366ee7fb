//! The engine's entry points, which turn the planner's outcome into an answer.

mod answer;
mod batch;
mod instrumented;
mod listing;
mod run;

pub use batch::ShortestPathBatch;
pub use instrumented::{record_trace, run_trial};
pub use run::{check_query, explain_query, run_query};

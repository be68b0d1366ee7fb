//! Compiles statements to jobs under the current settings, and runs them: the library's entry point.

mod comparison;
mod compiler;
mod cost;
pub mod editor;
mod error;
mod expect;
mod faults;
mod instrumentation;
mod job;
mod paths;
mod reasons;
pub mod scenario;
mod source_file;
mod state;
mod summary;

pub use comparison::{Comparison, ComparisonEntry};
pub use compiler::Program;
pub use error::{LoadError, RunError};
pub use instrumentation::JobMode;
pub use job::Job;
pub(crate) use job::Task;
pub use paths::Paths;
pub(crate) use scenario::{ScenarioRow, ScenarioSummary};
pub use state::{Interpreter, load};

//! What the command line and the REPL share: running jobs, output, progress, Ctrl-C and saving files.

mod atomic_write;
mod input;
mod job_printer;
mod outcome;
mod output;
mod progress;
mod recording_listing;
mod recording_loader;
mod runner;
mod save;
mod scenario;
mod screen;

pub use atomic_write::{get_parent_directory, write_atomically};
pub use input::Input;
pub use outcome::Outcome;
pub use runner::Console;
pub use save::FileFormat;

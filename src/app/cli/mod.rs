//! The command line.

mod driver;
mod options;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;
use options::Options;

use crate::console::Outcome;

/// Parses the arguments, runs them, and returns the exit status.
pub fn run_command_line() -> ExitCode {
    let options = Options::parse_arguments(&Vec::from_iter(std::env::args_os()));
    if let Some(shell) = options.completions {
        return print_completions(shell);
    }
    driver::run_options(&options).get_exit_status().into()
}

fn print_completions(shell: Shell) -> ExitCode {
    // The generator panics if a write fails, as when the reader has closed the pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Options::command(), "gridwalk", &mut script);
    match io::stdout().write_all(&script) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Outcome::Error.get_exit_status().into(),
        _ => ExitCode::SUCCESS,
    }
}

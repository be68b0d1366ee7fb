//! Runs the `gridwalk` binary as a user would.

mod arguments;
mod cancellation;
mod closed_pipe;
mod data;
mod doc_examples;
mod images;
#[cfg(target_os = "linux")]
mod limits;
mod memory;
mod moving_ai;
mod page;
mod pictures;
mod text;
mod text_files;
mod variants;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

const BINARY_PATH: &str = env!("CARGO_BIN_EXE_gridwalk");

/// Settings under which an exhaustive search does not finish in any practical time.
const INTRACTABLE_SPEC: &str = "grid 9 x 9; moves king; using naive";

struct ProcessOutput {
    status: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for ProcessOutput {
    fn from(output: Output) -> Self {
        let decode = |bytes| String::from_utf8(bytes).expect("the output is not UTF-8");
        let status = output.status.code().expect("the process was terminated by a signal");
        Self { status, stdout: decode(output.stdout), stderr: decode(output.stderr) }
    }
}

fn build_command(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY_PATH);
    command.args(arguments).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_gridwalk(arguments: &[&str]) -> ProcessOutput {
    build_command(arguments).output().unwrap().into()
}

fn run_in_directory(directory: &Path, arguments: &[&str]) -> ProcessOutput {
    build_command(arguments).current_dir(directory).output().unwrap().into()
}

fn run_with_stdin(arguments: &[&str], input: &[u8]) -> ProcessOutput {
    let mut child = build_command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap().into()
}

/// Sends SIGINT to `child`, as Ctrl-C does.
fn send_sigint(child: &Child) {
    let script = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// Returns the text output for the single query of `spec`, without the header line.
fn get_answer_text(spec: &str) -> String {
    let output = run_gridwalk(&["-e", spec]);
    assert_eq!(output.status, 0, "{spec}: {}", output.stderr);
    output.stdout.split_once('\n').expect("the output has no header line").1.into()
}

//! Runs gridwalk, through the library or as a whole process.

use std::process::{Command, Stdio};

use gridwalk::{Control, Interpreter, Reply, Source};

/// The answer to a spec's one query, from the library. Reading the spec is part of the work.
pub fn solve_in_library(spec: &str, threads: usize) -> String {
    let control = Control::default().with_threads(threads);
    let program = Interpreter::default().load(Source::new("bench", spec), &control).expect("the spec loads");
    let job = &program.jobs[0];
    let Ok(Reply::Answer(answer)) = job.run(&control) else { panic!("{spec} has no single answer") };
    job.answer_text(&answer).expect("the query finishes")
}

/// Runs a spec as a process on one thread, and gives what it printed if `stdout` is a pipe.
pub fn solve_in_process(spec: &str, stdout: Stdio) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwalk"));
    let output =
        command.args(["--threads", "1", "-e", spec]).stdout(stdout).output().expect("gridwalk starts");
    assert!(output.status.success(), "{spec}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("the output is UTF-8")
}

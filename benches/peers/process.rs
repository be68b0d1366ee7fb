//! Runs a program to its end, and measures what it used.

use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use wait4::{ResUse, Wait4};

/// The exit status of a query that hit a limit.
const LIMIT_EXIT_STATUS: i32 = 3;

pub struct Measurement {
    /// The JSON object that the program printed.
    pub record: Value,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_bytes: u64,
}

impl Measurement {
    pub fn get_answer(&self) -> &str {
        self.record["answer"].as_str().expect("the record has an answer")
    }

    /// The time that a peer's script gives for itself.
    pub fn get_reported_time(&self) -> Duration {
        Duration::from_secs_f64(self.record["seconds"].as_f64().expect("the script gives its time"))
    }
}

/// The command that answers a spec's one query in JSON.
pub fn create_command(spec: &str, threads: usize) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwalk"));
    command.args(["--format", "json", "--threads", &threads.to_string(), "-e", spec]);
    command
}

/// `None` if the program stopped at a limit.
pub fn measure_process(command: &mut Command) -> Option<Measurement> {
    let start = Instant::now();
    let (text, ResUse { status, rusage }) =
        run_to_exit(command).unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let wall = start.elapsed();
    if status.code() == Some(LIMIT_EXIT_STATUS) {
        return None;
    }
    assert!(status.success(), "{command:?}: {status}");
    let record = serde_json::from_str(&text).expect("the output is JSON");
    Some(Measurement { record, cpu: rusage.utime + rusage.stime, wall, peak_bytes: rusage.maxrss })
}

fn run_to_exit(command: &mut Command) -> io::Result<(String, ResUse)> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let text = io::read_to_string(child.stdout.take().expect("the output is piped"))?;
    Ok((text, child.wait4()?))
}

/// The minimum times of `round_count` runs, which must agree on the answer. `None` if one stops at a limit.
pub fn measure_best(round_count: usize, command: &mut Command) -> Option<Measurement> {
    let mut best = measure_process(command)?;
    for _ in 1..round_count {
        let next = measure_process(command)?;
        assert_eq!(next.get_answer(), best.get_answer(), "{command:?}: the answers differ");
        best.cpu = best.cpu.min(next.cpu);
        best.wall = best.wall.min(next.wall);
    }
    Some(best)
}

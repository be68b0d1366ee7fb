//! Small queries typed at the prompt, in a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use rexpect::process::PtyProcess;

use crate::table;

const ROUND_COUNT: usize = 21;
const LINES: [&str; 8] = [
    "grid 5 x 5",
    "find",
    "count",
    "shortest moves knight",
    "longest",
    "heatmap",
    "list 3",
    "find visit all",
];

/// The line editor turns bracketed paste on when it is ready for a line.
const READY: &[u8] = b"\x1b[?2004h";

pub fn run_group() {
    let directory = tempfile::tempdir().expect("there is a temporary directory");
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwalk"));
    command.env("TERM", "xterm").env("GRIDWALK_HISTORY", directory.path().join("history"));
    let process = PtyProcess::new(command).expect("gridwalk starts");
    let mut terminal = process.get_file_handle().expect("the terminal opens");
    wait_until_ready(&mut terminal);
    let medians = LINES.map(|line| {
        let mut times = [(); ROUND_COUNT].map(|()| {
            let start = Instant::now();
            terminal.write_all(format!("{line}\r").as_bytes()).expect("the line is sent");
            wait_until_ready(&mut terminal);
            start.elapsed()
        });
        times.sort();
        times[ROUND_COUNT / 2]
    });
    let work = format!("the slowest of {} small lines, from typing to the next prompt", LINES.len());
    table::print_limit_row(
        &work,
        medians.into_iter().fold(Duration::ZERO, Duration::max),
        Duration::from_millis(5),
    );
}

fn wait_until_ready(terminal: &mut File) {
    let (mut output, mut buffer) = (Vec::<u8>::new(), [0; 4096]);
    while !output.windows(READY.len()).any(|bytes| bytes == READY) {
        let count = terminal.read(&mut buffer).expect("gridwalk is still running");
        output.extend(&buffer[..count]);
    }
}

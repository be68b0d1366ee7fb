//! Cancellation by timeout, by Ctrl-C and by a closed pipe.

use std::io::{BufRead, BufReader, Read};
use std::process::Child;

use serde_json::Value;

use super::{INTRACTABLE_SPEC, ProcessOutput, build_command, run_gridwalk, send_sigint};

/// Spawns `query`, and waits for the header line, which is printed once the query has started.
fn spawn_query(query: &str) -> (Child, impl Read + use<>) {
    let mut child = build_command(&["-e", INTRACTABLE_SPEC, "-e", query]).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.read_line(&mut String::new()).unwrap();
    (child, stdout)
}

#[test]
fn a_timeout_gives_a_marked_partial_result_for_each_query() {
    let output =
        run_gridwalk(&["--timeout", "0.3", "-e", INTRACTABLE_SPEC, "-e", "count expect 1; count mod 7"]);
    assert_eq!((output.status, output.stderr.as_str()), (3, ""));
    assert!(output.stdout.contains("\nAt least "), "{}", output.stdout);
    assert!(output.stdout.ends_with("\nNo answer yet (stopped at the time limit)\n"));
}

#[test]
fn a_stopped_record_has_no_answer() {
    let output =
        run_gridwalk(&["--timeout", "0.3", "--format", "json", "-e", INTRACTABLE_SPEC, "-e", "count"]);
    let record: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(record["status"], "stopped");
    assert!(record["answer"].is_null() && record["at_least"].is_string());
}

#[test]
fn ctrl_c_prints_the_partial_result_and_skips_later_queries() {
    let (mut child, mut stdout) = spawn_query("count; show");
    send_sigint(&child);
    let mut remaining_output = String::new();
    stdout.read_to_string(&mut remaining_output).unwrap();
    assert!(
        remaining_output.starts_with("At least ") && remaining_output.ends_with("(stopped by Ctrl-C)\n"),
        "{remaining_output}"
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (child, stdout) = spawn_query("list using auto");
    drop(stdout);
    let output = ProcessOutput::from(child.wait_with_output().unwrap());
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
}

#[test]
fn the_html_page_is_written_before_the_search_finishes() {
    let directory = tempfile::tempdir().unwrap();
    let mut command = build_command(&["-e", INTRACTABLE_SPEC, "-e", "trace count", "--out", "a.html"]);
    let mut child = command.current_dir(&directory).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let page = std::fs::read_to_string(directory.path().join("a.html"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(page.unwrap().contains(r#""isCut":true"#));
}

//! Standard output is a pipe whose reader has exited.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use tempfile::tempdir;

use super::{ProcessOutput, build_command};

/// Runs in `directory`, and closes the pipe after reading `byte_count` bytes.
fn run_and_close(directory: &Path, arguments: &[&str], byte_count: usize) -> ProcessOutput {
    let (reader, writer) = io::pipe().unwrap();
    let reader = (byte_count > 0).then_some(reader);
    let child = build_command(arguments).current_dir(directory).stdout(writer).spawn().unwrap();
    if let Some(mut reader) = reader {
        reader.read_exact(&mut vec![0; byte_count]).unwrap();
    }
    child.wait_with_output().unwrap().into()
}

#[test]
fn every_expectation_is_checked_and_other_queries_are_skipped() {
    for (spec, expected_status) in [
        ("grid 9 x 9; list; count using naive", 0),
        ("grid 9 x 9; list; shortest expect 16; count using naive", 0),
        ("grid 9 x 9; list; shortest expect 15", 1),
        ("grid 9 x 9; list; count using naive; shortest expect 16; shortest expect 15", 1),
        ("grid 9 x 9; list 20000 expect 20000", 0),
        ("grid 9 x 9; list 20000 expect 19999", 1),
        ("grid 9 x 9; list; grid 4 x 4; trace count expect 183", 1),
    ] {
        for (format, byte_count) in [("text", 0), ("text", 100), ("json", 100), ("yaml", 0)] {
            let output = run_and_close(Path::new("."), &["--format", format, "-e", spec], byte_count);
            assert_eq!(output.status, expected_status, "{spec}: {}", output.stderr);
            assert_eq!(output.stderr.is_empty(), expected_status == 0, "{spec}: {}", output.stderr);
        }
    }
}

#[test]
fn later_files_and_scenario_rows_are_checked() {
    let directory = tempdir().unwrap();
    let rows = format!("version 1\n{}", "0 a.map 3 1 0 0 2 0 2\n".repeat(500));
    for (name, text) in [
        ("list.grid", "grid 9 x 9; list"),
        ("fail.grid", "grid 3 x 3; count expect 11"),
        ("invalid.grid", "grid 3 x 3; cuont"),
        ("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n"),
        ("pass.scen", &rows),
        ("fail.scen", &format!("{rows}0 a.map 3 1 0 0 2 0 5\n")),
    ] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    for (name, expected_status) in [("fail.grid", 1), ("invalid.grid", 2), ("pass.scen", 0), ("fail.scen", 1)]
    {
        assert_eq!(
            run_and_close(directory.path(), &["list.grid", name], 100).status,
            expected_status,
            "{name}"
        );
        assert_eq!(run_and_close(directory.path(), &[name], 0).status, expected_status, "{name}");
    }
}

#[test]
fn out_saves_the_last_query() {
    let directory = tempdir().unwrap();
    let spec = "grid 9 x 9; list; grid 3 x 3; walls (1, 1); list";
    for (name, expected) in [("a.svg", "2 paths in all"), ("a.txt", "...\n.#.\n...\n")] {
        assert_eq!(run_and_close(directory.path(), &["-e", spec, "--out", name], 100).status, 0);
        assert!(fs::read_to_string(directory.path().join(name)).unwrap().contains(expected), "{name}");
    }
}

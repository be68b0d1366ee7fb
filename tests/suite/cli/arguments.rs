//! Inputs, options and exit statuses.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::{ProcessOutput, build_command, get_answer_text, run_gridwalk, run_with_stdin};

fn write_file(directory: &TempDir, name: &str, text: &str) -> String {
    let path = directory.path().join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn piped_input_is_a_spec() {
    assert!(run_with_stdin(&[], b"grid 3 x 3\r\ncount\r\n").stdout.ends_with("\n12 paths\n"));
    assert!(run_with_stdin(&["-", "-e", "count"], b"grid 3 x 3\nfind").stdout.ends_with("\n12 paths\n"));
}

#[test]
fn eval_lines_replace_the_queries_of_a_spec() {
    let directory = TempDir::new().unwrap();
    write_file(&directory, "room.txt", "...\n...\n...\n");
    let spec = write_file(&directory, "room.GRID", "grid file 'room.txt'\ncount expect 0\n");
    let output = run_gridwalk(&[&spec, "-e", "length 4", "-e", "count"]);
    assert_eq!((output.status, output.stdout.lines().last()), (0, Some("6 paths")));
}

#[test]
fn any_other_file_is_a_grid() {
    let directory = TempDir::new().unwrap();
    let grid = write_file(&directory, "bend.txt", "S.\n#G\n");
    assert!(run_gridwalk(&[&grid]).stdout.contains("A shortest path: 2 moves"));
    assert!(run_gridwalk(&[&grid, "-e", "moves king"]).stdout.contains("A shortest path: 1 move,"));
    assert!(run_gridwalk(&[&grid, "-e", "count"]).stdout.ends_with("\n1 path\n"));
}

#[test]
fn later_queries_run_after_a_failed_expectation() {
    let output = run_gridwalk(&["-e", "grid 3 x 3; count expect 11; count length 4"]);
    assert_eq!((output.status, output.stdout.lines().last()), (1, Some("6 paths")));
    assert!(output.stderr.contains("11"));
}

#[test]
fn no_query_runs_if_its_spec_has_an_error() {
    let output = run_gridwalk(&["-e", "grid 3 x 3; count; count from (7, 7)"]);
    assert_eq!((output.status, output.stdout.as_str()), (2, ""));
}

#[test]
fn every_file_runs_and_the_exit_status_is_the_most_severe() {
    let directory = TempDir::new().unwrap();
    let invalid = write_file(&directory, "bad.grid", "grid 3 x 3; cuont");
    let failing = write_file(&directory, "failing.grid", "grid 3 x 3; count expect 1");
    let output = run_gridwalk(&[&invalid, "missing.grid", &failing]);
    assert_eq!((output.status, output.stdout.lines().last()), (2, Some("12 paths")));
    assert!(output.stderr.contains("cuont") && output.stderr.contains("missing.grid"));
}

#[test]
fn check_runs_nothing() {
    let output = run_gridwalk(&["--check", "-e", "grid 3 x 3; count expect 1"]);
    assert_eq!((output.status, output.stdout.as_str(), output.stderr.as_str()), (0, "", ""));
    assert_eq!(run_gridwalk(&["--check", "-e", "grid 3 x 3; cuont"]).status, 2);
}

#[test]
fn a_usage_error_names_the_invalid_option() {
    for option in ["--threads=0", "--timeout=-1", "--timeout=NaN", "--format=xml", "--color=red"] {
        let output = run_gridwalk(&[option, "-e", "grid 2 x 2; count"]);
        assert_eq!(output.status, 2, "{option}");
        assert!(output.stderr.contains(option.split_once('=').unwrap().0), "{}", output.stderr);
    }
}

#[test]
fn the_color_option_overrides_the_environment() {
    let has_color = |color_choice, variables: &[&str]| {
        let mut command = build_command(&["--color", color_choice, "-e", "grid 2 x 2; find"]);
        command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_color("auto", &[]));
    assert!(has_color("auto", &["CLICOLOR_FORCE"]));
    assert!(!has_color("auto", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(has_color("always", &["NO_COLOR"]));
    assert!(!has_color("never", &["CLICOLOR_FORCE"]));
}

#[test]
fn threads_do_not_change_the_output() {
    let spec = "grid 4 x 4; moves king; list; count by length; longest; find length 12";
    let [single_threaded, multi_threaded] =
        ["1", "2"].map(|threads| run_gridwalk(&["--threads", threads, "-e", spec]).stdout);
    assert!(single_threaded.contains("96371 paths in all"));
    assert!(single_threaded == multi_threaded, "the outputs differ");
}

#[test]
fn no_path_is_an_answer() {
    assert!(get_answer_text("grid ['S#G']; find").starts_with("No path"));
}

#[test]
fn completions_name_the_options() {
    let output = run_gridwalk(&["--completions", "bash"]);
    assert!(output.status == 0 && output.stdout.contains("--timeout"));
}

#[test]
fn the_gridwalk_method_variable_has_no_effect() {
    let arguments = ["--format", "json", "-e", "grid 4 x 4; count moves right, down expect 20"];
    let get_method = |command: &mut Command| {
        let output = ProcessOutput::from(command.output().unwrap());
        assert_eq!((output.status, output.stderr.as_str()), (0, ""));
        let record: Value = serde_json::from_str(&output.stdout).unwrap();
        record["stats"]["method"].as_str().unwrap().to_owned()
    };
    let expected = get_method(build_command(&arguments).env_remove("GRIDWALK_METHOD"));
    for value in ["tables", "backtracking", "unknown"] {
        assert_eq!(get_method(build_command(&arguments).env("GRIDWALK_METHOD", value)), expected, "{value}");
    }
}

#[test]
fn help_and_usage_errors_follow_the_color_option() {
    let has_color = |arguments: &[&str], variable| {
        let output = build_command(arguments).env(variable, "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("--help"), "{arguments:?}: {text}");
        text.contains('\x1b')
    };
    for argument in ["--help", "-h", "--unknown", "--threads=0"] {
        assert!(has_color(&[argument], "CLICOLOR_FORCE"), "{argument}");
        assert!(!has_color(&["--color", "never", argument], "CLICOLOR_FORCE"), "{argument}");
        assert!(!has_color(&[argument, "--colour=NEVER"], "CLICOLOR_FORCE"), "{argument}");
        assert!(has_color(&["--color=always", argument], "NO_COLOR"), "{argument}");
        assert!(has_color(&[argument, "--color", "always"], "NO_COLOR"), "{argument}");
    }
    assert!(!has_color(&["--help", "--", "--color=always"], "NO_COLOR"));
}

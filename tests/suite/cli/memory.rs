//! The `--memory` option.

use std::fs;
use std::process::Command;

use super::{BINARY_PATH, ProcessOutput, run_gridwalk, run_in_directory};

#[test]
fn a_size_accepts_the_common_unit_suffixes() {
    let sizes =
        [("2M", "2 MiB"), ("2mb", "2 MiB"), ("1.5MiB", "1.5 MiB"), ("512 K", "512 KiB"), ("900", "900 B")];
    for (size, expected_size) in sizes {
        let output = run_gridwalk(&["--memory", size, "-e", "grid 4096 x 4096; find"]);
        assert_eq!(output.status, 3, "{size}");
        let message = format!("limit of {expected_size}; it needs 16 MiB or more, and `--memory`");
        assert!(unwrap_diagnostic(&output.stderr).contains(&message), "{}", output.stderr);
    }
}

#[test]
fn an_invalid_size_is_rejected_with_examples() {
    for size in ["", "0", "-1G", "lots", "2X", "G", "99999999999T"] {
        let output = run_gridwalk(&["--memory", size, "-e", "grid 2 x 2; count"]);
        assert_eq!(output.status, 2, "{size}");
        assert!(output.stderr.contains("such as 512M"), "{}", output.stderr);
    }
}

#[test]
fn the_limit_applies_to_loading() {
    let directory = tempfile::tempdir().unwrap();
    let write_grid_file = |name: &str, text: String| {
        let path = directory.path().join(name);
        fs::write(&path, text).unwrap();
        format!("grid file \"{}\"", path.display())
    };
    let format_label_row =
        |row: u32| (0..200).map(|column| format!("{} ", 1000 * row + column)).collect::<String>() + "\n";
    let settings = [
        write_grid_file("long.txt", "S.G".to_owned() + &"\n".repeat(2 << 20)),
        write_grid_file("names.txt", (0..200).map(format_label_row).collect()),
        "grid maze 2001 x 2001".into(),
        "grid 500 x 500; value all = 1; value (0, 0) = 2; cost values".into(),
        "grid 30 x 30; link all -> all".into(),
    ];
    for setting in settings {
        let output = run_gridwalk(&["--memory", "1M", "-e", &setting, "-e", "find"]);
        assert_eq!((output.status, output.stdout.as_str()), (3, ""), "{setting}: {}", output.stderr);
        assert!(unwrap_diagnostic(&output.stderr).contains("memory limit of 1 MiB"), "{}", output.stderr);
    }
}

#[test]
fn a_query_over_the_limit_stops_and_later_queries_run() {
    let output = run_gridwalk(&["--memory", "2M", "-e", "grid 1000 x 1000; reach; grid 3 x 3; count"]);
    assert_eq!(output.status, 3, "{}", output.stderr);
    assert!(output.stdout.contains("stopped at the memory limit of 2 MiB; it needs "), "{}", output.stdout);
    assert!(output.stdout.ends_with("\n12 paths\n"), "{}", output.stdout);
}

fn run_under_rlimit(ulimit_option: &str, arguments: &[&str]) -> ProcessOutput {
    let script = format!("ulimit {ulimit_option} {} && exec \"$0\" \"$@\"", 400 << 10);
    let mut command = Command::new("sh");
    command.args(["-c", &script, BINARY_PATH, "--threads", "1"]).args(arguments).output().unwrap().into()
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_limit_is_half_of_an_rlimit() {
    for ulimit_option in ["-v", "-d"] {
        let output = run_under_rlimit(ulimit_option, &["-e", "grid 4000 x 4000; reach; grid 3 x 3; count"]);
        assert_eq!(output.status, 3, "{}", output.stderr);
        assert!(output.stdout.contains("memory limit of 200 MiB"), "{}", output.stdout);
        assert!(output.stdout.ends_with("\n12 paths\n"), "{}", output.stdout);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_allocation_exits_with_status_3() {
    let output = run_under_rlimit("-v", &["--memory", "64G", "-e", "grid 10000 x 10000; reach"]);
    assert_eq!(output.status, 3, "{}", output.stderr);
    assert!(output.stderr.contains("the system's memory limit"), "{}", output.stderr);
}

#[test]
fn a_limit_that_is_not_reached_leaves_the_answer_unchanged() {
    // The arc table grows to several megabytes, by reallocation.
    let spec = "grid 56 x 56; count moves queen length 2";
    let (limited, unlimited) = (run_gridwalk(&["--memory", "100M", "-e", spec]), run_gridwalk(&["-e", spec]));
    assert_eq!((limited.status, limited.stdout), (0, unlimited.stdout));
}

#[test]
fn the_limit_applies_to_the_sum_of_live_allocations() {
    // The arc table and its transpose each fit the limit.
    let spec = "grid 56 x 56; count undirected moves queen length 2; grid 3 x 3; count";
    let output = run_gridwalk(&["--memory", "18M", "-e", spec]);
    assert_eq!(output.status, 3, "{}", output.stdout);
    assert!(output.stdout.ends_with("\n12 paths\n"), "{}", output.stdout);
}

/// Joins the lines of a wrapped diagnostic, and removes its gutter.
fn unwrap_diagnostic(text: &str) -> String {
    text.split_whitespace().filter(|&word| !matches!(word, "│" | "|")).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_picture_over_the_limit_exits_with_status_3() {
    let directory = tempfile::tempdir().unwrap();
    let output = run_in_directory(
        directory.path(),
        &["--memory", "1M", "-e", "grid 100 x 100; show", "--out", "a.png"],
    );
    assert_eq!(output.status, 3, "{}", output.stderr);
    assert!(output.stderr.contains("memory limit") && !directory.path().join("a.png").exists());
}

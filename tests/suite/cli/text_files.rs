//! Text files on the command line: explicit formats, ambiguous input, and `--out` round trips.

use std::fs;

use super::{ProcessOutput, run_in_directory, run_with_stdin};

/// Runs `spec` in a directory where `a.txt` contains `text`.
fn run_with_file(text: &str, spec: &str) -> ProcessOutput {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("a.txt"), text).unwrap();
    run_in_directory(directory.path(), &["-e", spec])
}

#[track_caller]
fn assert_output_contains(text: &str, spec: &str, expected: &str) {
    let output = run_with_file(text, spec);
    assert!(
        output.status == 0 && output.stdout.contains(expected),
        "{text}\n{}{}",
        output.stdout,
        output.stderr
    );
}

#[track_caller]
fn assert_error_contains(text: &str, expected: &str) {
    let output = run_with_file(text, "grid file 'a.txt'; open all; shortest");
    assert!(
        output.status == 2 && output.stderr.contains(expected),
        "{text}\n{}{}",
        output.stdout,
        output.stderr
    );
}

#[test]
fn a_leading_empty_line_does_not_make_a_file_a_literal() {
    let text = "\n S#G\n # #\n   #\n";
    assert_error_contains(text, "column of open cells, or indentation");
    assert_output_contains("", &format!("grid \"\"\"{text}\"\"\"; reach"), "3 x 3");
}

#[test]
fn block_glyphs_are_detected_like_hash_signs() {
    for wall in ["#", "█", "■"] {
        let text = "S  ##\n## ##\n##  G\n".replace('#', wall);
        assert_output_contains(&text, "grid file 'a.txt'; shortest expect 6", "3 x 5");
    }
}

#[test]
fn the_unused_gap_of_a_drawing_is_the_unmarked_endpoint() {
    let text = "+--+  +--+\n|        |\n+  +--+  +\n|X       |\n+--+--+--+\n";
    let cases = [
        ("S", "", "from (1, 0) to (0, 1)"),
        ("G", "", "from (0, 1) to (1, 0)"),
        (" ", "from (1, 0)", "from (1, 0) to (0, 1)"),
        (" ", "to (1, 0)", "from (0, 1) to (1, 0)"),
    ];
    for (label, setting, expected) in cases {
        let spec = format!("grid file 'a.txt'; shortest {setting}");
        assert_output_contains(&text.replace('X', label), &spec, expected);
    }
    assert_output_contains(&text.replace("|X", "S "), "grid file 'a.txt'; shortest", "from (1, 0) to (0, 1)");
}

#[test]
fn a_file_takes_an_explicit_format() {
    let text = "0 1 2\n3 4 5\n6 7 9\n";
    assert_error_contains(text, "`grid table file \"…\"`");
    assert_output_contains(text, "grid table file 'a.txt'; open all; shortest", "3 x 3");
    assert_output_contains(text, "grid picture file 'a.txt'; open all; shortest", "3 x 5");
}

#[test]
fn save_keeps_the_explicit_format() {
    for format in ["picture", "table"] {
        let directory = tempfile::tempdir().unwrap();
        let [grid_path, spec_path] = ["a.txt", "a.grid"].map(|name| directory.path().join(name));
        fs::write(&grid_path, ". .\n. .\n").unwrap();
        let input = format!("grid {format} file '{}'\n:save {}\n", grid_path.display(), spec_path.display());
        let output = run_with_stdin(&["-i"], input.as_bytes());
        let saved = fs::read_to_string(spec_path).expect(&output.stderr);
        assert!(saved.contains(&format!("grid {format} file \"a.txt\"\n")), "{saved}");
    }
}

#[test]
fn an_error_has_the_same_line_number_with_any_line_ending() {
    for line_ending in ["\n", "\r\n", "\r"] {
        assert_error_contains(&["S..", "...", "....", "..G", ""].join(line_ending), "3 │ ....\n");
    }
}

#[test]
fn malformed_ruled_tables_are_rejected() {
    for text in [
        "+---+---+---+\n| 0 | 1 | 0 |\n+---+---+---+\n| 0   0 | 1 |\n+---+---+---+\n",
        "┌───┬───┬───┐\n│ 0   1 │ 0 │\n├───┼───┼───┤\n│ 0 │ 0 │ 1 │\n└───┴───┴───┘\n",
        "| S | . | # |\n| .   . | . |\n| # | . | G |\n",
        "S | . | #\n. | .   .\n# | . | G\n",
    ] {
        assert_error_contains(text, "missing bar");
    }
    for text in ["|| 0 || 1 ||\n|| 0 || 0 ||\n", "||A||B||\n|S|.|\n|#|G|\n", "| S || .\n|-\n| # || G\n"] {
        assert_error_contains(text, "wiki markup");
    }
}

#[test]
fn out_preserves_every_fence_and_a_single_gap() {
    let all_fences = "fence (0,0)|(0,1); fence (1,0)|(1,1); fence (0,0)|(1,0); fence (0,1)|(1,1)";
    for (grid, expected) in [
        (format!("grid [[1,2],[3,4]]; open all; {all_fences}"), "No path"),
        (format!("grid 2 x 2; {all_fences}"), "No path"),
        ("grid \"\"\"\n+--+  +\n|     |\n+  +  +\n|S    |\n+--+--+\n\"\"\"".into(), "to (0, 1)"),
    ] {
        let directory = tempfile::tempdir().unwrap();
        let output =
            run_in_directory(directory.path(), &["-e", &format!("{grid}; shortest"), "--out", "a.txt"]);
        let text = fs::read_to_string(directory.path().join("a.txt")).expect(&output.stderr);
        assert!(
            run_with_file(&text, "grid file 'a.txt'; open all; shortest").stdout.contains(expected),
            "{text}"
        );
    }
}

//! Tests the REPL through a pseudo-terminal.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};

use crate::terminal::Terminal;

const UP_ARROW: &str = "\x1b[A";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

fn start_repl() -> (TempDir, Terminal) {
    let directory = tempdir().unwrap();
    let terminal = Terminal::spawn_at_prompt(directory.path());
    (directory, terminal)
}

/// Submits the entry of each `(entry, expected)` pair, and asserts that its output contains `expected`.
#[track_caller]
fn assert_outputs(terminal: &mut Terminal, exchanges: &[(&str, &str)]) {
    for (entry, expected) in exchanges {
        let output = terminal.submit_entry(entry);
        assert!(output.contains(expected), "expected `{expected}` in the output of `{entry}`:\n{output}");
    }
}

/// Runs `query` on the spec at `spec_path` from another working directory, and returns standard output.
fn run_query(spec_path: &Path, query: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwalk"));
    let output = command.arg(spec_path).args(["--color=never", "-e", query]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_entries_in_the_welcome_text_solve_a_maze() {
    let directory = tempdir().unwrap();
    let mut terminal = Terminal::spawn(directory.path(), &[]);
    let screen = terminal.wait_for_prompt();
    let suggested_entries = screen.lines().filter(|line| line.starts_with("  "));
    let outputs: String = suggested_entries.map(|line| terminal.submit_entry(line)).collect();
    assert!(outputs.contains("A shortest path") && outputs.ends_with(" paths\n"), "{outputs}");
    terminal.send_keys(":quit\r");
    terminal.wait_for_exit();
}

#[test]
fn the_documented_transcript_matches_the_output() {
    let (_directory, mut terminal) = start_repl();
    let transcript = include_str!("../../docs/repl.md").split("```").nth(1).unwrap();
    for exchange in transcript.split("grid> ").skip(1) {
        let (entry, output) = exchange.split_once('\n').unwrap();
        assert_eq!(terminal.submit_entry(entry), output);
    }
}

#[test]
fn an_error_leaves_the_settings_unchanged() {
    assert_outputs(
        &mut start_repl().1,
        &[
            ("grid 3 x 3", "S . ."),
            ("moves king; lenght 4", "length"),
            ("grid 4 x 4; count cost 1 / (2 - move) budget 6", "zero"),
            (":load missing.grid", "missing.grid"),
            (":laod x", "did you mean `:load`?"),
            ("count", "12 paths"),
            ("walls (7, 7)", ":undo"),
            (":undo", "S . ."),
            (":undo", "Undone"),
            (":undo", "nothing to undo"),
        ],
    );
}

#[test]
fn a_setting_may_precede_the_grid_that_makes_it_valid() {
    let exchanges =
        [("grid 2 x 2", "S ."), ("to (2, 2)", ":undo"), ("grid 3 x 3", ". . G"), ("count", "12 paths")];
    assert_outputs(&mut start_repl().1, &exchanges);
}

#[test]
fn ctrl_c_cancels_a_search_or_an_entry_and_keeps_the_settings() {
    let (_directory, mut terminal) = start_repl();
    terminal.send_keys("grid 9 x 9; moves king; count using naive\r");
    terminal.wait_for_text("from (0, 0) to (8, 8)");
    terminal.send_keys(CTRL_C);
    assert!(terminal.wait_for_prompt().contains("(stopped"));
    terminal.submit_entry("grid [[1, 2],");
    terminal.send_keys(CTRL_C);
    terminal.wait_for_prompt();
    assert_outputs(&mut terminal, &[("shortest", "8 moves")]);
}

#[test]
fn a_whole_spec_can_be_pasted() {
    let spec = "# A table\rgrid \"\"\"\r\t0\t0\t1\r\t0\t0\t0\r\"\"\"\r\rwalls 1\rmoves down,\r  right\r:help to\rcount\r";
    for paste in [spec.into(), format!("\x1b[200~{spec}\x1b[201~\r")] {
        let (_directory, mut terminal) = start_repl();
        terminal.send_keys(&paste);
        assert!(terminal.wait_for_text("2 paths").contains("2 x 3, 1 wall"));
    }
}

#[test]
fn multiline_history_entries_persist_after_the_process_is_killed() {
    let (directory, mut terminal) = start_repl();
    assert_outputs(&mut terminal, &[("grid ['S.',", ""), ("'.G']; count", "2 paths")]);
    drop(terminal);
    let mut terminal = Terminal::spawn_at_prompt(directory.path());
    assert_outputs(&mut terminal, &[(UP_ARROW, "2 paths")]);
    terminal.send_keys(CTRL_D);
    terminal.wait_for_exit();
}

#[test]
fn tab_completes_and_help_explains() {
    assert_outputs(
        &mut start_repl().1,
        &[
            ("gr\t3 x 3; cou\tmov\tki\tus\tnai\t", "235 paths"),
            ("help", ":undo"),
            ("Examples", "first-maze"),
            (":he\tknight", "Example: grid 8 x 8; shortest moves knight"),
            (":help kinght", "try `:help knight`"),
        ],
    );
}

#[test]
fn an_example_ignores_the_current_settings() {
    assert_outputs(
        &mut start_repl().1,
        &[
            ("grid 3 x 3; moves king", "3 x 3"),
            (":examples", "Find the way through a tiny maze."),
            (":examples hedge", "A shortest path: 16 moves"),
            (":undo", "3 x 3"),
            ("count", "235 paths"),
        ],
    );
}

#[test]
fn a_spec_argument_loads_its_settings_and_skips_its_queries() {
    let directory = tempdir().unwrap();
    fs::write(directory.path().join("a.grid"), "grid 3 x 3; moves king; count").unwrap();
    let mut terminal = Terminal::spawn(directory.path(), &["-i", "a.grid"]);
    let screen = terminal.wait_for_prompt();
    assert!(screen.contains("S . .") && !screen.contains("235"), "{screen}");
    assert_outputs(&mut terminal, &[("count", "235 paths"), ("length 2", ""), (":load a.grid", "235 paths")]);
}

#[test]
fn a_saved_spec_gives_the_same_answers() {
    for entries in [
        "seed 5; grid maze 7 x 9 loops 3; seed 6; order random",
        "length >= 2; length <= 5; grid 3 x 3; walls (1, 1); drop walls; moves down, # first\n right",
        "grid [[0, 1], [0, 2]]; count walls 1; stops 2..3; reset",
        "grid file 'my maze.txt'; using 'mine.yaml'",
        ":load my maze.txt",
    ] {
        let (directory, mut terminal) = start_repl();
        fs::write(directory.path().join("my maze.txt"), "S..\n.#.\n..G\n").unwrap();
        fs::write(directory.path().join("mine.yaml"), "order: random\n").unwrap();
        fs::create_dir(directory.path().join("sub")).unwrap();
        terminal.submit_entry(&format!("\x1b[200~{entries}\x1b[201~"));
        let listing = terminal.submit_entry("list");
        assert!(listing.contains(" paths"), "{entries}: {listing}");
        for name in ["here.grid", "sub/there.grid"] {
            assert_outputs(&mut terminal, &[(&format!(":save {name}"), "Saved")]);
            assert!(run_query(&directory.path().join(name), "list").ends_with(&listing), "{entries}");
        }
    }
}

#[test]
fn a_failed_save_leaves_the_file_unchanged() {
    let (directory, mut terminal) = start_repl();
    let [maze_path, spec_path] = ["maze.txt", "old.grid"].map(|name| directory.path().join(name));
    fs::write(&maze_path, "S.G").unwrap();
    fs::write(&spec_path, "grid 2 x 2").unwrap();
    assert_outputs(
        &mut terminal,
        &[(":load maze.txt", "1 x 3"), (":save maze.txt", "end the name with .grid")],
    );
    fs::remove_file(maze_path).unwrap();
    assert_outputs(&mut terminal, &[(":save old.grid", "cannot save"), (":save no/new.grid", "cannot save")]);
    assert_eq!(fs::read_to_string(spec_path).unwrap(), "grid 2 x 2");
}

#[test]
fn save_draws_the_last_answer() {
    let (directory, mut terminal) = start_repl();
    assert_outputs(
        &mut terminal,
        &[("grid 3 x 3; list", "12 paths"), ("grid 5 x 5", ""), (":save all.svg", "Saved")],
    );
    assert!(fs::read_to_string(directory.path().join("all.svg")).unwrap().contains("12 paths in all"));
}

const COMMENTED_SPEC: &str = "# A comment\ngrid 3 x 3\ncount expect 12\n";

/// Enters `:save NAME`, replies to the confirmation prompt with `keys`, and returns the output.
fn save_with_reply(terminal: &mut Terminal, name: &str, keys: &str) -> String {
    terminal.send_keys(&format!(":save {name}\r"));
    terminal.wait_for_text("[y/N]");
    terminal.send_keys(keys);
    terminal.wait_for_prompt()
}

/// Runs the prompt without a terminal on the entries in `script`, and returns standard error.
fn run_script(directory: &Path, script: &str) -> String {
    let script_path = directory.join("script");
    fs::write(&script_path, script).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwalk"));
    command.arg("-i").current_dir(directory).stdin(fs::File::open(script_path).unwrap());
    String::from_utf8(command.output().unwrap().stderr).unwrap()
}

#[test]
fn save_replaces_a_loaded_spec_only_after_confirmation() {
    let directory = tempdir().unwrap();
    let path = directory.path().join("p.grid");
    fs::write(&path, COMMENTED_SPEC).unwrap();
    let mut terminal = Terminal::spawn(directory.path(), &["-i", "p.grid"]);
    terminal.wait_for_prompt();
    for keys in ["\r", "n\r", "yesterday\r", CTRL_C, CTRL_D] {
        assert!(save_with_reply(&mut terminal, "p.grid", keys).contains("Not saved"), "{keys:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), COMMENTED_SPEC);
    }
    assert!(save_with_reply(&mut terminal, "p.grid", "Y\r").contains("Replaced"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "grid 3 x 3\n");
}

#[test]
fn save_replaces_its_own_file_without_confirmation_until_it_is_edited() {
    let (directory, mut terminal) = start_repl();
    for name in ["a.grid", "a.txt", "a.svg", "a.png", "a.html"] {
        let (path, entry) = (directory.path().join(name), format!(":save {name}"));
        assert_outputs(&mut terminal, &[("grid 2 x 2; find", "path"), (&entry, "Saved")]);
        assert_outputs(
            &mut terminal,
            &[("grid 3 x 3; find", "path"), (&format!(":save ./{name}"), "Replaced")],
        );
        let mut edited_bytes = fs::read(&path).unwrap();
        edited_bytes[0] = b'#';
        fs::write(&path, &edited_bytes).unwrap();
        assert!(save_with_reply(&mut terminal, name, "n\r").contains("Not saved"), "{name}");
        assert_eq!(fs::read(&path).unwrap(), edited_bytes);
    }
}

#[test]
fn save_without_a_terminal_refuses_to_lose_data() {
    let directory = tempdir().unwrap();
    for name in ["a.grid", "a.txt", "a.svg", "a.png", "a.html"] {
        let path = directory.path().join(name);
        fs::write(&path, COMMENTED_SPEC).unwrap();
        let stderr = run_script(directory.path(), &format!("grid 2 x 2; find\n:save {name}\ny\n"));
        assert!(stderr.contains("confirmation"), "{name}: {stderr}");
        assert_eq!(fs::read_to_string(&path).unwrap(), COMMENTED_SPEC);
    }
    // The first run replaces an empty file, and the second a file with identical contents.
    fs::write(directory.path().join("b.grid"), "").unwrap();
    for _ in 0..2 {
        assert_eq!(run_script(directory.path(), "grid 2 x 2\n:save b.grid\n"), "");
        assert_eq!(fs::read_to_string(directory.path().join("b.grid")).unwrap(), "grid 2 x 2\n");
    }
}

#[test]
fn a_saved_grid_includes_changes_since_the_last_query() {
    for (entries, expected) in [
        ("grid 2 x 3; walls (0, 1)", ".#.\n...\n"),
        ("grid 2 x 3\ncount\nwalls (0, 1)", ".#.\n...\n"),
        ("grid 2 x 3; count; walls (0, 1)", ".#.\n...\n"),
        ("grid 2 x 3\nwalls (0, 1)\ncount\n:undo", "...\n...\n"),
        ("grid 2 x 3; count\ngrid 1 x 2; fence (0, 0)|(0, 1)", "+---+---+\n| . | . |\n+---+---+\n"),
        ("grid 2 x 3; count walls (1, 0)  # query settings", "...\n#..\n"),
        ("grid 2 x 3; count walls (1, 0)\nwalls (0, 1)", ".#.\n...\n"),
    ] {
        let directory = tempdir().unwrap();
        assert_eq!(run_script(directory.path(), &format!("{entries}\n:save q.txt\n")), "", "{entries}");
        assert_eq!(fs::read_to_string(directory.path().join("q.txt")).unwrap(), expected, "{entries}");
    }
}

//! `:watch`, through a pseudo-terminal.

use tempfile::TempDir;

use crate::terminal::Terminal;

const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";

/// Runs `:watch` for `query` on a grid of `size` without walls, and returns the first frame.
fn start_watch(size: &str, query: &str) -> (Terminal, String, TempDir) {
    let directory = TempDir::new().unwrap();
    let mut terminal = Terminal::spawn_at_prompt(directory.path());
    terminal.submit_entry(&format!("grid {size}"));
    terminal.send_keys(&format!(":watch {query}\r"));
    let screen = terminal.wait_for_text("q quit");
    (terminal, screen, directory)
}

/// Sends `keys`, and waits for each of `expected_texts` in order.
#[track_caller]
fn send_keys_and_wait(terminal: &mut Terminal, keys: &str, expected_texts: &[&str]) {
    terminal.send_keys(keys);
    for text in expected_texts {
        terminal.wait_for_text(text);
    }
}

#[test]
fn the_keys_navigate_the_trace() {
    let (mut terminal, screen, _directory) = start_watch("3x3", "count");
    for text in ["naive", "step 1 of", "@ . .", "moves still to try", "start at", "nodes 1 "] {
        assert!(screen.contains(text), "{text} is not in {screen}");
    }
    send_keys_and_wait(&mut terminal, "\x1b[C", &["step 2 of", "step to", "nodes 2 "]);
    send_keys_and_wait(&mut terminal, "\x1b[D", &["step 1 of", "start at"]);
    send_keys_and_wait(&mut terminal, "nn", &["solution, of cost", "solutions 2 "]);
    send_keys_and_wait(&mut terminal, "p", &["solutions 1 "]);
    send_keys_and_wait(&mut terminal, "o", &["×", "undo"]);
    send_keys_and_wait(&mut terminal, "G", &["The search is over.", "solutions 12 "]);
    send_keys_and_wait(&mut terminal, "g", &["step 1 of", "solutions 0 "]);
    send_keys_and_wait(&mut terminal, "+++++ ", &["playing, 1000/s", "The search is over."]);
}

#[test]
fn each_quit_key_returns_to_the_prompt() {
    for key in ["q", "\x1b", "\x03"] {
        let (mut terminal, _, _directory) = start_watch("3x3", "count");
        send_keys_and_wait(&mut terminal, key, &[LEAVE_ALTERNATE_SCREEN]);
        terminal.wait_for_prompt();
        assert!(terminal.submit_entry("count").contains("12"));
    }
}

#[test]
fn a_truncated_trace_is_extended_up_to_the_event_limit() {
    let (mut terminal, screen, _directory) = start_watch("8x8", "count");
    assert!(screen.contains("step 1 of 100000+"), "{screen}");
    send_keys_and_wait(&mut terminal, "G", &["step 1600000 of 1600000+", "no more steps can be watched"]);
}

#[test]
fn a_large_grid_scrolls_to_the_path_head() {
    let (mut terminal, screen, _directory) = start_watch("300x300", "find");
    assert!(screen.contains("part of the board"), "{screen}");
    send_keys_and_wait(&mut terminal, "n", &["@", "solutions 1 "]);
}

#[test]
fn a_query_without_a_search_is_rejected() {
    let directory = TempDir::new().unwrap();
    let mut terminal = Terminal::spawn_at_prompt(directory.path());
    terminal.submit_entry("grid 3x3");
    assert!(terminal.submit_entry(":watch show").contains("no search to watch"));
}

#[test]
fn an_unsound_variant_runs_and_is_marked() {
    let (mut terminal, screen, _directory) = start_watch("3x3", "count using marking");
    assert!(screen.contains("unsound: "), "{screen}");
    // Of the 12 paths, `marking` finds one through each neighbor of the goal.
    send_keys_and_wait(&mut terminal, "G", &["The search is over.", "solutions 2 "]);
}

#[test]
fn sigterm_restores_the_terminal() {
    let (mut terminal, _, _directory) = start_watch("3x3", "count");
    terminal.send_sigterm();
    terminal.wait_for_text(LEAVE_ALTERNATE_SCREEN);
    assert_eq!(terminal.wait_for_exit(), "");
}

//! Runs the `gridwalk` binary in a pseudo-terminal.

use std::path::Path;
use std::process::Command;

use rexpect::session::PtySession;

const TIMEOUT_MS: u64 = 30_000;

/// The line editor enables bracketed paste when it starts to read, and disables it when it returns a line.
const ENABLE_BRACKETED_PASTE: &str = "\x1b[?2004h";
const DISABLE_BRACKETED_PASTE: &str = "\x1b[?2004l";

pub struct Terminal(PtySession);

impl Terminal {
    /// Spawns the binary in `directory`, which also holds the history file, on a terminal of 40 x 100.
    pub fn spawn(directory: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new("sh");
        command.args(["-c", r#"stty rows 40 cols 100 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_gridwalk")]);
        command.args(arguments).current_dir(directory).env("GRIDWALK_HISTORY", directory.join("history"));
        command.env("TERM", "xterm").env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
        Self(rexpect::session::spawn_command(command, Some(TIMEOUT_MS)).unwrap())
    }

    /// Spawns the binary in `directory`, and waits for the first prompt.
    pub fn spawn_at_prompt(directory: &Path) -> Self {
        let mut terminal = Self::spawn(directory, &[]);
        terminal.wait_for_prompt();
        terminal
    }

    pub fn send_keys(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// Waits for `text`, and returns the output before it, without escape codes.
    pub fn wait_for_text(&mut self, text: &str) -> String {
        // rexpect decodes each byte as one character.
        let expected: String = text.bytes().map(char::from).collect();
        strip_escape_codes(&self.0.exp_string(&expected).unwrap())
    }

    pub fn wait_for_prompt(&mut self) -> String {
        self.wait_for_text(ENABLE_BRACKETED_PASTE)
    }

    /// Types `entry` and Enter, and returns the output before the next prompt.
    pub fn submit_entry(&mut self, entry: &str) -> String {
        self.send_keys(&format!("{entry}\r"));
        self.wait_for_text(DISABLE_BRACKETED_PASTE);
        self.wait_for_prompt().trim_start_matches('\n').into()
    }

    pub fn send_sigterm(&mut self) {
        self.0.process_mut().signal(rexpect::process::Signal::SIGTERM).unwrap();
    }

    pub fn wait_for_exit(&mut self) -> String {
        strip_escape_codes(&self.0.exp_eof().unwrap())
    }
}

fn strip_escape_codes(output: &str) -> String {
    let bytes: Vec<u8> = output.chars().map(|byte| byte as u8).collect();
    anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string().replace('\r', "")
}

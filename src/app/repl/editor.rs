//! The line editor: reads entries from the terminal, and stores their history.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use gridwalk::Diagnostic;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{ColorMode, CompletionType, Config, Context, Helper};

use super::highlight::{FAINT, apply_style, format_heading, highlight_spec};
use super::{commands, completion, entry};
use crate::console::Console;

const PROMPT: &str = "grid> ";
const CONTINUATION_PROMPT: &str = " ...> ";
const MAX_HISTORY_ENTRIES: usize = 2_000;

/// Highlighting redraws the line after each key, which is too slow for a long pasted line.
const MAX_HIGHLIGHTED_BYTES: usize = 300;

pub struct Editor {
    editor: rustyline::Editor<EditorHelper, FileHistory>,
    history_path: Option<PathBuf>,
}

/// Provides highlighting, completion and hints to `rustyline`.
#[derive(Default)]
struct EditorHelper {
    /// The previous lines of an unfinished entry.
    previous_lines: String,
}

impl Editor {
    pub fn new(has_color: bool) -> rustyline::Result<Self> {
        let config = Config::builder()
            .max_history_size(MAX_HISTORY_ENTRIES)?
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .completion_prompt_limit(200)
            .color_mode(if has_color { ColorMode::Forced } else { ColorMode::Disabled });
        let mut editor = Self { editor: rustyline::Editor::with_config(config.build())?, history_path: None };
        editor.history_path = get_history_path().filter(|_| editor.is_terminal());
        if let Some(path) = &editor.history_path {
            // The file does not exist on the first run; any other error is reported on writing.
            editor.editor.load_history(path).ok();
        }
        Ok(editor)
    }

    pub fn is_terminal(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// Reads the next complete entry. Returns `None` at the end of input.
    pub fn read_entry(&mut self, console: &Console) -> rustyline::Result<Option<String>> {
        let mut entry = String::new();
        loop {
            self.editor.set_helper(Some(EditorHelper { previous_lines: entry.clone() }));
            match self.editor.readline(if entry.is_empty() { PROMPT } else { CONTINUATION_PROMPT }) {
                Ok(line) => {
                    entry += &line;
                    if !entry::is_unfinished(&entry) {
                        break;
                    }
                    entry.push('\n');
                }
                Err(ReadlineError::Interrupted) => entry.clear(),
                Err(ReadlineError::Eof) if entry.is_empty() => return Ok(None),
                Err(ReadlineError::Eof) => break,
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    console.report_diagnostic(&Diagnostic::new_error(
                        "the entry is not UTF-8 text, so it was discarded",
                    ));
                    entry.clear();
                }
                Err(error) => return Err(error),
            }
        }
        if let Err(error) = self.append_to_history(entry.trim())
            && let Some(path) = self.history_path.take()
        {
            let message = format!("cannot write the history to {}: {error}", path.display());
            console.report_diagnostic(
                &Diagnostic::new_warning(message).with_help("GRIDWALK_HISTORY may name another file"),
            );
        }
        Ok(Some(entry))
    }

    /// Asks `question`. Any reply but `y` or `yes` declines, as do Ctrl-C and Ctrl-D.
    pub fn read_confirmation(&mut self, question: &str) -> bool {
        self.editor.set_helper(None);
        self.editor.readline(question).is_ok_and(|reply| matches!(&*reply.trim().to_lowercase(), "y" | "yes"))
    }

    /// Appends `entry` to the history file before it runs, so that it survives a crash.
    fn append_to_history(&mut self, entry: &str) -> rustyline::Result<()> {
        self.editor.add_history_entry(entry)?;
        let Some(path) = &self.history_path else { return Ok(()) };
        path.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
        self.editor.append_history(path)
    }
}

fn get_history_path() -> Option<PathBuf> {
    match std::env::var_os("GRIDWALK_HISTORY") {
        Some(path) => (!path.is_empty()).then(|| path.into()),
        None => Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("gridwalk").join("history")),
    }
}

impl EditorHelper {
    fn should_highlight(&self, line: &str) -> bool {
        self.previous_lines.is_empty()
            && line.len() <= MAX_HIGHLIGHTED_BYTES
            && commands::extract_command(line).is_none()
    }
}

impl Helper for EditorHelper {}

impl Validator for EditorHelper {}

impl Completer for EditorHelper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(completion::complete_line(&self.previous_lines, &line[..cursor]))
    }
}

/// A hint that is displayed on an empty line and cannot be inserted.
struct DisplayOnlyHint(&'static str);

impl rustyline::hint::Hint for DisplayOnlyHint {
    fn display(&self) -> &str {
        self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for EditorHelper {
    type Hint = DisplayOnlyHint;

    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<DisplayOnlyHint> {
        (line.is_empty() && !self.previous_lines.is_empty())
            .then_some(DisplayOnlyHint("(unfinished; Ctrl-C discards it)"))
    }
}

impl Highlighter for EditorHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        highlight_spec(line, self.should_highlight(line)).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        format_heading(prompt, true).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        apply_style(FAINT, hint).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && self.should_highlight(line)
    }
}

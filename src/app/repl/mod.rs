//! The REPL: reads and runs spec lines and `:commands`, one entry at a time.

mod commands;
mod completion;
mod dispatch;
mod editor;
mod entry;
mod examples;
mod gallery;
mod help;
mod highlight;
mod load;
mod save;
mod saved_files;
mod session;
mod watch;

use std::io;
use std::path::PathBuf;

use gridwalk::Source;
use gridwalk::render::TextStyle;

use editor::Editor;
use session::Session;

use crate::console::{Console, Outcome};

const WELCOME_TEXT: &str = "\
Try these, one at a time:

  grid maze 11 x 27 loops 4    # make a maze
  shortest                     # solve it
  count                        # count its solutions

:examples lists puzzles, :help explains the keywords, and :quit exits.
";

/// Loads the settings of `files`, runs `lines`, and then runs entries until `:quit` or the end of input.
pub fn run_repl(
    console: &mut Console,
    style: TextStyle,
    files: &[PathBuf],
    lines: &[String],
) -> io::Result<Outcome> {
    // The line editor also installs signal handlers, so it is created before the SIGINT handler.
    let editor = Editor::new(style.has_color).map_err(io::Error::other)?;
    console.install_sigint_handler();
    let mut session = Session::new(console, editor, style);
    let is_terminal = session.editor.is_terminal();
    if is_terminal {
        let title = format!("gridwalk {}: paths on grids.", env!("CARGO_PKG_VERSION"));
        let introduction =
            if files.is_empty() { WELCOME_TEXT } else { "Try `find` or `count`; :help says more.\n" };
        session.print_text(&format!("{title} {introduction}\n"))?;
    }
    for file in files {
        let outcome = load::load_settings(&mut session, file)?;
        if outcome != Outcome::Success {
            return Ok(outcome);
        }
    }
    session.run_source(Source::new("-e", lines.join("\n")))?;
    // A script continues after its output is closed, since it may contain `expect` or `:save`.
    while !(session.should_quit || is_terminal && session.console.is_output_closed())
        && let Some(entry) = session.editor.read_entry(session.console).map_err(io::Error::other)?
    {
        dispatch::run_entry(&mut session, &entry)?;
    }
    Ok(Outcome::Success)
}

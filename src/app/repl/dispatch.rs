//! Runs an entry: dispatches its commands, and passes its spec lines to the session.

use std::io;

use gridwalk::{Source, find_closest_match};

use super::commands::{self, Action, ArgumentKind, COMMANDS, Command};
use super::session::{PROMPT_SOURCE_NAME, Session};
use super::{entry, examples, help, load, save, watch};

/// Runs `entry`. A pasted entry may mix commands with spec lines.
pub fn run_entry(session: &mut Session, entry: &str) -> io::Result<()> {
    if let Some((width, _)) = terminal_size::terminal_size_of(io::stdout()) {
        session.style.width = width.0.into();
    }
    session.console.start_entry(session.style);
    for part in entry::split_entry(entry) {
        if session.should_quit || session.console.is_interrupted() {
            break;
        }
        match commands::extract_command(part) {
            Some(command) => run_command(session, command)?,
            None => session.run_source(Source::new(PROMPT_SOURCE_NAME, part))?,
        }
    }
    Ok(())
}

fn run_command(session: &mut Session, line: &str) -> io::Result<()> {
    let (word, argument) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let Some(command) = Command::find_by_prefix(word) else {
        let help = match find_closest_match(word, COMMANDS.iter().map(|command| command.name)) {
            Some(suggestion) => format!("did you mean `:{suggestion}`?"),
            None => "`:help` lists the commands; lines of a spec have no colon".into(),
        };
        return session.report_error(format!("there is no command `:{word}`"), help);
    };
    let argument = argument.trim();
    let problem = match command.argument {
        ArgumentKind::None if !argument.is_empty() => "takes no argument",
        ArgumentKind::File if argument.is_empty() => "needs a file path",
        ArgumentKind::Query if argument.is_empty() => "needs a query",
        _ => return run_action(session, command.action, argument),
    };
    session
        .report_error(format!("`:{}` {problem}", command.name), format!("write `{}`", command.format_usage()))
}

fn run_action(session: &mut Session, action: Action, argument: &str) -> io::Result<()> {
    match action {
        Action::Help => help::print_help(session, argument),
        Action::Examples => examples::run_examples_command(session, argument),
        Action::Load => load::load_file(session, argument),
        Action::Save => save::save_file(session, argument),
        Action::Watch => watch::run_watch_command(session, argument),
        Action::Undo => session.undo_last_change(),
        Action::Quit => {
            session.should_quit = true;
            Ok(())
        }
    }
}

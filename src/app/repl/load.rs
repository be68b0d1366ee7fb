//! `:load`, and the file arguments of commands.

use std::io;
use std::path::{Path, PathBuf};

use gridwalk::{Control, Interpreter, LoadError, Program, Source};

use super::session::Session;
use crate::console::{Input, Outcome};

pub fn load_file(session: &mut Session, argument: &str) -> io::Result<()> {
    load_input(session, &parse_path(argument), load_standalone_spec).map(drop)
}

/// Loads the file at `path`, but skips the queries of a spec.
pub fn load_settings(session: &mut Session, path: &Path) -> io::Result<Outcome> {
    load_input(session, path, |interpreter, spec, control| {
        interpreter.reset_for_spec(&spec, control);
        interpreter.load_onto(spec, Source::new("", ""), control)
    })
}

/// Loads `spec`, which replaces all settings if it sets a grid.
pub fn load_standalone_spec(
    interpreter: &mut Interpreter,
    spec: Source,
    control: &Control,
) -> Result<Program, LoadError> {
    interpreter.reset_for_spec(&spec, control);
    interpreter.load(spec, control)
}

fn load_input(
    session: &mut Session,
    path: &Path,
    load_spec: fn(&mut Interpreter, Source, &Control) -> Result<Program, LoadError>,
) -> io::Result<Outcome> {
    let input = Input::from_path(path);
    if matches!(input, Input::Stdin) {
        session.report_error("the prompt itself reads standard input", "give a file path")?;
        return Ok(Outcome::Error);
    }
    session.run_program(|interpreter, control| match input.read_spec(control)? {
        Some(spec) => load_spec(interpreter, spec, control),
        None => {
            interpreter.load_grid_file(path, control)?;
            Ok(Program { warnings: Vec::new(), jobs: Vec::new() })
        }
    })
}

/// Parses a path argument: removes quotes or space escapes, and expands a leading `~/`.
pub fn parse_path(argument: &str) -> PathBuf {
    let quoted_text = ['"', '\''].into_iter().find_map(|quote| {
        let unquoted = argument.strip_prefix(quote)?;
        Some(unquoted.strip_suffix(quote).unwrap_or(unquoted))
    });
    let argument = quoted_text.map_or_else(|| argument.replace("\\ ", " "), str::to_owned);
    let expanded_path = argument.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    expanded_path.unwrap_or_else(|| argument.into())
}

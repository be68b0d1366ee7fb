//! `:save`.

use std::io::{self, IsTerminal};
use std::path::Path;

use gridwalk::{Interpreter, escape_control_characters};

use super::load::parse_path;
use super::session::Session;
use crate::console::{FileFormat, Input, get_parent_directory, write_atomically};

pub fn save_file(session: &mut Session, argument: &str) -> io::Result<()> {
    let path = parse_path(argument);
    if matches!(Input::from_path(&path), Input::Spec(_)) {
        save_settings(session, &path)
    } else if session.console.check_destination(&path).is_err() {
        session.print_text("For the settings, end the name with .grid.\n")
    } else {
        save_job(session, &path)
    }
}

fn save_settings(session: &mut Session, path: &Path) -> io::Result<()> {
    if session.interpreter.has_same_settings(&Interpreter::default()) {
        return session
            .report_error("there are no settings to save", "start with a grid, such as `grid 4 x 4`");
    }
    if path.exists() && !path.is_file() {
        return report_failure(session, path, "it is not a regular file");
    }
    match session.interpreter.format_spec(get_parent_directory(path), session.console.get_control()) {
        Ok(spec) => write_file(session, path, spec.as_bytes()),
        Err(error) => report_failure(session, path, &error.to_string()),
    }
}

/// Saves the last query as `--out` does, except that a grid file follows later changes to the settings.
fn save_job(session: &mut Session, path: &Path) -> io::Result<()> {
    let is_grid_file = matches!(FileFormat::from_path(path), Some(FileFormat::Grid));
    let Session { console, interpreter, last_query, .. } = session;
    let job = console.run_loader(|control| {
        if let Some(query) = last_query
            && (!is_grid_file || query.is_current(interpreter, control)?)
        {
            return Ok(Some(query.job.clone()));
        }
        let program = is_grid_file.then(|| interpreter.load_preview(control)).flatten().transpose()?;
        Ok(program.and_then(|mut program| program.jobs.pop()))
    });
    match job {
        Ok(Some(job)) => match session.console.render_file(&job, path) {
            Ok((bytes, _)) => write_file(session, path, &bytes),
            Err(_) => Ok(()),
        },
        Ok(None) if is_grid_file => {
            session.report_error("there is no grid to save", "set one, such as `grid 4 x 4`")
        }
        Ok(None) => session.report_error("there is no query to save", "run one first, such as `find`"),
        Err(_) => Ok(()),
    }
}

/// Writes `bytes` to `path`, with the user's confirmation if that would lose data.
fn write_file(session: &mut Session, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let name = format_path(path);
    if !session.saved_files.is_safe_to_replace(path, bytes) {
        let conflict = format!("{name} has contents that this session did not save");
        if !session.editor.is_terminal() || !io::stdout().is_terminal() {
            return session.report_error(
                format!("{conflict}, and replacing it requires confirmation on a terminal"),
                "choose another name, or delete the file first",
            );
        }
        session.print_text(&format!("{conflict}. They will be lost.\n"))?;
        if !session.editor.read_confirmation("Replace the file? [y/N] ") {
            return session.print_text(&format!("Not saved; {name} is unchanged.\n"));
        }
    }
    let verb = if path.exists() { "Replaced" } else { "Saved" };
    if let Err(error) = write_atomically(path, |out| out.write_all(bytes)) {
        return report_failure(session, path, &error.to_string());
    }
    session.saved_files.record_write(path, bytes);
    session.print_text(&format!("{verb} {name}.\n"))
}

fn report_failure(session: &Session, path: &Path, reason: &str) -> io::Result<()> {
    session.report_error(format!("cannot save {}: {reason}", format_path(path)), "nothing was changed")
}

fn format_path(path: &Path) -> String {
    escape_control_characters(&path.to_string_lossy()).into()
}

//! The REPL state that persists between entries, and how spec lines change it.

use std::collections::VecDeque;
use std::io;

use gridwalk::render::TextStyle;
use gridwalk::{Control, Diagnostic, Interpreter, Job, LoadError, Program, Source};

use super::editor::Editor;
use super::saved_files::SavedFiles;
use crate::console::{Console, Outcome};

/// Each undo step may hold its own grid, so their number is bounded.
const MAX_UNDO_STEPS: usize = 100;

/// The source name of a typed entry in diagnostics.
pub const PROMPT_SOURCE_NAME: &str = "prompt";

pub struct LastQuery {
    pub job: Job,
    /// The settings at the end of the entry that contained the query.
    pub final_settings: Interpreter,
}

impl LastQuery {
    /// Whether the query ran under `settings`, apart from those on its own line.
    pub fn is_current(&self, settings: &Interpreter, control: &Control) -> Result<bool, LoadError> {
        Ok(self.final_settings.has_same_settings(settings)
            && self.job.is_last_statement(control).map_err(LoadError::Stopped)?)
    }
}

pub struct Session<'a> {
    pub console: &'a mut Console,
    pub editor: Editor,
    pub style: TextStyle,
    pub interpreter: Interpreter,
    pub last_query: Option<LastQuery>,
    pub saved_files: SavedFiles,
    pub should_quit: bool,
    /// The settings before each change, with the most recent last.
    undo_stack: VecDeque<Interpreter>,
}

impl<'a> Session<'a> {
    pub fn new(console: &'a mut Console, editor: Editor, style: TextStyle) -> Self {
        let (interpreter, saved_files, undo_stack) = Default::default();
        Self {
            console,
            editor,
            style,
            interpreter,
            last_query: None,
            saved_files,
            should_quit: false,
            undo_stack,
        }
    }

    /// Runs the spec lines in `source` on top of the current settings.
    pub fn run_source(&mut self, source: Source) -> io::Result<()> {
        self.run_program(|interpreter, control| interpreter.load(source, control)).map(drop)
    }

    /// Loads a program and runs its queries. Its settings are kept unless there is an error.
    pub fn run_program(
        &mut self,
        load: impl FnOnce(&mut Interpreter, &Control) -> Result<Program, LoadError>,
    ) -> io::Result<Outcome> {
        let mut new_settings = self.interpreter.clone();
        let program = match self.console.run_loader(|control| load(&mut new_settings, control)) {
            Ok(program) => program,
            Err(outcome) => return Ok(outcome),
        };
        let has_query = !program.jobs.is_empty();
        program.warnings.iter().for_each(|warning| self.console.report_diagnostic(warning));
        for job in program.jobs {
            let query = self.last_query.insert(LastQuery { job, final_settings: new_settings.clone() });
            match self.console.run_job(&query.job, false)? {
                Outcome::Error => return Ok(Outcome::Error),
                Outcome::Interrupted => break,
                _ => {}
            }
        }
        let old_settings = std::mem::replace(&mut self.interpreter, new_settings);
        if !self.interpreter.has_same_settings(&old_settings) {
            if !has_query {
                self.preview_settings(&old_settings, &program.warnings)?;
            }
            if self.undo_stack.len() == MAX_UNDO_STEPS {
                self.undo_stack.pop_front();
            }
            self.undo_stack.push_back(old_settings);
        }
        Ok(Outcome::Success)
    }

    pub fn undo_last_change(&mut self) -> io::Result<()> {
        let Some(previous) = self.undo_stack.pop_back() else {
            return self.print_text("There is nothing to undo.\n");
        };
        let reverted_settings = std::mem::replace(&mut self.interpreter, previous);
        self.print_text("Undone.\n")?;
        self.preview_settings(&reverted_settings, &[])
    }

    pub fn print_text(&self, text: &str) -> io::Result<()> {
        self.console.print_text(text)
    }

    /// Reports an error in a command. The session continues.
    pub fn report_error(&self, message: impl Into<String>, help: impl Into<String>) -> io::Result<()> {
        self.console.report_diagnostic(&Diagnostic::new_error(message).with_help(help));
        Ok(())
    }

    /// Redraws the grid if it has changed, and warns about settings that a query would reject. These are
    /// not errors yet: settings come in any order, so a later entry may set a grid that makes them valid.
    fn preview_settings(
        &mut self,
        old_settings: &Interpreter,
        reported_warnings: &[Diagnostic],
    ) -> io::Result<()> {
        let needs_redraw = !self.interpreter.has_same_board(old_settings);
        match self.console.run_loader(|control| Ok(self.interpreter.load_preview(control))) {
            Ok(Some(Ok(program))) if needs_redraw => {
                program.jobs.iter().try_for_each(|job| self.console.print_preview(job))?;
                let is_new =
                    |new: &&Diagnostic| reported_warnings.iter().all(|old| old.message() != new.message());
                program
                    .warnings
                    .iter()
                    .filter(is_new)
                    .for_each(|warning| self.console.report_diagnostic(warning));
            }
            Ok(Some(Err(LoadError::Bad(diagnostics)))) => {
                diagnostics
                    .into_iter()
                    .for_each(|diagnostic| self.console.report_diagnostic(&diagnostic.into_warning()));
                self.print_text("Queries will fail until this is fixed. :undo reverts the last change.\n")?;
            }
            _ => {}
        }
        Ok(())
    }
}

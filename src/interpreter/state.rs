//! The settings that persist from one source to the next.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::compiler::{collect_warnings, compile_source};
use super::{LoadError, Program};
use crate::diagnostic::Source;
use crate::lower::{DiagnosticSink, GridSetting, MentionedLabels, Settings};
use crate::runtime::Control;
use crate::syntax::{self, ast::Setting};

/// Holds the current settings. A clone is a snapshot of them, and is cheap.
///
/// ```
/// use gridwalk::{Control, Interpreter, Source};
///
/// let (mut interpreter, control) = (Interpreter::default(), Control::default());
/// interpreter.load(Source::new("board", "grid 4 x 4; moves king"), &control)?;
/// let job = &interpreter.load(Source::new("query", "shortest"), &control)?.jobs[0];
/// assert_eq!(job.answer(&control)?.path().unwrap().moves(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Interpreter {
    pub(super) settings: Settings,
    /// The labels that any cell set has mentioned so far.
    mentioned_labels: Arc<MentionedLabels>,
}

/// Checks `spec` on its own, under the default limits. Paths in it are relative to the working directory.
pub fn load(spec: &str) -> Result<Program, LoadError> {
    Interpreter::default().load(Source::new("spec", spec), &Control::default())
}

impl Interpreter {
    /// Applies the settings of `source` and checks its queries. On an error the settings are unchanged.
    pub fn load(&mut self, source: Source, control: &Control) -> Result<Program, LoadError> {
        self.load_sources(None, source, control)
    }

    /// Loads the settings of `base`, then `lines`. A label mentioned in either counts as mentioned in both.
    pub fn load_onto(
        &mut self,
        base: Source,
        lines: Source,
        control: &Control,
    ) -> Result<Program, LoadError> {
        self.load_sources(Some(base), lines, control)
    }

    /// Sets the grid to the file at `path`, as `grid file` does.
    pub fn load_grid_file(&mut self, path: &Path, control: &Control) -> Result<(), LoadError> {
        let mut diagnostics = DiagnosticSink::default();
        let grid = GridSetting::from_file(path, &mut diagnostics, control);
        collect_warnings(diagnostics)?;
        self.settings.set_grid(grid);
        Ok(())
    }

    /// Returns a program with one `show` job for the current settings, or `None` if they have no grid.
    pub fn load_preview(&self, control: &Control) -> Option<Result<Program, LoadError>> {
        self.settings.has_grid().then(|| self.clone().load(Source::new("board", "show"), control))
    }

    /// Restores the default settings if `spec` sets a grid, since it is then a self-contained puzzle.
    pub fn reset_for_spec(&mut self, spec: &Source, control: &Control) {
        // A limit that stops this parse also stops the load that follows.
        let statements =
            syntax::parse_source(&Arc::new(Source::new("", spec.get_text())), control).unwrap_or_default();
        let mut settings = (statements.iter().flatten())
            .filter(|statement| statement.query.is_none())
            .flat_map(|statement| &statement.settings);
        if settings.any(|setting| matches!(setting.item, Setting::Grid(_))) {
            *self = Self::default();
        }
    }

    /// Whether `other` has the same settings.
    pub fn has_same_settings(&self, other: &Self) -> bool {
        self.settings.shares_entries_with(&other.settings, |_| true)
    }

    /// Whether `other` has the same grid, walls, fences, starts and goals.
    pub fn has_same_board(&self, other: &Self) -> bool {
        let is_drawn = |keyword: &str| matches!(keyword, "walls" | "open" | "fence" | "from" | "to");
        self.settings.shares_entries_with(&other.settings, is_drawn)
    }

    /// Formats the current settings as a spec to be saved in `directory`. It fails if the file loader of
    /// `control` cannot canonicalize a path in them.
    pub fn format_spec(&self, directory: &Path, control: &Control) -> io::Result<String> {
        self.settings.format_spec(&self.mentioned_labels, directory, control.get_file_loader())
    }

    fn load_sources(
        &mut self,
        base: Option<Source>,
        source: Source,
        control: &Control,
    ) -> Result<Program, LoadError> {
        let mut labels = MentionedLabels::clone(&self.mentioned_labels);
        let (settings, program) = compile_source(&self.settings, &mut labels, base, source, control)?;
        *self = Self { settings, mentioned_labels: Arc::new(labels) };
        Ok(program)
    }
}

//! The `grid` setting: a grid from a size, a literal, a file or the maze generator.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::grid_origin::GridOrigin;
use super::labels::LabelIndex;
use super::{DiagnosticSink, SettingEntry};
use crate::diagnostic::{Diagnostic, Source, Span, escape_control_characters};
use crate::generate::generate_maze;
use crate::grid::{
    self, CellSet, FileError, FileMode, Grid, LoadedGrid, MAX_CELLS, ReadError, Shape, TextFormat, TextOrigin,
};
use crate::ir::Origin;
use crate::runtime::Control;
use crate::syntax::{
    self,
    ast::{GridSource, Spanned},
};

/// The default settings of a Moving AI map.
const MAP_DEFAULTS: &str = "moves king; corners avoid; cost distance";

/// A grid, with the setting that made it.
#[derive(Debug)]
pub struct GridSetting {
    pub(super) grid: Arc<Grid>,
    pub(super) labels: LabelIndex,
    /// How an image was interpreted.
    pub(super) description: Option<String>,
    pub(super) span: Span,
    pub(super) origin: GridOrigin,
    /// A Moving AI map has walls of its own, and its other labels are plain ground.
    pub(super) is_map: bool,
    /// Settings that come with the grid.
    pub(super) defaults: Vec<SettingEntry>,
    /// Cached, so that a line at the prompt need not read every label again.
    open_cells: OnceLock<CellSet>,
}

/// A reader's error, and the text that its byte ranges refer to, if any.
type ReadFailure = (ReadError, Option<Span>);

impl GridSetting {
    /// `default_seed` is for a maze without its own.
    pub(super) fn from_source(
        source: &GridSource,
        span: Span,
        default_seed: u64,
        diagnostics: &mut DiagnosticSink,
        control: &Control,
    ) -> Option<Self> {
        let loaded = match source {
            &GridSource::Blank { rows, columns } => {
                Ok(Grid::new_blank(check_shape(rows, columns, &span, diagnostics, control)?).into())
            }
            &GridSource::Maze { rows, columns, loops, seed } => {
                let shape = check_shape(rows, columns, &span, diagnostics, control)?;
                let maze = generate_maze(shape, loops, seed.unwrap_or(default_seed), control);
                maze.map(LoadedGrid::from).map_err(|error| (error, None))
            }
            GridSource::Text { format, text } => read_text(text.clone(), *format, control),
            &GridSource::File { ref name, mode } => {
                read_file(span.source.directory.join(&name.item), mode, control)
            }
        };
        let fallback_span = if let GridSource::File { name, .. } = source { &name.span } else { &span };
        let loaded = loaded
            .map_err(|failure| report_failure(failure, &span, Some(fallback_span), diagnostics))
            .ok()?;
        Some(Self::new(loaded, GridOrigin::from_source(source, &span.source.directory, default_seed), span))
    }

    /// Loads a grid file that is named outside any spec.
    pub fn from_file(path: &Path, diagnostics: &mut DiagnosticSink, control: &Control) -> Option<Self> {
        let setting = build_full_span(Source::new("grid", format!("grid file \"{}\"", path.display())));
        let loaded = read_file(path.into(), FileMode::Detect, control);
        let loaded = loaded.map_err(|failure| report_failure(failure, &setting, None, diagnostics)).ok()?;
        Some(Self::new(loaded, GridOrigin::File(path.into(), FileMode::Detect), setting))
    }

    fn new(LoadedGrid { grid, description }: LoadedGrid, origin: GridOrigin, span: Span) -> Self {
        let grid = Arc::new(grid);
        let is_map = matches!(&origin, GridOrigin::File(path, FileMode::Detect) if grid::is_map(path));
        let defaults = if is_map { build_map_defaults() } else { Vec::new() };
        Self {
            labels: LabelIndex::new(grid.clone()),
            grid,
            description,
            span,
            origin,
            is_map,
            defaults,
            open_cells: OnceLock::new(),
        }
    }

    /// The cells that are open by default.
    pub(super) fn get_open_cells(&self) -> &CellSet {
        self.open_cells.get_or_init(|| self.grid.select_cells_by_label(|label| !self.is_wall_label(label)))
    }

    /// Whether cells with this label are walls until a setting opens them.
    pub(super) fn is_wall_label(&self, label: &str) -> bool {
        if self.is_map { grid::MAP_WALLS.contains(label) } else { grid::is_wall_label(label) }
    }
}

/// Their origins are greater than those of any written setting.
fn build_map_defaults() -> Vec<SettingEntry> {
    let source = Arc::new(Source::new("the defaults of a map", MAP_DEFAULTS));
    let statements = syntax::parse_source(&source, &Control::default()).expect("no limit is set");
    let settings = statements.into_iter().flatten().flat_map(|statement| statement.settings);
    let build_entry = |(Spanned { item, span }, id)| SettingEntry { origin: Origin(id), setting: item, span };
    settings.zip(u32::MAX / 2..).map(build_entry).collect()
}

fn check_shape(
    rows: u64,
    columns: u64,
    span: &Span,
    diagnostics: &mut DiagnosticSink,
    control: &Control,
) -> Option<Shape> {
    let Some(shape) = Shape::new(rows, columns) else {
        if rows == 0 || columns == 0 {
            diagnostics.add_error(
                span,
                "this grid has no cells",
                "a size is 0",
                "give it at least 1 row and 1 column",
            );
        } else {
            let message = format!("this grid exceeds the limit of {} million cells", MAX_CELLS / 1_000_000);
            diagnostics.add_error(
                span,
                message,
                "too large",
                format!("rows times columns may be at most {MAX_CELLS}"),
            );
        }
        return None;
    };
    diagnostics.record_stop(control.check_memory_limit(shape.area() as u64))?;
    Some(shape)
}

fn read_text(text: Span, format: TextFormat, control: &Control) -> Result<LoadedGrid, ReadFailure> {
    read_within_limits(text.range.len() as u64, control, move |control| {
        grid::read_text(text.get_text(), format, TextOrigin::Literal, control)
            .map(LoadedGrid::from)
            .map_err(|error| (error, Some(text)))
    })
}

fn read_file(path: PathBuf, mode: FileMode, control: &Control) -> Result<LoadedGrid, ReadFailure> {
    // A pipe or a device has no known size, and may block.
    let size = control.get_file_loader().get_file_size(&path).map_or(0, |size| size.unwrap_or(u64::MAX));
    read_within_limits(size, control, move |control| {
        let name = path.display().to_string();
        grid::read_file(&path, mode, control).map_err(|FileError { error, text }| {
            (prefix_file_name(&name, error), text.map(|text| build_full_span(Source::new(name, text))))
        })
    })
}

/// Runs `read` on a cancellable thread if `size` is large, since readers poll the limits only between rows.
fn read_within_limits(
    size: u64,
    control: &Control,
    read: impl FnOnce(&Control) -> Result<LoadedGrid, ReadFailure> + Send + 'static,
) -> Result<LoadedGrid, ReadFailure> {
    if size <= grid::MAX_UNCANCELLABLE_BYTES {
        return read(control);
    }
    let owned_control = control.clone();
    control.run_cancellable(move || read(&owned_control)).map_err(|stop| (stop.into(), None))?
}

fn prefix_file_name(file: &str, mut error: ReadError) -> ReadError {
    if let ReadError::Invalid { message, .. } = &mut error
        && !message.contains(file)
    {
        *message = format!("{}: {message}", escape_control_characters(file));
    }
    error
}

fn build_full_span(source: Source) -> Span {
    Span { range: 0..source.text.len(), source: Arc::new(source) }
}

/// Reports `error` with labels at its ranges in `text`, or else at `fallback_span`.
fn report_failure(
    (error, text): ReadFailure,
    setting: &Span,
    fallback_span: Option<&Span>,
    diagnostics: &mut DiagnosticSink,
) {
    let (message, spans, help) = match error {
        ReadError::Invalid { message, spans, help } => (message, spans, help),
        ReadError::Stopped(stop) => {
            diagnostics.record_stop(Err(stop));
            return;
        }
    };
    let mut diagnostic = Diagnostic::new_error(message);
    if let Some(text) = text.filter(|_| !spans.is_empty()) {
        for (bytes, label) in spans {
            let range = text.range.start + bytes.start..text.range.start + bytes.end;
            diagnostic = diagnostic.with_label(&Span { source: text.source.clone(), range }, label);
        }
    } else if let Some(fallback_span) = fallback_span {
        diagnostic = diagnostic.with_label(fallback_span, "this grid");
    }
    diagnostics.add_diagnostic(setting, help.into_iter().fold(diagnostic, Diagnostic::with_help));
}

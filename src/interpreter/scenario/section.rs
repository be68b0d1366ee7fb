//! Consecutive rows of a scenario that share a map.

use super::ScenarioRow;
use super::row::get_subspan;
use crate::diagnostic::{Diagnostic, Source, escape_control_characters};
use crate::grid::{MAP_WATER, Shape, is_map};
use crate::interpreter::{Interpreter, Job, LoadError};
use crate::ir::{Answer, Finding};
use crate::lower::format_cell;
use crate::runtime::Control;

/// A file with this many invalid rows is probably not a scenario, so the rest is skipped.
pub(super) const MAX_ERROR_COUNT: usize = 20;

/// Consecutive rows on the same map.
#[derive(Debug)]
pub struct Section {
    /// The query of the last row. Rows that start on the same terrain differ from it only in their endpoints.
    pub job: Job,
    /// The query of a row that starts on water if the last row does not, and vice versa.
    other_terrain_job: Option<Job>,
    /// The rows in order. Never empty.
    pub rows: Vec<ScenarioRow>,
}

impl Section {
    pub(super) fn from_rows(rows: Vec<ScenarioRow>, control: &Control) -> Result<Self, LoadError> {
        let last_row = &rows[rows.len() - 1];
        let mut interpreter = load_map(&rows[0], control)?;
        let shape = interpreter.settings.get_shape().expect("the map has been loaded");
        check_row_shapes(&rows, shape)?;
        let mut load_job = |row: &ScenarioRow| {
            let [start, goal] = row.ends.map(|cell| format_cell(shape, cell));
            let query = Source::new(row.span.source.get_name(), format!("shortest from {start} to {goal}"));
            Ok(interpreter.load(query, control)?.jobs.remove(0))
        };
        let job = load_job(last_row)?;
        let starts_on_water = |row: &ScenarioRow| job.label(row.ends[0]) == MAP_WATER;
        let other_row = rows.iter().find(|row| starts_on_water(row) != starts_on_water(last_row));
        let other_terrain_job = other_row.map(load_job).transpose()?;
        Ok(Self { job, other_terrain_job, rows })
    }

    /// A job for each terrain that a row starts on.
    pub(super) fn iterate_jobs(&self) -> impl Iterator<Item = &Job> {
        std::iter::once(&self.job).chain(&self.other_terrain_job)
    }

    /// Returns a job whose header describes all the rows.
    pub fn build_header_job(&self) -> Job {
        Job { endpoint_summary: "ends from each row".into(), ..self.job.clone() }
    }

    /// Returns an error if `answer` is final and differs from the expected length of `row`.
    pub fn diagnose_mismatch(&self, row: &ScenarioRow, answer: &Answer) -> Option<Diagnostic> {
        if let Finding::Path(path) = &answer.finding
            && row.matches_cost(path.as_ref().map(|path| self.job.cost(path.cost)))
        {
            return None;
        }
        let (actual, span) = (self.job.answer_text(answer)?, row.get_length_span());
        let expected =
            if row.expects_path() { span.get_text() } else { "none (length 0 between different cells)" };
        let message = format!("expected {expected}, but the answer is {actual}");
        Some(Diagnostic::new_error(message).with_label(&span, "this does not hold"))
    }
}

/// Returns an interpreter whose grid is the map that `row` names.
fn load_map(row: &ScenarioRow, control: &Control) -> Result<Interpreter, LoadError> {
    let name = row.get_map_name();
    let path = row.span.source.directory.join(name);
    if !is_map(&path) || control.get_file_loader().get_file_size(&path).is_err() {
        let message = format!("there is no map \"{}\"", escape_control_characters(&path.to_string_lossy()));
        let error = Diagnostic::new_error(message)
            .with_label(&get_subspan(&row.span, name), "named here")
            .with_help("a map has the extension .map, and must be in the scenario's directory");
        return Err(LoadError::Bad(vec![error]));
    }
    let mut interpreter = Interpreter::default();
    interpreter.load_grid_file(&path, control)?;
    Ok(interpreter)
}

fn check_row_shapes(rows: &[ScenarioRow], map_shape: Shape) -> Result<(), LoadError> {
    let format_size = |shape: Shape| format!("{} wide and {} high", shape.columns, shape.rows);
    let diagnose_row = |row: &ScenarioRow| {
        let name = escape_control_characters(row.get_map_name());
        Diagnostic::new_error(format!("{name} is {}", format_size(map_shape)))
            .with_label(&row.span, format!("this row is for a map {}", format_size(row.map_shape)))
    };
    let errors: Vec<_> = rows
        .iter()
        .filter(|row| row.map_shape != map_shape)
        .take(MAX_ERROR_COUNT)
        .map(diagnose_row)
        .collect();
    if errors.is_empty() { Ok(()) } else { Err(LoadError::Bad(errors)) }
}

//! Parses a scenario file, and groups its rows by map.

use std::sync::Arc;

use super::row::iterate_row_spans;
use super::section::MAX_ERROR_COUNT;
use super::{ScenarioRow, Section};
use crate::diagnostic::{Diagnostic, Source, escape_control_characters};
use crate::interpreter::LoadError;
use crate::runtime::Control;

/// The checked rows of a scenario file.
#[derive(Debug)]
pub struct Scenario {
    /// The rows in order, grouped by map. Never empty.
    pub sections: Vec<Section>,
}

/// The totals of a scenario run.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScenarioSummary {
    /// The rows in the scenario, including any that a limit stopped.
    pub row_count: usize,
    /// The rows whose answer is the expected length.
    pub match_count: usize,
    /// The rows whose answer differs from it.
    pub mismatch_count: usize,
}

impl Scenario {
    /// Parses `source`, and loads the maps that it names from its directory.
    pub fn from_source(source: Source, control: &Control) -> Result<Self, LoadError> {
        let source = Arc::new(source);
        let mut groups: Vec<Vec<ScenarioRow>> = Vec::new();
        let mut errors = Vec::new();
        for (index, line) in iterate_row_spans(&source).enumerate() {
            let used_bytes = (source.text.len() + index * size_of::<ScenarioRow>()) as u64;
            control.check_memory_limit(used_bytes).map_err(LoadError::Stopped)?;
            control.poll_stop(index as u64).map_err(LoadError::Stopped)?;
            match (ScenarioRow::parse_line(line), groups.last_mut()) {
                (Err(_), _) if errors.len() == MAX_ERROR_COUNT => break,
                (Err(error), _) => errors.push(error),
                (Ok(row), Some(group)) if group[0].get_map_name() == row.get_map_name() => group.push(row),
                (Ok(row), _) => groups.push(vec![row]),
            }
        }
        let mut sections = Vec::new();
        let mut map_bytes = 0;
        for rows in groups {
            match Section::from_rows(rows, control) {
                Ok(section) => {
                    // A byte per cell for the labels, and one for a few cell sets.
                    map_bytes += 2 * section.job.shape().area() as u64;
                    control.check_memory_limit(map_bytes).map_err(LoadError::Stopped)?;
                    sections.push(section);
                }
                Err(LoadError::Bad(_)) if errors.len() >= MAX_ERROR_COUNT => break,
                Err(LoadError::Bad(section_errors)) => errors.extend(section_errors),
                Err(stopped) => return Err(stopped),
            }
        }
        if sections.is_empty() && errors.is_empty() {
            let name = escape_control_characters(&source.name);
            errors.push(Diagnostic::new_error(format!("there is no row in {name}")));
        }
        if errors.is_empty() { Ok(Self { sections }) } else { Err(LoadError::Bad(errors)) }
    }
}

//! Serializes the current settings as a spec.

use std::io;
use std::path::Path;

use super::grid_origin::GridOrigin;
use super::{MentionedLabels, SettingEntry, Settings};
use crate::runtime::FileLoader;
use crate::syntax::ast::{Setting, VariantName};

impl Settings {
    /// How the grid's image was interpreted, if it came from one.
    pub fn get_grid_description(&self) -> Option<&str> {
        self.grid_setting.as_ref()?.description.as_deref()
    }

    /// Returns a spec that reproduces the settings when it is saved in `directory`.
    pub fn format_spec(
        &self,
        mentioned_labels: &MentionedLabels,
        directory: &Path,
        loader: &dyn FileLoader,
    ) -> io::Result<String> {
        let entries = self.list_entries();
        let mut lines = Vec::new();
        let mut current_labels = MentionedLabels::default();
        entries.iter().for_each(|entry| current_labels.record_setting(&entry.setting));
        let dropped_labels = mentioned_labels.list_difference(&current_labels);
        if !dropped_labels.is_empty() {
            let sets = dropped_labels.join(", ");
            lines.push(format!("stops {sets}; drop stops    # only marks these labels as accounted for"));
        }
        if let Some(board) = &self.grid_setting {
            lines.push(match &board.origin {
                GridOrigin::Inline => board.span.get_text().into(),
                GridOrigin::Maze { rows, columns, loops, seed } => {
                    format!("grid maze {rows} x {columns} loops {loops} seed {seed}")
                }
                GridOrigin::File(path, mode) => {
                    format!("{} {}", mode.get_keywords(), quote_path(path, directory, loader)?)
                }
            });
        }
        for entry in entries {
            lines.push(format_setting(entry, directory, loader)?);
        }
        Ok(lines.into_iter().map(|line| line + "\n").collect())
    }
}

fn format_setting(entry: &SettingEntry, directory: &Path, loader: &dyn FileLoader) -> io::Result<String> {
    let Setting::Using(variants) = &entry.setting else { return Ok(entry.span.get_text().into()) };
    let names = variants.iter().map(|variant| match &variant.item {
        VariantName::BuiltIn(name) => Ok(name.clone()),
        VariantName::File(name) => quote_path(&entry.span.source.directory.join(name), directory, loader),
    });
    Ok(format!("using {}", names.collect::<io::Result<Vec<_>>>()?.join(", ")))
}

/// Quotes `path`, relative to `directory` if it is inside it, so that the two can be moved together.
fn quote_path(path: &Path, directory: &Path, loader: &dyn FileLoader) -> io::Result<String> {
    let build_error =
        |reason: &str| io::Error::other(format!("the settings use {}: {reason}", path.display()));
    let canonical_path = loader.canonicalize_path(path).map_err(|error| build_error(&error.to_string()))?;
    let name =
        canonical_path.strip_prefix(loader.canonicalize_path(directory)?).unwrap_or(&canonical_path).to_str();
    let quoted = name.filter(|name| !name.contains(['\n', '\r'])).and_then(|name| {
        let quote = ['"', '\''].into_iter().find(|&quote| !name.contains(quote))?;
        Some(format!("{quote}{name}{quote}"))
    });
    quoted.ok_or_else(|| build_error("its path cannot be written in quotes"))
}

//! Computes the open cells from `walls`, `open` and, on a Moving AI map, the terrain of the start.

use std::sync::Arc;

use super::cells::EmptySeverity;
use super::context::LoweringContext;
use crate::grid::{CellSet, MAP_WATER};
use crate::lower::persistent_list::PersistentList;
use crate::lower::{GridSetting, SettingEntry};
use crate::syntax::ast::Setting;

/// The open cells of a grid after some `walls` and `open` settings.
#[derive(Clone, Debug)]
pub(super) struct OpenCells {
    applied: PersistentList<Arc<SettingEntry>>,
    pub open: CellSet,
    /// The cells that an `open` names.
    pub explicitly_opened: Option<CellSet>,
    /// The water cells of a map that no `walls` or `open` names.
    water: Option<CellSet>,
    /// The open cells for a start on ground, while `open` holds those for a start on water.
    ground: Option<CellSet>,
    /// Whether every setting was applied without an error.
    pub is_valid: bool,
}

impl OpenCells {
    pub fn new(grid_setting: &GridSetting) -> Self {
        let has_water =
            grid_setting.is_map && grid_setting.grid.get_labels().iter().any(|label| label == MAP_WATER);
        Self {
            applied: PersistentList::default(),
            open: grid_setting.get_open_cells().clone(),
            explicitly_opened: None,
            water: has_water.then(|| grid_setting.grid.select_cells_by_label(|label| label == MAP_WATER)),
            ground: None,
            is_valid: true,
        }
    }

    /// Whether the applied settings are a prefix of `edits`.
    pub fn is_prefix_of(&self, edits: &PersistentList<Arc<SettingEntry>>) -> bool {
        edits.list_items_since(&self.applied).is_some()
    }

    /// Applies the suffix of `edits` that has not been applied yet.
    pub fn apply_edits(&mut self, edits: &PersistentList<Arc<SettingEntry>>, context: &mut LoweringContext) {
        if let Some(ground) = self.ground.take() {
            self.open = ground;
        }
        for entry in edits.list_items_since(&self.applied).unwrap_or_default() {
            let (Setting::Walls(cells) | Setting::Open(cells)) = &entry.setting else { continue };
            let Some(selection) = context.select_cells(cells, EmptySeverity::Warning) else {
                self.is_valid = false;
                continue;
            };
            let is_open = matches!(entry.setting, Setting::Open(_));
            context.apply_selection(&selection, &mut self.open, is_open);
            if is_open {
                context.apply_selection(
                    &selection,
                    self.explicitly_opened.get_or_insert_with(|| context.make_empty_set()),
                    true,
                );
            }
            if let Some(water) = &mut self.water {
                context.apply_selection(&selection, water, false);
            }
        }
        self.applied = edits.clone();
        if edits.ptr_eq(&context.settings.wall_edits) {
            self.select_terrain(context);
        }
    }

    /// No move joins water and ground, so the terrain that does not contain the start acts as a wall.
    fn select_terrain(&mut self, context: &mut LoweringContext) {
        let Some(water) = &self.water else { return };
        let from_entry = context.settings.get_entry("from");
        let starts = match from_entry.map(|entry| &entry.setting) {
            Some(Setting::From(cells)) => context.lower_cells(cells, EmptySeverity::Error),
            _ => Some(CellSet::from_cells(context.get_shape().area(), [0])),
        };
        let Some(starts) = starts.filter(|starts| !starts.clone().intersection(water).is_empty()) else {
            return;
        };
        // Cells that an `open` names belong to both terrains.
        let shared = self.explicitly_opened.clone().map(|cells| cells.intersection(&self.open));
        let open = shared.iter().fold(water.clone(), CellSet::union);
        if starts.difference(&open).intersection(&self.open).is_empty() {
            self.ground = Some(std::mem::replace(&mut self.open, open));
        } else if let Some(SettingEntry { span, .. }) = from_entry.filter(|_| context.is_complete) {
            let diagnostic = context
                .diagnose_ambiguity("`from` includes both water and ground, which no move joins".into())
                .with_label(span, "starts on two terrains")
                .with_help("append `except 'W'` to start on ground, or `in 'W'` to start on water");
            context.diagnostics.add_diagnostic(span, diagnostic);
        }
    }
}

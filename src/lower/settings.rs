//! The active settings, as written. A new setting either accumulates or replaces, by its keyword.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::grid_setting::GridSetting;
use super::persistent_list::PersistentList;
use super::{DiagnosticSink, SettingEntry, bounds, variant};
use crate::grid::Shape;
use crate::ir::Origin;
use crate::runtime::Control;
use crate::syntax::ast::{RangeKind, Setting, Spanned};

/// The cost of a clone does not depend on the number of cumulative settings.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(super) grid_setting: Option<Arc<GridSetting>>,
    /// `walls` and `open`.
    pub(super) wall_edits: PersistentList<Arc<SettingEntry>>,
    /// The other cumulative settings, by keyword.
    cumulative: BTreeMap<&'static str, PersistentList<Arc<SettingEntry>>>,
    /// The settings that replace their predecessor: one per keyword, or two one-sided bounds.
    replaceable: Vec<Arc<SettingEntry>>,
    next_origin: u32,
    /// The grid is missing because its line is invalid.
    pub(super) has_invalid_grid: bool,
    /// An invalid line may have contained any setting that appears to be missing.
    pub(super) has_invalid_line: bool,
}

impl Settings {
    /// Applies the settings of one line.
    pub fn apply_line(
        &mut self,
        line: Vec<Spanned<Setting>>,
        diagnostics: &mut DiagnosticSink,
        control: &Control,
    ) {
        let seed_on_line = line.iter().rev().find_map(|setting| extract_seed(&setting.item));
        for Spanned { item: setting, span } in line {
            if diagnostics.record_stop(control.check_stop()).is_none() {
                return;
            }
            match setting {
                Setting::Grid(source) => {
                    let seed = seed_on_line.unwrap_or_else(|| self.get_seed());
                    self.set_grid(GridSetting::from_source(&source, span, seed, diagnostics, control));
                }
                Setting::Drop(keyword) => self.drop_keyword(keyword),
                Setting::Reset => {
                    let Self { grid_setting: board, has_invalid_grid, next_origin, .. } =
                        std::mem::take(self);
                    *self = Self { grid_setting: board, has_invalid_grid, next_origin, ..Self::default() };
                }
                setting => {
                    check_standalone_setting(&setting, diagnostics, control);
                    self.add_entry(SettingEntry { origin: Origin(self.next_origin), setting, span });
                    self.next_origin += 1;
                }
            }
        }
    }

    /// `None` records an invalid grid.
    pub fn set_grid(&mut self, grid_setting: Option<GridSetting>) {
        self.has_invalid_grid = grid_setting.is_none();
        self.grid_setting = grid_setting.map(Arc::new);
    }

    /// Records that a line of settings could not be parsed.
    pub fn record_invalid_line(&mut self) {
        self.has_invalid_line = true;
    }

    /// Whether nothing has been set yet.
    pub fn is_default(&self) -> bool {
        self.grid_setting.is_none() && self.next_origin == 0
    }

    pub fn has_grid(&self) -> bool {
        self.grid_setting.is_some()
    }

    pub fn get_shape(&self) -> Option<Shape> {
        self.grid_setting.as_ref().map(|grid_setting| grid_setting.grid.get_shape())
    }

    /// Whether both share, by identity, the grid and the settings whose keyword satisfies `is_relevant`.
    pub fn shares_entries_with(&self, other: &Self, is_relevant: fn(&str) -> bool) -> bool {
        let get_identity = |settings: &Self| {
            let entries =
                settings.list_entries().into_iter().filter(|entry| is_relevant(entry.get_keyword()));
            (
                settings.grid_setting.as_ref().map(Arc::as_ptr),
                entries.map(std::ptr::from_ref).collect::<Vec<_>>(),
            )
        };
        get_identity(self) == get_identity(other)
    }

    /// Every setting except the grid, in source order.
    pub fn list_entries(&self) -> Vec<&SettingEntry> {
        sort_by_origin(
            self.wall_edits
                .list_items()
                .into_iter()
                .chain(self.cumulative.values().flat_map(PersistentList::list_items))
                .chain(&self.replaceable),
        )
    }

    /// Every setting except the grid, `walls` and `open`, in source order, then the grid's defaults that are
    /// not overridden.
    pub fn list_entries_except_walls(&self) -> Vec<&SettingEntry> {
        self.list_entries_excluding(&[])
    }

    /// Like `list_entries_except_walls`, but also skips the cumulative settings of `excluded_keywords`
    /// without traversing them.
    pub(super) fn list_entries_excluding(&self, excluded_keywords: &[&str]) -> Vec<&SettingEntry> {
        let cumulative = self.cumulative.iter().filter(|(keyword, _)| !excluded_keywords.contains(keyword));
        let mut entries =
            sort_by_origin(cumulative.flat_map(|(_, entries)| entries.list_items()).chain(&self.replaceable));
        entries.extend(
            self.iterate_defaults()
                .filter(|default| self.get_explicit_entry(default.get_keyword()).is_none()),
        );
        entries
    }

    /// The settings of a cumulative `keyword` other than `walls` and `open`.
    pub(super) fn get_cumulative_entries(&self, keyword: &str) -> PersistentList<Arc<SettingEntry>> {
        self.cumulative.get(keyword).cloned().unwrap_or_default()
    }

    /// The non-cumulative setting with `keyword`, or else the grid's default for it.
    pub fn get_entry(&self, keyword: &str) -> Option<&SettingEntry> {
        self.get_explicit_entry(keyword)
            .or_else(|| self.iterate_defaults().find(|entry| entry.get_keyword() == keyword))
    }

    fn iterate_defaults(&self) -> impl Iterator<Item = &SettingEntry> {
        self.grid_setting.iter().flat_map(|grid_setting| &grid_setting.defaults)
    }

    fn get_explicit_entry(&self, keyword: &str) -> Option<&SettingEntry> {
        self.replaceable.iter().map(Arc::as_ref).rfind(|entry| entry.get_keyword() == keyword)
    }

    pub(super) fn has_setting(&self, keyword: &str) -> bool {
        self.get_entry(keyword).is_some()
    }

    pub(super) fn has_length_upper_bound(&self) -> bool {
        let lengths = self.replaceable.iter().filter(|entry| entry.get_keyword() == "length");
        lengths
            .filter_map(|entry| entry.get_range())
            .any(|range| !matches!(range.item, RangeKind::AtLeast(_) | RangeKind::GreaterThan(_)))
    }

    pub(super) fn get_seed(&self) -> u64 {
        self.get_entry("seed").and_then(|entry| extract_seed(&entry.setting)).unwrap_or(0)
    }

    fn add_entry(&mut self, entry: SettingEntry) {
        let keyword = entry.get_keyword();
        match keyword {
            "walls" | "open" => self.wall_edits.push(Arc::new(entry)),
            "fence" | "on" | "stops" | "link" | "visit" | "pass" | "enter" | "step" | "value" => {
                self.cumulative.entry(keyword).or_default().push(Arc::new(entry));
            }
            _ => {
                let is_retained = |old: &SettingEntry| match (old.get_range(), entry.get_range()) {
                    (Some(old), Some(new)) => bounds::are_opposite_sides(old, new),
                    _ => false,
                };
                self.replaceable.retain(|old| old.get_keyword() != keyword || is_retained(old));
                self.replaceable.push(Arc::new(entry));
            }
        }
    }

    fn drop_keyword(&mut self, keyword: &str) {
        let is_retained = |entry: &Arc<SettingEntry>| entry.get_keyword() != keyword;
        match keyword {
            "walls" | "open" => self.wall_edits.retain(is_retained),
            _ => {
                self.cumulative.remove(keyword);
                self.replaceable.retain(is_retained);
            }
        }
    }
}

fn sort_by_origin<'a>(entries: impl Iterator<Item = &'a Arc<SettingEntry>>) -> Vec<&'a SettingEntry> {
    let mut entries: Vec<&SettingEntry> = entries.map(Arc::as_ref).collect();
    entries.sort_by_key(|entry| entry.origin.0);
    entries
}

fn extract_seed(setting: &Setting) -> Option<u64> {
    if let Setting::Seed(seed) = setting { Some(*seed) } else { None }
}

/// Runs the checks that depend on neither the grid nor other settings, even if no query follows.
fn check_standalone_setting(setting: &Setting, diagnostics: &mut DiagnosticSink, control: &Control) {
    match setting {
        Setting::Length { range, .. }
        | Setting::Turns(range)
        | Setting::Straight(range)
        | Setting::VisitCount(range, _) => {
            bounds::lower_range(range, 1, diagnostics);
        }
        Setting::Using(names) => {
            for name in names {
                variant::resolve_variant(name, diagnostics, control);
            }
        }
        _ => {}
    }
}

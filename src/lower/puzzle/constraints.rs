//! Lowers the settings that constrain a path.

use std::collections::{BTreeMap, HashMap};

use super::cells::{EmptySeverity, group_by_rank};
use super::context::LoweringContext;
use super::values::ValueTable;
use crate::diagnostic::{Diagnostic, Span};
use crate::grid::{Cell, CellSet};
use crate::ir::Bounds;
use crate::ir::constraint::{
    Budget, Checkpoints, Constraint, ConstraintKind, Doors, FixedPositions, Follow, Length, LengthUnit,
    RequiredCells, Spell, StepCondition, Straight, Turns, VisitCount,
};
use crate::lower::formatting::format_label;
use crate::lower::labels::{LabelRange, parse_integer};
use crate::lower::{SettingEntry, bounds};
use crate::syntax::ast::{Cells, Setting};

/// The lowered parts of the puzzle that constraints depend on.
pub(super) struct ConstraintInputs<'a> {
    pub open: &'a CellSet,
    pub values: Option<&'a ValueTable>,
    /// The internal cost that corresponds to 1 in a spec.
    pub cost_unit: u64,
}

impl LoweringContext<'_> {
    /// Returns the constraints in source order.
    pub(super) fn lower_constraints(
        &mut self,
        entries: &[&SettingEntry],
        inputs: &ConstraintInputs,
    ) -> Vec<Constraint> {
        self.check_bounds_intersect(entries, inputs.cost_unit);
        let mut constraints = Vec::new();
        for entry in entries {
            let kinds = self.lower_constraint(entry, inputs).unwrap_or_default();
            constraints.extend(kinds.into_iter().map(|kind| Constraint { kind, origin: entry.origin }));
        }
        constraints
    }

    fn lower_constraint(
        &mut self,
        entry: &SettingEntry,
        inputs: &ConstraintInputs,
    ) -> Option<Vec<ConstraintKind>> {
        let open = inputs.open;
        let kind = match &entry.setting {
            Setting::Length { in_cells, .. } => {
                let unit = if *in_cells { LengthUnit::Cells } else { LengthUnit::Moves };
                Length { unit, bounds: self.lower_entry_bounds(entry, inputs.cost_unit)? }.into()
            }
            Setting::Turns(_) => Turns { bounds: self.lower_entry_bounds(entry, inputs.cost_unit)? }.into(),
            Setting::Budget(_) => Budget { bounds: self.lower_entry_bounds(entry, inputs.cost_unit)? }.into(),
            Setting::Straight(_) => {
                Straight { bounds: self.lower_entry_bounds(entry, inputs.cost_unit)? }.into()
            }
            Setting::Visit(cells) => {
                RequiredCells::new(self.lower_open_cells(cells, EmptySeverity::Error, open)?).into()
            }
            Setting::VisitCount(range, cells) => {
                let cells = self.lower_open_cells(cells, EmptySeverity::Warning, open)?;
                VisitCount { cells, bounds: bounds::lower_range(range, 1, self.diagnostics)? }.into()
            }
            Setting::Pass(stages) => {
                let stages: Vec<_> = stages
                    .iter()
                    .map(|cells| self.lower_open_cells(cells, EmptySeverity::Error, open))
                    .collect();
                Checkpoints { stages: stages.into_iter().collect::<Option<_>>()? }.into()
            }
            Setting::PassInOrder(cells) => {
                Checkpoints { stages: self.group_stages_by_value(cells, inputs)? }.into()
            }
            Setting::Enter { doors, keys } => return self.lower_doors(doors, keys, open),
            Setting::Spell(word) => Spell { word: word.clone() }.into(),
            Setting::Follow(moves) => Follow { directions: moves.clone() }.into(),
            Setting::Numbered => return self.lower_numbered(&entry.span, open),
            Setting::Step(expr) => StepCondition::new(self.lower_expr(expr, open)).into(),
            _ => return None,
        };
        Some(vec![kind])
    }

    fn lower_entry_bounds(&mut self, entry: &SettingEntry, cost_unit: u64) -> Option<Bounds> {
        let unit = if matches!(entry.setting, Setting::Budget(_)) { cost_unit } else { 1 };
        bounds::lower_range(entry.get_range()?, unit, self.diagnostics)
    }

    /// Reports a lower bound that exceeds the upper bound of the same keyword.
    fn check_bounds_intersect(&mut self, entries: &[&SettingEntry], cost_unit: u64) {
        // Lengths are compared in cells. A path has one more cell than moves, unless it is a loop.
        let extra_cell = u64::from(!self.is_loop());
        let mut previous_bounds = HashMap::new();
        for entry in entries {
            let Some(mut bounds) = self.lower_entry_bounds(entry, cost_unit) else { continue };
            if matches!(entry.setting, Setting::Length { in_cells: false, .. }) {
                bounds = Bounds {
                    min: bounds.min.saturating_add(extra_cell),
                    max: bounds.max.saturating_add(extra_cell),
                };
            }
            if let Some((span, other)) = previous_bounds.insert(entry.get_keyword(), (&entry.span, bounds)) {
                let intersection = bounds.intersection(other);
                if intersection.min > intersection.max && !self.settings.has_invalid_line {
                    bounds::report_conflict(entry.get_keyword(), span, &entry.span, self.diagnostics);
                }
            }
        }
    }

    /// Lowers `pass CELLS in order` to one stage per label, in ascending order of value.
    fn group_stages_by_value(&mut self, cells: &Cells, inputs: &ConstraintInputs) -> Option<Vec<CellSet>> {
        let set = self.lower_open_cells(cells, EmptySeverity::Error, inputs.open)?;
        let (grid, area, values) = (&self.grid_setting.grid, self.get_shape().area(), inputs.values?);
        let missing =
            CellSet::from_cells(area, set.iter().filter(|&cell| values.get_value(grid, cell).is_none()));
        if self.is_complete {
            self.check_values_assigned(&missing, &cells.span);
        }
        if set.is_empty() || !missing.is_empty() {
            return Some(vec![set]);
        }
        let mut stages = BTreeMap::<i64, Vec<Cell>>::new();
        let mut value_of_label = HashMap::new();
        for cell in set.iter() {
            let (label, value) = (grid.get_label(cell), values.get_value(grid, cell)?);
            let stage = stages.entry(value).or_default();
            stage.push(cell);
            let stage_label = grid.get_label(stage[0]);
            let message = if stage_label != label {
                format!(
                    "{} and {} both have the value {value}",
                    format_label(stage_label),
                    format_label(label)
                )
            } else if *value_of_label.entry(label).or_insert(value) != value {
                format!("cells labelled {} have different values", format_label(label))
            } else {
                continue;
            };
            let help = "assign each label a distinct value, or list the order explicitly: `pass A then B`";
            self.diagnostics.add_error(&cells.span, message, "the order is ambiguous", help);
            return None;
        }
        self.reserve_cell_sets(stages.len())?;
        Some(stages.into_values().map(|cells| CellSet::from_cells(area, cells)).collect())
    }

    /// Lowers `enter A after B` to one constraint, or to one per label for two ranges of equal length.
    fn lower_doors(&mut self, doors: &Cells, keys: &Cells, open: &CellSet) -> Option<Vec<ConstraintKind>> {
        let ranges = LabelRange::pair_sets(doors, keys);
        let [doors, keys] =
            [doors, keys].map(|cells| self.lower_open_cells(cells, EmptySeverity::Warning, open));
        let (doors, keys) = (doors?, keys?);
        let Some((door_range, key_range)) = ranges else { return Some(vec![Doors { doors, keys }.into()]) };
        let (grid, area) = (&self.grid_setting.grid, self.get_shape().area());
        let (doors, mut keys) =
            (group_by_rank(grid, doors.iter(), door_range), group_by_rank(grid, keys.iter(), key_range));
        self.reserve_cell_sets(2 * doors.len())?;
        let make_constraint = |(rank, doors)| Doors {
            doors: CellSet::from_cells(area, doors),
            keys: CellSet::from_cells(area, keys.remove(&rank).unwrap_or_default()),
        };
        Some(doors.into_iter().map(make_constraint).map(Into::into).collect())
    }

    fn lower_numbered(&mut self, span: &Span, open: &CellSet) -> Option<Vec<ConstraintKind>> {
        if let Some(revisit) = self.settings.get_entry("revisit") {
            let diagnostic = Diagnostic::new_error("`numbered` cannot be used with `revisit`")
                .with_label(span, "fixes one path index for each cell")
                .with_label(&revisit.span, "permits several path indexes for a cell")
                .with_help("write `drop revisit` or `drop numbered`");
            self.diagnostics.add_diagnostic(span, diagnostic);
            return None;
        }
        let grid = &self.grid_setting.grid;
        let get_path_index = |label: &str| u64::try_from(parse_integer(label)?).ok()?.checked_sub(1);
        let numbered = grid.select_cells_by_label(|label| get_path_index(label).is_some()).intersection(open);
        let positions =
            numbered.iter().filter_map(|cell| Some((cell, get_path_index(grid.get_label(cell))?))).collect();
        Some(vec![RequiredCells::new(open.clone()).into(), FixedPositions::new(positions).into()])
    }
}

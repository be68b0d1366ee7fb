//! Lowers `value`, and finds the settings that read cell values.

use super::cells::{EmptySeverity, Selection};
use super::context::LoweringContext;
use crate::diagnostic::Span;
use crate::grid::{Cell, CellSet, Grid};
use crate::ir::{Mode, MoveRule, Values};
use crate::lower::SettingEntry;
use crate::lower::formatting::{
    NUMERIC_LABEL_HELP, format_cell, format_count, format_label, format_label_list,
};
use crate::lower::labels::{LabelRange, parse_integer, parse_non_integer};
use crate::syntax::ast::{Cells, Cost, Expr, ExprKind, Setting, Spanned};

/// The assigned cell values, stored per label until a setting selects cells by position.
pub(super) enum ValueTable {
    ByLabel(Vec<Option<i64>>),
    ByCell { values: Vec<i64>, assigned: CellSet },
}

/// The right-hand side of one `value` setting.
enum Assignment {
    Constant(i64),
    /// Maps the label of rank `i` in `range` to `first + step * i`, where `step` is 1 or -1.
    Sequence {
        range: LabelRange,
        first: i64,
        step: i64,
    },
}

impl LoweringContext<'_> {
    /// Checks every `value` setting. Returns the table if a setting reads it and there is no error.
    pub(super) fn build_value_table(&mut self, entries: &[&SettingEntry]) -> Option<ValueTable> {
        let is_needed = entries
            .iter()
            .any(|entry| find_value_use(entry).is_some() || matches!(entry.setting, Setting::PassInOrder(_)));
        let parse_label_values =
            || self.grid_setting.grid.get_labels().iter().map(|label| parse_integer(label)).collect();
        let mut table = is_needed.then(|| ValueTable::ByLabel(parse_label_values()));
        for entry in entries {
            let Setting::Value(cells, values) = &entry.setting else { continue };
            let setting =
                self.select_cells(cells, EmptySeverity::Warning).zip(self.lower_assignment(cells, values));
            table = table.zip(setting).and_then(|(table, (selection, assignment))| {
                self.apply_assignment(table, &selection, &assignment)
            });
        }
        table
    }

    /// Converts `table`, and checks that every open cell has the value that `value_use` reads.
    pub(super) fn lower_values(&mut self, table: ValueTable, value_use: &Span, open: &CellSet) -> Values {
        let (values, assigned) = match table {
            ValueTable::ByCell { values, assigned } => (Values::ByCell(values), assigned),
            ValueTable::ByLabel(values) => {
                let assigned = self.select_assigned_cells(&values);
                (Values::ByLabel(values.into_iter().map(Option::unwrap_or_default).collect()), assigned)
            }
        };
        if self.is_complete {
            self.check_values_assigned(&open.clone().difference(&assigned), value_use);
        }
        values
    }

    /// Reports the `missing` cells, if any, whose values `value_use` requires.
    pub(super) fn check_values_assigned(&mut self, missing: &CellSet, value_use: &Span) {
        let Some(cell) = missing.iter().next() else { return };
        let grid = &self.grid_setting.grid;
        let mut is_missing = vec![false; grid.get_labels().len()];
        missing.iter().for_each(|cell| is_missing[grid.get_label_id(cell) as usize] = true);
        let labels: Vec<&String> = grid
            .get_labels()
            .iter()
            .zip(is_missing)
            .filter_map(|(label, is_missing)| is_missing.then_some(label))
            .collect();
        let label = format_label(grid.get_label(cell));
        let help = match parse_non_integer(grid.get_label(cell)) {
            Some(_) => {
                format!("{NUMERIC_LABEL_HELP}: use integers in the grid, or write `value {label} = N`")
            }
            None => format!("assign each a value, as in `value {label} = 1`, or make it a wall"),
        };
        let diagnostic = self
            .diagnose_ambiguity(format!("cells labelled {} have no value", format_label_list(&labels)))
            .with_label(value_use, format!("requires the value of {}", format_cell(self.get_shape(), cell)))
            .with_help(help);
        self.diagnostics.add_diagnostic(value_use, diagnostic);
    }

    fn lower_assignment(&mut self, cells: &Cells, values: &Spanned<(i64, i64)>) -> Option<Assignment> {
        let (first, last) = values.item;
        let count = i128::from(first.abs_diff(last)) + 1;
        let message = match LabelRange::from_cells(cells) {
            _ if count == 1 => return Some(Assignment::Constant(first)),
            Some(range) if range.len() == count => {
                return Some(Assignment::Sequence { range, first, step: if first < last { 1 } else { -1 } });
            }
            Some(range) if range.len() < 1 => return None,
            Some(range) => {
                format!("range length mismatch: {}, but {count} values", format_count(range.len(), "label"))
            }
            None => "a range of values requires a single range of labels".into(),
        };
        let help = "write one value, or two ranges of equal length, as in `value 'a'..'z' = 1..26`";
        self.diagnostics.add_error(&values.span, message, &format!("{count} values"), help);
        None
    }

    fn apply_assignment(
        &mut self,
        table: ValueTable,
        selection: &Selection,
        assignment: &Assignment,
    ) -> Option<ValueTable> {
        let (grid_setting, area) = (self.grid_setting, self.get_shape().area());
        let selects_all_cells = selection.rectangles.iter().any(|rectangle| rectangle.get_area() == area);
        let (mut values, mut assigned) = match table {
            ValueTable::ByLabel(mut values)
                if selects_all_cells || selection.rectangles.is_empty() && selection.filtered.is_none() =>
            {
                let ids = if selects_all_cells {
                    grid_setting.labels.iterate_ids().collect()
                } else {
                    selection.labels.clone()
                };
                ids.into_iter().for_each(|id| {
                    values[id as usize] = Some(assignment.get_value(grid_setting.labels.get_text(id)))
                });
                return Some(ValueTable::ByLabel(values));
            }
            ValueTable::ByLabel(by_label) => {
                self.reserve_memory((area * size_of::<i64>()) as u64)?;
                let get_value =
                    |cell| by_label[grid_setting.grid.get_label_id(cell) as usize].unwrap_or_default();
                (self.get_shape().cells().map(get_value).collect(), self.select_assigned_cells(&by_label))
            }
            ValueTable::ByCell { values, assigned } => (values, assigned),
        };
        let assign_cell = |cell: Cell| {
            values[cell as usize] = assignment.get_value(grid_setting.grid.get_label(cell));
            assigned.insert(cell);
        };
        match self.to_sparse_cells(selection) {
            Some(cells) => cells.into_iter().for_each(assign_cell),
            None => self.materialize_selection(selection).iter().for_each(assign_cell),
        }
        Some(ValueTable::ByCell { values, assigned })
    }

    fn select_assigned_cells(&self, by_label: &[Option<i64>]) -> CellSet {
        self.grid_setting
            .grid
            .select_cells_by_label_id(&by_label.iter().map(Option::is_some).collect::<Vec<_>>())
    }
}

impl ValueTable {
    pub fn get_value(&self, grid: &Grid, cell: Cell) -> Option<i64> {
        match self {
            Self::ByLabel(values) => values[grid.get_label_id(cell) as usize],
            Self::ByCell { values, assigned } => assigned.contains(cell).then(|| values[cell as usize]),
        }
    }
}

impl Assignment {
    fn get_value(&self, label: &str) -> i64 {
        match *self {
            Self::Constant(value) => value,
            Self::Sequence { range, first, step } => {
                (i128::from(first) + i128::from(step) * i128::from(range.get_rank(label).unwrap_or(0))) as i64
            }
        }
    }
}

/// The span at which `entry` reads the values of a path's cells, if it does.
pub(super) fn find_value_use(entry: &SettingEntry) -> Option<&Span> {
    let is_jump_by_value = |rule: &MoveRule| matches!(rule.mode, Mode::Jump { min_span, max_span } if min_span.and(max_span).is_none());
    match &entry.setting {
        Setting::Cost(Cost::Values) => Some(&entry.span),
        Setting::Step(expr) | Setting::Cost(Cost::PerMove(expr)) => find_value_use_in_expr(expr),
        Setting::Moves(rules) | Setting::On(_, rules) => {
            rules.iter().any(is_jump_by_value).then_some(&entry.span)
        }
        _ => None,
    }
}

fn find_value_use_in_expr(expr: &Expr) -> Option<&Span> {
    match &expr.item {
        ExprKind::Here | ExprKind::Next => Some(&expr.span),
        ExprKind::Negate(inner) | ExprKind::Abs(inner) | ExprKind::Not(inner) => {
            find_value_use_in_expr(inner)
        }
        ExprKind::Binary(_, left, right) => {
            find_value_use_in_expr(left).or_else(|| find_value_use_in_expr(right))
        }
        _ => None,
    }
}

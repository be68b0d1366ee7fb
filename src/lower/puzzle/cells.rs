//! Evaluates cell sets against the grid.

use std::collections::BTreeMap;

use super::context::LoweringContext;
use crate::diagnostic::{Diagnostic, Span};
use crate::grid::{Cell, CellSet, Grid, LabelId};
use crate::lower::formatting::{NUMERIC_LABEL_HELP, format_label, format_label_list};
use crate::lower::labels::{LabelRange, find_closest_label, parse_non_integer};
use crate::lower::positions::{self, Rectangle};
use crate::syntax::ast::{CellAtom, CellTerm, Cells, Filter, Spanned};

/// The severity of a set that matches no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EmptySeverity {
    Warning,
    Error,
}

/// A validated union, stored by parts so that a few cells or labels need no bit set.
#[derive(Default)]
pub(super) struct Selection {
    pub rectangles: Vec<Rectangle>,
    pub labels: Vec<LabelId>,
    /// The union of the terms that have `in` or `except`.
    pub filtered: Option<CellSet>,
}

impl LoweringContext<'_> {
    /// Validates `cells` against the grid.
    pub(super) fn select_cells(&mut self, cells: &Cells, empty_severity: EmptySeverity) -> Option<Selection> {
        self.check_numeric_labels(cells)?;
        let failure_count = self.diagnostics.get_failure_count();
        let mut selection = Selection::default();
        for term in &cells.item {
            self.check_limits()?;
            if term.filters.is_empty() {
                self.add_atom(&term.base, &mut selection);
                if selection.labels.len() > 2 * self.grid_setting.labels.iterate_ids().len() {
                    selection.labels.sort_unstable();
                    selection.labels.dedup();
                }
            } else if let Some(set) = self.evaluate_filtered_term(term).filter(|set| !set.is_empty()) {
                selection.filtered = Some(selection.filtered.iter().fold(set, CellSet::union));
            }
        }
        if self.diagnostics.get_failure_count() == failure_count {
            let is_empty = selection.rectangles.is_empty() && selection.labels.is_empty();
            if is_empty && selection.filtered.is_none() {
                self.report_empty(cells, empty_severity);
            } else {
                self.warn_of_misspellings(cells);
            }
        }
        (self.diagnostics.get_failure_count() == failure_count).then_some(selection)
    }

    /// Evaluates `cells`, including walls.
    pub(super) fn lower_cells(&mut self, cells: &Cells, empty_severity: EmptySeverity) -> Option<CellSet> {
        let selection = self.select_cells(cells, empty_severity)?;
        self.reserve_cell_sets(1)?;
        Some(self.materialize_selection(&selection))
    }

    /// Evaluates `cells`, and intersects the result with `open`.
    pub(super) fn lower_open_cells(
        &mut self,
        cells: &Cells,
        empty_severity: EmptySeverity,
        open: &CellSet,
    ) -> Option<CellSet> {
        Some(self.lower_cells(cells, empty_severity)?.intersection(open))
    }

    pub(super) fn materialize_selection(&mut self, selection: &Selection) -> CellSet {
        let mut set = self.make_empty_set();
        self.apply_selection(selection, &mut set, true);
        set
    }

    /// Inserts `selection` into `set` if `is_member`, or else removes it. A limit may interrupt this, and
    /// then also aborts the load.
    pub(super) fn apply_selection(&mut self, selection: &Selection, set: &mut CellSet, is_member: bool) {
        for rectangle in &selection.rectangles {
            if self.check_limits().is_none() {
                return;
            }
            rectangle.iterate_ranges(self.get_shape()).for_each(|cells| set.set_range(cells, is_member));
        }
        let labeled_cells = (!selection.labels.is_empty())
            .then(|| self.grid_setting.labels.select_cells(selection.labels.clone()));
        for part in labeled_cells.iter().chain(&selection.filtered) {
            let previous = std::mem::replace(set, CellSet::new_empty(0));
            *set = if is_member { previous.union(part) } else { previous.difference(part) };
        }
    }

    /// The selected cells in row-major order, if the list is smaller than a bit set.
    pub(super) fn to_sparse_cells(&self, selection: &Selection) -> Option<Vec<Cell>> {
        let area: usize = selection.rectangles.iter().map(Rectangle::get_area).sum();
        if !selection.labels.is_empty() || selection.filtered.is_some() || area > self.get_shape().area() / 64
        {
            return None;
        }
        let mut cells: Vec<Cell> = selection
            .rectangles
            .iter()
            .flat_map(|rectangle| rectangle.iterate_ranges(self.get_shape()))
            .flatten()
            .collect();
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    }

    fn add_atom(&mut self, atom: &Spanned<CellAtom>, selection: &mut Selection) {
        let is_range = matches!(atom.item, CellAtom::LabelRange(..) | CellAtom::NumberRange(..));
        match LabelRange::from_atom(&atom.item) {
            None if is_range => self.diagnostics.add_error(
                &atom.span,
                "the bounds of a label range must be single characters",
                "a bound is not one character",
                "write `'a'..'z'` for characters, or `10..20` without quotes for numbers",
            ),
            Some(range) if range.len() < 1 => {
                let (start, end) = range.format_bounds();
                let message = format!("empty range: start {start} exceeds end {end}");
                self.diagnostics.add_error(
                    &atom.span,
                    message,
                    "descending range",
                    "write the smaller bound first",
                );
            }
            _ => {
                selection.labels.extend(self.grid_setting.labels.match_atom(&atom.item).unwrap_or_default());
                let rectangles = positions::resolve_atom(self.get_shape(), atom, self.diagnostics);
                selection.rectangles.extend(rectangles.unwrap_or_default());
            }
        }
    }

    fn evaluate_filtered_term(&mut self, term: &CellTerm) -> Option<CellSet> {
        let mut set = self.make_empty_set();
        let first = std::iter::once((None, &term.base));
        for (filter, atom) in first.chain(term.filters.iter().map(|(filter, atom)| (Some(*filter), atom))) {
            self.check_limits()?;
            let mut part = Selection::default();
            self.add_atom(atom, &mut part);
            match filter {
                Some(Filter::In) => set = set.intersection(&self.materialize_selection(&part)),
                None | Some(Filter::Except) => self.apply_selection(&part, &mut set, filter.is_none()),
            }
        }
        Some(set)
    }

    /// On a grid without numeric labels, a number is probably a coordinate, as in `walls 1,1`.
    fn check_numeric_labels(&mut self, cells: &Cells) -> Option<()> {
        let is_number = |atom: &Spanned<CellAtom>| matches!(atom.item, CellAtom::NumberRange(..));
        let mut numbers = cells.item.iter().flat_map(CellTerm::iterate_atoms).filter(|atom| is_number(atom));
        let Some(first) = numbers.next().filter(|_| self.grid_setting.labels.get_integer_labels().is_empty())
        else {
            return Some(());
        };
        let first = first.span.get_text();
        let non_integer_label =
            self.grid_setting.grid.get_labels().iter().find(|label| parse_non_integer(label).is_some());
        let help = match (non_integer_label, numbers.next()) {
            (Some(label), _) => {
                format!("{NUMERIC_LABEL_HELP}: quote any other, as in `{}`", format_label(label))
            }
            (None, Some(second)) => {
                format!("a cell requires parentheses: `({first}, {})`", second.span.get_text())
            }
            (None, None) => {
                format!("a cell is written `(row, column)`; or use `row {first}` or `column {first}`")
            }
        };
        let message = "a bare number denotes a label, but the grid has no numeric labels";
        self.diagnostics.add_error(&cells.span, message, "parsed as labels", help);
        None
    }

    fn report_empty(&mut self, cells: &Cells, empty_severity: EmptySeverity) {
        let all_atoms: Vec<_> = cells.item.iter().flat_map(CellTerm::iterate_atoms).collect();
        let message = match &all_atoms[..] {
            [Spanned { item: CellAtom::Label(label), .. }] => {
                format!("no cell is labelled {}", format_label(label))
            }
            [atom] => format!("no cell is labelled {}", atom.span.get_text()),
            _ => "this set matches no cell".into(),
        };
        let help = match self.find_misspellings(cells).next() {
            Some((.., suggestion)) => format!("did you mean {suggestion}?"),
            None => format!("the grid has only {}", format_label_list(self.grid_setting.grid.get_labels())),
        };
        let diagnostic = match empty_severity {
            EmptySeverity::Warning => {
                Diagnostic::new_warning(message).with_label(&cells.span, "matches nothing")
            }
            EmptySeverity::Error => {
                Diagnostic::new_error(message).with_label(&cells.span, "requires at least one cell")
            }
        };
        self.diagnostics.add_diagnostic(&cells.span, diagnostic.with_help(help));
    }

    /// Warns of misspelled labels in a set that is otherwise non-empty.
    fn warn_of_misspellings(&mut self, cells: &Cells) {
        for (span, label_text, suggestion) in self.find_misspellings(cells).collect::<Vec<_>>() {
            let warning = Diagnostic::new_warning(format!("no cell is labelled {label_text}"));
            self.diagnostics.add_diagnostic(
                span,
                warning.with_label(span, "matches nothing").with_help(format!("did you mean {suggestion}?")),
            );
        }
    }

    /// Yields each label of `cells` that no cell has, with its span and the closest label of the grid.
    fn find_misspellings<'c>(&self, cells: &'c Cells) -> impl Iterator<Item = (&'c Span, String, String)> {
        const MAX_CHECKED_LABELS: usize = 20;
        let absent = cells.item.iter().flat_map(CellTerm::iterate_atoms).filter_map(|atom| {
            let CellAtom::Label(label_text) = &atom.item else { return None };
            self.grid_setting
                .labels
                .match_atom(&atom.item)
                .filter(Vec::is_empty)
                .map(|_| (&atom.span, label_text))
        });
        absent.take(MAX_CHECKED_LABELS).filter_map(|(span, label_text)| {
            let suggestion = find_closest_label(
                label_text,
                self.grid_setting.grid.get_labels().iter().map(String::as_str),
            )?;
            Some((span, format_label(label_text), format_label(suggestion)))
        })
    }
}

/// Groups `cells` by the rank of their label in `range`.
pub(super) fn group_by_rank(
    grid: &Grid,
    cells: impl Iterator<Item = Cell>,
    range: LabelRange,
) -> BTreeMap<u64, Vec<Cell>> {
    let mut groups = BTreeMap::<u64, Vec<Cell>>::new();
    for cell in cells {
        if let Some(rank) = range.get_rank(grid.get_label(cell)) {
            groups.entry(rank).or_default().push(cell);
        }
    }
    groups
}

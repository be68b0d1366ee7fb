//! The labels that cell sets mention anywhere in a spec; the ambiguity checks treat them as explained.

use std::collections::HashMap;

use super::labels::LabelRange;
use crate::diagnostic::Span;
use crate::syntax::ast::{CellAtom, CellTerm, Cells, Cost, Expr, ExprKind, Setting};

#[derive(Clone, Debug, Default)]
pub struct MentionedLabels {
    /// Each with the span of its first mention.
    labels: HashMap<String, Span>,
    ranges: HashMap<LabelRange, Span>,
    /// An invalid line may have mentioned any label.
    has_invalid_line: bool,
}

impl MentionedLabels {
    pub fn record_setting(&mut self, setting: &Setting) {
        match setting {
            Setting::Walls(cells)
            | Setting::Open(cells)
            | Setting::From(cells)
            | Setting::To(cells)
            | Setting::On(cells, _)
            | Setting::Stops(cells)
            | Setting::Visit(cells)
            | Setting::VisitCount(_, cells)
            | Setting::PassInOrder(cells)
            | Setting::Value(cells, _) => self.record_cells(cells),
            Setting::Link { from: left, to: right, .. } | Setting::Enter { doors: left, keys: right } => {
                self.record_cells(left);
                self.record_cells(right);
            }
            Setting::Pass(stages) => stages.iter().for_each(|cells| self.record_cells(cells)),
            Setting::Step(expr) | Setting::Cost(Cost::PerMove(expr)) => self.record_expr(expr),
            _ => {}
        }
    }

    /// Records that a line could not be parsed.
    pub fn record_invalid_line(&mut self) {
        self.has_invalid_line = true;
    }

    pub(super) fn may_include(&self, label: &str) -> bool {
        self.has_invalid_line
            || self.labels.contains_key(label)
            || self.ranges.keys().any(|range| range.get_rank(label).is_some())
    }

    /// Yields the quoted labels in arbitrary order.
    pub(super) fn iterate_quoted(&self) -> impl Iterator<Item = (&str, &Span)> {
        self.labels.iter().map(|(label, span)| (label.as_str(), span))
    }

    /// The source text of the labels and ranges that `others` does not contain, sorted.
    pub(super) fn list_difference(&self, others: &Self) -> Vec<&str> {
        let labels = self.labels.iter().filter(|(label, _)| !others.may_include(label)).map(|(_, span)| span);
        let ranges =
            self.ranges.iter().filter(|(range, _)| !others.ranges.contains_key(range)).map(|(_, span)| span);
        let mut texts: Vec<_> = labels.chain(ranges).map(Span::get_text).collect();
        texts.sort_unstable();
        texts
    }

    fn record_cells(&mut self, cells: &Cells) {
        for atom in cells.item.iter().flat_map(CellTerm::iterate_atoms) {
            if let CellAtom::Label(label) = &atom.item {
                self.labels.entry(label.clone()).or_insert_with(|| atom.span.clone());
            }
            self.ranges.extend(LabelRange::from_atom(&atom.item).map(|range| (range, atom.span.clone())));
        }
    }

    fn record_expr(&mut self, expr: &Expr) {
        match &expr.item {
            ExprKind::HereIs(cells) | ExprKind::NextIs(cells) => self.record_cells(cells),
            ExprKind::Negate(inner) | ExprKind::Abs(inner) | ExprKind::Not(inner) => self.record_expr(inner),
            ExprKind::Binary(_, left, right) => {
                self.record_expr(left);
                self.record_expr(right);
            }
            _ => {}
        }
    }
}

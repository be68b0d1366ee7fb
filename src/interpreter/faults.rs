//! Converts the engine's faults to diagnostics.

use std::fmt;
use std::sync::Arc;

use super::Job;
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::{Fault, FaultKind};
use crate::lower::abbreviate_text;

/// A message without positions or settings, which only the job has.
impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self.kind {
            FaultKind::Overflow { .. } => "an expression overflows 64 bits",
            FaultKind::DivisionByZero { .. } => "an expression divides by zero",
            FaultKind::NegativeCost { .. } => "a cost is negative",
            FaultKind::CostOverflow => "the cost of a path overflows 64 bits",
            FaultKind::InfinitelyManyPaths => {
                "infinitely many paths: `revisit` permits cycles and `length` has no upper bound"
            }
            FaultKind::OneWayMove { .. } => "`undirected` cannot count one-way moves",
            FaultKind::OneWayRule => "`undirected` cannot be used with a rule that differs in reverse",
            FaultKind::UndirectedRevisit => "`undirected` cannot be used with `revisit`",
            FaultKind::UnsoundVariant(reason) => {
                return write!(formatter, "this variant cannot answer the query: {reason}");
            }
        })
    }
}

impl std::error::Error for Fault {}

impl Job {
    /// Converts `fault` to a diagnostic that labels the setting that caused it.
    pub fn diagnose(&self, fault: &Fault) -> Diagnostic {
        let span = self.get_fault_span(fault);
        let format_move = |from, to| format!("{} to {}", self.format_cell(from), self.format_cell(to));
        let message = match fault.kind {
            FaultKind::Overflow { from, to } => {
                format!("this overflows 64 bits on the move from {}", format_move(from, to))
            }
            FaultKind::DivisionByZero { from, to } => {
                format!("this divides by zero on the move from {}", format_move(from, to))
            }
            FaultKind::NegativeCost { cell, cost } => {
                format!("entering {} costs {cost}, but a cost must not be negative", self.format_cell(cell))
            }
            FaultKind::OneWayMove { from, to } => format!("{fault}, such as {}", format_move(from, to)),
            FaultKind::OneWayRule => {
                format!("`undirected` cannot be used with `{}`", abbreviate_text(span.get_text()))
            }
            _ => fault.to_string(),
        };
        let (label, help) = get_label_and_help(&fault.kind);
        let mut diagnostic = Diagnostic::new_error(message).with_label(span, label).with_help(help);
        if !self.is_in_statement(span) {
            diagnostic = diagnostic.with_label(&self.query_span, "in this query");
        }
        diagnostic
    }

    /// The span of the setting that caused `fault`, or else of the query.
    pub(super) fn get_fault_span(&self, fault: &Fault) -> &Span {
        let keyword = match (fault.origin, &fault.kind) {
            (Some(origin), _) => return self.get_setting_span(origin),
            (None, FaultKind::UndirectedRevisit) => "revisit",
            (None, FaultKind::UnsoundVariant(_)) => "using",
            (None, FaultKind::CostOverflow) => "cost",
            (None, _) => return &self.query_span,
        };
        self.settings.get_entry(keyword).map_or(&self.query_span, |entry| &entry.span)
    }

    fn is_in_statement(&self, span: &Span) -> bool {
        Arc::ptr_eq(&span.source, &self.statement_span.source)
            && self.statement_span.range.contains(&span.range.start)
    }
}

/// The label for the setting that caused the fault, and the suggested fix.
fn get_label_and_help(kind: &FaultKind) -> (&'static str, &'static str) {
    match kind {
        FaultKind::Overflow { .. } => ("too large", "use smaller numbers"),
        FaultKind::DivisionByZero { .. } => {
            ("a divisor here is 0", "change the divisor, or give the cell another value, or make it a wall")
        }
        FaultKind::NegativeCost { .. } => {
            ("negative there", "give the cell another `value`, make it a wall, or change the cost")
        }
        FaultKind::CostOverflow => ("the sum is too large", "use smaller costs"),
        FaultKind::InfinitelyManyPaths => {
            ("this needs an upper bound on `length`", "add a bound such as `length <= N`")
        }
        FaultKind::OneWayMove { .. } => (
            "that move is missing, or costs something else, in reverse",
            "leave `undirected` out, or make every move the same both ways",
        ),
        FaultKind::OneWayRule => ("this differs in reverse", "leave `undirected` out, or drop this setting"),
        FaultKind::UndirectedRevisit => (
            "a path that repeats cells is not determined by its set of moves",
            "leave `undirected` out, or write `drop revisit`",
        ),
        FaultKind::UnsoundVariant(_) => (
            "its answer could be wrong",
            "write `using pruned` or `using auto`; to see it go wrong, put `trace` before the query",
        ),
    }
}

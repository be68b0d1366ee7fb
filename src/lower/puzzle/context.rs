//! The state for lowering one puzzle.

use crate::diagnostic::{Diagnostic, Span};
use crate::grid::{CellSet, Shape};
use crate::lower::{DiagnosticSink, GridSetting, MentionedLabels, Settings};
use crate::runtime::Control;

/// The use of a puzzle, which determines the ambiguity checks that apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A query about paths between the endpoints.
    Paths,
    /// `reach`, which ignores `to`.
    Reach,
    /// `show`, a debugging aid, for which an ambiguity is only a warning.
    Show,
    /// No query: only the existing settings are checked, because more may follow.
    Check,
}

/// Each sibling module adds the methods that lower its settings.
pub(super) struct LoweringContext<'a> {
    pub grid_setting: &'a GridSetting,
    pub settings: &'a Settings,
    pub mentioned_labels: &'a MentionedLabels,
    pub purpose: Purpose,
    /// The span of the query, for errors that no single setting causes.
    pub query: &'a Span,
    pub diagnostics: &'a mut DiagnosticSink,
    pub control: &'a Control,
    /// Whether every setting is known, so that a missing one is an independent error.
    pub is_complete: bool,
    /// The bytes reserved so far, including those of earlier puzzles.
    pub reserved_bytes: u64,
}

impl LoweringContext<'_> {
    pub fn get_shape(&self) -> Shape {
        self.grid_setting.grid.get_shape()
    }

    pub fn make_empty_set(&self) -> CellSet {
        CellSet::new_empty(self.get_shape().area())
    }

    /// Accounts for `bytes` more memory; returns `None` if a limit is exceeded or the load is cancelled.
    pub fn reserve_memory(&mut self, bytes: u64) -> Option<()> {
        self.reserved_bytes = self.reserved_bytes.saturating_add(bytes);
        self.diagnostics
            .record_stop(self.control.check_stop().and(self.control.check_memory_limit(self.reserved_bytes)))
    }

    /// Returns `None` if a limit is exceeded or the load is cancelled.
    pub fn check_limits(&mut self) -> Option<()> {
        self.reserve_memory(0)
    }

    /// Accounts for `set_count` cell sets of the grid's size.
    pub fn reserve_cell_sets(&mut self, set_count: usize) -> Option<()> {
        self.reserve_memory(set_count as u64 * self.get_shape().area().div_ceil(8) as u64)
    }

    /// Creates the diagnostic for an ambiguous spec: a warning for `show`, and otherwise an error.
    pub fn diagnose_ambiguity(&self, message: String) -> Diagnostic {
        if self.purpose == Purpose::Show {
            Diagnostic::new_warning(message)
        } else {
            Diagnostic::new_error(message)
        }
    }
}

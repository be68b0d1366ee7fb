//! Lowers `fence`.

use std::sync::Arc;

use super::context::LoweringContext;
use super::memo::Memo;
use crate::diagnostic::Span;
use crate::grid::{Cell, Fences, Wrap};
use crate::ir::Moves;
use crate::lower::formatting::format_cell;
use crate::lower::positions;
use crate::syntax::ast::{Position, Setting, Spanned};

/// A pair of cells in a B-tree whose nodes may be half empty.
const BYTES_PER_FENCE: u64 = 20;

/// Determines which cells are adjacent, and so may have a fence between them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Adjacency {
    wrap: Wrap,
    includes_diagonals: bool,
}

impl LoweringContext<'_> {
    pub(super) fn lower_fences(
        &mut self,
        moves: &Moves,
        memo: &mut Memo<Adjacency, Arc<Fences>>,
    ) -> Arc<Fences> {
        let mut rules = moves.default_rules.iter().chain(moves.overrides.iter().flat_map(|(_, rules)| rules));
        let includes_diagonals = !self.is_complete || rules.any(|rule| rule.direction.is_diagonal_step());
        let adjacency = Adjacency { wrap: moves.wrap, includes_diagonals };
        let entries = self.settings.get_cumulative_entries("fence");
        memo.get_or_compute(self, &entries, adjacency, |context| {
            let mut fences = Fences::from_grid(&context.grid_setting.grid);
            for entry in entries.list_items() {
                let Setting::Fence(pairs) = &entry.setting else { continue };
                context.reserve_memory(pairs.len() as u64 * BYTES_PER_FENCE)?;
                for (first, second) in
                    pairs.iter().filter_map(|(left, right)| context.resolve_fence(left, right, adjacency))
                {
                    fences.add_fence(first, second);
                }
            }
            Some(fences.into())
        })
    }

    fn resolve_fence(
        &mut self,
        left: &Spanned<Position>,
        right: &Spanned<Position>,
        Adjacency { wrap, includes_diagonals }: Adjacency,
    ) -> Option<(Cell, Cell)> {
        let shape = self.get_shape();
        let [first, second] =
            [left, right].map(|position| positions::resolve_position(shape, position, self.diagnostics));
        let (first, second) = (first?, second?);
        let get_distance = |distance: i32, is_wrapped: bool, size: u32| {
            let distance = distance.unsigned_abs();
            if is_wrapped { distance.min(size - distance) } else { distance }
        };
        let offset = shape.get_offset(first, second);
        let row_distance = get_distance(offset.rows, wrap.vertical, shape.rows);
        let column_distance = get_distance(offset.columns, wrap.horizontal, shape.columns);
        if row_distance + column_distance == 1
            || (row_distance, column_distance) == (1, 1) && includes_diagonals
        {
            return Some((first, second));
        }
        let span =
            Span { source: left.span.source.clone(), range: left.span.range.start..right.span.range.end };
        let message =
            format!("{} and {} are not adjacent", format_cell(shape, first), format_cell(shape, second));
        let help = "a fence separates two cells that are one step apart, as in `fence (0, 1)|(1, 1)`";
        self.diagnostics.add_error(&span, message, "invalid fence", help);
        None
    }
}

//! Lowers `moves`, `on`, `stops`, `wrap` and `corners`.

use std::collections::HashMap;

use super::cells::{EmptySeverity, Selection};
use super::context::LoweringContext;
use crate::diagnostic::Span;
use crate::grid::{CellSet, Offset, Wrap};
use crate::ir::{Mode, MoveRule, Moves};
use crate::lower::SettingEntry;
use crate::lower::formatting::format_count;
use crate::syntax::ast::Setting;

impl LoweringContext<'_> {
    /// Lowers the moves without their fences and links.
    pub(super) fn lower_moves(&mut self, entries: &[&SettingEntry], open: &CellSet) -> Moves {
        let orthogonal = Offset::ORTHOGONAL.map(|direction| MoveRule { mode: Mode::Step, direction });
        let mut moves = Moves { default_rules: orthogonal.into(), ..Moves::default() };
        let mut rule_list_ids = HashMap::new();
        for entry in entries {
            match &entry.setting {
                Setting::Moves(rules) => {
                    (moves.default_rules, moves.origin) = (rules.clone(), Some(entry.origin))
                }
                Setting::On(cells, rules) => {
                    let Some(selection) = self.select_cells(cells, EmptySeverity::Warning) else { continue };
                    let overrides = &mut moves.overrides;
                    let id = *rule_list_ids.entry(rules).or_insert_with(|| {
                        overrides.rule_lists.push(rules.clone());
                        overrides.rule_lists.len()
                    });
                    self.assign_rule_list(selection, id, &mut overrides.id_bit_planes);
                }
                Setting::Stops(cells) => {
                    if let Some(selection) = self.select_cells(cells, EmptySeverity::Warning) {
                        self.apply_selection(
                            &selection,
                            moves.stops.get_or_insert_with(|| self.make_empty_set()),
                            true,
                        );
                    }
                }
                &Setting::Wrap(wrap) => {
                    self.check_wrap(wrap, &entry.span);
                    moves.wrap = wrap;
                }
                &Setting::Corners(corners) => moves.corners = corners,
                _ => {}
            }
        }
        moves.stops = moves.stops.map(|stops| stops.intersection(open));
        moves
    }

    /// Writes `id` to the cells of `selection`. It is at most 1 more than the highest earlier id.
    fn assign_rule_list(&mut self, selection: Selection, id: usize, id_bit_planes: &mut Vec<CellSet>) {
        if id >> id_bit_planes.len() != 0 {
            self.reserve_cell_sets(1);
            id_bit_planes.push(self.make_empty_set());
        }
        // Resolve the labels once, rather than once per plane.
        let selection = if selection.labels.is_empty() {
            selection
        } else {
            Selection { filtered: Some(self.materialize_selection(&selection)), ..Selection::default() }
        };
        for (bit, plane) in id_bit_planes.iter_mut().enumerate() {
            self.apply_selection(&selection, plane, id >> bit & 1 == 1);
        }
    }

    fn check_wrap(&mut self, wrap: Wrap, span: &Span) {
        let shape = self.get_shape();
        for (is_wrapped, count, axis) in
            [(wrap.horizontal, shape.columns, "column"), (wrap.vertical, shape.rows, "row")]
        {
            if is_wrapped && count < 3 {
                let message = format!(
                    "`wrap` requires at least 3 {axis}s, but the grid has {}",
                    format_count(count, axis)
                );
                let help = "`wrap horizontal` joins left to right, and `wrap vertical` top to bottom";
                self.diagnostics.add_error(span, message, "these edges are already adjacent", help);
            }
        }
    }
}

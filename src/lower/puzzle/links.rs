//! Lowers `link`, and enforces the limit on link moves.

use super::cells::{EmptySeverity, group_by_rank};
use super::context::LoweringContext;
use super::memo::Memo;
use crate::diagnostic::Span;
use crate::grid::{Cell, CellSet};
use crate::ir::Links;
use crate::lower::labels::LabelRange;
use crate::syntax::ast::{Cells, Setting};

const MAX_LINK_MOVES: u64 = 10_000_000;
/// A pair of cells, plus the scratch space to sort it.
const BYTES_PER_MOVE: u64 = 12;

/// A complete bipartite set of moves from `from` to `to`. Both lists are sorted.
struct Portal {
    from: Vec<Cell>,
    to: Vec<Cell>,
    is_bidirectional: bool,
}

/// The open cells at one end of a link, in the smaller representation.
enum LinkSide {
    Sparse(Vec<Cell>),
    Dense(CellSet),
}

impl LoweringContext<'_> {
    pub(super) fn lower_links(&mut self, open: &CellSet, memo: &mut Memo<CellSet, Links>) -> Links {
        let entries = self.settings.get_cumulative_entries("link");
        if entries.is_empty() {
            return Links::default();
        }
        memo.get_or_compute(self, &entries, open.clone(), |context| {
            let (mut portals, mut move_count) = (Vec::new(), 0);
            for entry in entries.list_items() {
                let Setting::Link { from, to, is_bidirectional } = &entry.setting else { continue };
                let entry_portals =
                    context.build_portals(from, to, *is_bidirectional, &entry.span, open).unwrap_or_default();
                move_count += entry_portals.iter().map(Portal::count_moves).sum::<u64>();
                context.check_link_limit(move_count, &entry.span)?;
                portals.extend(entry_portals);
            }
            context.reserve_memory(move_count * BYTES_PER_MOVE)?;
            let mut moves = Vec::with_capacity(move_count as usize);
            portals.iter().for_each(|portal| portal.add_moves(&mut moves));
            Some(Links::new(moves))
        })
    }

    fn build_portals(
        &mut self,
        from: &Cells,
        to: &Cells,
        is_bidirectional: bool,
        span: &Span,
        open: &CellSet,
    ) -> Option<Vec<Portal>> {
        let ranges = LabelRange::pair_sets(from, to);
        let (from, to) = (self.lower_side(from, open), self.lower_side(to, open));
        let (from, to) = (from?, to?);
        if let Some((from_range, to_range)) = ranges {
            let grid = &self.grid_setting.grid;
            let mut targets = group_by_rank(grid, to.iter(), to_range);
            let make_portal =
                |(rank, from)| Some(Portal { from, to: targets.remove(&rank)?, is_bidirectional });
            return Some(
                group_by_rank(grid, from.iter(), from_range).into_iter().filter_map(make_portal).collect(),
            );
        }
        // A lower bound on the move count, checked before any cell is listed.
        let (min_size, max_size) = (from.len().min(to.len()), from.len().max(to.len()));
        self.check_link_limit(min_size * max_size.saturating_sub(1), span)?;
        (min_size > 0)
            .then(|| vec![Portal { from: from.iter().collect(), to: to.iter().collect(), is_bidirectional }])
    }

    fn lower_side(&mut self, cells: &Cells, open: &CellSet) -> Option<LinkSide> {
        let selection = self.select_cells(cells, EmptySeverity::Warning)?;
        Some(match self.to_sparse_cells(&selection) {
            Some(cells) => LinkSide::Sparse(cells.into_iter().filter(|&cell| open.contains(cell)).collect()),
            None => LinkSide::Dense(self.materialize_selection(&selection).intersection(open)),
        })
    }

    fn check_link_limit(&mut self, move_count: u64, span: &Span) -> Option<()> {
        if move_count > MAX_LINK_MOVES {
            let message = format!("links exceed the limit of {} million moves", MAX_LINK_MOVES / 1_000_000);
            let help = "a link adds a move from each cell on its left to each on its right: use smaller sets";
            self.diagnostics.add_error(span, message, &format!("at least {move_count} moves"), help);
            return None;
        }
        Some(())
    }
}

impl Portal {
    fn add_moves(&self, moves: &mut Vec<(Cell, Cell)>) {
        let mut add_product = |from: &[Cell], to: &[Cell]| {
            for &from in from {
                moves.extend(to.iter().filter(|&&to| to != from).map(|&to| (from, to)));
            }
        };
        add_product(&self.from, &self.to);
        if self.is_bidirectional && self.from != self.to {
            add_product(&self.to, &self.from);
        }
    }

    /// The number of distinct moves.
    fn count_moves(&self) -> u64 {
        let shared_count = self.from.iter().filter(|cell| self.to.binary_search(cell).is_ok()).count() as u64;
        let pair_count = self.from.len() as u64 * self.to.len() as u64;
        if self.is_bidirectional {
            2 * pair_count - shared_count * shared_count - shared_count
        } else {
            pair_count - shared_count
        }
    }
}

impl LinkSide {
    fn len(&self) -> u64 {
        match self {
            Self::Sparse(cells) => cells.len() as u64,
            Self::Dense(cells) => cells.len() as u64,
        }
    }

    fn iter(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        match self {
            Self::Sparse(cells) => Box::new(cells.iter().copied()),
            Self::Dense(cells) => Box::new(cells.iter()),
        }
    }
}

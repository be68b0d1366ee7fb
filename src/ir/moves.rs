//! The settings that define the moves.

use std::sync::Arc;

use super::Origin;
use crate::grid::{Cell, CellSet, Fences, Offset, Wrap};

#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// In search order.
    pub default_rules: Vec<MoveRule>,
    /// Cells that have other rules instead.
    pub overrides: MoveOverrides,
    pub links: Links,
    /// Where a slide ends early.
    pub stops: Option<CellSet>,
    pub fences: Arc<Fences>,
    pub wrap: Wrap,
    pub corners: Corners,
    /// The `moves` setting, if there is one.
    pub origin: Option<Origin>,
}

impl Moves {
    /// Whether two of the written moves from one cell may have the same target.
    pub fn may_be_parallel(&self) -> bool {
        self.wrap != Wrap::default()
            || may_overlap(&self.default_rules)
            || self.overrides.iter().any(|(_, rules)| may_overlap(rules))
    }
}

/// Maps each cell to the id of its rule list, or to 0 for the default rules.
#[derive(Clone, Debug, Default)]
pub struct MoveOverrides {
    /// The distinct rule lists. The list at index `i` has the id `i + 1`.
    pub rule_lists: Vec<Vec<MoveRule>>,
    /// Set `i` has the cells whose id has bit `i` set, so one rule list takes one bit per cell.
    pub id_bit_planes: Vec<CellSet>,
}

impl MoveOverrides {
    pub fn is_empty(&self) -> bool {
        self.rule_lists.is_empty()
    }

    /// Each rule list, with its id.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Vec<MoveRule>)> {
        (1..).zip(&self.rule_lists)
    }

    /// The rules that replace the default rules on `cell`.
    #[inline]
    pub fn get_rules(&self, cell: Cell) -> Option<&Vec<MoveRule>> {
        let id = self.id_bit_planes.iter().rfold(0, |id, plane| id << 1 | usize::from(plane.contains(cell)));
        id.checked_sub(1).map(|index| &self.rule_lists[index])
    }
}

/// Whether two of `rules` have collinear directions of the same sign, and so may share a target.
pub fn may_overlap(rules: &[MoveRule]) -> bool {
    let is_codirectional = |first: &MoveRule, second: &MoveRule| {
        let [[a, b], [c, d]] =
            [first, second].map(|rule| [rule.direction.rows, rule.direction.columns].map(i64::from));
        a * d == b * c && a * c + b * d > 0
    };
    rules.len() > 16
        || (0..rules.len())
            .any(|index| rules[..index].iter().any(|other| is_codirectional(other, &rules[index])))
}

/// The links, each from one open cell to another. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Links(Arc<Vec<(Cell, Cell)>>);

impl Links {
    /// The moves from one cell are tried in the order given. A move may be given twice.
    pub fn new(mut moves: Vec<(Cell, Cell)>) -> Self {
        moves.sort_by_key(|&(from, _)| from);
        Self(moves.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_slice(&self) -> &[(Cell, Cell)] {
        &self.0
    }

    /// The moves that leave a cell.
    pub fn get_outgoing(&self, cell: Cell) -> &[(Cell, Cell)] {
        let rest = &self.0[self.0.partition_point(|&(from, _)| from < cell)..];
        &rest[..rest.iter().take_while(|&&(from, _)| from == cell).count()]
    }
}

/// The moves in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveRule {
    pub mode: Mode,
    pub direction: Offset,
}

/// How far a move goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Step,
    Ride,
    Slide,
    /// From `min_span` to `max_span` steps at once. `None` is the value of the cell left.
    Jump {
        min_span: Option<u32>,
        max_span: Option<u32>,
    },
}

/// The number of walls that a diagonal step may pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corners {
    /// Two.
    #[default]
    Squeeze,
    /// One.
    Cut,
    /// None.
    Avoid,
}

//! The settings of a puzzle, and the spec that states them.

use std::fmt;

use super::board::{Board, Cell, Offset};
use super::moves::{Corners, Direction, Link, MoveGroup};
use super::rule::{Cost, Rule};
use super::set::Set;
use super::text::join_items;

#[derive(Clone, Default)]
pub struct Puzzle {
    pub(super) board: Board,
    /// `open` (true) and `walls` (false), in the order written.
    pub(super) wall_settings: Vec<(bool, Set)>,
    pub(super) fences: Vec<(Cell, Cell)>,
    pub(super) from: Set,
    /// `None` for a loop.
    pub(super) to: Option<Set>,
    pub(super) move_groups: Vec<MoveGroup>,
    pub(super) move_overrides: Vec<(Set, Vec<MoveGroup>)>,
    pub(super) stops: Vec<Set>,
    pub(super) links: Vec<Link>,
    pub(super) wraps_horizontally: bool,
    pub(super) wraps_vertically: bool,
    pub(super) corners: Corners,
    pub(super) revisit: bool,
    pub(super) facing: Option<Offset>,
    pub(super) values: Vec<(Set, i64)>,
    pub(super) cost: Cost,
    pub(super) rules: Vec<Rule>,
}

impl Puzzle {
    /// Whether every simple path from a start to a goal is valid.
    pub fn has_only_moves(&self) -> bool {
        self.rules.is_empty() && !self.revisit && self.to.is_some()
    }

    pub fn get_area(&self) -> usize {
        self.board.labels.len()
    }

    /// A route in the syntax of `verify`.
    pub fn format_route(&self, cells: &[Cell]) -> String {
        join_items(cells.iter().map(|&cell| self.board.format_cell(cell)), " ")
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        let last = self.wall_settings.iter().rev().find(|(_, set)| set.contains(cell));
        last.map_or(self.board.labels[cell] != '#', |&(open, _)| open)
    }

    pub(super) fn list_open_cells(&self) -> Vec<Cell> {
        self.board.iter_cells().filter(|&cell| self.is_open(cell)).collect()
    }

    pub(super) fn iter_open_cells_in(&self, set: &Set) -> impl Iterator<Item = Cell> {
        set.cells.iter().copied().filter(|&cell| self.is_open(cell))
    }

    pub(super) fn get_value(&self, cell: Cell) -> i64 {
        let assignment =
            self.values.iter().rev().find(|(set, _)| set.contains(cell)).map(|&(_, value)| value);
        assignment.or(self.board.get_number(cell)).expect("every open cell has a value")
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "moves {}", join_items(&self.move_groups, " and "))?;
        for (set, move_groups) in &self.move_overrides {
            writeln!(f, "on {set} moves {}", join_items(move_groups, " and "))?;
        }
        for set in &self.stops {
            writeln!(f, "stops {set}")?;
        }
        for Link { from, to, is_bidirectional } in &self.links {
            writeln!(f, "link {from} {} {to}", if *is_bidirectional { "<->" } else { "->" })?;
        }
        match (self.wraps_horizontally, self.wraps_vertically) {
            (true, true) => writeln!(f, "wrap both")?,
            (true, false) => writeln!(f, "wrap horizontal")?,
            (false, true) => writeln!(f, "wrap vertical")?,
            (false, false) => {}
        }
        match self.corners {
            Corners::Squeeze => Ok(()),
            Corners::Cut => writeln!(f, "corners cut"),
            Corners::Avoid => writeln!(f, "corners avoid"),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.board)?;
        for (open, set) in &self.wall_settings {
            writeln!(f, "{} {set}", if *open { "open" } else { "walls" })?;
        }
        for &(a, b) in &self.fences {
            writeln!(f, "fence {}|{}", self.board.format_cell(a), self.board.format_cell(b))?;
        }
        writeln!(f, "from {}", self.from)?;
        writeln!(f, "to {}", self.to.as_ref().map_or("start".into(), Set::to_string))?;
        self.write_moves(f)?;
        if self.revisit {
            writeln!(f, "revisit")?;
        }
        if let Some(offset) = self.facing {
            writeln!(f, "facing {}", Direction::One(offset))?;
        }
        for (set, value) in &self.values {
            writeln!(f, "value {set} = {value}")?;
        }
        match &self.cost {
            Cost::Moves => {}
            Cost::Each(expression) => writeln!(f, "cost {expression}")?,
            Cost::Cells => writeln!(f, "cost cells")?,
            Cost::Values => writeln!(f, "cost values")?,
            Cost::Distance => writeln!(f, "cost distance")?,
        }
        self.rules.iter().try_for_each(|rule| writeln!(f, "{rule}"))
    }
}

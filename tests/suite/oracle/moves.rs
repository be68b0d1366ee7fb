//! The moves that lead out of a cell.

use std::fmt;

use super::board::{Cell, Offset};
use super::puzzle::Puzzle;
use super::rule::{Cost, Rule};
use super::set::Set;
use super::walk::Walk;

const NAMED_DIRECTIONS: [(&str, Offset); 8] = [
    ("down", (1, 0)),
    ("right", (0, 1)),
    ("up", (-1, 0)),
    ("left", (0, -1)),
    ("up-left", (-1, -1)),
    ("up-right", (-1, 1)),
    ("down-left", (1, -1)),
    ("down-right", (1, 1)),
];

#[derive(Clone, Copy)]
pub enum Direction {
    One(Offset),
    Orthogonal,
    Diagonal,
    King,
    Knight,
    Leaper(i64, i64),
}

impl Direction {
    pub fn list_offsets(self) -> Vec<Offset> {
        let mut offsets = match self {
            Self::One(offset) => return vec![offset],
            Self::Orthogonal => return vec![(1, 0), (0, 1), (-1, 0), (0, -1)],
            Self::Diagonal => Self::Leaper(1, 1).list_offsets(),
            Self::King => [Self::Orthogonal.list_offsets(), Self::Diagonal.list_offsets()].concat(),
            Self::Knight => Self::Leaper(1, 2).list_offsets(),
            Self::Leaper(a, b) => {
                vec![(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
            }
        };
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    }
}

#[derive(Clone, Copy)]
pub enum Mode {
    Step,
    Ride,
    Slide,
    Jump(i64, i64),
    JumpHere,
    JumpUpToHere,
}

/// One of the parts that `and` joins in a `moves` setting.
#[derive(Clone)]
pub struct MoveGroup {
    pub mode: Mode,
    pub directions: Vec<Direction>,
}

#[derive(Clone)]
pub struct Link {
    pub from: Set,
    pub to: Set,
    pub is_bidirectional: bool,
}

#[derive(Clone, Copy, Default)]
pub enum Corners {
    #[default]
    Squeeze,
    Cut,
    Avoid,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
    pub direction: Offset,
    pub span: i64,
    pub is_link: bool,
}

impl Puzzle {
    /// The moves out of a cell, in the order that they are tried.
    pub(super) fn list_moves(&self, from: Cell) -> Vec<Move> {
        if !self.is_open(from) {
            return Vec::new();
        }
        let move_override = self.move_overrides.iter().rev().find(|(cells, _)| cells.contains(from));
        let mut moves = Vec::new();
        for group in move_override.map_or(&self.move_groups, |(_, move_groups)| move_groups) {
            for direction in group.directions.iter().flat_map(|direction| direction.list_offsets()) {
                for (to, span) in self.list_destinations(from, group.mode, direction) {
                    moves.push(Move { from, to, direction, span, is_link: false });
                }
            }
        }
        moves.extend(self.list_link_moves(from));
        moves.retain(|next| next.to != from && self.is_open(next.to));
        let priorities: Vec<_> =
            moves.iter().zip(0..).map(|(&next, index)| (self.get_priority(next), index)).collect();
        let is_kept = |index: usize| {
            (0..moves.len())
                .all(|other| moves[other].to != moves[index].to || priorities[index] <= priorities[other])
        };
        (0..moves.len()).filter(|&index| is_kept(index)).map(|index| moves[index]).collect()
    }

    /// Orders parallel moves: allowed before forbidden, then by cost, then links first.
    fn get_priority(&self, next: Move) -> (bool, i64, bool) {
        let walk = Walk { puzzle: self, cells: &[next.from, next.to], moves: &[next] };
        let is_forbidden = |rule: &Rule| matches!(rule, Rule::Step(condition) if !condition.reads_history() && condition.evaluate_move(&walk, 0) == 0);
        if self.rules.iter().any(is_forbidden) {
            return (true, 0, false);
        }
        let cost = match &self.cost {
            Cost::Each(expr) if expr.reads_history() => 0.0,
            cost => cost.evaluate_walk(&walk),
        };
        (false, (cost * 1e6).round() as i64, !next.is_link)
    }

    fn list_link_moves(&self, from: Cell) -> Vec<Move> {
        let mut targets = Vec::new();
        for link in &self.links {
            if link.from.contains(from) {
                targets.extend(&link.to.cells);
            }
            if link.is_bidirectional && link.to.contains(from) {
                targets.extend(&link.from.cells);
            }
        }
        let link_to = |to| {
            let (a, b) = (self.board.get_position(from), self.board.get_position(to));
            Move { from, to, direction: (b.0 - a.0, b.1 - a.1), span: 1, is_link: true }
        };
        targets.into_iter().map(link_to).collect()
    }

    /// Each cell at which a move in `direction` may end, with the span of that move.
    fn list_destinations(&self, from: Cell, mode: Mode, direction: Offset) -> Vec<(Cell, i64)> {
        let jump = |span| Some((self.translate_cell(from, (direction.0 * span, direction.1 * span))?, span));
        let jumps = |low: i64, high: i64| (low.max(1)..=high).filter_map(jump).collect();
        let steps =
            std::iter::successors(self.take_step(from, direction), |&cell| self.take_step(cell, direction));
        let mut line = steps.take_while(|&cell| cell != from).zip(1..);
        let ends_slide = |cell| {
            self.take_step(cell, direction).is_none() || self.stops.iter().any(|set| set.contains(cell))
        };
        match mode {
            Mode::Step => line.take(1).collect(),
            Mode::Ride => line.collect(),
            Mode::Slide => line.find(|&(cell, _)| ends_slide(cell)).into_iter().collect(),
            Mode::Jump(low, high) => jumps(low, high),
            Mode::JumpHere => jumps(self.get_value(from), self.get_value(from)),
            Mode::JumpUpToHere => jumps(1, self.get_value(from)),
        }
    }

    /// The cell one step away, unless a wall, fence or corner blocks the step.
    fn take_step(&self, from: Cell, direction: Offset) -> Option<Cell> {
        let to = self.translate_cell(from, direction).filter(|&to| self.is_open(to))?;
        let is_fenced = |a, b| self.fences.contains(&(a, b)) || self.fences.contains(&(b, a));
        let is_blocked = |side| !self.is_open(side) || is_fenced(from, side) || is_fenced(side, to);
        let is_passable = match (direction.0.abs(), direction.1.abs()) {
            (0, 1) | (1, 0) => !is_fenced(from, to),
            (1, 1) => {
                let is_row_blocked = is_blocked(self.translate_cell(from, (direction.0, 0))?);
                let is_column_blocked = is_blocked(self.translate_cell(from, (0, direction.1))?);
                match self.corners {
                    Corners::Squeeze => true,
                    Corners::Cut => !(is_row_blocked && is_column_blocked),
                    Corners::Avoid => !(is_row_blocked || is_column_blocked),
                }
            }
            _ => true,
        };
        is_passable.then_some(to)
    }

    fn translate_cell(&self, from: Cell, offset: Offset) -> Option<Cell> {
        let (row, column) = self.board.get_position(from);
        let wrap = |coordinate: i64, wraps, size: usize| {
            if wraps { coordinate.rem_euclid(size as i64) } else { coordinate }
        };
        self.board.get_cell((
            wrap(row + offset.0, self.wraps_vertically, self.board.rows),
            wrap(column + offset.1, self.wraps_horizontally, self.board.columns),
        ))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(offset) => match NAMED_DIRECTIONS.iter().find(|(_, named)| named == offset) {
                Some((name, _)) => f.write_str(name),
                None => write!(f, "{offset:?}"),
            },
            Self::Orthogonal => f.write_str("orthogonal"),
            Self::Diagonal => f.write_str("diagonal"),
            Self::King => f.write_str("king"),
            Self::Knight => f.write_str("knight"),
            Self::Leaper(a, b) => write!(f, "leaper({a}, {b})"),
        }
    }
}

impl fmt::Display for MoveGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let directions = super::text::join_items(&self.directions, ", ");
        match self.mode {
            Mode::Step => f.write_str(&directions),
            Mode::Ride => write!(f, "ride {directions}"),
            Mode::Slide => write!(f, "slide {directions}"),
            Mode::Jump(low, high) if low == high => write!(f, "jump {low} {directions}"),
            Mode::Jump(low, high) => write!(f, "jump {low}..{high} {directions}"),
            Mode::JumpHere => write!(f, "jump here {directions}"),
            Mode::JumpUpToHere => write!(f, "jump 1..here {directions}"),
        }
    }
}

//! Rules and costs, each defined on a whole walk.

use std::collections::BTreeMap;
use std::fmt;

use super::board::{Cell, Offset};
use super::expr::Expr;
use super::moves::Move;
use super::range::Range;
use super::set::Set;
use super::walk::Walk;

#[derive(Clone)]
pub enum Rule {
    Moves(Range),
    Cells(Range),
    Visit(Set),
    Visits(Range, Set),
    Pass(Vec<Set>),
    /// For cells whose labels are numbers.
    PassInOrder(Set),
    Enter {
        door: Set,
        key: Set,
    },
    Spell(String),
    Follow(String),
    Numbered,
    Turns(Range),
    Straight(Range),
    Step(Expr),
    Budget(Range),
}

#[derive(Clone, Default)]
pub enum Cost {
    #[default]
    Moves,
    Each(Expr),
    Cells,
    Values,
    Distance,
}

pub fn get_letter(direction: Offset) -> Option<char> {
    match direction {
        (-1, 0) => Some('U'),
        (1, 0) => Some('D'),
        (0, -1) => Some('L'),
        (0, 1) => Some('R'),
        _ => None,
    }
}

impl Rule {
    pub fn is_satisfied_by(&self, walk: &Walk) -> bool {
        let (puzzle, visits, moves) = (walk.puzzle, walk.get_visited_cells(), walk.moves);
        let board = &puzzle.board;
        match self {
            Self::Moves(range) => range.contains(moves.len()),
            Self::Cells(range) => range.contains(visits.len()),
            Self::Visit(set) => puzzle.iter_open_cells_in(set).all(|cell| visits.contains(&cell)),
            Self::Visits(range, set) => {
                range.contains(visits.iter().filter(|&&cell| set.contains(cell)).count())
            }
            Self::Pass(stages) => {
                visits_stages_in_order(visits, stages.iter().map(|set| set.cells.iter().copied().collect()))
            }
            Self::PassInOrder(set) => {
                let mut stages = BTreeMap::<i64, Vec<Cell>>::new();
                for cell in puzzle.iter_open_cells_in(set) {
                    stages.entry(puzzle.get_value(cell)).or_default().push(cell);
                }
                visits_stages_in_order(visits, stages.into_values())
            }
            Self::Enter { door, key } => (0..visits.len()).all(|index| {
                !door.contains(visits[index]) || visits[..index].iter().any(|&cell| key.contains(cell))
            }),
            Self::Spell(word) => visits.iter().map(|&cell| board.labels[cell]).eq(word.chars()),
            Self::Follow(letters) => {
                let matches_letter = |(expected, current_move): (char, &Move)| {
                    expected == '?' || get_letter(current_move.direction) == Some(expected)
                };
                letters.len() == moves.len() && letters.chars().zip(moves).all(matches_letter)
            }
            Self::Numbered => {
                let matches_clue = |(&cell, position)| {
                    board.get_number(cell).is_none_or(|number| number == 0 || number == position)
                };
                visits.len() == puzzle.list_open_cells().len() && visits.iter().zip(1..).all(matches_clue)
            }
            Self::Turns(range) => {
                range.contains((0..moves.len()).filter(|&index| walk.is_turn(index)).count())
            }
            Self::Straight(range) => {
                moves.chunk_by(|a, b| a.direction == b.direction).all(|run| range.contains(run.len()))
            }
            Self::Step(condition) => (0..moves.len()).all(|index| condition.evaluate_move(walk, index) != 0),
            Self::Budget(range) => range.contains_real(puzzle.cost.evaluate_walk(walk)),
        }
    }

    /// Whether a second rule of its kind adds to it, rather than replacing it.
    pub fn is_cumulative(&self) -> bool {
        use Rule::{Enter, Pass, PassInOrder, Step, Visit, Visits};
        matches!(self, Visit(_) | Visits(..) | Pass(_) | PassInOrder(_) | Enter { .. } | Step(_))
    }
}

/// Whether some cell of each stage is visited, each later than the one before.
fn visits_stages_in_order(visits: &[Cell], mut stages: impl Iterator<Item = Vec<Cell>>) -> bool {
    let mut rest = visits.iter();
    stages.all(|stage| rest.any(|cell| stage.contains(cell)))
}

impl Cost {
    pub fn evaluate_walk(&self, walk: &Walk) -> f64 {
        let distance = |current_move: &Move| {
            current_move.span as f64
                * (current_move.direction.0 as f64).hypot(current_move.direction.1 as f64)
        };
        match self {
            Self::Moves => walk.moves.len() as f64,
            Self::Each(expression) => {
                (0..walk.moves.len()).map(|index| expression.evaluate_move(walk, index) as f64).sum()
            }
            Self::Cells => walk.get_visited_cells().len() as f64,
            Self::Values => {
                walk.get_visited_cells().iter().map(|&cell| walk.puzzle.get_value(cell) as f64).sum()
            }
            Self::Distance => walk.moves.iter().map(distance).sum(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(range) => write!(f, "length {range}"),
            Self::Cells(range) => write!(f, "length {range} cells"),
            Self::Visit(set) => write!(f, "visit {set}"),
            Self::Visits(range, set) => write!(f, "visit {range} of {set}"),
            Self::Pass(stages) => write!(f, "pass {}", super::text::join_items(stages, " then ")),
            Self::PassInOrder(set) => write!(f, "pass {set} in order"),
            Self::Enter { door, key } => write!(f, "enter {door} after {key}"),
            Self::Spell(word) => write!(f, "spell \"{word}\""),
            Self::Follow(letters) => write!(f, "follow \"{letters}\""),
            Self::Numbered => f.write_str("numbered"),
            Self::Turns(range) => write!(f, "turns {range}"),
            Self::Straight(range) => write!(f, "straight {range}"),
            Self::Step(condition) => write!(f, "step {condition}"),
            Self::Budget(range) => write!(f, "budget {range}"),
        }
    }
}

//! Exhaustive depth-first enumeration of move sequences, filtered by the rules.

use super::board::Cell;
use super::moves::Move;
use super::puzzle::Puzzle;
use super::rule::{Cost, Rule};
use super::set::Set;
use super::walk::Walk;

/// A puzzle with more sequences of moves than this is skipped.
const MAX_SEQUENCE_COUNT: usize = 20_000;

#[derive(Clone)]
pub struct Solution {
    /// A loop repeats its first cell last.
    pub cells: Vec<Cell>,
    pub cost: f64,
    pub(super) moves: Vec<Move>,
}

impl Solution {
    pub(super) fn as_walk<'a>(&'a self, puzzle: &'a Puzzle) -> Walk<'a> {
        Walk { puzzle, cells: &self.cells, moves: &self.moves }
    }
}

impl Puzzle {
    /// Every path, in the order of `list`, or `None` above [`MAX_SEQUENCE_COUNT`].
    pub fn enumerate_paths(&self) -> Option<Vec<Solution>> {
        let mut search = Search {
            puzzle: self,
            adjacency_lists: self.board.iter_cells().map(|cell| self.list_moves(cell)).collect(),
            max_move_count: self.get_max_move_count().unwrap_or(usize::MAX),
            sequence_budget: MAX_SEQUENCE_COUNT,
            solutions: Vec::new(),
        };
        for start in self.iter_open_cells_in(&self.from) {
            search.extend_walk(&mut vec![start], &mut Vec::new())?;
        }
        Some(search.solutions)
    }

    /// The puzzle in which every cell is a goal, as for `reach`.
    pub fn with_any_goal(&self) -> Self {
        Self { to: Some(Set::select_all(&self.board)), ..self.clone() }
    }

    /// A sufficient condition for symmetry under path reversal, which `undirected` requires.
    pub fn is_reversible(&self) -> bool {
        let has_reverse = |current_move: Move| {
            self.list_moves(current_move.to).iter().any(|back| back.to == current_move.from)
        };
        let is_order_independent =
            |rule: &Rule| matches!(rule, Rule::Moves(_) | Rule::Cells(_) | Rule::Visit(_) | Rule::Visits(..));
        !self.revisit
            && matches!(self.cost, Cost::Moves)
            && self.rules.iter().all(is_order_independent)
            && self.board.iter_cells().flat_map(|cell| self.list_moves(cell)).all(has_reverse)
    }

    /// The upper bound of `length`, which bounds the moves in either unit.
    fn get_max_move_count(&self) -> Option<usize> {
        self.rules.iter().find_map(|rule| match rule {
            Rule::Moves(range) | Rule::Cells(range) => range.get_maximum(),
            _ => None,
        })
    }

    fn has_valid_end(&self, cells: &[Cell]) -> bool {
        let (first, last, moves) = (cells[0], cells[cells.len() - 1], cells.len() - 1);
        match &self.to {
            Some(goals) => goals.contains(last),
            None => last == first && moves >= if self.revisit { 2 } else { 3 },
        }
    }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    adjacency_lists: Vec<Vec<Move>>,
    max_move_count: usize,
    sequence_budget: usize,
    solutions: Vec<Solution>,
}

impl Search<'_> {
    fn extend_walk(&mut self, cells: &mut Vec<Cell>, moves: &mut Vec<Move>) -> Option<()> {
        let puzzle = self.puzzle;
        self.sequence_budget = self.sequence_budget.checked_sub(1)?;
        let walk = Walk { puzzle, cells, moves };
        if puzzle.has_valid_end(cells) && puzzle.rules.iter().all(|rule| rule.is_satisfied_by(&walk)) {
            let cost = puzzle.cost.evaluate_walk(&walk);
            self.solutions.push(Solution { cells: cells.clone(), moves: moves.clone(), cost });
        }
        let last = cells[moves.len()];
        let is_closed = !puzzle.revisit && !moves.is_empty() && last == cells[0];
        if is_closed || moves.len() == self.max_move_count {
            return Some(());
        }
        for next in self.adjacency_lists[last].clone() {
            let closes_loop = puzzle.to.is_none() && next.to == cells[0];
            if puzzle.revisit || closes_loop || !cells.contains(&next.to) {
                cells.push(next.to);
                moves.push(next);
                self.extend_walk(cells, moves)?;
                cells.pop();
                moves.pop();
            }
        }
        Some(())
    }
}

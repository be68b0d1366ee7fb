//! The inverse of a path: from each cell to the indices at which it is visited.

use std::collections::BTreeMap;

use crate::grid::Cell;
use crate::ir::Puzzle;

/// For each cell on a path, its indices in the path in ascending order.
pub type Visits = BTreeMap<Cell, Vec<usize>>;

/// Keeps the first `max_visit_count` indices of each cell. The move that closes a loop is not a visit.
pub fn index_visits(puzzle: &Puzzle, cells: &[Cell], max_visit_count: usize) -> Visits {
    let is_closed = puzzle.is_loop() && cells.len() > 3 && cells.first() == cells.last();
    let mut visits = Visits::new();
    for (index, &cell) in cells[..cells.len() - usize::from(is_closed)].iter().enumerate() {
        let indices = visits.entry(cell).or_default();
        if indices.len() < max_visit_count {
            indices.push(index);
        }
    }
    visits
}

pub fn has_revisits(visits: &Visits) -> bool {
    visits.values().any(|indices| indices.len() > 1)
}

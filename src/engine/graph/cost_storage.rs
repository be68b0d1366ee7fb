//! Where the move graph stores the cost of a move.

use crate::ir::{Cost, Expr, Puzzle};

/// Chosen by what the cost of a move depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostStorage {
    /// It depends on the stride alone.
    PerStride,
    /// It is the value of the cell entered. The arcs omit it, so that cells still share patterns.
    CellValue,
    /// It depends on the two cells in some other way.
    PerArc,
    /// It depends on history. The arcs cost 0, and the constraint automaton gives the true cost.
    History,
}

impl CostStorage {
    pub fn from_puzzle(puzzle: &Puzzle) -> Self {
        match &puzzle.cost_model.cost {
            Cost::Values | Cost::PerMove(Expr::Next) => {
                if puzzle.open.iter().all(|cell| puzzle.get_value(cell) >= 0) {
                    Self::CellValue
                } else {
                    Self::PerArc
                }
            }
            Cost::PerMove(expr) if expr.reads_history() => Self::History,
            Cost::PerMove(expr) if expr.reads_cells() => Self::PerArc,
            Cost::PerMove(_) | Cost::Cells | Cost::Distance => Self::PerStride,
        }
    }
}

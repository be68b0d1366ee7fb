//! The edge-set form of a constraint: what it requires of the set of moves that a solution uses.

use crate::grid::{Cell, CellSet};
use crate::ir::bounds::Bounds;
use crate::ir::expr::Expr;

/// The form that solvers read when they choose moves in no particular order.
#[derive(Clone, Copy, Debug)]
pub enum EdgeSetForm<'a> {
    /// Only moves that make this history-free expression true may be used. The move graph omits the rest.
    MoveFilter(&'a Expr),
    /// Each of these cells is used.
    RequiredCells(&'a CellSet),
    /// The number of moves, or of cells, is within the bounds.
    Length(LengthUnit, Bounds),
    /// The number of visits to these cells is within the bounds.
    VisitCount(&'a CellSet, Bounds),
    /// The total cost is within the bounds.
    Cost(Bounds),
    /// The set of moves alone does not decide the constraint.
    OrderDependent(VisitOrder<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LengthUnit {
    Moves,
    Cells,
}

/// An order-dependent constraint as an order on cells or a rule on consecutive moves, if it is exactly that.
#[derive(Clone, Copy, Debug)]
pub enum VisitOrder<'a> {
    /// A cell of each stage is visited, each later than the last.
    Stages(&'a [CellSet]),
    /// Each cell is visited after exactly this many moves. Sorted by cell.
    FixedPositions(&'a [(Cell, u64)]),
    /// The number of changes of direction is within the bounds.
    Turns(Bounds),
    /// The number of moves in each maximal run in one direction is within the bounds.
    RunLengths(Bounds),
    /// Each move makes this expression true. It reads the heading, and no other history.
    HeadingFilter(&'a Expr),
    /// Only the automaton form expresses the constraint.
    Other,
}

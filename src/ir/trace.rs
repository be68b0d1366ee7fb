//! A record of the steps of a search.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::answer::{Answer, Status};
use super::fault::Origin;
use crate::grid::Cell;

/// The first events of a search. Replaying them needs no knowledge of the puzzle.
#[derive(Clone, Debug, Serialize)]
pub struct Trace {
    /// The name of the variant that ran.
    pub variant: String,
    /// The events, in order.
    pub events: Vec<Event>,
    /// Whether the search continued past the last event.
    pub is_truncated: bool,
    /// Whether an undo unmarks its cell.
    pub unmarks: bool,
    /// Why the variant is unsound for this query, if it is.
    pub unsound: Option<&'static str>,
}

/// One step of a search. Each `Step`, `Refused` and `Prune` consumes the first untried exit of the path's
/// last cell or, if the path is empty, a start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// Appends a cell to the path.
    Step {
        /// The new last cell.
        cell: Cell,
        /// The targets of its moves, in search order.
        exits: Vec<Cell>,
        /// Whether the move closes a loop, in which case it is not a node.
        closing: bool,
    },
    /// A move is not allowed.
    Refused {
        /// The target of the move.
        cell: Cell,
        /// What forbids it.
        why: RefusalReason,
    },
    /// A move is allowed, but cannot lead to a solution that the query needs.
    Prune {
        /// The target of the move.
        cell: Cell,
        /// The proof of that.
        cut: PruneReason,
    },
    /// The current path is a solution.
    Solution {
        /// Its cost.
        cost: u64,
    },
    /// The last cell is not a goal, and has no exits.
    DeadEnd,
    /// The last cell's subproblem is memoized, so its exits are skipped.
    Recall {
        /// The number of solutions of that subproblem. It is serialized as a string of digits.
        #[serde(serialize_with = "serialize_digits")]
        paths: BigUint,
    },
    /// Removes the last cell from the path.
    Undo,
    /// Iterative deepening starts an iteration.
    Deepen {
        /// The depth limit of the iteration.
        limit: u64,
        /// Whether the limit is on cost, rather than on moves.
        is_cost: bool,
    },
}

fn serialize_digits<S: Serializer>(number: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RefusalReason {
    /// It violates this setting.
    Rule(Origin),
    /// It would close a loop with too few moves.
    ShortLoop,
    /// An earlier branch marked the cell, and the variant never unmarks.
    Marked,
}

/// Why a branch was pruned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PruneReason {
    /// The distance to a goal exceeds the remaining moves.
    TooFar,
    /// The minimum cost to a goal exceeds the remaining budget.
    OverBudget,
    /// Not even a walk that repeats cells could satisfy the constraints from here.
    InfeasibleRelaxation,
    /// Under `revisit`, the walk has already been on this cell in the same state of the constraints.
    RepeatedState,
    /// The colors of the remaining cells rule out every allowed length.
    Parity,
    /// No goal is reachable.
    GoalCutOff,
    /// A required cell is unreachable.
    RequiredCutOff,
    /// The reachable cells are too few for the minimum length or cost.
    TooFewCells,
    /// This required cell could be entered but not left.
    DeadEnd(Cell),
    /// The branch cannot improve on the incumbent.
    Bound,
    /// The branch exceeds the depth limit of iterative deepening.
    TooDeep,
}

/// The counters of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SearchTotals {
    /// The times that a cell was appended to the path, the first cell included.
    pub nodes: u64,
    /// The nodes that were undone.
    pub backtracks: u64,
    /// The moves that were pruned.
    pub prunes: u64,
    /// The nodes without an exit that were not solutions.
    pub dead_ends: u64,
    /// The solutions that were enumerated, rather than recalled.
    pub solutions: u64,
}

/// The result of running one variant on one thread.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Its method is the variant's name. The paths of a listing are counted, and not kept.
    pub answer: Answer,
    /// The work done.
    pub totals: SearchTotals,
    /// Why the variant is unsound for this query, if it is.
    pub unsound: Option<&'static str>,
}

impl Trial {
    /// Whether the search finished, and its variant is sound.
    pub fn is_conclusive(&self) -> bool {
        self.answer.status == Status::Done && self.unsound.is_none()
    }
}

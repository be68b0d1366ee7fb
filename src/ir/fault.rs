//! Errors in a puzzle that only the engine can detect.

use crate::grid::Cell;

/// Identifies the setting that a constraint or a cost came from. Only the interpreter can resolve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Origin(pub(crate) u32);

/// An error in a puzzle or a query. [`Job::diagnose`](crate::Job::diagnose) describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) kind: FaultKind,
    /// The setting at fault; `None` for the query itself.
    pub(crate) origin: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An expression overflows 64 bits on this move.
    Overflow {
        from: Cell,
        to: Cell,
    },
    DivisionByZero {
        from: Cell,
        to: Cell,
    },
    /// Entering `cell` has a negative cost.
    NegativeCost {
        cell: Cell,
        cost: i64,
    },
    /// The total cost of a path overflows 63 bits.
    CostOverflow,
    /// There are infinitely many paths, or no longest one.
    InfinitelyManyPaths,
    /// Under `undirected`, this move cannot be made in reverse, or at the same cost.
    OneWayMove {
        from: Cell,
        to: Cell,
    },
    /// Under `undirected`, a rule or the cost differs in reverse.
    OneWayRule,
    UndirectedRevisit,
    /// The variant cannot answer this query, for this reason.
    UnsoundVariant(&'static str),
}

impl FaultKind {
    pub fn with_origin(self, origin: impl Into<Option<Origin>>) -> Fault {
        Fault { kind: self, origin: origin.into() }
    }
}

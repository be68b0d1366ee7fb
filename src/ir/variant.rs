//! A configuration of the backtracker.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub name: String,
    pub order: MoveOrder,
    pub prunes: Vec<Prune>,
    /// Remember each subproblem that has been solved in full.
    pub memo: bool,
    /// Search again and again, with a growing limit on cost.
    pub deepen: bool,
    /// Free a cell when the path backs out of it.
    pub unmark: bool,
}

/// The order in which moves are tried. Ties keep the written order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveOrder {
    Written,
    FewestExits,
    NearestGoal,
    Random,
}

/// A reason to cut a branch early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prune {
    /// The goal is further than the limits allow.
    Distance,
    /// The colours of the cells rule out every allowed length.
    Parity,
    /// The goal, or a cell that must be visited, is cut off.
    Reach,
    /// A cell that must be visited could be entered but not left.
    DeadEnd,
    /// The branch cannot beat the best path so far.
    Bound,
}

impl Prune {
    pub const ALL: [Self; 5] = [Self::Distance, Self::Parity, Self::Reach, Self::DeadEnd, Self::Bound];
}

impl Variant {
    /// Try, recurse, undo.
    pub fn new_naive() -> Self {
        Self {
            name: "naive".into(),
            order: MoveOrder::Written,
            prunes: Vec::new(),
            memo: false,
            deepen: false,
            unmark: true,
        }
    }

    /// Every prune that applies.
    pub fn new_pruned() -> Self {
        Self { name: "pruned".into(), prunes: Prune::ALL.into(), ..Self::new_naive() }
    }
}

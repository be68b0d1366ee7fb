//! What is asked about a puzzle.

use super::{Bounds, Puzzle, Variant};
use crate::grid::{Cell, Offset};

#[derive(Clone, Debug)]
pub struct Query {
    pub question: Question,
    /// `None` leaves the choice of method to the planner.
    pub variant: Option<Variant>,
    pub seed: u64,
}

/// An `objective` restricts a question to the optimal paths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Find,
    List {
        limit: Option<u64>,
        only: Option<Objective>,
    },
    Count(CountOptions),
    Optimum(Objective),
    Sample {
        draws: u64,
        only: Option<Objective>,
    },
    Heatmap {
        only: Option<Objective>,
    },
    /// The puzzle's goal is every open cell.
    Reach,
    Verify(Route),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Shortest,
    Longest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountOptions {
    pub objective: Option<Objective>,
    pub by_length: bool,
    /// At least 1.
    pub modulus: Option<u64>,
    pub undirected: bool,
}

impl Objective {
    /// The costs that are better than `cost`.
    pub fn get_better_costs(self, cost: u64) -> Bounds {
        match self {
            Self::Shortest => cost.checked_sub(1).map_or(Bounds::EMPTY, |max| Bounds { min: 0, max }),
            Self::Longest => Bounds { min: cost + 1, ..Bounds::UNBOUNDED },
        }
    }

    /// The costs that are at least as good as `cost`.
    pub fn get_equal_or_better_costs(self, cost: u64) -> Bounds {
        match self {
            Self::Shortest => Bounds { min: 0, max: cost },
            Self::Longest => Bounds { min: cost, ..Bounds::UNBOUNDED },
        }
    }
}

/// A route that may or may not be a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// Moves from a start cell.
    Directions(Vec<Offset>),
    /// At least one cell; walls are allowed.
    Cells(Vec<Cell>),
}

impl Question {
    /// The objective, if the question concerns only optimal paths.
    pub fn get_objective(&self) -> Option<Objective> {
        match *self {
            Self::Optimum(objective) => Some(objective),
            Self::Count(CountOptions { objective, .. })
            | Self::List { only: objective, .. }
            | Self::Sample { only: objective, .. }
            | Self::Heatmap { only: objective } => objective,
            Self::Find | Self::Reach | Self::Verify(_) => None,
        }
    }

    /// Why `variant` might answer this question wrongly; `None` if it is sound.
    pub fn explain_unsoundness(&self, variant: &Variant, puzzle: &Puzzle) -> Option<&'static str> {
        let is_plain_find = *self == Self::Find && puzzle.has_only_moves() && !puzzle.revisit;
        match self {
            Self::Verify(_) => None,
            _ if !variant.unmark && (variant.deepen || !is_plain_find) => {
                Some("it never unmarks a cell, which is right only for a `find` with no rules")
            }
            Self::Find | Self::Optimum(Objective::Shortest) => None,
            _ => variant.deepen.then_some(
                "it stops at the first depth that has a path, which suits only `find` and `shortest`",
            ),
        }
    }

    /// The keyword of the query.
    pub fn get_keyword(&self) -> &'static str {
        match self {
            Self::Find => "find",
            Self::List { .. } => "list",
            Self::Count(_) => "count",
            Self::Optimum(Objective::Shortest) => "shortest",
            Self::Optimum(Objective::Longest) => "longest",
            Self::Sample { .. } => "sample",
            Self::Heatmap { .. } => "heatmap",
            Self::Reach => "reach",
            Self::Verify(_) => "verify",
        }
    }
}

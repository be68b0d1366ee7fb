//! The answer to a query.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{Fault, Origin};
use crate::grid::{Cell, Offset};
use crate::runtime::Stop;

/// A query's answer, or the paths that lead up to it.
pub enum Reply {
    /// The whole answer.
    Answer(Answer),
    /// For `list` and `sample`.
    Listing(Box<dyn Listing>),
}

impl Reply {
    /// The final answer. The paths of a listing are discarded.
    pub(crate) fn into_answer(self) -> Result<Answer, Fault> {
        match self {
            Self::Answer(answer) => Ok(answer),
            Self::Listing(mut listing) => {
                while listing.next_path().is_some() {}
                listing.finish()
            }
        }
    }
}

/// Paths that are found as they are asked for. Unlike [`Job::paths`](crate::Job::paths), it copies none.
pub trait Listing: Send {
    /// The next path; `None` once the listing is done, stopped or at fault.
    fn next_path(&mut self) -> Option<&Path>;

    /// How the listing ended.
    fn finish(self: Box<Self>) -> Result<Answer, Fault>;
}

/// What a query found, and whether that is final.
#[derive(Clone, Debug)]
pub struct Answer {
    /// If the query was stopped: a lower bound, or the best path so far.
    pub finding: Finding,
    /// Whether the query ran to its end.
    pub status: Status,
    /// Why there is no path, where the reason is simple.
    pub no_path: Option<NoPath>,
    /// The work done.
    pub stats: Stats,
}

impl Answer {
    /// The path that `find`, `shortest` or `longest` found, or that `verify` accepted.
    pub fn path(&self) -> Option<&Path> {
        match &self.finding {
            Finding::Path(Some(path)) | Finding::Verdict(Ok(path)) => Some(path),
            _ => None,
        }
    }

    /// An answer with no finding.
    pub(crate) fn new_unknown(status: Status) -> Self {
        Self { finding: Finding::Unknown, status, no_path: None, stats: Stats::default() }
    }
}

/// Whether a query ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The finding is exact.
    Done,
    /// The finding is partial.
    Stopped(Stop),
}

/// In [`Finding::Reach`], a cell that no path ends on.
pub const UNREACHED: u64 = u64::MAX;

/// The result of each kind of query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The query was stopped before anything was proven.
    Unknown,
    /// For `find`, `shortest` and `longest`.
    Path(Option<Path>),
    /// How many paths `list` or `sample` gave.
    Listed(u64),
    /// For `count`.
    Count(Count),
    /// For each cell in reading order, how many paths include it.
    Heatmap(Vec<BigUint>),
    /// For each cell in reading order, the least cost of a path to it, or [`UNREACHED`].
    Reach(Vec<u64>),
    /// For `verify`.
    Verdict(Result<Path, Breach>),
}

/// A path through the grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// Each cell's index in reading order. A loop repeats its first cell last.
    pub cells: Vec<Cell>,
    /// The cost, which is in fixed point under `cost distance`: see [`Job::cost`](crate::Job::cost).
    pub cost: u64,
}

impl Path {
    /// How many moves it makes.
    pub fn moves(&self) -> usize {
        self.cells.len() - 1
    }
}

/// A number of paths.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// How many there are in all.
    pub total: BigUint,
    /// Under `by length`: how many there are of each number of moves that has any.
    pub by_length: Option<BTreeMap<u64, BigUint>>,
}

impl Count {
    pub(crate) fn from_total(total: impl Into<BigUint>) -> Self {
        Self { total: total.into(), by_length: None }
    }

    /// From the number of paths of each length.
    pub(crate) fn from_counts_by_length(counts: impl IntoIterator<Item = (u64, BigUint)>) -> Self {
        let counts: BTreeMap<_, _> =
            counts.into_iter().filter(|(_, paths)| *paths != BigUint::ZERO).collect();
        Self { total: counts.values().sum(), by_length: Some(counts) }
    }

    pub(crate) fn reduce_modulo(&mut self, modulus: u64) {
        self.total %= modulus;
        self.by_length.iter_mut().flat_map(BTreeMap::values_mut).for_each(|paths| *paths %= modulus);
    }
}

/// Why a route is not a path. [`Job::breach_text`](crate::Job::breach_text) describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// The route up to where it goes wrong: never empty.
    pub cells: Vec<Cell>,
    pub(crate) kind: BreachKind,
}

/// What is wrong at the last cell of a [`Breach`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BreachKind {
    NotAStart,
    Wall,
    /// No move leads here from the cell before.
    NotAMove,
    /// No move leads on from here in this direction.
    Blocked(Offset),
    Repeated,
    NotAGoal,
    /// A loop with too few moves.
    ShortLoop,
    /// Coming here breaks this rule.
    Broken(Origin),
    /// The route ends here with this rule not met.
    Unmet(Origin),
}

/// A simple reason why a puzzle has no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPath {
    /// Every start is a wall.
    StartIsWall,
    /// Every goal is a wall.
    GoalIsWall,
    /// No moves lead from a start to a goal.
    Disconnected,
    /// A required cell is on no walk from a start to a goal.
    CutOff(Cell),
    /// A cell that must be visited could be entered but not left.
    DeadEnd(Cell),
    /// Every move changes colour, so each path has an even (or else odd) number of moves, and no
    /// allowed length has.
    LengthParity {
        /// Whether each path's number of moves is even.
        even: bool,
    },
    /// Every move changes colour, and the cells to visit have too many of one colour.
    TourParity,
    /// The upper limit on length is too low.
    TooShort {
        /// A path needs at least this many moves.
        needed: u64,
    },
    /// The lower limit on length is too high.
    TooLong {
        /// A path has room for at most this many moves.
        room: u64,
    },
}

/// The work done for a query.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// The method that ran, such as `breadth-first`.
    pub method: String,
    /// The nodes searched, or the states processed.
    pub nodes: u64,
    /// Wall-clock time.
    pub seconds: f64,
    /// Each solver that ran, in order of its first turn. Empty for `compare` and for the rows of a scenario.
    pub solvers: Vec<SolverStats>,
}

/// The work of one solver on a query, over all of its turns.
#[derive(Clone, Debug, serde::Serialize)]
pub struct SolverStats {
    /// Its name, as in [`Stats::method`].
    pub method: String,
    /// The nodes searched, or the states processed.
    pub nodes: u64,
    /// Wall-clock time.
    pub seconds: f64,
}

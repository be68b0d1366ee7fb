//! The `Solver` trait.

use super::applicability::Applicability;
use super::context::SearchContext;
use super::outcome::Outcome;
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::grid::Cell;
use crate::ir::{Path, Puzzle};
use crate::runtime::{Control, Stop};

/// The name by which statistics and `explain` report a solver, and by which tests force it.
pub type SolverId = &'static str;

/// An exact method for some class of problems. A solver knows nothing of the other solvers.
pub trait Solver: Sync {
    fn get_id(&self) -> SolverId;

    /// Whether it serves a query that names a variant with `using`, `order` or `prune`.
    fn accepts_variant(&self) -> bool {
        false
    }

    /// Says whether it applies and what it would cost, without searching.
    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort>;

    /// Solves a problem that it assessed as applicable, within the node budget of `context`.
    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort>;

    /// Preprocesses `puzzles` for many `shortest` queries. They are nonempty and differ only in their open
    /// cells. `None` if the solver does not apply, or if one query on each thread exceeds the memory limit.
    fn prepare_batch(
        &self,
        _puzzles: &[&Puzzle],
        _control: &Control,
    ) -> Result<Option<Box<dyn PreparedSolver>>, Stop> {
        Ok(None)
    }
}

/// The result of [`Solver::prepare_batch`], which any number of threads may query at once.
pub trait PreparedSolver: Send + Sync {
    /// A shortest path in the puzzle at `puzzle_index`, and the number of nodes expanded. `endpoints` are the
    /// start and the goal, either of which may be a wall.
    fn find_shortest_path(
        &self,
        puzzle_index: usize,
        endpoints: [Cell; 2],
        control: &Control,
    ) -> (Result<Option<Path>, Stop>, u64);
}

/// The result of one turn of a solver.
pub enum Attempt {
    Solved(Outcome),
    /// It cannot prove an answer to this problem.
    Declined,
    BudgetExhausted,
}

impl From<Option<Outcome>> for Attempt {
    fn from(outcome: Option<Outcome>) -> Self {
        outcome.map_or(Self::Declined, Self::Solved)
    }
}

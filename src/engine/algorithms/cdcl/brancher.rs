//! The interface of a decision heuristic.

use super::assignment::Assignment;
use super::literal::Literal;
use crate::runtime::Stop;

/// A decision heuristic for a solver whose propagator list has the type `P`.
pub trait Brancher<P> {
    /// Returns an unassigned literal, or `None` to accept `assignment` as a solution. Propagation is at a
    /// fixpoint, so `None` is correct once all variables are assigned; a brancher that can complete a
    /// partial assignment may return it earlier.
    fn select_decision(&mut self, assignment: &Assignment, propagators: &P) -> Result<Option<Literal>, Stop>;
}

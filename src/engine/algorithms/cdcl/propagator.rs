//! Propagators: constraints that are given as code instead of clauses.

use super::assignment::{Assignment, PropagationResult};
use super::literal::Literal;

/// A constraint that explains each implied literal and each conflict by literals that are true. An
/// explanation must stay valid for the lifetime of the solver, since learned clauses depend on it.
pub trait Propagator {
    /// Implies the literals that hold unconditionally. Called at level 0, before any other method.
    fn propagate_root(&mut self, _assignment: &mut Assignment) -> PropagationResult {
        Ok(())
    }

    /// Local propagation. Called in trail order for each `literal` that has become true, including those
    /// of variables that the constraint does not use. A call that was stopped may be repeated.
    fn propagate_literal(&mut self, _assignment: &mut Assignment, _literal: Literal) -> PropagationResult {
        Ok(())
    }

    /// Global propagation. Called at each fixpoint of local propagation, and so before each decision and
    /// before a solution is accepted.
    fn check_assignment(&mut self, _assignment: &mut Assignment) -> PropagationResult {
        Ok(())
    }

    /// Discards any state that was derived at a decision level above `level`.
    fn backtrack_to(&mut self, _level: u32) {}
}

/// Propagators in priority order: `check_assignment` runs only if no earlier propagator implied a literal.
/// With a tuple the calls are resolved at compile time, and a brancher can read each element. A vector
/// suits constraints that are known only at run time.
pub trait PropagatorList {
    fn visit_propagators(
        &mut self,
        visit: impl FnMut(&mut dyn Propagator) -> PropagationResult,
    ) -> PropagationResult;
}

impl PropagatorList for Vec<Box<dyn Propagator + '_>> {
    fn visit_propagators(
        &mut self,
        mut visit: impl FnMut(&mut dyn Propagator) -> PropagationResult,
    ) -> PropagationResult {
        self.iter_mut().try_for_each(|propagator| visit(propagator.as_mut()))
    }
}

macro_rules! implement_propagator_list {
    ($($element:ident $index:tt),+) => {
        impl<$($element: Propagator),+> PropagatorList for ($($element,)+) {
            #[inline(always)]
            fn visit_propagators(
                &mut self,
                mut visit: impl FnMut(&mut dyn Propagator) -> PropagationResult,
            ) -> PropagationResult {
                $(visit(&mut self.$index)?;)+
                Ok(())
            }
        }
    };
}

implement_propagator_list!(A 0);
implement_propagator_list!(A 0, B 1);
implement_propagator_list!(A 0, B 1, C 2);

//! `step`: every move makes an expression true.

use super::definition::{ConstraintDefinition, Environment, Feature, Properties};
use super::edge_set::{EdgeSetForm, VisitOrder};
use crate::ir::expr::Expr;
use crate::ir::fault::FaultKind;
use crate::ir::solution::Solution;
use crate::ir::step::{History, Move};

#[derive(Clone, Debug)]
pub struct StepCondition {
    condition: Expr,
    reads_history: bool,
    reads_move_number: bool,
}

impl StepCondition {
    pub fn new(condition: Expr) -> Self {
        Self {
            reads_history: condition.reads_history(),
            reads_move_number: condition.reads_move_number(),
            condition,
        }
    }
}

impl ConstraintDefinition for StepCondition {
    #[inline]
    fn accept_move(
        &self,
        _: &mut [u64],
        step: &Move,
        history: History,
        environment: &Environment,
    ) -> Result<bool, FaultKind> {
        Ok(self.condition.evaluate(environment.grid, environment.values, step, history)? != 0)
    }

    fn get_deficit(&self, _: &[u64], _: &Environment) -> u64 {
        0
    }

    fn estimate_state_count(&self, environment: &Environment) -> u64 {
        if self.reads_move_number { environment.grid.get_shape().area() as u64 } else { 1 }
    }

    fn list_features(&self) -> Vec<Feature<'_>> {
        vec![Feature::Expr(&self.condition)]
    }

    fn get_edge_set_form(&self) -> EdgeSetForm<'_> {
        if !self.reads_history {
            EdgeSetForm::MoveFilter(&self.condition)
        } else if self.reads_move_number {
            EdgeSetForm::OrderDependent(VisitOrder::Other)
        } else {
            EdgeSetForm::OrderDependent(VisitOrder::HeadingFilter(&self.condition))
        }
    }

    fn check_solution(&self, solution: &Solution, environment: &Environment) -> Result<bool, FaultKind> {
        for (step, history) in solution.iter_moves() {
            if self.condition.evaluate(environment.grid, environment.values, step, history)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_reversible(&self, environment: &Environment) -> bool {
        !self.reads_history || !environment.has_initial_heading && self.condition.reads_only_turns()
    }

    fn get_properties(&self) -> Properties<'_> {
        let reads_move_number = self.reads_move_number;
        Properties {
            reads_heading: self.condition.reads_heading(),
            move_count_horizon: if reads_move_number { u64::MAX } else { 0 },
            is_synchronous: reads_move_number,
            is_monotone: !self.reads_history,
            ..Properties::default()
        }
    }
}

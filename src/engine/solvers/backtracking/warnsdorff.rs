//! Backtracking ordered by Warnsdorff's rule, for a numbered tour with long gaps between its clues.

use super::query::solve_with_variant;
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, SearchContext, Solver, SolverId,
};
use crate::ir::constraint::VisitOrder;
use crate::ir::{ConstraintDefinition, EdgeSetForm, MoveOrder, Puzzle, Question, Variant};

/// With denser clues, the next clue constrains the path more than the number of exits does.
const MIN_CELLS_PER_CLUE: usize = 12;

pub struct WarnsdorffSolver;

impl Solver for WarnsdorffSolver {
    fn get_id(&self) -> SolverId {
        "warnsdorff"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        if problem.query.question != Question::Find || !has_sparse_clues(&problem.puzzle) {
            return Ok(Applicability::IRRELEVANT);
        }
        let node_budget = problem.control.get_config().warnsdorff_node_budget;
        let reason = "few numbers are given, so moving to the cell with the fewest exits often finds a tour";
        Ok(Assessment::new(CostEstimate::Speculative { node_budget }, reason).into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let variant = Variant { order: MoveOrder::FewestExits, ..Variant::new_pruned() };
        solve_with_variant(problem, context, &variant, None)
    }
}

fn has_sparse_clues(puzzle: &Puzzle) -> bool {
    puzzle.constraints.iter().any(|constraint| match constraint.kind.get_edge_set_form() {
        EdgeSetForm::OrderDependent(VisitOrder::FixedPositions(clues)) => {
            MIN_CELLS_PER_CLUE * clues.len() < puzzle.open.len()
        }
        _ => false,
    })
}

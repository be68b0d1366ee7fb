//! Where best-first search applies, and what it costs.

use super::all_targets::solve_reach;
use super::single_path::{find_path, get_algorithm_name};
use crate::engine::abort::Abort;
use crate::engine::graph::product::is_upper_bound_only;
use crate::engine::problem::Problem;
use crate::engine::problem::classification::{
    find_intractable_rules, is_unweighted_path_problem, list_origins,
};
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, SearchContext, Solver, SolverId,
};
use crate::ir::{Objective, Question};

/// The product graph allocates nodes in pages, and a search settles only some of each page.
const SECONDS_PER_PRODUCT_NODE: f64 = 4e-8;

pub struct ShortestPathSolver;

impl Solver for ShortestPathSolver {
    fn get_id(&self) -> SolverId {
        "best-first"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let (puzzle, question) = (&problem.puzzle, &problem.query.question);
        let non_monotone = list_origins(puzzle, |constraint| !is_upper_bound_only(puzzle, constraint));
        if !matches!(question, Question::Find | Question::Optimum(Objective::Shortest) | Question::Reach) {
            let is_subquery = question.get_objective() == Some(Objective::Shortest) && !puzzle.revisit;
            return Ok(Applicability::Unsupported(if is_subquery { non_monotone } else { Vec::new() }));
        }
        let intractable = find_intractable_rules(problem)?;
        let cost_estimate = match intractable[..] {
            _ if has_too_many_required_cells(problem)? => CostEstimate::Prohibitive,
            [] => CostEstimate::Linear,
            _ => CostEstimate::Unpredictable {
                probe_node_count: None,
                seconds_per_node: SECONDS_PER_PRODUCT_NODE,
            },
        };
        let is_complete = puzzle.has_only_moves() && !puzzle.cost_model.reads_history()
            || puzzle.revisit
            || problem.analysis.is_acyclic()?;
        Ok(Applicability::Applicable(Assessment {
            is_complete,
            algorithm: Some(get_algorithm_name(problem)?.into()),
            culprits: if is_complete { intractable } else { non_monotone },
            ..Assessment::new(cost_estimate, "a cheapest walk is the answer, if it is a path")
        }))
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let outcome = match problem.query.question {
            Question::Reach => solve_reach(problem, context)?,
            _ => find_path(problem, context)?,
        };
        // Only a search that is complete gets a budget, so it fails only by exhausting that.
        let is_budgeted = context.get_remaining_nodes().is_some();
        Ok(if outcome.is_none() && is_budgeted { Attempt::BudgetExhausted } else { outcome.into() })
    }
}

/// Walks would have a state for each subset of the required cells, and still be likely to repeat a cell.
fn has_too_many_required_cells(problem: &Problem) -> Result<bool, Abort> {
    let puzzle = &problem.puzzle;
    let is_edge_selection = problem.query.question == Question::Find
        && !puzzle.has_only_moves()
        && puzzle.get_required_cells().len() > problem.control.get_config().max_required_cells_for_walks
        && is_unweighted_path_problem(problem)?;
    Ok((is_edge_selection || puzzle.requires_most_cells()) && !problem.analysis.is_acyclic()?)
}

//! The annealing solver: its applicability, and the conversion of its best path to an answer.

use super::annealer::Annealer;
use crate::engine::abort::Abort;
use crate::engine::problem::classification::{find_intractable_rules, is_unweighted_path_problem};
use crate::engine::problem::{Problem, verify};
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::{Finding, Objective, Question};

/// A mutation evaluates the whole route, whose length is about the number of open cells.
const SECONDS_PER_MUTATION_AND_CELL: f64 = 1e-7;

pub struct AnnealingSolver;

impl Solver for AnnealingSolver {
    fn get_id(&self) -> SolverId {
        "annealing"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        if !problem.needs_one_path() {
            return Ok(Applicability::IRRELEVANT);
        }
        // In an unweighted problem a bound rarely proves a path optimal, but `find` needs no proof.
        let is_promising = (problem.query.question == Question::Find
            || !is_unweighted_path_problem(problem)?)
            && has_dense_solutions(problem)?;
        let cost_estimate = match find_intractable_rules(problem)?[..] {
            _ if !is_promising => CostEstimate::Prohibitive,
            [] => CostEstimate::Polynomial,
            // With many cells to visit, routes are long and the search stalls late.
            _ => CostEstimate::Unpredictable {
                probe_node_count: None,
                seconds_per_node: SECONDS_PER_MUTATION_AND_CELL * problem.puzzle.open.len().max(100) as f64,
            },
        };
        let reason = "many paths satisfy the rules, so local search finds one quickly";
        Ok(Assessment { is_complete: false, ..Assessment::new(cost_estimate, reason) }.into())
    }

    /// Declines if it finds no path, or none that is provably optimal. Its best path is then the incumbent.
    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let graph = problem.analysis.get_graph()?;
        let mut annealer = Annealer::new(problem, &graph, context.get_cost_lower_bound())?;
        let result = annealer.run_attempts(context);
        let is_solved = annealer.is_solved();
        if let Some(cells) = annealer.into_best_cells() {
            let path = verify::price_path(&problem.puzzle, cells)?;
            if is_solved {
                return Ok(Attempt::Solved(Outcome::from_finding(Finding::Path(Some(path)))));
            }
            context.offer_incumbent(path);
        }
        result.map(
            |()| if context.is_budget_exhausted() { Attempt::BudgetExhausted } else { Attempt::Declined },
        )
    }
}

/// Whether random mutations are likely to reach a solution, and sooner than backtracking.
fn has_dense_solutions(problem: &Problem) -> Result<bool, Abort> {
    let puzzle = &problem.puzzle;
    let is_objective_unbounded =
        puzzle.is_unbounded() && problem.query.question.get_objective() == Some(Objective::Longest);
    // Constraints can give a small grid a large state space.
    let is_small = puzzle.open.len() < problem.control.get_config().annealing_min_cell_count
        && find_intractable_rules(problem)?.is_empty();
    if is_objective_unbounded || is_small || puzzle.has_constraint(|properties| properties.dictates_cells) {
        return Ok(false);
    }
    Ok(puzzle.revisit || !puzzle.requires_most_cells() && !problem.analysis.is_mostly_corridors()?)
}

//! Answers `shortest revisit visit all` by a Hamiltonian path or cycle, which meets the lower bound.

use std::sync::Arc;

use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::problem::classification::{find_intractable_rules, is_unweighted_path_problem};
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::{Finding, Objective, Puzzle, Question};

pub struct HamiltonianSolver;

impl Solver for HamiltonianSolver {
    fn get_id(&self) -> SolverId {
        "hamiltonian"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let puzzle = &problem.puzzle;
        let applies = puzzle.revisit
            && problem.query.question == Question::Optimum(Objective::Shortest)
            && puzzle.get_required_cells() == puzzle.open
            && is_unweighted_path_problem(&forbid_revisits(problem))?;
        if !applies {
            return Ok(Applicability::IRRELEVANT);
        }
        let has_few_states = find_intractable_rules(problem)?.is_empty();
        let cost_estimate = if has_few_states { CostEstimate::Prohibitive } else { CostEstimate::Polynomial };
        let reason = "a path that visits each cell exactly once would be a shortest one";
        Ok(Assessment { is_complete: false, ..Assessment::new(cost_estimate, reason) }.into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let path = context.solve_subproblem(&forbid_revisits(problem))?;
        Ok(path.map(|path| Outcome::from_finding(Finding::Path(Some(path)))).into())
    }
}

fn forbid_revisits(problem: &Problem) -> Problem {
    let puzzle = Arc::new(Puzzle { revisit: false, ..Puzzle::clone(&problem.puzzle) });
    Problem::new(&puzzle, &problem.query, &problem.control)
}

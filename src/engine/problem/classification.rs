//! Classes of problems, by which solvers judge whether they apply and whether they pay.

use hashbrown::HashSet;

use super::definition::Problem;
use crate::engine::abort::Abort;
use crate::engine::graph::product::{build_relaxation, is_upper_bound_only};
use crate::grid::Cell;
use crate::ir::{Constraint, Objective, Origin, Puzzle, Question};

/// The origins of the constraints that are `is_included`, other than move filters.
pub fn list_origins(puzzle: &Puzzle, is_included: impl Fn(&Constraint) -> bool) -> Vec<Origin> {
    let constraints = puzzle.constraints.iter().filter(|constraint| !constraint.is_move_filter());
    constraints.filter(|constraint| is_included(constraint)).map(|constraint| constraint.origin).collect()
}

/// Under `revisit`, the constraints with too many states for a search over walks to be likely to finish.
pub fn find_intractable_rules(problem: &Problem) -> Result<Vec<Origin>, Abort> {
    const MAX_NODE_COUNT: usize = 1 << 24;
    let puzzle = &problem.puzzle;
    if !puzzle.revisit || puzzle.has_only_moves() {
        return Ok(Vec::new());
    }
    let graph = problem.analysis.get_graph()?;
    let (automaton, _) =
        build_relaxation(&graph, true, MAX_NODE_COUNT, |constraint| !is_upper_bound_only(puzzle, constraint));
    let tractable: HashSet<Origin> =
        automaton.iter_constraints().map(|constraint| constraint.origin).collect();
    Ok(list_origins(puzzle, |constraint| {
        !is_upper_bound_only(puzzle, constraint) && !tractable.contains(&constraint.origin)
    }))
}

/// Whether the problem asks for one path in an unweighted, undirected graph, constrained only by required
/// cells and a minimum length: a Hamiltonian path, a longest path or a path through given cells.
pub fn is_unweighted_path_problem(problem: &Problem) -> Result<bool, Abort> {
    let puzzle = &problem.puzzle;
    let is_supported = |constraint: &Constraint| {
        constraint.is_move_filter() || constraint.is_length() || constraint.is_required_cells()
    };
    let max_useful_length = puzzle.open.len() as u64 - u64::from(!puzzle.is_loop());
    if puzzle.revisit
        || !puzzle.constraints.iter().all(is_supported)
        || puzzle.get_length_bounds().max < max_useful_length
    {
        return Ok(false);
    }
    let is_unweighted = match problem.query.question {
        Question::Find => true,
        // If all moves cost the same, every Hamiltonian path is a shortest one.
        Question::Optimum(best)
            if best == Objective::Longest || puzzle.get_required_cells() == puzzle.open =>
        {
            problem.analysis.get_graph()?.get_uniform_start_and_move_cost().is_some_and(|cost| cost > 0)
        }
        _ => false,
    };
    Ok(is_unweighted
        && !problem.analysis.has_one_way_moves()?
        && (!puzzle.is_loop() || find_loop_anchor(puzzle).is_some()))
}

/// A start that lies on every loop.
pub fn find_loop_anchor(puzzle: &Puzzle) -> Option<Cell> {
    puzzle
        .starts
        .get_single_cell()
        .or_else(|| puzzle.get_required_cells().intersection(&puzzle.starts).iter().next())
}

//! Rewrites a problem into one with the same answer that suits the solvers better.

use std::sync::Arc;

use super::definition::Problem;
use crate::grid::CellSet;
use crate::ir::constraint::VisitOrder;
use crate::ir::{ConstraintDefinition, EdgeSetForm, Goal, MoveRule, Objective, Puzzle, Query, Question};

/// The same question in a simpler form, if it has one.
pub fn simplify_problem(mut problem: Problem) -> Problem {
    let mut puzzle = problem.puzzle.clone();
    rewrite_query(&mut puzzle, &mut problem.query);
    if Arc::ptr_eq(&puzzle, &problem.puzzle) {
        problem
    } else {
        Problem::new(&puzzle, &problem.query, &problem.control)
    }
}

fn rewrite_query(puzzle: &mut Arc<Puzzle>, query: &mut Query) {
    // `undirected` has no effect unless the reverse of some path is a path too.
    if let Question::Count(counting) = &mut query.question {
        counting.undirected &=
            puzzle.is_loop() || puzzle.starts.clone().intersection(puzzle.get_goals()).len() > 1;
    }
    // A trace or a verdict refers to the constraints as they were written.
    if query.variant.is_none()
        && !matches!(query.question, Question::Verify(_))
        && let Some(simplified) = convert_clues_to_ends(puzzle)
    {
        *puzzle = Arc::new(simplified);
    }
    if query.variant.is_none()
        && query.question == Question::Optimum(Objective::Shortest)
        && let Some(reordered) = sort_moves_by_length(puzzle)
    {
        *puzzle = Arc::new(reordered);
    }
}

/// A numbered tour whose only clues are its first and last cell is a Hamiltonian path between them.
fn convert_clues_to_ends(puzzle: &Puzzle) -> Option<Puzzle> {
    let (index, clues) = puzzle.constraints.iter().enumerate().find_map(|(index, constraint)| {
        match constraint.kind.get_edge_set_form() {
            EdgeSetForm::OrderDependent(VisitOrder::FixedPositions(clues))
                if clues.len() <= 2 && !puzzle.is_loop() =>
            {
                Some((index, clues))
            }
            _ => None,
        }
    })?;
    let (mut starts, mut goals) = (puzzle.starts.clone(), puzzle.get_goals().clone());
    for &(cell, moves) in clues {
        let end = match moves {
            0 => &mut starts,
            _ if moves + 1 == puzzle.open.len() as u64 => &mut goals,
            _ => return None,
        };
        *end = end.contains(cell).then(|| CellSet::from_cells(puzzle.get_shape().area(), [cell]))?;
    }
    let mut simplified = Puzzle { starts, goal: Goal::Cells(goals), ..puzzle.clone() };
    simplified.constraints.remove(index);
    Some(simplified)
}

/// Of equally cheap paths, best-first search returns the first in the order of moves. With the
/// shortest offsets first, that path is straight wherever it can be. `None` if nothing would change.
fn sort_moves_by_length(puzzle: &Puzzle) -> Option<Puzzle> {
    let get_length = |rule: &MoveRule| rule.direction.rows.abs() + rule.direction.columns.abs();
    // The written order decides between parallel moves, whose directions a rule or a cost may read.
    let reads_history = !puzzle.has_only_moves() || puzzle.cost_model.reads_history();
    if puzzle.moves.default_rules.is_sorted_by_key(get_length)
        || reads_history && puzzle.moves.may_be_parallel()
    {
        return None;
    }
    let mut reordered = puzzle.clone();
    reordered.moves.default_rules.sort_by_key(get_length);
    Some(reordered)
}

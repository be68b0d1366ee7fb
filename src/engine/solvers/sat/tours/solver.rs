//! The tour solver: classifies a `find` query and selects its encoding.

use super::checkpoints::{MAX_CHECKPOINT_COUNT, find_checkpoint_tour};
use super::numbered::find_numbered_tour;
use crate::engine::abort::Abort;
use crate::engine::algorithms::cdcl::SolveResult;
use crate::engine::problem::Problem;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::grid::{Cell, CellSet};
use crate::ir::constraint::VisitOrder;
use crate::ir::{ConstraintDefinition, EdgeSetForm, Puzzle, Question};

pub struct TourSolver;

impl Solver for TourSolver {
    fn get_id(&self) -> SolverId {
        "tours"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let reason = match classify_tour(problem)? {
            None => return Ok(Applicability::IRRELEVANT),
            Some(TourKind::Numbered) => "the numbered cells restrict the cells of the other positions",
            Some(TourKind::Checkpoints(_)) => {
                "the checkpoints restrict the moves of each segment between them"
            }
        };
        Ok(Assessment::new(CostEstimate::UNKNOWN, reason).into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let result = match classify_tour(problem)? {
            None => return Ok(Attempt::Declined),
            Some(TourKind::Numbered) => find_numbered_tour(problem, context)?,
            Some(TourKind::Checkpoints(checkpoints)) => find_checkpoint_tour(problem, context, &checkpoints)?,
        };
        Ok(match result {
            SolveResult::Satisfiable(cells) => Outcome::from_candidate(problem, cells)?.into(),
            SolveResult::Unsatisfiable => Attempt::Solved(Outcome::NoPath(None)),
            SolveResult::BudgetExhausted => Attempt::BudgetExhausted,
        })
    }
}

enum TourKind {
    /// Some cells have a fixed position in the path.
    Numbered,
    /// The path visits these cells in order, from its start to its goal.
    Checkpoints(Vec<Cell>),
}

/// `None` unless the query is for a Hamiltonian path with exactly one order-dependent constraint.
fn classify_tour(problem: &Problem) -> Result<Option<TourKind>, Abort> {
    let puzzle = &problem.puzzle;
    if problem.query.question != Question::Find
        || puzzle.revisit
        || puzzle.get_required_cells() != puzzle.open
    {
        return Ok(None);
    }
    let forms = puzzle.constraints.iter().map(|constraint| constraint.kind.get_edge_set_form());
    let remaining_forms: Vec<_> = forms
        .filter(|form| !matches!(form, EdgeSetForm::MoveFilter(_) | EdgeSetForm::RequiredCells(_)))
        .collect();
    let is_undirected = !problem.analysis.has_one_way_moves()?;
    Ok(match remaining_forms[..] {
        _ if puzzle.is_loop() => None,
        [EdgeSetForm::OrderDependent(VisitOrder::FixedPositions(_))] => Some(TourKind::Numbered),
        [EdgeSetForm::OrderDependent(VisitOrder::Stages(stages))] if is_undirected => {
            list_checkpoints(puzzle, stages).map(TourKind::Checkpoints)
        }
        _ => None,
    })
}

/// The start, the stages and the goal, if each is a single cell and they are distinct.
fn list_checkpoints(puzzle: &Puzzle, stages: &[CellSet]) -> Option<Vec<Cell>> {
    let mut cells: Vec<Cell> = stages.iter().map(CellSet::get_single_cell).collect::<Option<_>>()?;
    let (start, goal) = (puzzle.starts.get_single_cell()?, puzzle.get_single_goal()?);
    cells.splice(..0, (cells.first() != Some(&start)).then_some(start));
    cells.extend((cells.last() != Some(&goal)).then_some(goal));
    let are_distinct =
        CellSet::from_cells(puzzle.get_shape().area(), cells.iter().copied()).len() == cells.len();
    (are_distinct && (2..=MAX_CHECKPOINT_COUNT).contains(&cells.len())).then_some(cells)
}

//! Where jump point search applies, and where it repays the cost of its table.

use super::index::JumpPointIndex;
use super::jump_table::OFFSETS;
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, PreparedSolver, SearchContext, Solver,
    SolverId,
};
use crate::grid::{Cell, Offset, Shape, Wrap};
use crate::ir::{Corners, Cost, Finding, Mode, MoveRule, NoPath, Objective, Puzzle, Question};
use crate::runtime::{Control, Stop};

/// On a smaller grid, any search takes well under a millisecond.
const MIN_AREA: usize = 1 << 12;
/// The table covers the whole grid, so it pays only if a search without it would cover this fraction.
/// On an open 2000 x 2000 grid, the measured break-even point is between 0.1 and 0.2.
const MIN_SEARCHED_FRACTION: f64 = 0.2;

pub struct JumpPointSolver;

impl Solver for JumpPointSolver {
    fn get_id(&self) -> SolverId {
        "jump points"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let shape = problem.puzzle.get_shape();
        if problem.query.question == Question::Optimum(Objective::Shortest)
            && is_octile_grid(&problem.puzzle)
            && let Some(endpoints) = get_endpoints(&problem.puzzle)
            && JumpPointIndex::fits_memory_limit(shape, 1, 1, &problem.control)
        {
            let is_worthwhile = shape.area() >= MIN_AREA
                && estimate_searched_fraction(shape, endpoints) >= MIN_SEARCHED_FRACTION;
            let cost_estimate = if is_worthwhile { CostEstimate::Linear } else { CostEstimate::Prohibitive };
            let reason =
                "with king moves and `cost distance`, a shortest path turns only near the corners of walls";
            return Ok(Assessment::new(cost_estimate, reason).into());
        }
        Ok(Applicability::IRRELEVANT)
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let Some(endpoints) = get_endpoints(&problem.puzzle) else { return Ok(Attempt::Declined) };
        let index = JumpPointIndex::new(&[&problem.puzzle], &problem.control)?;
        let (result, node_count) = index.find_shortest_path(0, endpoints, &problem.control);
        context.add_nodes(node_count);
        Ok(Attempt::Solved(match result? {
            Some(path) => Outcome::from_finding(Finding::Path(Some(path))),
            None => Outcome::NoPath(Some(NoPath::Disconnected)),
        }))
    }

    fn prepare_batch(
        &self,
        puzzles: &[&Puzzle],
        control: &Control,
    ) -> Result<Option<Box<dyn PreparedSolver>>, Stop> {
        let (shape, thread_count) = (puzzles[0].get_shape(), control.get_thread_count());
        if !puzzles.iter().all(|puzzle| is_octile_grid(puzzle))
            || !JumpPointIndex::fits_memory_limit(shape, puzzles.len(), thread_count, control)
        {
            return Ok(None);
        }
        Ok(Some(Box::new(JumpPointIndex::new(puzzles, control)?)))
    }
}

/// Whether the puzzle has `moves king`, `corners avoid` and `cost distance`, and no other rule.
fn is_octile_grid(puzzle: &Puzzle) -> bool {
    let moves = &puzzle.moves;
    let king_rules =
        OFFSETS.map(|(rows, columns)| MoveRule { mode: Mode::Step, direction: Offset::new(rows, columns) });
    puzzle.cost_model.cost == Cost::Distance
        && puzzle.constraints.is_empty()
        && !puzzle.is_loop()
        && moves.corners == Corners::Avoid
        && moves.wrap == Wrap::default()
        && moves.overrides.is_empty()
        && moves.links.is_empty()
        && moves.fences.is_empty()
        && moves.default_rules.iter().all(|rule| king_rules.contains(rule))
        && king_rules.iter().all(|rule| moves.default_rules.contains(rule))
}

/// The start and the goal, if there is exactly one of each.
fn get_endpoints(puzzle: &Puzzle) -> Option<[Cell; 2]> {
    Some([puzzle.starts.get_single_cell()?, puzzle.get_goals().get_single_cell()?])
}

/// The fraction of the grid that is nearer to the start than the goal is, which an uninformed search covers.
/// The disk of those cells is approximated by a square of equal area, clipped to the grid.
fn estimate_searched_fraction(shape: Shape, endpoints: [Cell; 2]) -> f64 {
    let [(start_row, start_column), (goal_row, goal_column)] = endpoints.map(|cell| shape.position(cell));
    let radius = f64::from(start_row.abs_diff(goal_row)).hypot(start_column.abs_diff(goal_column).into());
    let half_side = radius * std::f64::consts::PI.sqrt() / 2.0;
    let get_covered_fraction = |coordinate: u32, size: u32| {
        let (center, size) = (f64::from(coordinate) + 0.5, f64::from(size));
        ((center + half_side).min(size) - (center - half_side).max(0.0)) / size
    };
    get_covered_fraction(start_row, shape.rows) * get_covered_fraction(start_column, shape.columns)
}

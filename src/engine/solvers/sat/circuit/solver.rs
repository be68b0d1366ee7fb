//! The circuit solver: its applicability, and one search for each case of the path's endpoints.

use super::encoding::{build_path_graph, list_endpoint_cases};
use super::search::CircuitSearch;
use crate::engine::abort::Abort;
use crate::engine::algorithms::cdcl::SolveResult;
use crate::engine::problem::classification::{is_unweighted_path_problem, list_origins};
use crate::engine::problem::{Problem, verify};
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::{Finding, Objective, Question};

/// The measured time of one decision, for each usable cell.
const SECONDS_PER_DECISION_AND_CELL: f64 = 4e-8;

pub struct CircuitSolver;

impl Solver for CircuitSolver {
    fn get_id(&self) -> SolverId {
        "circuit"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let puzzle = &problem.puzzle;
        if !is_unweighted_path_problem(problem)? {
            if problem.query.question != Question::Optimum(Objective::Longest) || puzzle.revisit {
                return Ok(Applicability::IRRELEVANT);
            }
            let mut culprits = list_origins(puzzle, |constraint| !constraint.is_required_cells());
            let is_weighted = problem.analysis.get_graph()?.get_uniform_start_and_move_cost().is_none();
            culprits.extend(puzzle.cost_model.origin.filter(|_| is_weighted));
            return Ok(Applicability::Unsupported(culprits));
        }
        let cell_count = problem.analysis.get_usable_cells()?.len();
        // One decision for each cell solves most open grids, but few mazes.
        let probe_node_count =
            (!problem.analysis.is_mostly_corridors()?).then_some(cell_count.min(1000) as u64);
        let seconds_per_node = SECONDS_PER_DECISION_AND_CELL * (cell_count + 10) as f64;
        let reason = "each cell of a path has two moves, so a 2-matching bounds its length";
        Ok(Assessment::new(CostEstimate::Unpredictable { probe_node_count, seconds_per_node }, reason).into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        let (puzzle, usable_cells) = (&problem.puzzle, problem.analysis.get_usable_cells()?);
        let is_longest_query = problem.query.question == Question::Optimum(Objective::Longest);
        let mut min_move_count =
            usize::try_from(puzzle.get_length_bounds().min).unwrap_or(usize::MAX).min(usable_cells.len() + 1);
        let mut best_path = None;
        for endpoints in list_endpoint_cases(problem, &usable_cells)? {
            let graph = build_path_graph(problem, &usable_cells, endpoints)?;
            let mut search = CircuitSearch::new(&graph, problem.query.seed, &problem.control)?;
            let min_edge_count = min_move_count + graph.get_terminal_edge_count();
            let result = if is_longest_query {
                search.find_longest_path(min_edge_count, context)
            } else {
                search.find_path(min_edge_count, context)
            };
            // The incumbent is offered first, so that it survives a stop or an exhausted budget.
            if let Some(vertices) = search.get_incumbent(min_edge_count) {
                let closing_vertex = puzzle.is_loop().then_some(&0);
                let cells =
                    vertices.iter().chain(closing_vertex).filter_map(|&vertex| graph.vertices[vertex].cell);
                let path = verify::price_path(puzzle, cells.collect())?;
                min_move_count = path.moves() + 1;
                context.offer_incumbent(path.clone());
                best_path = Some(path);
            }
            if result? == SolveResult::BudgetExhausted {
                return Ok(Attempt::BudgetExhausted);
            }
            if best_path.is_some() && !is_longest_query {
                break;
            }
        }
        Ok(Attempt::Solved(Outcome::from_finding(Finding::Path(best_path))))
    }
}

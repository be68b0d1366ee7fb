//! The Metropolis loop, with restarts. It minimizes the constraint violation first, and then optimizes the cost.

use rand::RngExt;

use super::route::Route;
use super::router::Router;
use crate::engine::abort::Abort;
use crate::engine::analysis::infeasibility::bound_optimal_cost;
use crate::engine::graph::MoveGraph;
use crate::engine::problem::Problem;
use crate::engine::solver::SearchContext;
use crate::grid::Cell;
use crate::ir::{ConstraintAutomaton, Objective};

const BYTES_PER_GRID_CELL: usize = 24;
/// A mutation can triple the length of the route, and the best path is stored too.
const BYTES_PER_ROUTE_CELL: usize = 32;
/// The fixed overhead of a mutation, in the unit of `Router::work_count`.
const WORK_PER_MUTATION: u64 = 8;

/// The evaluation of a route.
#[derive(Clone, Copy)]
struct Score {
    /// 0 if the route satisfies all constraints.
    violation: f64,
    cost: u64,
}

pub struct Annealer<'a> {
    problem: &'a Problem,
    graph: &'a MoveGraph,
    automaton: ConstraintAutomaton,
    route: Route<'a>,
    /// The objective, with a bound on the optimal cost; `None` for `find`.
    objective_bound: Option<(Objective, u64)>,
    /// The cells and the cost of the best feasible route.
    best_path: Option<(Vec<Cell>, u64)>,
}

impl<'a> Annealer<'a> {
    pub fn new(problem: &'a Problem, graph: &'a MoveGraph, cost_lower_bound: u64) -> Result<Self, Abort> {
        let (puzzle, analysis) = (&problem.puzzle, &problem.analysis);
        problem.control.check_allocation((BYTES_PER_GRID_CELL * graph.get_cell_count()) as u64)?;
        let router = Router::new(problem, graph, analysis.get_graph_analysis()?.relevant_cells.clone());
        let objective_bound = match problem.query.question.get_objective() {
            Some(objective) => Some((objective, bound_optimal_cost(analysis, objective, cost_lower_bound)?)),
            None => None,
        };
        Ok(Self {
            problem,
            graph,
            automaton: ConstraintAutomaton::new(puzzle, puzzle.revisit, |constraint| {
                !constraint.is_move_filter()
            }),
            route: Route::new(puzzle, router),
            objective_bound,
            best_path: None,
        })
    }

    /// Alternates between greedy and random initial routes. Each mutation counts as a node.
    pub fn run_attempts(&mut self, context: &mut SearchContext) -> Result<(), Abort> {
        (0..self.problem.control.get_config().annealing_attempt_count)
            .try_for_each(|index| self.run_attempt(index.is_multiple_of(2), context))
    }

    /// Whether there is a best path, and it meets the bound of the objective, if any.
    pub fn is_solved(&self) -> bool {
        let is_improvable = |cost| {
            self.objective_bound
                .is_some_and(|(objective, bound)| objective.get_better_costs(cost).contains(bound))
        };
        self.best_path.as_ref().is_some_and(|&(_, cost)| !is_improvable(cost))
    }

    pub fn into_best_cells(self) -> Option<Vec<Cell>> {
        self.best_path.map(|(cells, _)| cells)
    }

    /// Mutates a new initial route until the problem is solved or the search stalls.
    fn run_attempt(&mut self, is_greedy: bool, context: &mut SearchContext) -> Result<(), Abort> {
        if self.is_solved() || context.is_budget_exhausted() || !self.route.build_initial_route(is_greedy)? {
            return Ok(());
        }
        let Some(mut score) = self.evaluate_route() else { return Ok(()) };
        let control = &self.problem.control;
        let (mut best_score, mut work_at_improvement) = (score, self.route.router.work_count);
        self.update_best_path(score);
        while !self.is_solved()
            && !context.is_budget_exhausted()
            && self.route.router.work_count - work_at_improvement < self.get_stall_threshold()
        {
            control.check_stop()?;
            let bytes = BYTES_PER_GRID_CELL * self.graph.get_cell_count()
                + BYTES_PER_ROUTE_CELL * self.route.cells.len();
            control.check_memory_limit(bytes as u64)?;
            control.report_nodes(1);
            context.add_nodes(1);
            self.route.router.work_count += WORK_PER_MUTATION;
            let Some(mutation) = self.route.mutate_segment()? else { continue };
            let max_delta =
                -control.get_config().annealing_temperature * self.route.router.rng.random::<f64>().ln();
            match self
                .evaluate_route()
                .filter(|&candidate| self.compute_energy_delta(score, candidate) <= max_delta)
            {
                Some(candidate) => score = candidate,
                None => self.route.undo_mutation(mutation),
            }
            if self.compute_energy_delta(best_score, score) < 0.0 {
                (best_score, work_at_improvement) = (score, self.route.router.work_count);
                self.update_best_path(score);
            }
        }
        Ok(())
    }

    /// The work without an improvement after which an attempt ends.
    fn get_stall_threshold(&self) -> u64 {
        let cell_count = self.graph.get_cell_count().min(1000) as u64;
        cell_count * (cell_count + 100) / 4 + 200 * self.route.cells.len() as u64
    }

    /// Positive if `candidate` is worse than `current`. A feasible route must stay feasible, and the change
    /// in its cost is measured in moves of average cost.
    fn compute_energy_delta(&self, current: Score, candidate: Score) -> f64 {
        let cost_delta = (candidate.cost as f64 - current.cost as f64) * self.route.cells.len() as f64
            / (candidate.cost as f64 + 1.0);
        match self.objective_bound {
            _ if current.violation > 0.0 => candidate.violation - current.violation,
            _ if candidate.violation > 0.0 => f64::INFINITY,
            Some((Objective::Longest, _)) => -cost_delta,
            _ => cost_delta,
        }
    }

    /// `None` if evaluating the route causes a fault, or if it is a loop with too few moves.
    fn evaluate_route(&mut self) -> Option<Score> {
        let (graph, cells) = (self.graph, &self.route.cells);
        self.route.router.work_count += cells.len() as u64;
        let moves = cells.array_windows().filter_map(|&[tail, head]| {
            let arc = graph.find_arc(tail, head)?;
            Some((graph.get_move(tail, arc), graph.get_cost(arc, head)))
        });
        let (violation, cost) = self.automaton.measure_violation(cells[0], moves).ok()?;
        (cells.len() as u64 > graph.puzzle.get_min_move_count()).then_some(Score { violation, cost })
    }

    fn update_best_path(&mut self, score: Score) {
        let improves_on = |cost| {
            self.objective_bound
                .is_some_and(|(objective, _)| objective.get_better_costs(cost).contains(score.cost))
        };
        if score.violation == 0.0 && self.best_path.as_ref().is_none_or(|&(_, cost)| improves_on(cost)) {
            self.best_path = Some((self.route.cells.clone(), score.cost));
        }
    }
}

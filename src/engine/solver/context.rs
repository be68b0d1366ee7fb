//! The mutable state of one query, which passes from solver to solver.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::outcome::Outcome;
use super::trace_log::TraceLog;
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::ir::{Finding, Objective, Path, Question, SolverStats, Status};

/// The planner's entry point, through which a solver asks a subquery without naming another solver.
pub type SolveFunction = fn(&Problem, &mut SearchContext) -> Result<Outcome, Abort>;

pub struct SearchContext {
    /// The name of the algorithm that is running, or that answered.
    pub method: String,
    /// Where a search records its events, if it is being traced.
    pub trace_log: Option<Arc<Mutex<TraceLog>>>,
    node_count: u64,
    /// The value of `node_count` past which the current turn ends.
    node_limit: Option<u64>,
    /// The time and the value of `node_count` when the current turn started.
    turn_start: Option<(Instant, u64)>,
    solver_stats: Vec<SolverStats>,
    objective: Option<Objective>,
    /// The best path of any turn so far.
    incumbent: Option<Path>,
    cost_lower_bound: u64,
    solve: SolveFunction,
}

impl SearchContext {
    pub fn new(problem: &Problem, solve: SolveFunction) -> Self {
        Self {
            method: String::new(),
            trace_log: None,
            node_count: 0,
            node_limit: None,
            turn_start: None,
            solver_stats: Vec::new(),
            objective: if let Question::Optimum(best) = problem.query.question { Some(best) } else { None },
            incumbent: None,
            cost_lower_bound: 0,
            solve,
        }
    }

    /// Starts a solver's turn. Budgets count nodes and not time, so that output is deterministic.
    pub fn start_turn(&mut self, method: String, node_budget: Option<u64>) {
        self.finish_turn();
        self.turn_start = Some((Instant::now(), self.node_count));
        self.method = method;
        self.node_limit = node_budget.map(|budget| self.node_count.saturating_add(budget));
    }

    /// Ends the current turn, and returns the totals of each solver that ran.
    pub fn take_solver_stats(&mut self) -> Vec<SolverStats> {
        self.finish_turn();
        std::mem::take(&mut self.solver_stats)
    }

    fn finish_turn(&mut self) {
        let Some((start_time, start_node_count)) = self.turn_start.take() else { return };
        let index =
            self.solver_stats.iter().position(|stats| stats.method == self.method).unwrap_or_else(|| {
                self.solver_stats.push(SolverStats { method: self.method.clone(), nodes: 0, seconds: 0.0 });
                self.solver_stats.len() - 1
            });
        self.solver_stats[index].nodes += self.node_count - start_node_count;
        self.solver_stats[index].seconds += start_time.elapsed().as_secs_f64();
    }

    /// The nodes left in this turn; `None` if it has no budget.
    pub fn get_remaining_nodes(&self) -> Option<u64> {
        self.node_limit.map(|limit| limit.saturating_sub(self.node_count))
    }

    pub fn is_budget_exhausted(&self) -> bool {
        self.get_remaining_nodes() == Some(0)
    }

    /// Charges nodes to the turn's budget and to the answer's statistics.
    pub fn add_nodes(&mut self, node_count: u64) {
        self.node_count += node_count;
    }

    pub fn get_node_count(&self) -> u64 {
        self.node_count
    }

    /// Keeps `path` if it improves on the incumbent. It bounds later turns, and is the partial answer of a
    /// query that is stopped.
    pub fn offer_incumbent(&mut self, path: Path) {
        let Some(objective) = self.objective else { return };
        if self.get_incumbent_cost().is_none_or(|cost| objective.get_better_costs(cost).contains(path.cost)) {
            self.incumbent = Some(path);
        }
    }

    pub fn get_incumbent_cost(&self) -> Option<u64> {
        self.incumbent.as_ref().map(|path| path.cost)
    }

    pub fn take_incumbent(&mut self) -> Option<Path> {
        self.incumbent.take()
    }

    /// Records that no path costs less than `cost`.
    pub fn raise_cost_lower_bound(&mut self, cost: u64) {
        self.cost_lower_bound = self.cost_lower_bound.max(cost);
    }

    pub fn get_cost_lower_bound(&self) -> u64 {
        self.cost_lower_bound
    }

    /// Has the planner solve `subproblem`, which asks for one path, and charges its nodes to this query.
    pub fn solve_subproblem(&mut self, subproblem: &Problem) -> Result<Option<Path>, Abort> {
        let mut context = Self::new(subproblem, self.solve);
        let outcome = (self.solve)(subproblem, &mut context);
        self.add_nodes(context.node_count);
        match outcome? {
            Outcome::Finding { status: Status::Stopped(stop), .. } => Err(stop.into()),
            Outcome::Finding { finding: Finding::Path(path), .. } => Ok(path),
            _ => Ok(None),
        }
    }
}

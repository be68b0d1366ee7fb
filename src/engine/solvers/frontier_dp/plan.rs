//! The preprocessing that both frontier DP solvers share: the usable subgraph, a vertex ordering and
//! time estimates.

use std::sync::Arc;

use super::motzkin_rank::MotzkinKernel;
use super::order_rules::{OrderRules, find_unsupported_settings, list_order_dependent_settings};
use super::subgraph::UsableSubgraph;
use super::vertex_ordering::{VertexOrdering, exceeds_max_frontier_width, find_best_ordering};
use crate::engine::abort::Abort;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::grid::CellSet;
use crate::ir::Question;

/// The time that the `mate_hash` kernel takes for each state.
const SECONDS_PER_STATE: f64 = 7e-8;

/// An upper bound on length prunes most states, so a better ordering is assumed to save at most this many.
const MAX_SAVED_STATES_WITH_LENGTH_BOUND: f64 = 1e6;

#[derive(Default)]
pub struct FrontierPlan {
    /// `None` if no cell is usable or a required cell is not, so that there is no path.
    pub subgraph: Option<UsableSubgraph>,
    /// `None` if every candidate ordering is too wide for the `mate_hash` kernel.
    pub ordering: Option<VertexOrdering>,
    /// `None` if the `motzkin_rank` kernel does not apply.
    pub ranked: Option<RankedPlan>,
}

pub struct RankedPlan {
    pub kernel: MotzkinKernel,
    /// The number of paths for each edge set that `kernel` counts: a loop has two directions from each start.
    pub multiplicity: u64,
}

/// Returns the cached plan, which is `None` if the frontier DP does not support the query or the rules.
pub fn get_plan(problem: &Problem) -> Result<Arc<Option<FrontierPlan>>, Abort> {
    problem.get_or_compute(|| is_supported(problem)?.then(|| FrontierPlan::new(problem)).transpose())
}

fn is_supported(problem: &Problem) -> Result<bool, Abort> {
    let is_question_supported = match &problem.query.question {
        Question::Count(options) if options.by_length && options.objective.is_some() => {
            problem.analysis.get_graph()?.get_uniform_start_and_move_cost().is_some_and(|cost| cost > 0)
        }
        // Planning under order-dependent rules takes longer than other solvers take to find one path.
        Question::Find => list_order_dependent_settings(problem).is_empty(),
        Question::List { .. } | Question::Reach | Question::Verify(_) => false,
        _ => true,
    };
    Ok(is_question_supported && !problem.puzzle.revisit && find_unsupported_settings(problem).is_empty())
}

impl FrontierPlan {
    fn new(problem: &Problem) -> Result<Self, Abort> {
        let puzzle = &problem.puzzle;
        let usable_cells = CellSet::clone(&*problem.analysis.get_usable_cells()?);
        let mut required_cells = puzzle.get_required_cells();
        if let Some(start) = puzzle.starts.get_single_cell().filter(|_| puzzle.is_loop()) {
            required_cells.insert(start);
        }
        for cell in OrderRules::new(problem).stages.iter().filter_map(CellSet::get_single_cell) {
            required_cells.insert(cell);
        }
        if usable_cells.is_empty() || !required_cells.clone().difference(&usable_cells).is_empty() {
            return Ok(Self::default());
        }
        let is_too_wide = exceeds_max_frontier_width(problem, &usable_cells)?;
        let contracted_graph = Arc::new(if is_too_wide {
            ContractedGraph::default()
        } else {
            contract_subgraph(problem, &usable_cells, &required_cells)?
        });
        let subgraph = UsableSubgraph { usable_cells, required_cells, contracted_graph };
        let ranked = plan_ranked_count(problem, &subgraph)?;
        let max_saved_states = estimate_max_saved_states(problem, ranked.as_ref())?;
        let ordering = if is_too_wide {
            None
        } else {
            let graph = &subgraph.contracted_graph;
            find_best_ordering(graph, puzzle.get_shape(), max_saved_states, &problem.control)?
        };
        Ok(Self { subgraph: Some(subgraph), ordering, ranked })
    }

    /// Infinite if there is no ordering, and too high under an upper bound on length.
    pub fn estimate_mate_hash_seconds(&self) -> f64 {
        match (&self.subgraph, &self.ordering) {
            (None, _) => 0.0,
            (Some(_), Some(ordering)) => ordering.estimated_state_count * SECONDS_PER_STATE,
            (Some(_), None) => f64::INFINITY,
        }
    }
}

fn contract_subgraph(
    problem: &Problem,
    usable_cells: &CellSet,
    required_cells: &CellSet,
) -> Result<ContractedGraph, Abort> {
    let puzzle = &problem.puzzle;
    // A path cannot start or end inside a contracted edge. An undirected loop has no endpoints.
    // Order-dependent rules are evaluated at vertices, so they exclude contraction.
    let pinned_cells = if !OrderRules::new(problem).is_empty() {
        usable_cells.clone()
    } else if puzzle.is_loop() && problem.is_undirected() {
        CellSet::new_empty(puzzle.get_shape().area())
    } else {
        puzzle.starts.clone().union(puzzle.get_goals())
    };
    let move_graph = problem.analysis.get_graph()?;
    ContractedGraph::new(&move_graph, &problem.control, usable_cells, required_cells, &pinned_cells)
}

/// A better vertex ordering can save no more time than the fastest alternative takes.
fn estimate_max_saved_states(problem: &Problem, ranked: Option<&RankedPlan>) -> Result<f64, Abort> {
    let ranked_seconds =
        ranked.map_or(f64::INFINITY, |ranked| ranked.kernel.estimate_seconds(problem.get_working_modulus()));
    let state_count = problem.analysis.get_search_size()?.seconds.min(ranked_seconds) / SECONDS_PER_STATE;
    Ok(if problem.puzzle.get_length_bounds().has_upper_bound() {
        state_count.min(MAX_SAVED_STATES_WITH_LENGTH_BOUND)
    } else {
        state_count
    })
}

fn plan_ranked_count(problem: &Problem, subgraph: &UsableSubgraph) -> Result<Option<RankedPlan>, Abort> {
    let puzzle = &problem.puzzle;
    let is_total_count = matches!(
        problem.query.question,
        Question::Count(options) if options.objective.is_none() && !options.by_length
    );
    let are_constraints_supported = puzzle
        .constraints
        .iter()
        .all(|constraint| constraint.is_move_filter() || constraint.is_required_cells());
    let (endpoints, multiplicity) = match (puzzle.is_loop(), problem.is_undirected()) {
        (false, _) => {
            let endpoints = puzzle
                .starts
                .get_single_cell()
                .zip(puzzle.get_goals().get_single_cell())
                .filter(|(start, goal)| start != goal);
            (endpoints, endpoints.map(|_| 1))
        }
        (true, true) => (None, subgraph.has_start_on_every_loop(puzzle).then_some(1)),
        (true, false) => {
            let are_starts_required = puzzle.starts.clone().difference(&subgraph.required_cells).is_empty();
            (None, are_starts_required.then(|| 2 * puzzle.starts.len() as u64))
        }
    };
    let Some(multiplicity) = multiplicity.filter(|_| is_total_count && are_constraints_supported) else {
        return Ok(None);
    };
    let move_graph = problem.analysis.get_graph()?;
    let kernel = MotzkinKernel::new(&move_graph, &subgraph.usable_cells, &subgraph.required_cells, endpoints);
    Ok(kernel.map(|kernel| RankedPlan { kernel, multiplicity }))
}

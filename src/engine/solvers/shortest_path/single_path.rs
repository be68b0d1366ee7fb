//! `find` and `shortest`: a best-first search that ends at the first goal.

use std::ops::ControlFlow;

use super::length_limit::{find_min_cost_path, has_only_upper_bounds};
use super::product_size::{get_max_node_count, needs_product};
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{
    Node, SearchSpace, SearchTree, compute_min_costs, search_a_star, search_best_first, search_breadth_first,
};
use crate::engine::graph::product::{ProductGraph, build_relaxation, get_max_cost, is_upper_bound_only};
use crate::engine::graph::search_space::{BackwardSpace, ForwardSpace};
use crate::engine::graph::{ImplicitGraph, MoveGraph};
use crate::engine::problem::Problem;
use crate::engine::solver::{Outcome, SearchContext};
use crate::ir::{ConstraintAutomaton, Finding, NoPath, Path, Question, UNREACHED};

/// The name of the algorithm for `problem`. A weighted search of the product graph is A*. It is named so
/// even if a first pass without the upper bounds may answer, whose heuristic is zero.
pub fn get_algorithm_name(problem: &Problem) -> Result<&'static str, Abort> {
    let (puzzle, question) = (&problem.puzzle, &problem.query.question);
    let uniform_cost = match ImplicitGraph::new(puzzle, &problem.control) {
        Some(space) => space.get_uniform_cost(),
        None => problem.analysis.get_graph()?.get_uniform_start_and_move_cost(),
    };
    if *question == Question::Find || uniform_cost.is_some() {
        return Ok("breadth-first");
    }
    if *question == Question::Reach || puzzle.has_only_moves() && !puzzle.cost_model.reads_history() {
        return Ok("dijkstra");
    }
    let graph = problem.analysis.get_graph()?;
    Ok(if needs_product(&graph, &build_automaton(problem, &graph, true)?) { "a-star" } else { "dijkstra" })
}

/// `None` if the best walk is not a path, or the product graph is too large.
pub fn find_path(problem: &Problem, context: &mut SearchContext) -> Result<Option<Outcome>, Abort> {
    let puzzle = &problem.puzzle;
    if let Some(mut space) = ImplicitGraph::new(puzzle, &problem.control) {
        let Some(walk) = search_cells(problem, context, &mut space)? else {
            return Ok(Some(Outcome::NoPath(Some(NoPath::Disconnected))));
        };
        return Outcome::from_candidate(problem, walk.cells);
    }
    let graph = problem.analysis.get_graph()?;
    let is_min_cost =
        problem.query.question != Question::Find || graph.get_uniform_start_and_move_cost().is_some();
    let mut previous_constraint_count = None;
    for enforces_upper_bounds in [false, true] {
        if enforces_upper_bounds && has_only_upper_bounds(puzzle) {
            let path = find_min_cost_path(problem, context)?;
            return match path.filter(|path| path.cost <= get_max_cost(&graph)) {
                Some(path) => Outcome::from_candidate(problem, path.cells),
                None => Ok(Some(Outcome::from_finding(Finding::Path(None)))),
            };
        }
        let automaton = build_automaton(problem, &graph, enforces_upper_bounds)?;
        let constraint_count = automaton.iter_constraints().count();
        if previous_constraint_count.replace(constraint_count) == Some(constraint_count) {
            break;
        }
        let is_stateless = !needs_product(&graph, &automaton);
        let walk = if is_stateless {
            search_cells(problem, context, &mut ForwardSpace { graph: &graph, sink: None })?
        } else {
            let max_node_count =
                context.get_remaining_nodes().map_or(get_max_node_count(&graph), |budget| budget as usize);
            let mut product = ProductGraph::new(&graph, automaton, max_node_count, &problem.control)
                .with_dominance_pruning();
            let walk = search_product(problem, context, &mut product)?;
            if product.is_truncated() {
                break;
            }
            walk
        };
        let Some(walk) = walk.filter(|walk| !is_min_cost || walk.cost <= get_max_cost(&graph)) else {
            return Ok(Some(if is_stateless && puzzle.has_only_moves() {
                Outcome::NoPath(Some(NoPath::Disconnected))
            } else {
                Outcome::from_finding(Finding::Path(None))
            }));
        };
        if is_stateless && is_min_cost && puzzle.constraints.is_empty() {
            // Reports a cost overflow.
            puzzle.add_costs(walk.cost, 0)?;
            return Ok(Some(Outcome::from_finding(Finding::Path(Some(walk)))));
        }
        if is_min_cost {
            context.raise_cost_lower_bound(walk.cost);
        }
        if let Some(outcome) = Outcome::from_candidate(problem, walk.cells)? {
            return Ok(Some(outcome));
        }
    }
    Ok(None)
}

fn build_automaton(
    problem: &Problem,
    graph: &MoveGraph,
    enforces_upper_bounds: bool,
) -> Result<ConstraintAutomaton, Abort> {
    let allows_repeats = !problem.analysis.is_acyclic()?;
    let (automaton, _) = build_relaxation(graph, allows_repeats, get_max_node_count(graph), |constraint| {
        enforces_upper_bounds || !is_upper_bound_only(&problem.puzzle, constraint)
    });
    Ok(automaton)
}

/// The best walk in a space whose nodes are cells.
fn search_cells(
    problem: &Problem,
    context: &mut SearchContext,
    space: &mut impl SearchSpace<Error = Abort>,
) -> Result<Option<Path>, Abort> {
    let goals = problem.puzzle.get_goals();
    let tree = search_without_heuristic(problem, space, |_, cell, _| break_if(goals.contains(cell)))?;
    context.add_nodes(tree.settled_count);
    Ok(tree.found.map(|(goal, cost)| Path { cells: tree.reconstruct_path(goal), cost }))
}

/// The best walk in `product`. The heuristic of A* is a cell's cost to a goal without constraints.
fn search_product(
    problem: &Problem,
    context: &mut SearchContext,
    product: &mut ProductGraph,
) -> Result<Option<Path>, Abort> {
    let settle = |product: &ProductGraph, node, _| break_if(product.is_goal(node));
    let tree = if product.get_uniform_cost().is_some() || problem.query.question == Question::Find {
        search_without_heuristic(problem, product, settle)?
    } else {
        let control = &problem.control;
        let costs_to_goal = compute_min_costs(&mut BackwardSpace::new(product.graph, control)?, control)?;
        let heuristic = |product: &ProductGraph, node| {
            Some(costs_to_goal[product.get_cell(node) as usize]).filter(|&cost| cost != UNREACHED)
        };
        search_a_star(product, heuristic, control, settle)?
    };
    context.add_nodes(tree.settled_count);
    let list_cells =
        |goal| tree.reconstruct_path(goal).into_iter().map(|node| product.get_cell(node)).collect();
    Ok(tree.found.map(|(goal, cost)| Path { cells: list_cells(goal), cost }))
}

/// Searches in order of cost or, for `find`, of move count.
fn search_without_heuristic<S: SearchSpace>(
    problem: &Problem,
    space: &mut S,
    settle: impl FnMut(&S, Node, u64) -> ControlFlow<()>,
) -> Result<SearchTree, S::Error> {
    match space.get_uniform_cost() {
        None if problem.query.question == Question::Find => {
            search_breadth_first(space, 0, &problem.control, settle)
        }
        _ => search_best_first(space, &problem.control, settle),
    }
}

#[inline]
fn break_if(is_goal: bool) -> ControlFlow<()> {
    if is_goal { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

//! `reach`: the minimum cost of a path from the starts to every cell.

use std::ops::ControlFlow;

use super::product_size::{get_max_node_count, needs_product};
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{Node, SearchSpace, SearchTree, search_best_first};
use crate::engine::algorithms::digraph::Digraph;
use crate::engine::graph::ImplicitGraph;
use crate::engine::graph::product::{ProductGraph, build_relaxation, get_max_cost, is_implied_by_max_cost};
use crate::engine::graph::search_space::ForwardSpace;
use crate::engine::problem::Problem;
use crate::engine::solver::{Outcome, SearchContext};
use crate::grid::{Cell, CellSet};
use crate::ir::{Finding, Goal, Objective, Question, UNREACHED};

/// The minimum cost of a walk to each cell.
struct WalkCosts {
    costs: Vec<u64>,
    /// The cells whose minimum-cost walk repeats a cell, so that their cost is only a lower bound.
    inexact_cells: Vec<Cell>,
}

/// Each inexact cell gets a `shortest` subquery. `None` if the constraints have too many states.
pub fn solve_reach(problem: &Problem, context: &mut SearchContext) -> Result<Option<Outcome>, Abort> {
    let Some(WalkCosts { mut costs, inexact_cells }) = compute_walk_costs(problem, context)? else {
        return Ok(None);
    };
    for cell in inexact_cells {
        let analysis = problem.analysis.with_goal(Goal::Cells(CellSet::from_cells(costs.len(), [cell])))?;
        let subproblem = problem.create_subproblem(analysis.into(), Question::Optimum(Objective::Shortest));
        costs[cell as usize] = context.solve_subproblem(&subproblem)?.map_or(UNREACHED, |path| path.cost);
    }
    Ok(Some(Outcome::from_finding(Finding::Reach(costs))))
}

/// `None` if the constraints have too many states.
fn compute_walk_costs(problem: &Problem, context: &mut SearchContext) -> Result<Option<WalkCosts>, Abort> {
    let area = problem.puzzle.get_shape().area();
    problem.control.check_memory_limit(14 * area as u64)?;
    let (mut costs, mut inexact_cells) = (vec![UNREACHED; area], Vec::new());
    if let Some(mut space) = ImplicitGraph::new(&problem.puzzle, &problem.control) {
        settle_all_nodes(problem, context, &mut space, u64::MAX, |_, cell, cost| {
            costs[cell as usize] = cost
        })?;
        return Ok(Some(WalkCosts { costs, inexact_cells }));
    }
    let graph = problem.analysis.get_graph()?;
    let (allows_repeats, max_cost) = (!problem.analysis.is_acyclic()?, get_max_cost(&graph));
    let max_node_count = get_max_node_count(&graph);
    let (automaton, is_exact) = build_relaxation(&graph, allows_repeats, max_node_count, |constraint| {
        !is_implied_by_max_cost(&graph, constraint)
    });
    if !is_exact {
        return Ok(None);
    }
    if !needs_product(&graph, &automaton) {
        let space = &mut ForwardSpace { graph: &graph, sink: None };
        settle_all_nodes(problem, context, space, max_cost, |_, cell, cost| costs[cell as usize] = cost)?;
        return Ok(Some(WalkCosts { costs, inexact_cells }));
    }
    let mut product =
        ProductGraph::new(&graph, automaton, max_node_count, &problem.control).with_dominance_pruning();
    let mut goal_nodes = Vec::new();
    let tree = settle_all_nodes(problem, context, &mut product, max_cost, |product, node, cost| {
        let min_cost = &mut costs[product.get_cell(node) as usize];
        if *min_cost == UNREACHED && product.is_goal(node) {
            *min_cost = cost;
            goal_nodes.push(node);
        }
    })?;
    if allows_repeats && !problem.puzzle.revisit {
        let is_simple = find_simple_paths(&tree, &product);
        let inexact_nodes = goal_nodes.into_iter().filter(|&node| !is_simple[node as usize]);
        inexact_cells.extend(inexact_nodes.map(|node| product.get_cell(node)));
    }
    Ok((!product.is_truncated()).then_some(WalkCosts { costs, inexact_cells }))
}

/// Calls `settle` with each node whose minimum cost is at most `max_cost`.
fn settle_all_nodes<S: SearchSpace<Error = Abort>>(
    problem: &Problem,
    context: &mut SearchContext,
    space: &mut S,
    max_cost: u64,
    mut settle: impl FnMut(&S, Node, u64),
) -> Result<SearchTree, Abort> {
    let mut last_cost = 0;
    let tree = search_best_first(space, &problem.control, |space, node, cost| {
        if cost > max_cost {
            return ControlFlow::Break(());
        }
        last_cost = cost;
        settle(space, node, cost);
        ControlFlow::Continue(())
    })?;
    context.add_nodes(tree.settled_count);
    // Reports a cost overflow.
    problem.puzzle.add_costs(last_cost, 0)?;
    Ok(tree)
}

/// For each node, whether its walk in `tree` repeats no cell, by a depth-first traversal of the tree.
fn find_simple_paths(tree: &SearchTree, product: &ProductGraph) -> Vec<bool> {
    // An extra node is the parent of all starts.
    let root = product.get_node_count() as Node;
    let tree_edges = (0..root).filter_map(|node| {
        tree.get_parent(node).map(|parent| (if parent == node { root } else { parent }, node))
    });
    let (children, _) = Digraph::from_edges(root as usize + 1, tree_edges);
    let mut is_simple = vec![false; root as usize];
    let mut is_cell_on_walk = vec![false; product.graph.get_cell_count()];
    // A node is pushed again on entry, so that it is popped a second time after its children.
    let mut stack = children.get_successors(root).to_vec();
    while let Some(node) = stack.pop() {
        let is_on_walk = &mut is_cell_on_walk[product.get_cell(node) as usize];
        if is_simple[node as usize] {
            *is_on_walk = false;
        } else if !*is_on_walk {
            (*is_on_walk, is_simple[node as usize]) = (true, true);
            stack.push(node);
            stack.extend(children.get_successors(node));
        }
    }
    is_simple
}

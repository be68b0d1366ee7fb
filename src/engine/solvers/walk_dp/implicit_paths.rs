//! The graph of the shortest paths of an implicit graph. It stores only the moves on those paths, where an arc
//! table would store every ride of the grid.

use std::ops::ControlFlow;

use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{INFINITE_COST, Node, SearchSpace, search_best_first};
use crate::engine::graph::ImplicitGraph;
use crate::engine::graph::product::WalkGraph;
use crate::engine::problem::Problem;
use crate::ir::Objective;

/// The node of a cell that lies on no shortest path.
const NO_NODE: Node = Node::MAX;

/// The implicit graph of a query over shortest paths, if all moves have the same positive cost.
pub fn find_implicit_graph(problem: &Problem) -> Option<ImplicitGraph<'_>> {
    problem.query.question.get_objective().filter(|&objective| objective == Objective::Shortest)?;
    ImplicitGraph::new(&problem.puzzle, &problem.control)
        .filter(|space| space.get_uniform_cost().is_some_and(|cost| cost > 0))
}

/// Searches breadth-first to the first goal, and then collects the moves that lead to a goal, last level first.
pub fn build_shortest_path_graph(problem: &Problem, mut space: ImplicitGraph) -> Result<WalkGraph, Abort> {
    let (puzzle, control, area) = (&problem.puzzle, &problem.control, space.get_node_count());
    control.check_memory_limit(24 * area as u64)?;
    let (goals, mut costs, mut settled) = (puzzle.get_goals(), vec![INFINITE_COST; area], Vec::new());
    let tree = search_best_first(&mut space, control, |_, cell, cost| {
        costs[cell as usize] = cost;
        settled.push(cell);
        if goals.contains(cell) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let mut graph = WalkGraph::new_empty(false);
    let Some((_, min_cost)) = tree.found else { return Ok(graph) };
    // Reports a cost overflow.
    puzzle.add_costs(min_cost, 0)?;
    let mut nodes = vec![NO_NODE; area];
    // No goal costs less than `min_cost`. One that costs more gets no incoming edge, and is never reached.
    for goal in goals.iter() {
        (costs[goal as usize], nodes[goal as usize]) = (min_cost, graph.cells.len() as Node);
        graph.finish_node(goal, true);
    }
    for &cell in settled.iter().rev().filter(|&&cell| costs[cell as usize] < min_cost) {
        let previous_edge_count = graph.edge_costs.len();
        space.visit_successors(cell, cell, |_, head, cost| {
            if nodes[head as usize] != NO_NODE && costs[cell as usize] + cost == costs[head as usize] {
                graph.add_edge(nodes[head as usize], cost);
            }
        })?;
        if graph.edge_costs.len() > previous_edge_count {
            control.check_memory_limit(24 * (area + graph.edge_costs.len()) as u64)?;
            control.check_index_limit(graph.edge_costs.len(), 12)?;
            nodes[cell as usize] = graph.cells.len() as Node;
            graph.finish_node(cell, false);
        }
    }
    space.visit_starts(|_, start, cost| {
        graph.starts.extend((nodes[start as usize] != NO_NODE).then_some((nodes[start as usize], cost)));
    })?;
    Ok(graph)
}

//! Maximum-cost walks, by dynamic programming over the strongly connected components.

use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::Node;
use crate::engine::graph::product::WalkGraph;
use crate::engine::problem::Problem;

/// The subgraph of the maximum-cost walks. `None` if a cycle has positive cost, so that there is no maximum.
pub fn restrict_to_max_cost(problem: &Problem, mut graph: WalkGraph) -> Result<Option<WalkGraph>, Abort> {
    let components = graph.digraph.find_components(&problem.control)?;
    let get_root = |node: Node| components.roots[node as usize] as usize;
    // Edges within a component cost 0, so its nodes share one maximum remaining cost, stored at its root.
    let mut remaining_costs = vec![0; graph.cells.len()];
    for &node in components.topological_order.iter().rev() {
        for (successor, cost) in graph.iter_moves(node) {
            if get_root(successor) == get_root(node) && cost > 0 {
                return Ok(None);
            }
            let remaining_cost = problem.puzzle.add_costs(cost, remaining_costs[get_root(successor)])?;
            remaining_costs[get_root(node)] = remaining_cost.max(remaining_costs[get_root(node)]);
        }
    }
    let get_remaining_cost = |node: Node| remaining_costs[get_root(node)];
    let get_total_cost = |&(start, cost): &(Node, u64)| cost.saturating_add(get_remaining_cost(start));
    let max_cost = graph.starts.iter().map(get_total_cost).max();
    // Reports a cost overflow.
    problem.puzzle.add_costs(max_cost.unwrap_or(0), 0)?;
    graph.starts.retain(|start| Some(get_total_cost(start)) == max_cost);
    graph.is_goal.iter_mut().zip(0..).for_each(|(is_goal, node)| *is_goal &= get_remaining_cost(node) == 0);

    let is_tight = |tail: Node, edge: usize| {
        graph.edge_costs[edge] + get_remaining_cost(graph.digraph.heads[edge]) == get_remaining_cost(tail)
    };
    let mut is_reachable = vec![false; graph.cells.len()];
    let mut stack: Vec<Node> = graph.starts.iter().map(|&(start, _)| start).collect();
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut is_reachable[node as usize], true) {
            let tight_edges = graph.digraph.get_edge_range(node).filter(|&edge| is_tight(node, edge));
            stack.extend(tight_edges.map(|edge| graph.digraph.heads[edge]));
        }
    }
    Ok(Some(graph.build_subgraph(&is_reachable, is_tight)))
}

//! Bounded A* for a walk to a goal that avoids a prefix of the path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use crate::engine::algorithms::best_first::Node;
use crate::engine::solvers::backtracking::config::{Metric, SearchConfig};
use crate::grid::Cell;
use crate::runtime::Stop;

/// Its nodes are those of the heuristic table, or cells if there is no table. Its storage is sparse, so
/// that a check costs only the nodes that it expands.
pub struct ReachabilityCheck<'a> {
    config: &'a SearchConfig,
    /// The index of each cell in the path.
    path_indices: HashMap<Cell, usize>,
    /// The total over all searches.
    pub expansion_count: u64,
    /// A search that expands more nodes than this assumes that a goal is reachable.
    max_expansion_count: u64,
}

impl<'a> ReachabilityCheck<'a> {
    pub fn new(config: &'a SearchConfig, path: &[Cell], max_expansion_count: u64) -> Self {
        let path_indices = path.iter().copied().zip(0..path.len()).collect();
        Self { config, path_indices, expansion_count: 0, max_expansion_count }
    }

    /// Whether a walk from `source` that avoids the first `prefix_length` cells of the path might reach a
    /// goal with `metric` at most `limit`.
    pub fn can_reach_goal(
        &mut self,
        source: Node,
        prefix_length: usize,
        metric: Metric,
        limit: Option<u64>,
    ) -> Result<bool, Stop> {
        let (config, expansion_limit) = (self.config, self.expansion_count + self.max_expansion_count);
        let mut distances = HashMap::<Node, u64>::from([(source, 0)]);
        let mut queue = BinaryHeap::from([(Reverse(0), 0u64, source)]);
        let mut successors = Vec::new();
        while let Some((_, distance, node)) = queue.pop() {
            self.expansion_count += 1;
            config.control.poll_stop(self.expansion_count)?;
            if self.expansion_count > expansion_limit || self.is_goal(node) {
                return Ok(true);
            }
            self.list_successors(node, &mut successors);
            for &(successor, cell, cost) in &successors {
                let weight = if metric == Metric::MoveCount { 1 } else { cost };
                // Without a limit any walk suffices, and zero distances expand each node at most once.
                let distance = if limit.is_some() { distance.saturating_add(weight) } else { 0 };
                let estimate = distance.saturating_add(self.get_heuristic(successor, metric));
                if !self.is_blocked(cell, prefix_length)
                    && estimate <= limit.unwrap_or(u64::MAX - 1)
                    && distances.get(&successor).is_none_or(|&known_distance| distance < known_distance)
                {
                    distances.insert(successor, distance);
                    queue.push((Reverse(estimate), distance, successor));
                }
            }
        }
        Ok(false)
    }

    fn is_goal(&self, node: Node) -> bool {
        match &self.config.heuristic_table {
            Some(table) => table.walk_graph.is_goal[node as usize],
            None if self.config.puzzle.is_loop() => self.path_indices.get(&node) == Some(&0),
            None => self.config.is_goal(node),
        }
    }

    /// Whether `cell` is in the prefix, other than as the start to which a loop returns.
    fn is_blocked(&self, cell: Cell, prefix_length: usize) -> bool {
        let first_blocked_index = usize::from(self.config.puzzle.is_loop());
        self.path_indices.get(&cell).is_some_and(|index| (first_blocked_index..prefix_length).contains(index))
    }

    /// Replaces `successors` with those of `node`, each with its cell and the cost of the move.
    fn list_successors(&self, node: Node, successors: &mut Vec<(Node, Cell, u64)>) {
        successors.clear();
        if let Some(table) = &self.config.heuristic_table {
            let graph = &table.walk_graph;
            successors
                .extend(graph.iter_moves(node).map(|(next, cost)| (next, graph.cells[next as usize], cost)));
        } else {
            let graph = &self.config.graph;
            successors.extend(graph.get_arcs(node).iter().map(|arc| {
                let cell = arc.get_head(node);
                (cell, cell, graph.get_cost(arc, cell))
            }));
        }
    }

    /// A lower bound on `metric` from `node` to a goal; `u64::MAX` if none is reachable.
    fn get_heuristic(&self, node: Node, metric: Metric) -> u64 {
        let config = self.config;
        match (&config.heuristic_table, metric) {
            (Some(table), Metric::MoveCount) => table.min_moves_to_goal[node as usize].into(),
            (Some(table), Metric::Cost) => table.min_costs_to_goal[node as usize],
            (None, Metric::MoveCount) => config.get_goal_distance(node).unwrap_or(u64::MAX),
            (None, Metric::Cost) => config
                .get_goal_distance(node)
                .map_or(u64::MAX, |distance| config.cost_bounds.get_min_cost_to_goal(node, distance)),
        }
    }
}

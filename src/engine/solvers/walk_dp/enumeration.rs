//! Lists the walks of an acyclic graph depth-first, or samples them uniformly by unranking.

use std::ops::Range;

use num_bigint::BigUint;

use super::count::count_suffixes;
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::Node;
use crate::engine::algorithms::rank_sampler::RankSampler;
use crate::engine::graph::product::WalkGraph;
use crate::engine::solver::PathSource;
use crate::ir::Path;
use crate::runtime::Control;

/// Every node lies on a walk, so the traversal has no dead end.
pub struct WalkEnumerator {
    graph: WalkGraph,
    /// The indices into `graph.starts` that remain.
    remaining_starts: Range<usize>,
    /// For each cell of the path, its remaining edges and the cost of the prefix.
    stack: Vec<(Range<usize>, u64)>,
}

impl WalkEnumerator {
    pub fn new(graph: WalkGraph) -> Self {
        Self { remaining_starts: 0..graph.starts.len(), graph, stack: Vec::new() }
    }
}

impl PathSource for WalkEnumerator {
    fn advance_path(&mut self, path: &mut Path) -> Result<bool, Abort> {
        let graph = &self.graph;
        loop {
            let (node, cost) = if let Some((edges, prefix_cost)) = self.stack.last_mut() {
                let Some(edge) = edges.next() else {
                    self.stack.pop();
                    path.cells.pop();
                    continue;
                };
                (graph.digraph.heads[edge], *prefix_cost + graph.edge_costs[edge])
            } else {
                let Some(index) = self.remaining_starts.next() else { return Ok(false) };
                graph.starts[index]
            };
            self.stack.push((graph.digraph.get_edge_range(node), cost));
            path.cells.push(graph.cells[node as usize]);
            if graph.is_goal[node as usize] {
                path.cost = cost;
                return Ok(true);
            }
        }
    }
}

/// Draws a rank in the order of [`WalkEnumerator`], and constructs the walk of that rank.
pub struct WalkSampler {
    graph: WalkGraph,
    suffix_counts: Vec<BigUint>,
    rank_sampler: RankSampler,
}

impl WalkSampler {
    pub fn new(graph: WalkGraph, order: &[Node], seed: u64, control: &Control) -> Result<Self, Abort> {
        let suffix_counts = count_suffixes(&graph, order, control)?;
        let total = graph.starts.iter().map(|&(start, _)| &suffix_counts[start as usize]).sum();
        Ok(Self { graph, suffix_counts, rank_sampler: RankSampler::new(seed, total) })
    }

    /// The branch that contains the walk of `rank`. Subtracts the walks of the earlier branches from `rank`.
    fn select_branch(
        &self,
        mut branches: impl Iterator<Item = (Node, u64)>,
        rank: &mut BigUint,
    ) -> Option<(Node, u64)> {
        branches.find(|&(node, _)| {
            let walk_count = &self.suffix_counts[node as usize];
            let is_skipped = *rank >= *walk_count;
            if is_skipped {
                *rank -= walk_count;
            }
            !is_skipped
        })
    }
}

impl PathSource for WalkSampler {
    fn advance_path(&mut self, path: &mut Path) -> Result<bool, Abort> {
        let Some(mut rank) = self.rank_sampler.draw_rank() else { return Ok(false) };
        path.cells.clear();
        path.cost = 0;
        let mut branch = self.select_branch(self.graph.starts.iter().copied(), &mut rank);
        while let Some((node, cost)) = branch {
            path.cells.push(self.graph.cells[node as usize]);
            path.cost = path.cost.saturating_add(cost);
            if self.graph.is_goal[node as usize] {
                if rank == BigUint::ZERO {
                    break;
                }
                rank -= 1u8;
            }
            branch = self.select_branch(self.graph.iter_moves(node), &mut rank);
        }
        Ok(true)
    }
}

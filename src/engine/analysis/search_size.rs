//! Knuth's estimator for the size of a search tree: follow random branches, and multiply their degrees.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::distances::GraphAnalysis;
use crate::engine::graph::MoveGraph;
use crate::grid::{Cell, CellSet};

const MAX_PROBE_COUNT: u32 = 200;
const MAX_STEP_COUNT: u32 = 3000;

/// The measured time of a backtracking node on a grid that fits two words, and on a larger one.
const SECONDS_PER_NODE: [f64; 2] = [3e-8, 1.5e-7];

#[derive(Clone, Copy, Debug)]
pub struct SearchSize {
    pub node_count: f64,
    pub seconds: f64,
}

/// Estimates a search of `usable_cells` that prunes by distance alone.
pub fn estimate_search_size(
    graph: &MoveGraph,
    analysis: &GraphAnalysis,
    usable_cells: &CellSet,
) -> SearchSize {
    let puzzle = &graph.puzzle;
    let (max_move_count, single_goal) = (puzzle.get_length_bounds().max, puzzle.get_single_goal());
    let starts: Vec<Cell> = puzzle.starts.iter().filter(|&start| usable_cells.contains(start)).collect();
    let (mut rng, mut unvisited) = (ChaCha8Rng::seed_from_u64(0), usable_cells.clone());
    let (mut total_node_count, mut probe_count, mut step_count) = (0.0, 0, 0);
    let (mut path, mut candidates) = (Vec::new(), Vec::new());
    while probe_count < MAX_PROBE_COUNT && step_count < MAX_STEP_COUNT {
        let mut level_width = 1.0;
        candidates.clone_from(&starts);
        while !candidates.is_empty() && level_width < 1e30 {
            let cell = candidates[rng.random_range(0..candidates.len())];
            level_width *= candidates.len() as f64;
            total_node_count += level_width;
            unvisited.remove(cell);
            path.push(cell);
            let is_within_length = |next: Cell| {
                path.len() as u64 + u64::from(analysis.goal_distances[next as usize]) <= max_move_count
            };
            candidates.clear();
            let successors = graph.table.iter_heads(cell).filter(|_| single_goal != Some(cell));
            candidates.extend(successors.filter(|&next| unvisited.contains(next) && is_within_length(next)));
        }
        (probe_count, step_count) = (probe_count + 1, step_count + (path.len() + starts.len() / 16) as u32);
        path.drain(..).for_each(|cell| _ = unvisited.insert(cell));
    }
    let node_count = total_node_count / f64::from(probe_count);
    SearchSize {
        node_count,
        seconds: node_count * SECONDS_PER_NODE[usize::from(graph.get_cell_count() > 128)],
    }
}

//! Vertex ordering heuristics. The number of states is exponential in the frontier width, so several
//! orderings are evaluated and the one with the fewest estimated states is kept.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine::abort::Abort;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::grid::{Cell, CellSet, Shape};
use crate::runtime::{Control, Stop};

/// The maximum number of vertices on a frontier.
pub const MAX_FRONTIER_WIDTH: usize = 48;

/// The limit on the number of greedy attempts times the size of the graph.
const MAX_GREEDY_WORK: f64 = 4e5;

#[derive(Default)]
pub struct VertexOrdering {
    pub vertices: Vec<u32>,
    /// The total over all layers.
    pub estimated_state_count: f64,
    /// For each index of `vertices`, the part of `estimated_state_count` that precedes it.
    pub cumulative_state_counts: Vec<f64>,
}

/// Whether `usable_cells` contains a square with a side over twice [`MAX_FRONTIER_WIDTH`] whose cells all
/// have degree 4 or more. This avoids the search for an ordering on a huge grid.
pub fn exceeds_max_frontier_width(problem: &Problem, usable_cells: &CellSet) -> Result<bool, Abort> {
    let (graph, column_count) = (problem.analysis.get_graph()?, problem.puzzle.get_shape().columns as usize);
    if usable_cells.len() <= 4 * MAX_FRONTIER_WIDTH * MAX_FRONTIER_WIDTH {
        return Ok(false);
    }
    let neighbors = graph.get_reverse(&problem.control)?.neighbors;
    // For each column, the side of the largest such square with its bottom right corner in the latest row.
    let mut sides = vec![0u8; column_count + 1];
    for row_start in (0..graph.get_cell_count()).step_by(column_count) {
        problem.control.check_stop()?;
        let mut diagonal = 0;
        for (cell, column) in (row_start as Cell..).zip(1..=column_count) {
            let is_open = usable_cells.contains(cell) && neighbors.get_arcs(cell).len() >= 4;
            let side = if is_open { 1 + sides[column].min(sides[column - 1]).min(diagonal) } else { 0 };
            diagonal = std::mem::replace(&mut sides[column], side);
            if usize::from(side) > 2 * MAX_FRONTIER_WIDTH {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Returns `None` if every candidate exceeds [`MAX_FRONTIER_WIDTH`]. The greedy attempts get a fraction of
/// the time that the best ordering so far would take, or that `max_saved_states` would if that is less.
pub fn find_best_ordering(
    graph: &ContractedGraph,
    shape: Shape,
    max_saved_states: f64,
    control: &Control,
) -> Result<Option<VertexOrdering>, Stop> {
    let mut best: Option<VertexOrdering> = None;
    let mut update_best = |candidate: Option<VertexOrdering>| {
        let orderings = best.take().into_iter().chain(candidate);
        best = orderings.min_by(|a, b| a.estimated_state_count.total_cmp(&b.estimated_state_count));
        best.as_ref().map_or(f64::INFINITY, |best| best.estimated_state_count)
    };
    // Sort keys as 2 x 2 matrices: by rows, by columns and by both diagonals, each in both directions.
    let projections: [[i64; 4]; 4] = [[1, 0, 0, 1], [0, 1, 1, 0], [1, 1, 1, 0], [1, -1, 1, 0]];
    let mut best_state_count = f64::INFINITY;
    for (sign, [a, b, c, d]) in [1, -1].into_iter().flat_map(|sign| projections.map(|matrix| (sign, matrix)))
    {
        control.check_stop()?;
        let mut vertices: Vec<u32> = (0..graph.vertices.len() as u32).collect();
        vertices.sort_by_cached_key(|&vertex| {
            let (row, column) = shape.position(graph.vertices[vertex as usize].cell);
            let (row, column) = (sign * i64::from(row), sign * i64::from(column));
            (a * row + b * column, c * row + d * column)
        });
        // A later candidate must be at least 10% better, since the estimate is imprecise.
        best_state_count = update_best(evaluate_ordering(graph, vertices, 0.9 * best_state_count));
    }

    // A graph with few cycles is nearly a tree.
    if 2 * graph.edges.len() < 3 * graph.vertices.len() {
        best_state_count =
            update_best(evaluate_ordering(graph, compute_postorder(graph), 0.9 * best_state_count));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let graph_size = (graph.vertices.len() + graph.edges.len()) as f64;
    for attempt in 0..(MAX_GREEDY_WORK / graph_size).max(2.0) as u32 {
        let attempt_limit = best_state_count.min(max_saved_states) / (400.0 * graph_size);
        if graph.vertices.is_empty() || f64::from(attempt) > attempt_limit {
            break;
        }
        control.check_stop()?;
        best_state_count =
            update_best(build_greedy_ordering(graph, &mut rng, 0.7 * best_state_count, attempt));
    }
    Ok(best)
}

/// Returns `None` if `vertices` exceeds [`MAX_FRONTIER_WIDTH`] or `max_state_count`.
fn evaluate_ordering(
    graph: &ContractedGraph,
    vertices: Vec<u32>,
    max_state_count: f64,
) -> Option<VertexOrdering> {
    let mut builder = OrderingBuilder::new(graph);
    vertices.into_iter().try_for_each(|vertex| builder.append_vertex(vertex, max_state_count))?;
    Some(builder.ordering)
}

/// The postorder of a depth-first forest, largest subtree first, which gives a tree a frontier of
/// logarithmic width.
fn compute_postorder(graph: &ContractedGraph) -> Vec<u32> {
    // The index `vertex_count` is a virtual parent of the roots.
    let vertex_count = graph.vertices.len();
    let (mut children, mut is_visited) = (vec![Vec::new(); vertex_count + 1], vec![false; vertex_count]);
    let mut preorder = Vec::with_capacity(vertex_count);
    let mut stack: Vec<_> = (0..vertex_count as u32).rev().map(|root| (root, vertex_count)).collect();
    while let Some((vertex, parent)) = stack.pop() {
        if !std::mem::replace(&mut is_visited[vertex as usize], true) {
            preorder.push((vertex, parent));
            children[parent].push(vertex);
            stack.extend(graph.iter_neighbors(vertex).map(|neighbor| (neighbor, vertex as usize)));
        }
    }
    let mut subtree_sizes = vec![1u32; vertex_count + 1];
    preorder
        .iter()
        .rev()
        .for_each(|&(vertex, parent)| subtree_sizes[parent] += subtree_sizes[vertex as usize]);
    // The result is the reverse of a preorder that takes the smallest subtree first.
    let (mut vertices, mut stack) = (Vec::with_capacity(vertex_count), children[vertex_count].clone());
    while let Some(vertex) = stack.pop() {
        vertices.push(vertex);
        children[vertex as usize].sort_by_key(|&child| Reverse(subtree_sizes[child as usize]));
        stack.extend(&children[vertex as usize]);
    }
    vertices.reverse();
    vertices
}

/// Repeatedly appends the frontier vertex that adds the fewest states, with random noise and a bias toward
/// older vertices. Attempt 0 starts at a terminal, and the others at a random vertex.
fn build_greedy_ordering(
    graph: &ContractedGraph,
    rng: &mut ChaCha8Rng,
    max_state_count: f64,
    attempt: u32,
) -> Option<VertexOrdering> {
    let vertex_count = graph.vertices.len() as u32;
    let terminal = (0..vertex_count).find(|&vertex| graph.vertices[vertex as usize].terminal_count > 0);
    let first_vertex = terminal.filter(|_| attempt == 0).unwrap_or_else(|| rng.random_range(0..vertex_count));
    let (noise, recency_penalty) = (rng.random_range(0.01..0.6), rng.random_range(0.0..0.15));
    let mut builder = OrderingBuilder::new(graph);
    let mut roots = std::iter::once(first_vertex).chain(0..vertex_count);
    while builder.ordering.vertices.len() < vertex_count as usize {
        let candidates = builder.frontier.iter().zip(0..).map(|(&vertex, index)| {
            let score = builder.estimate_log_growth(vertex) + recency_penalty * f64::from(index);
            (score + noise * rng.random::<f64>(), vertex)
        });
        let best_vertex = candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, vertex)| vertex);
        let vertex = best_vertex.or_else(|| roots.find(|&root| !builder.is_processed[root as usize]))?;
        builder.append_vertex(vertex, max_state_count)?;
    }
    Some(builder.ordering)
}

/// A prefix of an ordering, with its frontier and its estimated states.
struct OrderingBuilder<'a> {
    graph: &'a ContractedGraph,
    /// The unprocessed vertices that have a processed neighbor, oldest first.
    frontier: Vec<u32>,
    is_processed: Vec<bool>,
    /// For each vertex, the number of its edges to processed vertices.
    decided_edge_counts: Vec<u32>,
    /// The base-2 logarithm of the number of states of `frontier`.
    log_state_count: f64,
    ordering: VertexOrdering,
}

impl<'a> OrderingBuilder<'a> {
    fn new(graph: &'a ContractedGraph) -> Self {
        let vertex_count = graph.vertices.len();
        Self {
            graph,
            frontier: Vec::new(),
            is_processed: vec![false; vertex_count],
            decided_edge_counts: vec![0; vertex_count],
            log_state_count: 0.0,
            ordering: VertexOrdering::default(),
        }
    }

    /// The base-2 logarithm of the number of states of `vertex` with `decided_count` decided edges. Being a
    /// fragment's endpoint counts as two states, to allow for the choice of mate.
    fn estimate_log_states(&self, vertex: u32, decided_count: u32) -> f64 {
        const LOG2: [f64; 5] = [0.0, 0.0, 1.0, 1.585, 2.0];
        let vertex = &self.graph.vertices[vertex as usize];
        let undecided_count = vertex.adjacency.len() as u32 + vertex.terminal_count - decided_count;
        let may_be_closed = decided_count >= 2 || undecided_count < 2 && !vertex.is_required;
        let state_count = usize::from(undecided_count >= 2)
            + usize::from(may_be_closed)
            + 2 * usize::from(undecided_count >= 1);
        if decided_count == 0 { 0.0 } else { LOG2[state_count] }
    }

    /// The change in `log_state_count` if `vertex` is appended.
    fn estimate_log_growth(&self, vertex: u32) -> f64 {
        let estimate_with = |vertex: u32, extra_edge_count: u32| {
            self.estimate_log_states(vertex, self.decided_edge_counts[vertex as usize] + extra_edge_count)
        };
        let neighbors =
            self.graph.iter_neighbors(vertex).filter(|&neighbor| !self.is_processed[neighbor as usize]);
        neighbors.map(|neighbor| estimate_with(neighbor, 1) - estimate_with(neighbor, 0)).sum::<f64>()
            - estimate_with(vertex, 0)
    }

    /// Returns `None` once the ordering exceeds [`MAX_FRONTIER_WIDTH`] or `max_state_count`.
    fn append_vertex(&mut self, vertex: u32, max_state_count: f64) -> Option<()> {
        self.is_processed[vertex as usize] = true;
        self.frontier.retain(|&other| other != vertex);
        self.log_state_count -= self.estimate_log_states(vertex, self.decided_edge_counts[vertex as usize]);
        for neighbor in self.graph.iter_neighbors(vertex) {
            if !self.is_processed[neighbor as usize] {
                let decided_count = self.decided_edge_counts[neighbor as usize];
                self.frontier.extend((decided_count == 0).then_some(neighbor));
                self.log_state_count += self.estimate_log_states(neighbor, decided_count + 1)
                    - self.estimate_log_states(neighbor, decided_count);
                self.decided_edge_counts[neighbor as usize] += 1;
            }
        }
        let ordering = &mut self.ordering;
        ordering.vertices.push(vertex);
        ordering.cumulative_state_counts.push(ordering.estimated_state_count);
        // Endpoints must form pairs, which excludes a larger fraction of the states on a wider frontier.
        ordering.estimated_state_count += self.log_state_count.exp2() / (1 + self.frontier.len()) as f64;
        (self.frontier.len() <= MAX_FRONTIER_WIDTH && ordering.estimated_state_count <= max_state_count)
            .then_some(())
    }
}

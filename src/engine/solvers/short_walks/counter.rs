//! The depth-first search of one subtree.

use super::neighborhood::Vertex;
use super::search_graph::{INFINITE_DISTANCE, SearchGraph};
use super::tally::{Interruption, Tally};

/// The levels at the bottom of the tree that are summed rather than searched.
pub const SUMMED_LEVEL_COUNT: usize = 2;

/// The nodes between two charges to the tally.
const CHARGE_INTERVAL: u64 = 1 << 13;

#[derive(Clone, Copy)]
struct VertexState {
    /// The sum of the goal weights of its unvisited successors.
    successor_weight: u32,
    goal_weight: u8,
    /// [`INFINITE_DISTANCE`] while it is visited.
    goal_distance: u8,
}

struct Counter<'a> {
    graph: &'a SearchGraph<'a>,
    tally: &'a Tally<'a>,
    states: Vec<VertexState>,
    /// The sum of the goal weights of the paths found, indexed by their remaining moves.
    weights: Vec<u64>,
    uncharged_node_count: u64,
}

/// Adds `prefix` and its extensions to `tally`, each `multiplicity` times. After an interruption, it adds
/// those that it has found.
pub fn count_subtree(
    graph: &SearchGraph,
    prefix: &[Vertex],
    multiplicity: u64,
    tally: &Tally,
) -> Result<(), Interruption> {
    let (depth, goal_weights) = (prefix.len() - 1, &graph.local_graph.goal_weights);
    let create_state = |vertex: usize| VertexState {
        successor_weight: graph.successor_weights[vertex],
        goal_weight: goal_weights[vertex],
        goal_distance: graph.goal_distances[vertex],
    };
    let remaining_moves = graph.max_depth - depth;
    let mut counter = Counter {
        graph,
        tally,
        states: (0..goal_weights.len()).map(create_state).collect(),
        weights: vec![0; remaining_moves + 1],
        uncharged_node_count: 1,
    };
    prefix[..depth].iter().for_each(|&vertex| _ = counter.mark_vertex(vertex));
    let result = counter.search_from(prefix[depth], remaining_moves);
    counter.weights.reverse();
    tally.add_weights(depth, &counter.weights, multiplicity);
    result.and_then(|()| tally.charge_nodes(counter.uncharged_node_count))
}

impl Counter<'_> {
    /// Counts the path that ends on the unvisited `vertex`, and its extensions.
    fn search_from(&mut self, vertex: Vertex, remaining_moves: usize) -> Result<(), Interruption> {
        if self.uncharged_node_count >= CHARGE_INTERVAL {
            self.tally.charge_nodes(std::mem::take(&mut self.uncharged_node_count))?;
        }
        let state = self.mark_vertex(vertex);
        self.weights[remaining_moves] += u64::from(state.goal_weight);
        if remaining_moves == SUMMED_LEVEL_COUNT + 1 {
            self.sum_last_levels(vertex);
        } else {
            for arc in &self.graph.arcs[vertex as usize] {
                if usize::from(self.states[arc.head as usize].goal_distance) < remaining_moves {
                    self.uncharged_node_count += 1;
                    self.search_from(arc.head, remaining_moves - 1)?;
                }
            }
        }
        self.unmark_vertex(vertex, state);
        Ok(())
    }

    /// Counts the extensions by one, two and three moves of the path that ends on the visited `vertex`.
    #[inline(always)]
    fn sum_last_levels(&mut self, vertex: Vertex) {
        let (arcs, states) = (&self.graph.arcs[..], &self.states[..]);
        let (mut two_move_weight, mut three_move_weight, mut node_count) = (0, 0, 0);
        for first_arc in &arcs[vertex as usize] {
            let first = states[first_arc.head as usize];
            if usize::from(first.goal_distance) > SUMMED_LEVEL_COUNT {
                continue;
            }
            node_count += 1;
            two_move_weight += u64::from(first.successor_weight);
            for second_arc in &arcs[first_arc.head as usize] {
                // The head of `first_arc` is not marked, so the move back to it is subtracted.
                let second = states[second_arc.head as usize];
                let is_unvisited = u32::from(second.goal_distance != INFINITE_DISTANCE);
                three_move_weight +=
                    u64::from(is_unvisited * (second.successor_weight - second_arc.reverse_weight));
            }
        }
        self.weights[2] += u64::from(states[vertex as usize].successor_weight);
        self.weights[1] += two_move_weight;
        self.weights[0] += three_move_weight;
        self.uncharged_node_count += node_count;
    }

    /// Returns the previous state of `vertex`.
    #[inline(always)]
    fn mark_vertex(&mut self, vertex: Vertex) -> VertexState {
        let states = &mut self.states[..];
        let state = states[vertex as usize];
        states[vertex as usize].goal_distance = INFINITE_DISTANCE;
        if state.goal_weight > 0 {
            for &tail in &self.graph.predecessors[vertex as usize] {
                states[tail as usize].successor_weight -= u32::from(state.goal_weight);
            }
        }
        state
    }

    #[inline(always)]
    fn unmark_vertex(&mut self, vertex: Vertex, state: VertexState) {
        let states = &mut self.states[..];
        states[vertex as usize].goal_distance = state.goal_distance;
        if state.goal_weight > 0 {
            for &tail in &self.graph.predecessors[vertex as usize] {
                states[tail as usize].successor_weight += u32::from(state.goal_weight);
            }
        }
    }
}

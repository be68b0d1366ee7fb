//! A neighborhood with the tables that its search reads: predecessors, reverse arcs and goal distances.

use super::neighborhood::{LocalGraph, Vertex};
use crate::runtime::{Control, Stop};

/// A goal distance that exceeds every depth.
pub const INFINITE_DISTANCE: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct SearchArc {
    pub head: Vertex,
    /// The goal weight of the tail if the reverse arc exists, and otherwise 0.
    pub reverse_weight: u32,
}

pub struct SearchGraph<'a> {
    pub local_graph: &'a LocalGraph,
    /// The maximum number of moves, which is less than [`INFINITE_DISTANCE`].
    pub max_depth: usize,
    pub goal_distances: Vec<u8>,
    /// For each vertex, the sum of the goal weights of its successors.
    pub successor_weights: Vec<u32>,
    /// The arcs that leave each vertex.
    pub arcs: Vec<Vec<SearchArc>>,
    /// The predecessors of each vertex, in ascending order.
    pub predecessors: Vec<Vec<Vertex>>,
}

impl<'a> SearchGraph<'a> {
    pub fn new(local_graph: &'a LocalGraph, max_depth: usize, control: &Control) -> Result<Self, Stop> {
        let vertices = 0..local_graph.get_vertex_count() as Vertex;
        let poll_stop = |vertex: Vertex| control.poll_stop(16 * (u64::from(vertex) + 1));
        let get_weight = |vertex: Vertex| u32::from(local_graph.goal_weights[vertex as usize]);
        let mut predecessors = vec![Vec::new(); vertices.len()];
        for tail in vertices.clone() {
            poll_stop(tail)?;
            local_graph.get_heads(tail).iter().for_each(|&head| predecessors[head as usize].push(tail));
        }
        let (mut arcs, mut successor_weights) = (Vec::new(), Vec::new());
        for tail in vertices {
            poll_stop(tail)?;
            let create_arc = |head: Vertex| {
                let has_reverse = predecessors[tail as usize].binary_search(&head).is_ok();
                SearchArc { head, reverse_weight: if has_reverse { get_weight(tail) } else { 0 } }
            };
            let heads = local_graph.get_heads(tail).iter().copied();
            successor_weights.push(heads.clone().map(get_weight).sum());
            arcs.push(heads.map(create_arc).collect());
        }
        let goal_distances = compute_goal_distances(local_graph, &predecessors);
        Ok(Self { local_graph, max_depth, goal_distances, successor_weights, arcs, predecessors })
    }

    /// The vertices that extend the nonempty `path`, and leave a goal within the maximum depth.
    pub fn iter_extensions(&self, path: &[Vertex]) -> impl Iterator<Item = Vertex> {
        self.local_graph.get_heads(path[path.len() - 1]).iter().copied().filter(move |head| {
            path.len() + usize::from(self.goal_distances[*head as usize]) <= self.max_depth
                && !path.contains(head)
        })
    }
}

fn compute_goal_distances(graph: &LocalGraph, predecessors: &[Vec<Vertex>]) -> Vec<u8> {
    let mut distances: Vec<u8> =
        graph.goal_weights.iter().map(|&weight| if weight > 0 { 0 } else { INFINITE_DISTANCE }).collect();
    let mut level: Vec<Vertex> =
        (0..distances.len() as Vertex).filter(|&vertex| distances[vertex as usize] == 0).collect();
    for distance in 1..INFINITE_DISTANCE {
        if level.is_empty() {
            break;
        }
        for vertex in std::mem::take(&mut level) {
            for &tail in &predecessors[vertex as usize] {
                if distances[tail as usize] == INFINITE_DISTANCE {
                    distances[tail as usize] = distance;
                    level.push(tail);
                }
            }
        }
    }
    distances
}

//! A directed graph in compressed sparse row form, with Tarjan's strongly connected components.

use std::ops::Range;

use crate::runtime::{Control, Stop};

#[derive(Debug)]
pub struct Digraph {
    /// The index of each node's first edge, followed by the edge count.
    offsets: Vec<u32>,
    /// The head of each edge.
    pub heads: Vec<u32>,
}

/// The strongly connected components of a graph.
pub struct Components {
    /// The nodes, sorted so that every edge points forward or stays within its component.
    pub topological_order: Vec<u32>,
    /// For each node, the representative node of its component.
    pub roots: Vec<u32>,
}

impl Components {
    /// Whether each component is a single node.
    pub fn is_acyclic(&self) -> bool {
        self.roots.iter().zip(0..).all(|(&root, node)| root == node)
    }
}

impl Digraph {
    pub fn new() -> Self {
        Self { offsets: vec![0], heads: Vec::new() }
    }

    /// Adds a node whose edges are the `heads` pushed since the previous call.
    pub fn finish_node(&mut self) {
        self.offsets.push(self.heads.len() as u32);
    }

    /// Sorts `edges` by tail with a stable counting sort. Also returns the new index of each edge.
    pub fn from_edges(
        node_count: usize,
        edges: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> (Self, Vec<u32>) {
        let mut offsets = vec![0u32; node_count + 2];
        edges.clone().for_each(|(tail, _)| offsets[tail as usize + 2] += 1);
        (2..offsets.len()).for_each(|node| offsets[node] += offsets[node - 1]);
        let mut heads = vec![0; offsets[node_count + 1] as usize];
        let insert_edge = |(tail, head): (u32, u32)| {
            let next_index = &mut offsets[tail as usize + 1];
            heads[*next_index as usize] = head;
            std::mem::replace(next_index, *next_index + 1)
        };
        let edge_indices = edges.map(insert_edge).collect();
        offsets.pop();
        (Self { offsets, heads }, edge_indices)
    }

    pub fn iter_nodes(&self) -> Range<u32> {
        0..self.offsets.len() as u32 - 1
    }

    /// The indices of the edges out of `node`.
    #[inline]
    pub fn get_edge_range(&self, node: u32) -> Range<usize> {
        self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize
    }

    #[inline]
    pub fn get_successors(&self, node: u32) -> &[u32] {
        &self.heads[self.get_edge_range(node)]
    }

    /// The tail and the head of each edge.
    pub fn iter_edges(&self) -> impl Iterator<Item = (u32, u32)> + Clone + '_ {
        self.iter_nodes().flat_map(|tail| self.get_successors(tail).iter().map(move |&head| (tail, head)))
    }

    /// Tarjan's algorithm, with an explicit call stack.
    pub fn find_components(&self, control: &Control) -> Result<Components, Stop> {
        const UNASSIGNED: u32 = u32::MAX;
        let node_count = self.iter_nodes().len();
        // Preorder numbers start at 1; 0 marks an unvisited node.
        let (mut preorder, mut low_links) = (vec![0u32; node_count], vec![0u32; node_count]);
        let (mut roots, mut topological_order) =
            (vec![UNASSIGNED; node_count], Vec::with_capacity(node_count));
        let (mut node_stack, mut call_stack, mut visited_count) = (Vec::new(), Vec::new(), 0);
        for start in self.iter_nodes() {
            if preorder[start as usize] == 0 {
                call_stack.push((start as usize, self.get_successors(start).iter()));
            }
            while let Some((node, successors)) = call_stack.last_mut() {
                let node = *node;
                if preorder[node] == 0 {
                    visited_count += 1;
                    control.poll_stop(visited_count.into())?;
                    (preorder[node], low_links[node]) = (visited_count, visited_count);
                    node_stack.push(node);
                }
                match successors.next().map(|&head| head as usize) {
                    Some(head) if preorder[head] == 0 => {
                        call_stack.push((head, self.get_successors(head as u32).iter()))
                    }
                    Some(head) if roots[head] == UNASSIGNED => {
                        low_links[node] = low_links[node].min(preorder[head])
                    }
                    Some(_) => {}
                    None => {
                        call_stack.pop();
                        if let Some(&(caller, _)) = call_stack.last() {
                            low_links[caller] = low_links[caller].min(low_links[node]);
                        }
                        while low_links[node] == preorder[node] && roots[node] == UNASSIGNED {
                            let Some(member) = node_stack.pop() else { break };
                            roots[member] = node as u32;
                            topological_order.push(member as u32);
                        }
                    }
                }
            }
        }
        topological_order.reverse();
        Ok(Components { topological_order, roots })
    }
}

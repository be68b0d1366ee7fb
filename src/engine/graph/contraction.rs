//! Series reduction: contracts each chain of degree-2 cells into one edge of an undirected multigraph.

use std::ops::Range;

use hashbrown::HashMap;

use crate::engine::abort::Abort;
use crate::engine::graph::{ArcTable, MoveGraph};
use crate::grid::{Cell, CellSet};
use crate::runtime::Control;

/// An estimate for the memory limit.
const BYTES_PER_VERTEX: u64 = 400;

#[derive(Default)]
pub struct ContractedGraph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    /// The concatenated cells of all edges, endpoints included.
    edge_cells: Vec<Cell>,
}

pub struct Vertex {
    pub cell: Cell,
    pub is_required: bool,
    /// 1 for being a start plus 1 for being a goal; 0 if the puzzle asks for a loop.
    pub terminal_count: u32,
    /// Each incident edge, with the vertex at its other end.
    pub adjacency: Vec<(u32, u32)>,
}

/// A chain of cells. A path uses all of it or none of it.
pub struct Edge {
    /// Two distinct vertices.
    pub endpoints: [u32; 2],
    cell_range: Range<usize>,
}

impl ContractedGraph {
    /// Contracts the subgraph that `usable_cells` induces. Each of `pinned_cells` remains a vertex.
    pub fn new(
        move_graph: &MoveGraph,
        control: &Control,
        usable_cells: &CellSet,
        required_cells: &CellSet,
        pinned_cells: &CellSet,
    ) -> Result<Self, Abort> {
        let (puzzle, reverse) = (&move_graph.puzzle, move_graph.get_reverse(control)?);
        let subgraph = InducedSubgraph { neighbors: &reverse.neighbors, cells: usable_cells };
        let vertex_cells = subgraph.select_vertex_cells(control, required_cells, pinned_cells)?;
        control.check_memory_limit(BYTES_PER_VERTEX * vertex_cells.len() as u64)?;
        let vertex_indices: HashMap<Cell, u32> = vertex_cells.iter().zip(0..).collect();
        let create_vertex = |cell| {
            let role_count =
                u32::from(puzzle.starts.contains(cell)) + u32::from(puzzle.get_goals().contains(cell));
            let terminal_count = if puzzle.is_loop() { 0 } else { role_count };
            Vertex { cell, is_required: required_cells.contains(cell), terminal_count, adjacency: Vec::new() }
        };
        let mut graph =
            Self { vertices: vertex_cells.iter().map(create_vertex).collect(), ..Self::default() };
        for (cell, from) in vertex_cells.iter().zip(0u32..) {
            control.poll_stop(from.into())?;
            for neighbor in subgraph.iter_neighbors(cell) {
                let range_start = graph.edge_cells.len();
                let end_cell = subgraph.follow_chain(&vertex_cells, cell, neighbor, &mut graph.edge_cells);
                let to = vertex_indices[&end_cell];
                if from < to {
                    let (edge, cell_range) = (graph.edges.len() as u32, range_start..graph.edge_cells.len());
                    graph.edges.push(Edge { endpoints: [from, to], cell_range });
                    graph.vertices[from as usize].adjacency.push((edge, to));
                    graph.vertices[to as usize].adjacency.push((edge, from));
                } else {
                    graph.edge_cells.truncate(range_start);
                }
            }
        }
        Ok(graph)
    }

    /// Yields a neighbor once for each edge to it.
    pub fn iter_neighbors(&self, vertex: u32) -> impl Iterator<Item = u32> + '_ {
        self.vertices[vertex as usize].adjacency.iter().map(|&(_, neighbor)| neighbor)
    }

    /// The cells of `edge`, from its first endpoint to its second.
    pub fn get_edge_cells(&self, edge: u32) -> &[Cell] {
        &self.edge_cells[self.edges[edge as usize].cell_range.clone()]
    }

    /// The cells of `edge`, starting at `endpoint`.
    pub fn list_cells_from(&self, edge: u32, endpoint: u32) -> Vec<Cell> {
        let mut cells = self.get_edge_cells(edge).to_vec();
        if self.edges[edge as usize].endpoints[0] != endpoint {
            cells.reverse();
        }
        cells
    }
}

struct InducedSubgraph<'a> {
    neighbors: &'a ArcTable,
    cells: &'a CellSet,
}

impl InducedSubgraph<'_> {
    fn iter_neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.neighbors.iter_heads(cell).filter(|&neighbor| self.cells.contains(neighbor))
    }

    /// Appends to `chain` the cells from `previous` through `current` up to the next of `vertex_cells`,
    /// and returns that cell.
    fn follow_chain(
        &self,
        vertex_cells: &CellSet,
        mut previous: Cell,
        mut current: Cell,
        chain: &mut Vec<Cell>,
    ) -> Cell {
        chain.extend([previous, current]);
        while !vertex_cells.contains(current) {
            let Some(next) = self.iter_neighbors(current).find(|&next| next != previous) else { break };
            (previous, current) = (current, next);
            chain.push(current);
        }
        current
    }

    /// The cells that are not contracted.
    fn select_vertex_cells(
        &self,
        control: &Control,
        required_cells: &CellSet,
        pinned_cells: &CellSet,
    ) -> Result<CellSet, Abort> {
        let cell_count = self.neighbors.get_cell_count();
        let is_chain_end =
            |&cell: &Cell| pinned_cells.contains(cell) || self.iter_neighbors(cell).count() != 2;
        let mut chain_ends = CellSet::from_cells(cell_count, self.cells.iter().filter(is_chain_end));
        let (mut visited, mut split_cells, mut chain) =
            (chain_ends.clone(), CellSet::new_empty(cell_count), Vec::new());
        // Any cell that is unvisited after these roots is on an isolated cycle, and becomes its root.
        let roots: Vec<Cell> = chain_ends.iter().collect();
        for (index, root) in roots.iter().copied().chain(self.cells.iter()).enumerate() {
            control.poll_stop(index as u64)?;
            if index >= roots.len() && !visited.insert(root) {
                continue;
            }
            chain_ends.insert(root);
            for neighbor in self.iter_neighbors(root) {
                if visited.contains(neighbor) {
                    continue;
                }
                chain.clear();
                let end_cell = self.follow_chain(&chain_ends, root, neighbor, &mut chain);
                let interior = &chain[1..chain.len() - 1];
                interior.iter().for_each(|&cell| _ = visited.insert(cell));
                // One required vertex forces the whole chain, and any vertex prevents a self-loop.
                let required_cell = interior.iter().find(|&&cell| required_cells.contains(cell));
                if let Some(&cell) = required_cell.or((end_cell == root).then_some(&neighbor)) {
                    split_cells.insert(cell);
                }
            }
        }
        Ok(chain_ends.union(&split_cells))
    }
}

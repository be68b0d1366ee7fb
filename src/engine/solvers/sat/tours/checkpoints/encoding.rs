//! The variables of a checkpoint tour: those of a path graph in which each checkpoint is split into the
//! terminals of two segments, followed by a *label* for each vertex and segment, true if the one is on the other.

use crate::engine::abort::Abort;
use crate::engine::algorithms::cdcl::{Assignment, Literal};
use crate::engine::algorithms::two_matching::{HalfEdge, UndirectedGraph};
use crate::engine::problem::Problem;
use crate::engine::solvers::sat::path_graph::{BYTES_PER_VARIABLE, PathGraph, Vertex, get_edge_literal};
use crate::grid::Cell;

/// A set of segments is the bits of a `u64`.
pub const MAX_CHECKPOINT_COUNT: usize = 65;

pub struct SegmentEncoding {
    /// Vertices `2 * segment` and `2 * segment + 1` are the source and the sink of `segment`.
    pub graph: PathGraph,
    pub segment_count: usize,
}

impl SegmentEncoding {
    pub fn new(problem: &Problem, checkpoints: &[Cell]) -> Result<Self, Abort> {
        let variable_count = (checkpoints.len() + 4) * problem.puzzle.open.len();
        problem.control.check_index_limit(2 * variable_count, BYTES_PER_VARIABLE / 2)?;
        problem.control.check_allocation((variable_count * BYTES_PER_VARIABLE) as u64)?;
        Ok(Self { graph: build_split_graph(problem, checkpoints)?, segment_count: checkpoints.len() - 1 })
    }

    pub fn get_variable_count(&self) -> usize {
        self.graph.get_variable_count() + self.graph.vertices.len() * self.segment_count
    }

    #[inline]
    pub fn get_label(&self, vertex: usize, segment: usize) -> Literal {
        Literal::from_variable(self.graph.get_variable_count() + vertex * self.segment_count + segment)
    }

    /// The vertex and the segment of `literal`, if it is a label or the negation of one.
    #[inline]
    pub fn decode_label(&self, literal: Literal) -> Option<(usize, usize)> {
        let index = literal.get_variable().checked_sub(self.graph.get_variable_count())?;
        Some((index / self.segment_count, index % self.segment_count))
    }

    /// A true literal that prevents `segment` from continuing along `edge`.
    #[inline]
    pub fn find_blocking_literal(
        &self,
        assignment: &Assignment,
        edge: &HalfEdge,
        segment: usize,
    ) -> Option<Literal> {
        let candidates = [!self.get_label(edge.get_neighbor(), segment), !get_edge_literal(edge)];
        candidates.into_iter().find(|&literal| assignment.is_true(literal))
    }

    /// The cells of the tour in a satisfying `assignment`.
    pub fn decode_tour(&self, assignment: &Assignment, checkpoints: &[Cell]) -> Vec<Cell> {
        let find_successor = |vertex, predecessor| {
            let used_edges = self
                .graph
                .get_half_edges(vertex)
                .iter()
                .filter(|edge| assignment.is_true(get_edge_literal(edge)));
            used_edges.map(|edge| edge.get_neighbor()).find(|&neighbor| Some(neighbor) != predecessor)
        };
        let mut cells = vec![checkpoints[0]];
        for (segment, &sink_cell) in checkpoints[1..].iter().enumerate() {
            let (mut vertex, mut predecessor) = (2 * segment, None);
            while let Some(successor) = find_successor(vertex, predecessor) {
                (predecessor, vertex) = (Some(vertex), successor);
                cells.push(self.graph.vertices[vertex].cell.unwrap_or(sink_cell));
            }
        }
        cells
    }
}

fn build_split_graph(problem: &Problem, checkpoints: &[Cell]) -> Result<PathGraph, Abort> {
    let (move_graph, analysis) = (problem.analysis.get_graph()?, problem.analysis.get_graph_analysis()?);
    let mut cells: Vec<Cell> = checkpoints.windows(2).flatten().copied().collect();
    let terminal_count = cells.len();
    cells.extend(problem.puzzle.open.iter().filter(|cell| !checkpoints.contains(cell)));
    let mut vertices_by_cell = vec![Vec::new(); move_graph.get_cell_count()];
    cells.iter().enumerate().for_each(|(vertex, &cell)| vertices_by_cell[cell as usize].push(vertex));
    let mut edges = Vec::new();
    for (vertex, &cell) in cells.iter().enumerate() {
        problem.control.poll_stop(vertex as u64)?;
        // Two terminals are adjacent only if they belong to the same segment.
        let neighbors =
            move_graph.table.iter_heads(cell).flat_map(|head| &vertices_by_cell[head as usize]).filter(
                |&&neighbor| neighbor > vertex && (neighbor >= terminal_count || neighbor / 2 == vertex / 2),
            );
        edges.extend(neighbors.map(|&neighbor| [vertex as u32, neighbor as u32]));
    }
    let create_vertex = |(vertex, &cell): (usize, &Cell)| Vertex {
        cell: (vertex >= terminal_count).then_some(cell),
        color: analysis.get_color(cell) as u8,
        is_required: true,
    };
    Ok(PathGraph {
        adjacency: UndirectedGraph::from_edges(cells.len(), edges, &problem.control)?,
        vertices: cells.iter().enumerate().map(create_vertex).collect(),
        is_bipartite: analysis.is_bipartite(),
    })
}

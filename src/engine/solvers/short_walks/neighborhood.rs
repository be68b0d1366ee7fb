//! The part of the move graph that a path from one start can use, renumbered in breadth-first order.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::engine::abort::Abort;
use crate::engine::analysis::GraphAnalysis;
use crate::engine::analysis::symmetry::find_symmetries;
use crate::engine::graph::MoveGraph;
use crate::engine::problem::Problem;
use crate::grid::{Cell, CellSet, Shape};
use crate::runtime::{Control, Stop};

/// An index into a neighborhood. The start is vertex 0.
pub type Vertex = u32;

/// The image of each vertex.
pub type Permutation = Vec<Vertex>;

const NO_VERTEX: Vertex = Vertex::MAX;

/// The approximate memory that a search takes for each vertex and each arc.
const BYTES_PER_ELEMENT: u64 = 32;

/// It holds no position, so starts whose neighborhoods are translates have equal graphs.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct LocalGraph {
    /// What a path that ends on each vertex adds to the count; 0 if the vertex is not a goal. Under
    /// `undirected`, the weights of the paths that have the same edges sum to 2.
    pub goal_weights: Vec<u8>,
    /// The offset of each vertex's arcs in `heads`, and then the length of `heads`.
    offsets: Vec<u32>,
    heads: Vec<Vertex>,
}

impl LocalGraph {
    pub fn get_vertex_count(&self) -> usize {
        self.goal_weights.len()
    }

    /// The number of vertices and arcs.
    pub fn get_element_count(&self) -> usize {
        self.goal_weights.len() + self.heads.len()
    }

    pub fn get_heads(&self, vertex: Vertex) -> &[Vertex] {
        &self.heads[self.offsets[vertex as usize] as usize..self.offsets[vertex as usize + 1] as usize]
    }

    /// The symmetries that fix the start, other than the identity. `cells` has the cell of each vertex.
    pub fn find_automorphisms(
        &self,
        cells: &[Cell],
        shape: Shape,
        control: &Control,
    ) -> Result<Vec<Permutation>, Stop> {
        let vertices: HashMap<Cell, Vertex> = cells.iter().copied().zip(0..).collect();
        let get_label =
            |cell: Cell| vertices.get(&cell).map(|&vertex| (vertex == 0, self.goal_weights[vertex as usize]));
        let iter_heads =
            |cell: Cell| self.get_heads(vertices[&cell]).iter().map(|&head| cells[head as usize]);
        let symmetries = find_symmetries(shape, cells, get_label, iter_heads, control)?.into_iter();
        Ok(symmetries
            .map(|symmetry| cells.iter().map(|&cell| vertices[&symmetry.map_cell(cell)]).collect())
            .collect())
    }
}

/// The maximum number of moves in a [`LocalGraph`]. A loop is counted as a path to a predecessor of its
/// start, without the closing move.
pub fn get_max_depth(problem: &Problem) -> usize {
    problem.puzzle.get_length_bounds().max as usize - usize::from(problem.puzzle.is_loop())
}

/// Holds the neighborhood of one start at a time.
pub struct NeighborhoodBuilder<'a> {
    pub graph: LocalGraph,
    /// The cell of each vertex of `graph`.
    pub cells: Vec<Cell>,
    problem: &'a Problem,
    move_graph: Arc<MoveGraph>,
    analysis: Arc<GraphAnalysis>,
    usable_cells: Arc<CellSet>,
    single_goal: Option<Cell>,
    max_move_count: u64,
    /// The maximum distance of a vertex from the start.
    radius: u64,
    /// The inverse of `cells`, for each cell of the grid.
    vertices: Vec<Vertex>,
}

impl<'a> NeighborhoodBuilder<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self, Abort> {
        let (puzzle, analysis) = (&problem.puzzle, problem.analysis.get_graph_analysis()?);
        let (max_move_count, area) = (puzzle.get_length_bounds().max, puzzle.get_shape().area());
        let is_two_way_loop = puzzle.is_loop() && !analysis.reverse.has_one_way_moves;
        problem.control.check_memory_limit((area * size_of::<Vertex>()) as u64)?;
        Ok(Self {
            graph: LocalGraph::default(),
            cells: Vec::new(),
            problem,
            move_graph: problem.analysis.get_graph()?,
            analysis,
            usable_cells: problem.analysis.get_usable_cells()?,
            single_goal: puzzle.get_single_goal(),
            max_move_count,
            radius: if is_two_way_loop { max_move_count / 2 } else { get_max_depth(problem) as u64 },
            vertices: vec![NO_VERTEX; area],
        })
    }

    /// The starts from which a goal is within the maximum length.
    pub fn list_starts(&self) -> Vec<Cell> {
        self.problem.puzzle.starts.iter().filter(|&start| self.is_within_length(start, 0)).collect()
    }

    /// Replaces `graph` and `cells` with the neighborhood of `start`.
    pub fn build_neighborhood(&mut self, start: Cell) -> Result<(), Stop> {
        let (puzzle, control) = (&self.problem.puzzle, &self.problem.control);
        // An undirected loop is counted from its lowest start only.
        let min_start = if puzzle.is_loop() && self.problem.is_undirected() { start } else { 0 };
        self.cells.drain(..).for_each(|cell| self.vertices[cell as usize] = NO_VERTEX);
        self.graph.goal_weights.clear();
        self.graph.heads.clear();
        self.graph.offsets.clear();
        self.graph.offsets.push(0);
        self.cells.push(start);
        self.vertices[start as usize] = 0;
        let (mut depth, mut level_end) = (0, 1);
        while let Some(&cell) = self.cells.get(self.graph.get_vertex_count()) {
            if self.graph.get_vertex_count() == level_end {
                (depth, level_end) = (depth + 1, self.cells.len());
            }
            let is_expanded = depth < self.max_move_count && self.single_goal != Some(cell);
            let mut precedes_start = false;
            for arc in if is_expanded { self.move_graph.get_arcs(cell) } else { &[] } {
                let head = arc.get_head(cell);
                if self.vertices[head as usize] == NO_VERTEX {
                    if depth >= self.radius
                        || !self.is_within_length(head, depth + 1)
                        || head < min_start && puzzle.starts.contains(head)
                    {
                        continue;
                    }
                    self.vertices[head as usize] = self.cells.len() as Vertex;
                    self.cells.push(head);
                }
                precedes_start |= head == start;
                if head != cell {
                    self.graph.heads.push(self.vertices[head as usize]);
                }
            }
            let weight = if puzzle.is_loop() { precedes_start.into() } else { self.get_goal_weight(cell) };
            self.graph.goal_weights.push(weight);
            self.graph.offsets.push(self.graph.heads.len() as u32);
            if self.graph.get_vertex_count().is_multiple_of(256) {
                control.check_stop()?;
                control.check_memory_limit(BYTES_PER_ELEMENT * self.graph.get_element_count() as u64)?;
                control.check_index_limit(self.graph.heads.len(), size_of::<Vertex>())?;
            }
        }
        Ok(())
    }

    /// Whether a path that enters `cell` after `move_count` moves can still reach a goal.
    #[inline]
    fn is_within_length(&self, cell: Cell, move_count: u64) -> bool {
        move_count + u64::from(self.analysis.goal_distances[cell as usize]) <= self.max_move_count
            && self.usable_cells.contains(cell)
    }

    /// The weight of a path that ends on `cell` and is not a loop.
    #[inline]
    fn get_goal_weight(&self, cell: Cell) -> u8 {
        let (puzzle, start) = (&self.problem.puzzle, self.cells[0]);
        let is_reverse_counted =
            || cell != start && puzzle.starts.contains(cell) && puzzle.get_goals().contains(start);
        u8::from(puzzle.get_goals().contains(cell))
            * if self.problem.is_undirected() && !is_reverse_counted() { 2 } else { 1 }
    }
}

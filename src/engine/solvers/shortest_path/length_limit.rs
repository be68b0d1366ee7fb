//! The minimum-cost path of a limited length, by A* over labels with dominance pruning.

use std::ops::ControlFlow;

use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{Node, SearchSpace, compute_min_costs, search_a_star};
use crate::engine::analysis::UNREACHABLE;
use crate::engine::graph::MoveGraph;
use crate::engine::graph::product::is_upper_bound_only;
use crate::engine::graph::search_space::{BackwardSpace, visit_start_cells};
use crate::engine::problem::Problem;
use crate::engine::solver::SearchContext;
use crate::grid::Cell;
use crate::ir::{Path, Puzzle};
use crate::runtime::Control;

/// The approximate memory that the search needs for each label.
const BYTES_PER_LABEL: usize = 48;

/// Whether the constraints of `puzzle` are only upper bounds on length and on a history-free cost.
pub fn has_only_upper_bounds(puzzle: &Puzzle) -> bool {
    !puzzle.is_loop()
        && !puzzle.cost_model.reads_history()
        && (puzzle.constraints.iter())
            .all(|constraint| constraint.is_move_filter() || is_upper_bound_only(puzzle, constraint))
}

/// The minimum-cost path within the `length` bounds of a puzzle that [`has_only_upper_bounds`].
pub fn find_min_cost_path(problem: &Problem, context: &mut SearchContext) -> Result<Option<Path>, Abort> {
    let (puzzle, control) = (&problem.puzzle, &problem.control);
    let (graph, analysis) = (problem.analysis.get_graph()?, problem.analysis.get_graph_analysis()?);
    let goal_costs = compute_min_costs(&mut BackwardSpace::new(&graph, control)?, control)?;
    let mut space = LabelSpace {
        graph: &graph,
        control,
        goal_distances: &analysis.goal_distances,
        max_move_count: puzzle.get_length_bounds().max,
        labels: Vec::new(),
        min_move_counts: vec![u32::MAX; graph.get_cell_count()],
    };
    let heuristic = |space: &LabelSpace, node| Some(goal_costs[space.get_cell(node) as usize]);
    let tree = search_a_star(&mut space, heuristic, control, |space, node, _| {
        let is_goal = puzzle.get_goals().contains(space.get_cell(node));
        if is_goal { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    context.add_nodes(tree.settled_count);
    let list_cells =
        |goal| tree.reconstruct_path(goal).into_iter().map(|node| space.get_cell(node)).collect();
    Ok(tree.found.map(|(goal, cost)| Path { cells: list_cells(goal), cost }))
}

/// A node is a label: a cell and a move count. The labels of a cell are expanded in order of cost, so one is
/// dominated unless it has fewer moves than all before it. A walk that repeats a cell is always dominated.
struct LabelSpace<'a> {
    graph: &'a MoveGraph,
    control: &'a Control,
    goal_distances: &'a [u32],
    max_move_count: u64,
    labels: Vec<(Cell, u32)>,
    /// For each cell, the minimum move count of its expanded labels.
    min_move_counts: Vec<u32>,
}

impl LabelSpace<'_> {
    fn get_cell(&self, node: Node) -> Cell {
        self.labels[node as usize].0
    }

    /// `None` if the label is dominated, or too far from a goal.
    fn add_label(&mut self, cell: Cell, move_count: u32) -> Option<Node> {
        let distance = self.goal_distances[cell as usize];
        let is_useful = distance != UNREACHABLE
            && u64::from(move_count) + u64::from(distance) <= self.max_move_count
            && move_count < self.min_move_counts[cell as usize];
        is_useful.then(|| {
            self.labels.push((cell, move_count));
            self.labels.len() as Node - 1
        })
    }
}

impl SearchSpace for LabelSpace<'_> {
    type Error = Abort;

    fn get_node_count(&self) -> usize {
        self.labels.len()
    }

    fn visit_starts(&mut self, mut visit: impl FnMut(&Self, Node, u64)) -> Result<(), Abort> {
        let graph = self.graph;
        visit_start_cells(&graph.puzzle, |start, cost| {
            if let Some(node) = self.add_label(start, 0) {
                visit(self, node, cost);
            }
        })
    }

    fn visit_successors(
        &mut self,
        node: Node,
        _: Node,
        mut visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Abort> {
        let ((from, move_count), graph) = (self.labels[node as usize], self.graph);
        if move_count >= self.min_move_counts[from as usize] {
            return Ok(());
        }
        self.min_move_counts[from as usize] = move_count;
        if node.is_multiple_of(256) {
            self.control.check_memory_limit((self.labels.len() * BYTES_PER_LABEL) as u64)?;
            self.control.check_index_limit(self.labels.len(), BYTES_PER_LABEL)?;
        }
        // Without a limit moves are not counted, so that each cell is expanded once.
        let next_move_count = move_count + u32::from(self.max_move_count != u64::MAX);
        for arc in graph.get_arcs(from) {
            let to = arc.get_head(from);
            if let Some(successor) = self.add_label(to, next_move_count) {
                visit(self, successor, graph.get_cost(arc, to));
            }
        }
        Ok(())
    }
}

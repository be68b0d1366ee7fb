//! Finds the cells that a simple path can use, by Tarjan's biconnected components.
//!
//! They are the blocks on the block-cut tree's path from a start to a goal. A path that left those blocks
//! through an articulation point could return only through the same one.

use super::distances::{GraphAnalysis, visit_reachable_cells};
use crate::engine::abort::Abort;
use crate::engine::graph::{ArcTable, MoveGraph};
use crate::grid::{Cell, CellSet};
use crate::runtime::Control;

pub fn find_usable_cells(
    graph: &MoveGraph,
    analysis: &GraphAnalysis,
    control: &Control,
) -> Result<CellSet, Abort> {
    let (puzzle, cells) = (&graph.puzzle, find_cells_within_length(graph, analysis, control)?);
    control.check_allocation(24 * graph.get_cell_count() as u64)?;
    let (preorder, low_link) = (vec![0; graph.get_cell_count()], vec![0; graph.get_cell_count()]);
    let mut tree = DfsTree {
        neighbors: &analysis.reverse.neighbors,
        cells: &cells,
        preorder,
        low_link,
        visits: Vec::new(),
    };
    let mut usable = CellSet::new_empty(graph.get_cell_count());
    if puzzle.is_loop() {
        for start in puzzle.starts.iter() {
            tree.search_from(control, start, |_| u32::MAX)?;
        }
        let single_start = puzzle.starts.get_single_cell();
        for &(cell, parent) in tree.visits.iter().filter(|(cell, parent)| cell != parent) {
            let (low_link, parent_preorder) = (tree.low_link[cell as usize], tree.preorder[parent as usize]);
            let opens_block = single_start.is_none_or(|start| start == parent);
            if low_link == parent_preorder && opens_block
                || low_link < parent_preorder && usable.contains(parent)
            {
                usable.insert(cell);
                usable.insert(parent);
            }
        }
        return Ok(usable);
    }
    // Join the starts to one virtual vertex and the goals to another, and join those two. The usable cells
    // are then one block, and the search proceeds as if it had entered through both virtual vertices.
    const START_VERTEX: u32 = 1;
    const GOAL_VERTEX: u32 = 2;
    let get_virtual_neighbor = |cell| match (puzzle.starts.contains(cell), puzzle.get_goals().contains(cell))
    {
        (true, _) => START_VERTEX,
        (_, true) => GOAL_VERTEX,
        _ => u32::MAX,
    };
    for goal in puzzle.get_goals().iter() {
        tree.search_from(control, goal, get_virtual_neighbor)?;
    }
    for &(cell, parent) in &tree.visits {
        let parent_preorder = if cell == parent {
            Some(GOAL_VERTEX)
        } else {
            usable.contains(parent).then(|| tree.preorder[parent as usize])
        };
        if parent_preorder.is_some_and(|parent_preorder| tree.low_link[cell as usize] < parent_preorder) {
            usable.insert(cell);
        }
    }
    Ok(usable)
}

/// The relevant cells whose distance from a start plus distance to a goal is within the maximum length.
fn find_cells_within_length(
    graph: &MoveGraph,
    analysis: &GraphAnalysis,
    control: &Control,
) -> Result<CellSet, Abort> {
    let length = graph.puzzle.get_length_bounds();
    if !length.has_upper_bound() {
        return Ok(analysis.relevant_cells.clone());
    }
    let mut cells = CellSet::new_empty(graph.get_cell_count());
    visit_reachable_cells(graph, length.max, control, |cell, distance| {
        if distance + u64::from(analysis.goal_distances[cell as usize]) <= length.max {
            cells.insert(cell);
        }
    })?;
    Ok(cells.intersection(&analysis.relevant_cells))
}

/// A depth-first search tree.
struct DfsTree<'a> {
    neighbors: &'a ArcTable,
    cells: &'a CellSet,
    /// Each cell's preorder number, from 3 up; 0 until it is visited.
    preorder: Vec<u32>,
    /// The lowest preorder number that each cell's subtree has an edge to, other than the tree edge.
    low_link: Vec<u32>,
    /// Each cell with its parent, in preorder. A root is its own parent.
    visits: Vec<(Cell, Cell)>,
}

impl DfsTree<'_> {
    /// Searches from `root`. `get_virtual_neighbor` gives the preorder number of the virtual vertex that a
    /// cell is joined to, or `u32::MAX`.
    fn search_from(
        &mut self,
        control: &Control,
        root: Cell,
        get_virtual_neighbor: impl Fn(Cell) -> u32,
    ) -> Result<(), Abort> {
        let is_new = self.cells.contains(root) && self.preorder[root as usize] == 0;
        let mut stack: Vec<(Cell, Cell, u32)> = is_new.then_some((root, root, 0)).into_iter().collect();
        while let Some((cell, parent, next_arc_index)) = stack.last_mut() {
            let (cell, parent, index) = (*cell, *parent, *cell as usize);
            if *next_arc_index == 0 {
                control.poll_stop(self.visits.len() as u64)?;
                self.preorder[index] = self.visits.len() as u32 + 3;
                self.low_link[index] = self.preorder[index].min(get_virtual_neighbor(cell));
                self.visits.push((cell, parent));
            }
            let next =
                self.neighbors.get_arcs(cell).get(*next_arc_index as usize).map(|arc| arc.get_head(cell));
            *next_arc_index += 1;
            match next {
                Some(next) if next == parent || !self.cells.contains(next) => {}
                Some(next) if self.preorder[next as usize] == 0 => stack.push((next, cell, 0)),
                Some(next) => self.low_link[index] = self.low_link[index].min(self.preorder[next as usize]),
                None => {
                    stack.pop();
                    self.low_link[parent as usize] = self.low_link[parent as usize].min(self.low_link[index]);
                }
            }
        }
        Ok(())
    }
}

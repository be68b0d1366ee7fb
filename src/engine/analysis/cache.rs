//! The lazily computed analyses of one puzzle.

use std::sync::{Arc, OnceLock};

use super::biconnectivity::find_usable_cells;
use super::distances::GraphAnalysis;
use super::search_size::{SearchSize, estimate_search_size};
use crate::engine::abort::Abort;
use crate::engine::graph::MoveGraph;
use crate::grid::CellSet;
use crate::ir::{Goal, Puzzle};
use crate::runtime::Control;

/// Every solver and every subquery on one puzzle shares one instance.
pub struct Analysis {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) control: Control,
    graph: OnceLock<Arc<MoveGraph>>,
    is_acyclic: OnceLock<bool>,
    graph_analysis: OnceLock<Arc<GraphAnalysis>>,
    usable_cells: OnceLock<Arc<CellSet>>,
    search_size: OnceLock<SearchSize>,
}

impl Analysis {
    pub fn new(puzzle: &Arc<Puzzle>, control: &Control) -> Self {
        let (graph, is_acyclic, graph_analysis, usable_cells, search_size) = Default::default();
        let (puzzle, control) = (puzzle.clone(), control.clone());
        Self { puzzle, control, graph, is_acyclic, graph_analysis, usable_cells, search_size }
    }

    /// The analysis of the same puzzle with another goal. It shares the arcs, which do not depend on the goal.
    pub fn with_goal(&self, goal: Goal) -> Result<Self, Abort> {
        let puzzle = Arc::new(Puzzle { goal, ..Puzzle::clone(&self.puzzle) });
        let graph = Arc::new(self.get_graph()?.share_arcs(&puzzle));
        Ok(Self {
            graph: graph.into(),
            is_acyclic: self.is_acyclic.clone(),
            ..Self::new(&puzzle, &self.control)
        })
    }

    pub fn get_puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    pub fn get_graph(&self) -> Result<Arc<MoveGraph>, Abort> {
        get_or_compute(&self.graph, || Ok(Arc::new(MoveGraph::new(&self.puzzle, &self.control)?)))
    }

    /// Whether the move graph has no cycle, so that every walk is a path.
    pub fn is_acyclic(&self) -> Result<bool, Abort> {
        get_or_compute(&self.is_acyclic, || Ok(self.get_graph()?.is_acyclic(&self.control)?))
    }

    pub fn has_one_way_moves(&self) -> Result<bool, Abort> {
        Ok(self.get_graph()?.get_reverse(&self.control)?.has_one_way_moves)
    }

    pub fn get_graph_analysis(&self) -> Result<Arc<GraphAnalysis>, Abort> {
        get_or_compute(&self.graph_analysis, || {
            Ok(Arc::new(GraphAnalysis::new(
                &*self.get_graph()?,
                self.puzzle.get_length_bounds().max,
                &self.control,
            )?))
        })
    }

    /// The cells that a path without repeated cells can use.
    pub fn get_usable_cells(&self) -> Result<Arc<CellSet>, Abort> {
        get_or_compute(&self.usable_cells, || {
            Ok(Arc::new(find_usable_cells(&*self.get_graph()?, &*self.get_graph_analysis()?, &self.control)?))
        })
    }

    /// Whether at most a quarter of the usable cells have more than two usable neighbors, as in a maze.
    pub fn is_mostly_corridors(&self) -> Result<bool, Abort> {
        let (reverse, usable_cells) = (self.get_graph_analysis()?.reverse.clone(), self.get_usable_cells()?);
        let mut junction_count = 0;
        for cell in usable_cells.iter() {
            self.control.poll_stop(cell.into())?;
            let neighbors = reverse.neighbors.iter_heads(cell).filter(|&next| usable_cells.contains(next));
            junction_count += usize::from(neighbors.count() > 2);
        }
        Ok(4 * junction_count <= usable_cells.len())
    }

    /// The estimated size of an exhaustive search.
    pub fn get_search_size(&self) -> Result<SearchSize, Abort> {
        get_or_compute(&self.search_size, || {
            Ok(estimate_search_size(
                &*self.get_graph()?,
                &*self.get_graph_analysis()?,
                &*self.get_usable_cells()?,
            ))
        })
    }
}

fn get_or_compute<T: Clone>(
    cell: &OnceLock<T>,
    compute: impl FnOnce() -> Result<T, Abort>,
) -> Result<T, Abort> {
    if let Some(value) = cell.get() {
        return Ok(value.clone());
    }
    let value = compute()?;
    Ok(cell.get_or_init(|| value).clone())
}

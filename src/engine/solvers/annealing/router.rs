//! Extends a segment through the cells that the route does not occupy, by a random walk or by a randomized
//! breadth-first search.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine::graph::MoveGraph;
use crate::engine::problem::Problem;
use crate::grid::{Cell, CellSet};
use crate::runtime::Stop;

const UNVISITED: Cell = Cell::MAX;

pub struct Router<'a> {
    problem: &'a Problem,
    graph: &'a MoveGraph,
    /// With `revisit`, occupied cells stay free.
    pub free_cells: CellSet,
    /// The search tree, indexed by cell. All entries are `UNVISITED` between searches.
    parents: Vec<Cell>,
    /// The visited cells of the current search, including those already expanded.
    queue: Vec<Cell>,
    pub rng: ChaCha8Rng,
    /// A deterministic measure of time, in cells expanded or evaluated.
    pub work_count: u64,
}

impl<'a> Router<'a> {
    pub fn new(problem: &'a Problem, graph: &'a MoveGraph, free_cells: CellSet) -> Self {
        let (parents, rng) =
            (vec![UNVISITED; graph.get_cell_count()], ChaCha8Rng::seed_from_u64(problem.query.seed));
        Self { problem, graph, free_cells, parents, queue: Vec::new(), rng, work_count: 0 }
    }

    pub fn occupy_cells(&mut self, cells: &[Cell]) {
        if !self.problem.puzzle.revisit {
            cells.iter().for_each(|&cell| self.free_cells.remove(cell));
        }
    }

    pub fn release_cells(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| _ = self.free_cells.insert(cell));
    }

    /// Extends `segment` by a random walk of at most `move_count` moves, with a random bias against turns.
    pub fn extend_randomly(&mut self, segment: &mut Vec<Cell>, move_count: usize) {
        let (straight_probability, mut direction) = (self.rng.random_range(-0.5..0.9), None);
        for _ in 0..move_count {
            let tail = segment[segment.len() - 1];
            let arcs =
                self.graph.get_arcs(tail).iter().filter(|arc| self.free_cells.contains(arc.get_head(tail)));
            let straight_arc = arcs.clone().find(|arc| Some(arc.delta) == direction);
            let straight_arc = straight_arc.filter(|_| self.rng.random::<f64>() < straight_probability);
            let Some(arc) = straight_arc.or_else(|| arcs.choose(&mut self.rng)) else { return };
            direction = Some(arc.delta);
            segment.push(arc.get_head(tail));
            self.occupy_cells(&[arc.get_head(tail)]);
            self.work_count += 1;
        }
    }

    /// Like [`extend_to_target`](Self::extend_to_target), to a free cell of `targets`.
    pub fn extend_to_set(
        &mut self,
        segment: &mut Vec<Cell>,
        max_expansions: usize,
        targets: &CellSet,
    ) -> Result<bool, Stop> {
        let is_target = |free_cells: &CellSet, cell| free_cells.contains(cell) && targets.contains(cell);
        self.extend_to_target(segment, max_expansions, is_target)
    }

    /// Extends `segment` by a shortest path of at least one move to a target, which need not be free.
    /// `is_target` receives the free cells and a cell. Returns `false`, with `segment` unchanged, if no target
    /// is found within `max_expansions` expanded cells.
    pub fn extend_to_target(
        &mut self,
        segment: &mut Vec<Cell>,
        max_expansions: usize,
        is_target: impl Fn(&CellSet, Cell) -> bool,
    ) -> Result<bool, Stop> {
        let (source, old_length) = (segment[segment.len() - 1], segment.len());
        let last_move = self.search_breadth_first(source, max_expansions, is_target);
        if let Ok(Some((mut cell, target))) = last_move {
            segment.push(target);
            while cell != source {
                segment.push(cell);
                cell = self.parents[cell as usize];
            }
            segment[old_length..].reverse();
            self.occupy_cells(&segment[old_length..]);
        }
        self.queue.drain(..).for_each(|cell| self.parents[cell as usize] = UNVISITED);
        Ok(last_move?.is_some())
    }

    /// Returns the last move of a shortest path to a target. Ties are broken by a random rotation of the arcs.
    ///
    /// This does not use `algorithms::best_first`, which allocates a parent table of the graph's size for each
    /// search. Each mutation runs a search of typically a few cells, so the table is reused and only its
    /// visited entries are reset.
    fn search_breadth_first(
        &mut self,
        source: Cell,
        max_expansions: usize,
        is_target: impl Fn(&CellSet, Cell) -> bool,
    ) -> Result<Option<(Cell, Cell)>, Stop> {
        let (mut rotation, rotation_step) = (self.rng.random::<u16>() as usize, self.rng.random_range(0..2));
        self.parents[source as usize] = source;
        self.queue.push(source);
        for index in 0..max_expansions {
            let Some(&cell) = self.queue.get(index) else { break };
            self.problem.control.poll_stop(index as u64 + 1)?;
            let arcs = self.graph.get_arcs(cell);
            rotation += rotation_step;
            let (prefix, suffix) = arcs.split_at(rotation % arcs.len().max(1));
            self.work_count += 1 + arcs.len() as u64 / 8;
            for head in suffix.iter().chain(prefix).map(|arc| arc.get_head(cell)) {
                if is_target(&self.free_cells, head) {
                    return Ok(Some((cell, head)));
                }
                if self.free_cells.contains(head) && self.parents[head as usize] == UNVISITED {
                    self.parents[head as usize] = cell;
                    self.queue.push(head);
                }
            }
        }
        Ok(None)
    }
}

//! The state of the local search, and its mutations. A *route* has valid moves and endpoints, but may violate
//! the constraints.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::router::Router;
use crate::grid::{Cell, CellSet};
use crate::ir::constraint::{EdgeSetForm, VisitOrder};
use crate::ir::{ConstraintDefinition, Puzzle};
use crate::runtime::Stop;

/// The probability that a mutation is routed through a waypoint.
const WAYPOINT_PROBABILITY: f64 = 0.3;

pub struct Route<'a> {
    puzzle: &'a Puzzle,
    pub router: Router<'a>,
    pub cells: Vec<Cell>,
    starts: Vec<Cell>,
    /// The cell sets that some constraint requires the path to visit.
    waypoints: Vec<&'a CellSet>,
}

/// The undo record of a mutation.
pub struct Mutation {
    inserted_range: Range<usize>,
    removed_cells: Vec<Cell>,
}

impl<'a> Route<'a> {
    pub fn new(puzzle: &'a Puzzle, router: Router<'a>) -> Self {
        let starts = puzzle.starts.iter().filter(|&start| router.free_cells.contains(start)).collect();
        let waypoints =
            puzzle.constraints.iter().flat_map(|constraint| constraint.kind.get_properties().waypoints);
        Self { puzzle, router, cells: Vec::new(), starts, waypoints: waypoints.collect() }
    }

    /// Replaces the route, and returns whether the new one reaches a goal. If `is_greedy`, it visits each
    /// stage and then the required cells in nearest-neighbor order.
    pub fn build_initial_route(&mut self, is_greedy: bool) -> Result<bool, Stop> {
        let (puzzle, router, cells) = (self.puzzle, &mut self.router, &mut self.cells);
        router.release_cells(cells);
        cells.clear();
        let Some(&start) = self.starts.choose(&mut router.rng) else { return Ok(false) };
        cells.push(start);
        router.occupy_cells(cells);
        let reserved_goal = puzzle.get_single_goal().filter(|&goal| goal != start);
        router.occupy_cells(reserved_goal.as_slice());
        if is_greedy {
            extend_greedily(puzzle, router, cells)?;
        }
        router.release_cells(reserved_goal.as_slice());
        if !puzzle.is_loop() {
            return extend_to_goal(puzzle, router, cells);
        }
        router.extend_randomly(cells, 3usize.saturating_sub(cells.len()));
        router.extend_to_target(cells, usize::MAX, |_, cell| cell == start)
    }

    /// Reroutes a random segment. Returns `None`, with the route unchanged, if it cannot be reconnected.
    pub fn mutate_segment(&mut self) -> Result<Option<Mutation>, Stop> {
        let (length, is_loop) = (self.cells.len(), self.puzzle.is_loop());
        let (removed_count, random_move_count) = (self.sample_size(length) - 1, self.sample_size(length) - 1);
        // The range can extend past an endpoint of the route, which then moves.
        let end = self.router.rng.random_range(0..length + removed_count + 1);
        let mut range = end.saturating_sub(removed_count).min(length)..end.min(length);
        // An endpoint with a single permitted cell is excluded from the range.
        if is_loop || self.starts.len() == 1 {
            range = range.start.max(1)..range.end.max(1);
        }
        if is_loop || self.puzzle.get_single_goal().is_some() {
            range = range.start.min(length - 1)..range.end.min(length - 1);
        }
        let removed_cells = self.cells[range.clone()].to_vec();
        self.router.release_cells(&removed_cells);
        let mut segment = Vec::new();
        let is_connected = self.build_segment(&mut segment, &range, random_move_count)?;
        let inserted_cells = &segment[usize::from(range.start > 0).min(segment.len())..];
        if !is_connected {
            self.router.release_cells(inserted_cells);
            self.router.occupy_cells(&removed_cells);
            return Ok(None);
        }
        let inserted_range = range.start..range.start + inserted_cells.len();
        self.cells.splice(range, inserted_cells.iter().copied());
        Ok(Some(Mutation { inserted_range, removed_cells }))
    }

    pub fn undo_mutation(&mut self, Mutation { inserted_range, removed_cells }: Mutation) {
        self.router.release_cells(&self.cells[inserted_range.clone()]);
        self.router.occupy_cells(&removed_cells);
        self.cells.splice(inserted_range, removed_cells);
    }

    /// Routes `segment` from the cell before `range`, or from a start, to a neighbor of the cell after `range`,
    /// or to a goal. Returns whether it succeeded; the cells of `segment` stay occupied in either case.
    fn build_segment(
        &mut self,
        segment: &mut Vec<Cell>,
        range: &Range<usize>,
        random_move_count: usize,
    ) -> Result<bool, Stop> {
        let router = &mut self.router;
        let start = self.starts.choose(&mut router.rng).filter(|&&start| router.free_cells.contains(start));
        let Some(&source) = range.start.checked_sub(1).map_or(start, |index| self.cells.get(index)) else {
            return Ok(false);
        };
        segment.push(source);
        router.occupy_cells(segment);
        router.extend_randomly(segment, random_move_count);
        if let Some(waypoint) = self.waypoints.choose(&mut router.rng)
            && router.rng.random_bool(WAYPOINT_PROBABILITY)
        {
            let max_exponent = self.puzzle.get_shape().area().ilog2().max(3) + 1;
            let max_expansions = 1 << router.rng.random_range(4..=max_exponent);
            router.extend_to_set(segment, max_expansions, waypoint)?;
        }
        let Some(&target) = self.cells.get(range.end) else {
            return extend_to_goal(self.puzzle, router, segment);
        };
        let max_expansions =
            if range.start == 0 { usize::MAX } else { 2 * (range.len() + segment.len() + 2).pow(2) };
        let is_connected = router.extend_to_target(segment, max_expansions, |_, cell| cell == target)?;
        segment.truncate(segment.len() - usize::from(is_connected));
        Ok(is_connected)
    }

    /// A size from 1 to at most `2 * scale`, with a roughly log-uniform distribution.
    fn sample_size(&mut self, scale: usize) -> usize {
        let rng = &mut self.router.rng;
        let exponent = rng.random_range(0..=scale.ilog2() + 1).min(rng.random_range(1..=scale.ilog2() + 2));
        rng.random_range(1..=1 << exponent)
    }
}

/// Extends `cells`, which holds only the start, through the stages and the required cells that are reachable.
fn extend_greedily(puzzle: &Puzzle, router: &mut Router, cells: &mut Vec<Cell>) -> Result<(), Stop> {
    let start = cells[0];
    for constraint in &puzzle.constraints {
        if let EdgeSetForm::OrderDependent(VisitOrder::Stages(stages)) = constraint.kind.get_edge_set_form() {
            for stage in stages.iter().skip_while(|stage| stage.contains(start)) {
                router.extend_to_set(cells, usize::MAX, stage)?;
            }
        }
    }
    let (mut unvisited_cells, mut processed_count) = (puzzle.get_required_cells(), 0);
    while processed_count < cells.len() {
        cells[processed_count..].iter().for_each(|&cell| unvisited_cells.remove(cell));
        processed_count = cells.len();
        router.extend_to_set(cells, usize::MAX, &unvisited_cells)?;
    }
    Ok(())
}

/// Extends `segment` to the nearest goal, unless it ends at one. Returns whether it now does.
fn extend_to_goal(puzzle: &Puzzle, router: &mut Router, segment: &mut Vec<Cell>) -> Result<bool, Stop> {
    let goals = puzzle.get_goals();
    Ok(goals.contains(segment[segment.len() - 1]) || router.extend_to_set(segment, usize::MAX, goals)?)
}

//! A board of any size, with incrementally updated regions. No move copies or scans the whole board.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::definition::{Board, Candidate, RegionSummary};
use super::interleaved_flood_fill::InterleavedFloodFill;
use super::visit_stamps::VisitStamps;
use crate::engine::solvers::backtracking::config::SearchConfig;
use crate::grid::{Cell, CellSet};
use crate::runtime::Stop;

#[derive(Clone)]
pub struct ArrayBoard {
    occupancy: Occupancy,
    /// The predecessors of the terminal if there is one, and otherwise the goals.
    target_cells: CellSet,
    initial_components: Arc<InitialComponents>,
    stamps: VisitStamps,
    flood_fill: InterleavedFloodFill,
}

#[derive(Clone)]
struct Occupancy {
    free_cells: CellSet,
    terminal: Option<Cell>,
}

impl Occupancy {
    /// Whether a path can continue through `cell`.
    #[inline]
    fn is_passable(&self, cell: Cell) -> bool {
        self.free_cells.contains(cell) && self.terminal != Some(cell)
    }
}

/// The connected components of the empty board that contain a start.
#[derive(Default)]
struct InitialComponents {
    /// For each cell, its index in `regions`; 0, an empty region, if it is in none.
    region_indices: Vec<u32>,
    regions: Vec<RegionTotals>,
}

/// A region, represented only by totals over its cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct RegionTotals {
    summary: RegionSummary,
    target_count: u32,
    /// The minimum goal distance over the cells of the path.
    min_path_distance: u32,
}

impl ArrayBoard {
    pub fn new(config: &SearchConfig) -> Result<Self, Stop> {
        let (puzzle, cell_count) = (&config.puzzle, config.graph.get_cell_count());
        let mut board = Self {
            occupancy: Occupancy { free_cells: config.usable_cells.clone(), terminal: None },
            target_cells: if puzzle.is_loop() {
                CellSet::new_empty(cell_count)
            } else {
                puzzle.get_goals().clone()
            },
            initial_components: Arc::default(),
            stamps: VisitStamps::new(cell_count),
            flood_fill: InterleavedFloodFill::default(),
        };
        if let Some(goal) = config.single_goal {
            board.set_terminal(config, goal);
        }
        board.initial_components = Arc::new(board.find_initial_components(config)?);
        Ok(board)
    }

    fn find_initial_components(&self, config: &SearchConfig) -> Result<InitialComponents, Stop> {
        let mut region_indices = vec![0; config.graph.get_cell_count()];
        let mut regions = vec![RegionTotals::default()];
        let mut stack = Vec::new();
        for &start in &config.starts {
            if region_indices[start as usize] != 0 || !self.occupancy.is_passable(start) {
                continue;
            }
            let region_index = regions.len() as u32;
            let mut region = RegionTotals { min_path_distance: u32::MAX, ..RegionTotals::default() };
            region_indices[start as usize] = region_index;
            stack.push(start);
            while let Some(cell) = stack.pop() {
                config.control.poll_stop(region.summary.cell_counts.get_total().into())?;
                self.update_totals(config, &mut region, cell, 1);
                for neighbor in config.analysis.reverse.neighbors.iter_heads(cell) {
                    if self.occupancy.is_passable(neighbor) && region_indices[neighbor as usize] == 0 {
                        region_indices[neighbor as usize] = region_index;
                        stack.push(neighbor);
                    }
                }
            }
            regions.push(region);
        }
        Ok(InitialComponents { region_indices, regions })
    }

    fn set_terminal(&mut self, config: &SearchConfig, terminal: Cell) {
        let incoming = &config.analysis.reverse.incoming;
        if let Some(previous_terminal) = self.occupancy.terminal.replace(terminal) {
            incoming.iter_heads(previous_terminal).for_each(|cell| self.target_cells.remove(cell));
        }
        self.target_cells.remove(terminal);
        for predecessor in incoming.iter_heads(terminal) {
            self.target_cells.insert(predecessor);
        }
    }

    /// Adds `cell` to `region` if `sign` is 1, and removes it if `sign` is -1.
    #[inline]
    fn update_totals(&self, config: &SearchConfig, region: &mut RegionTotals, cell: Cell, sign: i32) {
        let update_count = |count: &mut u32, is_counted: bool| {
            *count = count.wrapping_add_signed(sign * i32::from(is_counted));
        };
        let summary = &mut region.summary;
        update_count(&mut summary.cell_counts.0[config.analysis.get_color(cell)], true);
        update_count(&mut summary.required_count, config.required_cells.contains(cell));
        update_count(&mut region.target_count, self.target_cells.contains(cell));
        let entry_cost = config.cost_bounds.get_max_entry_cost(cell);
        summary.max_cost =
            if sign > 0 { summary.max_cost + entry_cost } else { summary.max_cost - entry_cost };
    }

    /// Narrows the region of each candidate to the connected component of its cell. Returns the work done.
    fn assign_components(
        &mut self,
        config: &SearchConfig,
        head: Cell,
        candidates: &mut [Candidate<RegionTotals>],
    ) -> u64 {
        let (neighbors, occupancy) = (&config.analysis.reverse.neighbors, &self.occupancy);
        self.flood_fill.find_components(
            neighbors,
            head,
            |cell| occupancy.is_passable(cell),
            &mut self.stamps,
        );
        if self.flood_fill.is_disconnected() {
            // The unfinished component holds the cells that the finished ones do not.
            let mut remainder = candidates[0].region;
            let empty_region =
                RegionTotals { min_path_distance: remainder.min_path_distance, ..RegionTotals::default() };
            let mut regions = vec![empty_region; self.flood_fill.get_fill_count()];
            for (component, cells) in self.flood_fill.iter_finished_cells() {
                for &cell in cells {
                    self.update_totals(config, &mut regions[component], cell, 1);
                    self.update_totals(config, &mut remainder, cell, -1);
                }
            }
            for candidate in candidates.iter_mut().filter(|candidate| occupancy.is_passable(candidate.cell)) {
                let component = self.flood_fill.get_finished_component(candidate.cell, &self.stamps);
                candidate.region = component.map_or(remainder, |component| regions[component]);
            }
        }
        self.flood_fill.count_expanded_cells()
    }

    /// Directed reachability, which connectivity does not imply if some moves are one-way. A greedy
    /// best-first search, which succeeds once no cell of the path is nearer to a goal than it is.
    fn can_reach_goal(
        &mut self,
        config: &SearchConfig,
        candidate: &Candidate<RegionTotals>,
        work: &mut u64,
    ) -> bool {
        let stamp = self.stamps.allocate_stamps(1);
        let get_distance = |cell: Cell| config.analysis.goal_distances[cell as usize];
        let mut queue = BinaryHeap::new();
        let mut cell = candidate.cell;
        self.stamps.replace_stamp(cell, stamp);
        while get_distance(cell) > candidate.region.min_path_distance && !self.target_cells.contains(cell) {
            *work += 1;
            for successor in config.graph.table.iter_heads(cell) {
                if self.occupancy.is_passable(successor)
                    && self.stamps.replace_stamp(successor, stamp) != stamp
                {
                    queue.push((Reverse(get_distance(successor)), successor));
                }
            }
            let Some((_, nearest_cell)) = queue.pop() else { return false };
            cell = nearest_cell;
        }
        true
    }
}

impl Board for ArrayBoard {
    type Region = RegionTotals;

    fn begin_path(&mut self, config: &SearchConfig, start: Cell) -> RegionTotals {
        let components = &self.initial_components;
        let mut region = components.regions[components.region_indices[start as usize] as usize];
        if config.get_terminal(start) == Some(start) && config.puzzle.is_loop() {
            self.set_terminal(config, start);
            self.update_totals(config, &mut region, start, -1);
            let predecessors = config.analysis.reverse.incoming.iter_heads(start);
            region.target_count =
                predecessors.filter(|&cell| self.occupancy.is_passable(cell)).count() as u32;
        }
        region
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        self.occupancy.free_cells.contains(cell)
    }

    #[inline]
    fn mark_cell(&mut self, config: &SearchConfig, cell: Cell, mut region: RegionTotals) -> RegionTotals {
        self.occupancy.free_cells.remove(cell);
        self.update_totals(config, &mut region, cell, -1);
        region.min_path_distance =
            region.min_path_distance.min(config.analysis.goal_distances[cell as usize]);
        region
    }

    #[inline]
    fn unmark_cell(&mut self, cell: Cell) {
        self.occupancy.free_cells.insert(cell);
    }

    #[inline]
    fn count_free_neighbors(&self, config: &SearchConfig, cell: Cell) -> u32 {
        let neighbors = config.analysis.reverse.neighbors.iter_heads(cell);
        neighbors.filter(|&neighbor| self.is_free(neighbor)).count() as u32
    }

    fn analyze_candidates(
        &mut self,
        config: &SearchConfig,
        head: Cell,
        candidates: &mut [Candidate<RegionTotals>],
    ) -> u64 {
        if candidates.is_empty() {
            return 0;
        }
        let mut work = self.assign_components(config, head, candidates);
        let has_one_way_moves = config.analysis.reverse.has_one_way_moves;
        for candidate in candidates {
            if self.occupancy.is_passable(candidate.cell) {
                candidate.is_goal_unreachable = candidate.region.target_count == 0
                    || has_one_way_moves && !self.can_reach_goal(config, candidate, &mut work);
            }
        }
        work
    }

    #[inline]
    fn summarize_region(&self, _: &SearchConfig, region: RegionTotals) -> RegionSummary {
        region.summary
    }
}

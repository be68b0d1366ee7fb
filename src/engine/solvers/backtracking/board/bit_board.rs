//! A bitboard for up to 128 cells: a set of cells is one integer, and a flood fill is a few rotations.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_traits::PrimInt;

use super::definition::{Board, Candidate, RegionSummary};
use crate::engine::analysis::ColorCounts;
use crate::engine::graph::ArcTable;
use crate::engine::solvers::backtracking::config::SearchConfig;
use crate::grid::Cell;

/// A set of cells, one bit each: `u64` or `u128`.
pub trait BitMask: PrimInt + Default + Send + Sync + 'static {
    const BITS: usize = size_of::<Self>() * 8;

    #[inline]
    fn from_cell(cell: Cell) -> Self {
        Self::one() << (cell as usize % Self::BITS)
    }

    fn from_cells(cells: impl Iterator<Item = Cell>) -> Self {
        cells.fold(Self::zero(), |mask, cell| mask | Self::from_cell(cell))
    }

    #[inline]
    fn contains_cell(self, cell: Cell) -> bool {
        !(self & Self::from_cell(cell)).is_zero()
    }
}

impl BitMask for u64 {}
impl BitMask for u128 {}

#[derive(Clone)]
pub struct BitBoard<M> {
    pub free_mask: M,
    /// The terminal if there is one, and otherwise all the goals.
    pub goal_mask: M,
    terminal_mask: M,
    pub masks: Arc<PuzzleMasks<M>>,
}

/// The puzzle's moves and cell sets, as masks.
pub struct PuzzleMasks<M> {
    /// Indexed by cell.
    pub successors: Vec<M>,
    /// Indexed by cell: its successors and its predecessors.
    neighbors: Vec<M>,
    /// The reversed arcs.
    backward_shifts: Vec<Shift<M>>,
    /// The arcs in both directions.
    undirected_shifts: Vec<Shift<M>>,
    /// The cells of color 1.
    dark_cells: M,
    required_cells: M,
}

/// All arcs with the same index offset: rotating a mask left by `rotation` moves each cell along one.
#[derive(Clone, Copy)]
struct Shift<M> {
    rotation: u32,
    /// The cells that such an arc enters.
    destinations: M,
}

impl<M: BitMask> BitBoard<M> {
    pub fn new(config: &SearchConfig) -> Self {
        let iter_cells = || config.puzzle.get_shape().cells();
        let build_adjacency =
            |table: &ArcTable| iter_cells().map(|cell| M::from_cells(table.iter_heads(cell))).collect();
        let build_shifts = |table: &ArcTable| {
            let mut shifts = BTreeMap::new();
            for cell in iter_cells() {
                for arc in table.get_arcs(cell) {
                    let rotation = arc.delta.rem_euclid(M::BITS as i32) as u32;
                    let destinations = shifts.entry(rotation).or_insert(M::zero());
                    *destinations = *destinations | M::from_cell(arc.get_head(cell));
                }
            }
            shifts.into_iter().map(|(rotation, destinations)| Shift { rotation, destinations }).collect()
        };
        let reverse = &config.analysis.reverse;
        let masks = PuzzleMasks {
            successors: build_adjacency(&config.graph.table),
            neighbors: build_adjacency(&reverse.neighbors),
            backward_shifts: build_shifts(&reverse.incoming),
            undirected_shifts: build_shifts(&reverse.neighbors),
            dark_cells: M::from_cells(iter_cells().filter(|&cell| config.analysis.get_color(cell) == 1)),
            required_cells: M::from_cells(config.required_cells.iter()),
        };
        Self {
            free_mask: M::from_cells(config.usable_cells.iter()),
            goal_mask: M::from_cells(config.puzzle.get_goals().iter()),
            terminal_mask: M::zero(),
            masks: masks.into(),
        }
    }

    /// For each of `free_masks`, its live cells: those from which a goal is reachable within the mask.
    /// The masks are processed in SIMD lanes.
    #[inline(always)]
    pub fn find_live_cells<const N: usize>(&self, free_masks: [M; N]) -> [M; N] {
        flood_fill(&self.masks.backward_shifts, self.goal_mask, free_masks, free_masks)
    }

    /// Narrows the region of each candidate to the connected component of its cell.
    fn assign_components(&self, candidates: &mut [Candidate<M>]) {
        let mut component = M::zero();
        for candidate in candidates.iter_mut().filter(|candidate| !candidate.is_goal_unreachable) {
            if !component.contains_cell(candidate.cell) {
                let (seed, region) = (M::from_cell(candidate.cell), [candidate.region]);
                [component] = flood_fill(&self.masks.undirected_shifts, seed, region, region);
            }
            candidate.region = component;
        }
    }
}

/// In each lane, expands `seeds` within `domains[lane]` until it covers `targets[lane]` or stops growing.
#[inline(always)]
fn flood_fill<M: BitMask, const N: usize>(
    shifts: &[Shift<M>],
    seeds: M,
    domains: [M; N],
    targets: [M; N],
) -> [M; N] {
    let mut reached = domains.map(|domain| domain & seeds);
    loop {
        let previous = reached;
        for shift in shifts {
            for lane in 0..N {
                reached[lane] = reached[lane]
                    | reached[lane].rotate_left(shift.rotation) & (shift.destinations & domains[lane]);
            }
        }
        let is_lane_done =
            |lane: usize| (reached[lane] == previous[lane]) | (targets[lane] & !reached[lane]).is_zero();
        if (0..N).fold(true, |is_done, lane| is_done & is_lane_done(lane)) {
            return reached;
        }
    }
}

impl<M: BitMask> Board for BitBoard<M> {
    type Region = M;

    fn begin_path(&mut self, config: &SearchConfig, start: Cell) -> M {
        if let Some(terminal) = config.get_terminal(start) {
            self.terminal_mask = M::from_cell(terminal);
            self.goal_mask = self.terminal_mask;
        }
        self.free_mask & !self.terminal_mask
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        self.free_mask.contains_cell(cell)
    }

    #[inline]
    fn mark_cell(&mut self, _: &SearchConfig, cell: Cell, region: M) -> M {
        self.free_mask = self.free_mask & !M::from_cell(cell);
        region & self.free_mask
    }

    #[inline]
    fn unmark_cell(&mut self, cell: Cell) {
        self.free_mask = self.free_mask | M::from_cell(cell);
    }

    #[inline]
    fn count_free_neighbors(&self, _: &SearchConfig, cell: Cell) -> u32 {
        (self.masks.neighbors[cell as usize] & self.free_mask).count_ones()
    }

    #[inline]
    fn analyze_candidates(
        &mut self,
        config: &SearchConfig,
        head: Cell,
        candidates: &mut [Candidate<M>],
    ) -> u64 {
        // A goal was reachable from `head`, so it is from an only candidate, unless `head` was that goal.
        if candidates.len() > 1 || self.goal_mask.contains_cell(head) {
            let successors = self.masks.successors[head as usize] & self.free_mask;
            let [live_mask] =
                flood_fill(&self.masks.backward_shifts, self.goal_mask, [self.free_mask], [successors]);
            if !(successors & !live_mask).is_zero() {
                for candidate in candidates.iter_mut() {
                    candidate.is_goal_unreachable = !live_mask.contains_cell(candidate.cell);
                }
            }
        }
        if config.needs_region_summaries && self.count_free_neighbors(config, head) > 1 {
            self.assign_components(candidates);
        }
        0
    }

    #[inline]
    fn summarize_region(&self, config: &SearchConfig, region: M) -> RegionSummary {
        let dark_count = (region & self.masks.dark_cells).count_ones();
        let mut max_cost = 0;
        let mut remaining = if config.cost_bounds.has_entry_costs() { region } else { M::zero() };
        while !remaining.is_zero() {
            max_cost += config.cost_bounds.get_max_entry_cost(remaining.trailing_zeros());
            remaining = remaining & (remaining - M::one());
        }
        RegionSummary {
            cell_counts: ColorCounts([region.count_ones() - dark_count, dark_count]),
            required_count: (region & self.masks.required_cells).count_ones(),
            max_cost,
        }
    }
}

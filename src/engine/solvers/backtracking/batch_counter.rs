//! Branchless, batched path counting for an unconstrained search on a 64-bit board.
//!
//! The search loop spends most of its time on mispredicted branches. A count does not depend on search
//! order, so below the first few levels this visits the same nodes in batches, without those branches.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::board::BitBoard;
use super::parallel::{SearchTask, TaskYield};
use super::search::SingleWordSearch;
use crate::engine::abort::Abort;
use crate::ir::Bounds;

/// The search loop enumerates the prefixes of this many cells, and batches visit their subtrees.
const PREFIX_LENGTH: usize = 7;
const BATCH_SIZE: usize = 256;
/// A batch counts as this much work, since a node here costs a fraction of one in the search loop.
const WORK_PER_BATCH: i64 = BATCH_SIZE as i64 / 16;
const FLOOD_FILL_LANE_COUNT: usize = 16;
const CACHE_SLOT_COUNT: usize = 1 << 14;

/// A stack of subtrees, as a structure of arrays. A subtree is the mask of its free cells and the mask of
/// its untried moves. A move to the goal is counted immediately, and is never in the mask.
pub struct BatchCounter {
    search: SingleWordSearch,
    is_search_finished: bool,
    free_masks: Vec<u64>,
    move_masks: Vec<u64>,
    /// Present under `prune reach`.
    reachability_cache: Option<ReachabilityCache>,
    node_count: u64,
}

impl BatchCounter {
    /// `search` must have a single goal.
    pub fn new(search: SingleWordSearch) -> Self {
        Self {
            reachability_cache: search.get_state().config.prunes.reach.then(ReachabilityCache::new),
            search,
            is_search_finished: false,
            free_masks: Vec::new(),
            move_masks: Vec::new(),
            node_count: 0,
        }
    }

    /// Advances the search by one node, and moves its subtree to the stack if the path has
    /// `PREFIX_LENGTH` cells. Returns the number of paths found.
    fn advance_search(&mut self) -> Result<u64, Abort> {
        match self.search.resume_search(&mut 1)? {
            TaskYield::Found(_) => return Ok(1),
            TaskYield::Finished => self.is_search_finished = true,
            TaskYield::Suspended | TaskYield::Counted(_) => {}
        }
        let state = self.search.get_state();
        if state.path.len() < PREFIX_LENGTH {
            return Ok(0);
        }
        let move_mask = state.candidates[state.get_untried_range(PREFIX_LENGTH - 1)]
            .iter()
            .filter(|candidate| !candidate.is_goal_unreachable)
            .fold(0u64, |mask, candidate| mask | 1 << candidate.cell);
        let goal_mask = state.board.goal_mask;
        if move_mask & !goal_mask != 0 {
            self.free_masks.push(state.board.free_mask);
            self.move_masks.push(move_mask & !goal_mask);
        }
        self.search.undo_move();
        let path_count = u64::from(move_mask & goal_mask != 0);
        self.node_count += path_count;
        Ok(path_count)
    }
}

impl SearchTask for BatchCounter {
    fn resume_search(&mut self, work_budget: &mut i64) -> Result<TaskYield<'_>, Abort> {
        if *work_budget <= 0 {
            return Ok(TaskYield::Suspended);
        }
        if self.is_search_finished && self.free_masks.is_empty() {
            return Ok(TaskYield::Finished);
        }
        let mut path_count = 0;
        while self.free_masks.len() < BATCH_SIZE && !self.is_search_finished && *work_budget > 0 {
            *work_budget -= 1;
            path_count += self.advance_search()?;
        }
        Ok(TaskYield::Counted((path_count + expand_batches(self, work_budget)).into()))
    }

    fn narrow_cost_window(&mut self, _: Bounds) {}

    fn split_task(&mut self) -> Option<Box<dyn SearchTask>> {
        if let Some(search) = self.search.split_search() {
            return Some(Box::new(Self::new(search)));
        }
        if self.free_masks.len() < 2 {
            return None;
        }
        // Alternating gives each task half of the shallow subtrees, which are the largest.
        let extract_even_entries = |stack: &mut Vec<u64>| {
            let mut is_even = [true, false].into_iter().cycle();
            stack.extract_if(.., |_| is_even.next() == Some(true)).collect()
        };
        let mut search = self.search.clone();
        // Its nodes are already counted in `self.search`.
        search.take_node_count();
        Some(Box::new(Self {
            is_search_finished: true,
            free_masks: extract_even_entries(&mut self.free_masks),
            move_masks: extract_even_entries(&mut self.move_masks),
            ..Self::new(search)
        }))
    }

    fn take_node_count(&mut self) -> u64 {
        std::mem::take(&mut self.node_count) + self.search.take_node_count()
    }

    fn estimate_remaining_fraction(&self) -> f64 {
        if self.is_search_finished { 0.0 } else { self.search.estimate_remaining_fraction() }
    }
}

/// Repeatedly makes one move in each of the top `BATCH_SIZE` subtrees, and returns the number of paths
/// found. Each entry is written unconditionally and kept by advancing an index, so nothing branches.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn expand_batches(counter: &mut BatchCounter, work_budget: &mut i64) -> u64 {
    let board = &counter.search.get_state().board;
    // Index 64 is `trailing_zeros` of a mask whose moves were all pruned. It has no successors.
    let get_successors = |cell: usize| board.masks.successors.get(cell).copied().unwrap_or(0);
    let non_goal_successors: [u64; 65] = std::array::from_fn(|cell| get_successors(cell) & !board.goal_mask);
    let goal_move_counts: [u64; 65] =
        std::array::from_fn(|cell| u64::from(get_successors(cell) & board.goal_mask != 0));
    let (mut child_free_masks, mut child_move_masks, mut path_count) = ([0; BATCH_SIZE], [0; BATCH_SIZE], 0);
    // While the search can supply more subtrees, a partial batch waits for them.
    let min_batch_size = if counter.is_search_finished { 1 } else { BATCH_SIZE };
    while counter.free_masks.len() >= min_batch_size && *work_budget > 0 {
        let batch_start = counter.free_masks.len().saturating_sub(BATCH_SIZE);
        let free_masks = &mut counter.free_masks[batch_start..];
        let move_masks = &mut counter.move_masks[batch_start..][..free_masks.len()];
        counter.node_count += move_masks.iter().filter(|&&move_mask| move_mask != 0).count() as u64;
        let (mut parent_count, mut child_count) = (0, 0);
        for index in 0..free_masks.len() {
            let (free_mask, move_mask) = (free_masks[index], move_masks[index]);
            let cell = move_mask.trailing_zeros() as usize;
            let untried_mask = move_mask & move_mask.wrapping_sub(1);
            (free_masks[parent_count], move_masks[parent_count]) = (free_mask, untried_mask);
            parent_count += usize::from(untried_mask != 0);
            let child_free_mask = free_mask ^ move_mask ^ untried_mask;
            let child_move_mask = non_goal_successors[cell] & child_free_mask;
            path_count += goal_move_counts[cell];
            (child_free_masks[child_count], child_move_masks[child_count]) =
                (child_free_mask, child_move_mask);
            child_count += usize::from(child_move_mask != 0);
        }
        if let Some(cache) = &mut counter.reachability_cache {
            cache.retain_live_cells(board, &mut child_free_masks[..child_count]);
            for (move_mask, free_mask) in child_move_masks[..child_count].iter_mut().zip(&child_free_masks) {
                *move_mask &= free_mask;
            }
        }
        *work_budget -= WORK_PER_BATCH;
        for (stack, children) in
            [(&mut counter.free_masks, &child_free_masks), (&mut counter.move_masks, &child_move_masks)]
        {
            stack.truncate(batch_start + parent_count);
            stack.extend_from_slice(&children[..child_count]);
        }
    }
    counter.node_count += path_count;
    path_count
}

/// A direct-mapped cache from a mask of free cells to its [live cells](BitBoard::find_live_cells).
struct ReachabilityCache {
    slots: Vec<[u64; 2]>,
}

impl ReachabilityCache {
    fn new() -> Self {
        Self { slots: vec![[0; 2]; CACHE_SLOT_COUNT] }
    }

    /// Removes from each of `free_masks` the cells that cannot reach the goal.
    #[inline(always)]
    fn retain_live_cells(&mut self, board: &BitBoard<u64>, free_masks: &mut [u64]) {
        let slots = &mut self.slots[..CACHE_SLOT_COUNT];
        let (mut miss_indices, mut miss_count) = ([0u8; BATCH_SIZE], 0);
        for (chunk, chunk_start) in free_masks.chunks_mut(64).zip((0..).step_by(64)) {
            let mut miss_bits = 0u64;
            for free_mask in chunk.iter_mut().rev() {
                let [key, live_mask] = slots[get_slot_index(*free_mask)];
                miss_bits = 2 * miss_bits + u64::from(key != *free_mask);
                *free_mask = select_unpredictable(key == *free_mask, live_mask, *free_mask);
            }
            while miss_bits != 0 {
                miss_indices[miss_count] = (chunk_start + miss_bits.trailing_zeros()) as u8;
                (miss_count, miss_bits) = (miss_count + 1, miss_bits & (miss_bits - 1));
            }
        }
        for indices in miss_indices[..miss_count].chunks(FLOOD_FILL_LANE_COUNT) {
            let mut keys = [0; FLOOD_FILL_LANE_COUNT];
            keys.iter_mut().zip(indices).for_each(|(key, &index)| *key = free_masks[usize::from(index)]);
            for ((&index, key), live_mask) in indices.iter().zip(keys).zip(board.find_live_cells(keys)) {
                slots[get_slot_index(key)] = [key, live_mask];
                free_masks[usize::from(index)] = live_mask;
            }
        }
    }
}

/// Fibonacci hashing.
#[inline]
fn get_slot_index(free_mask: u64) -> usize {
    (free_mask.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_SLOT_COUNT.ilog2())) as usize
}

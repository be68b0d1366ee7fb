//! Move ordering: Warnsdorff's rule, nearest goal first, or seeded random order.

use std::cmp::Reverse;

use crate::engine::solvers::backtracking::board::Board;
use crate::engine::solvers::backtracking::config::SearchConfig;
use crate::engine::solvers::backtracking::state::SearchState;
use crate::grid::Cell;
use crate::ir::MoveOrder;

#[derive(Clone)]
pub struct MoveOrdering {
    order: MoveOrder,
    /// For random order, the seed of each prefix of the path, indexed by its length. A seed depends only
    /// on the prefix, so the order is the same on every thread.
    order_seeds: Vec<u64>,
}

impl MoveOrdering {
    pub fn new(config: &SearchConfig) -> Self {
        Self { order: config.move_order, order_seeds: vec![derive_seed(config.seed, 0)] }
    }

    /// Sorts the head's candidates, which begin at index `first_candidate`, so that the preferred one is
    /// on top of the stack. Ties keep the written order.
    #[inline]
    pub fn sort_candidates<B: Board>(&mut self, state: &mut SearchState<B>, first_candidate: usize) {
        if self.order != MoveOrder::Written {
            self.sort_by_priority(state, first_candidate);
        }
    }

    fn sort_by_priority<B: Board>(&mut self, state: &mut SearchState<B>, first_candidate: usize) {
        let seed = if self.order == MoveOrder::Random { self.push_head_seed(&state.path) } else { 0 };
        let (config, board) = (&*state.config, &state.board);
        state.candidates[first_candidate..state.candidate_count].sort_by_key(|candidate| {
            Reverse(match self.order {
                MoveOrder::Written => 0,
                MoveOrder::FewestExits => {
                    let successors = config.graph.table.iter_heads(candidate.cell);
                    successors.filter(|&successor| board.is_free(successor)).count() as u64
                }
                MoveOrder::NearestGoal => config.get_goal_distance(candidate.cell).unwrap_or(u64::MAX),
                MoveOrder::Random => derive_seed(seed, candidate.cell),
            })
        });
    }

    /// Stores and returns the seed of `path`. Its proper prefixes were expanded earlier, so they have seeds.
    fn push_head_seed(&mut self, path: &[Cell]) -> u64 {
        let depth = path.len() - 1;
        let seed = derive_seed(self.order_seeds[depth], path[depth]);
        self.order_seeds.truncate(path.len());
        self.order_seeds.push(seed);
        seed
    }
}

/// Hashes `cell` into `parent_seed` with SplitMix64.
fn derive_seed(parent_seed: u64, cell: Cell) -> u64 {
    let mut bits = parent_seed.wrapping_add((u64::from(cell) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

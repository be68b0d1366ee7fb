//! Memoization of the subproblems that the search has solved completely.
//!
//! The completions of a path depend only on its head, the free cells reachable from there and the state
//! of the constraints, so those form the key.

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::engine::solvers::backtracking::board::Board;
use crate::engine::solvers::backtracking::state::SearchState;
use crate::grid::{Cell, CellSet};
use crate::ir::{Bounds, PruneReason};

/// The estimated size of an entry, without its set of reachable cells.
const ENTRY_OVERHEAD_BYTES: u64 = 256;

#[derive(Clone)]
pub struct MemoTable {
    /// Costs here are relative to the subproblem's head.
    entries: HashMap<SubproblemKey, Completions>,
    /// One for each cell of the path.
    open_subproblems: Vec<OpenSubproblem>,
    allocated_bytes: u64,
    /// Whether paths are only counted, so that an entry can replace a subtree that has solutions.
    is_count_only: bool,
}

/// A stored result that makes it unnecessary to search a subtree.
pub struct MemoHit {
    pub path_count: BigUint,
    /// Whether all of those paths are in the cost window, and must be counted. Otherwise none is.
    pub is_in_cost_window: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct SubproblemKey {
    reachable_cells: CellSet,
    state_words: Vec<u64>,
}

/// The solutions in a subtree, regardless of the cost window.
#[derive(Clone, Default)]
struct Completions {
    path_count: BigUint,
    /// `None` if there are no solutions.
    cost_range: Option<Bounds>,
}

#[derive(Clone)]
struct OpenSubproblem {
    /// `None` if the result is not to be stored.
    key: Option<SubproblemKey>,
    prefix_cost: u64,
    /// Costs here include `prefix_cost`.
    completions: Completions,
    /// Whether a prune that depends on more than the key has omitted completions.
    is_partial: bool,
}

impl MemoTable {
    pub fn new(is_count_only: bool) -> Self {
        Self { entries: HashMap::new(), open_subproblems: Vec::new(), allocated_bytes: 0, is_count_only }
    }

    /// Opens the subproblem of the new head, and looks it up.
    pub fn open_subproblem<B: Board>(
        &mut self,
        state: &SearchState<B>,
        work_budget: &mut i64,
    ) -> Option<MemoHit> {
        let entry_bytes = state.config.graph.get_cell_count() as u64 / 8 + ENTRY_OVERHEAD_BYTES;
        // At the memory limit, the search continues without the table.
        let has_capacity =
            state.config.control.check_allocation(2 * (self.allocated_bytes + entry_bytes)).is_ok();
        let has_candidates = !state.get_untried_range(state.path.len() - 1).is_empty();
        let key = (has_capacity && has_candidates).then(|| SubproblemKey::new(state, work_budget));
        let prefix_cost = state.node_states.last()?.cost;
        let mut subproblem =
            OpenSubproblem { key: None, prefix_cost, completions: Completions::default(), is_partial: false };
        let Some(entry) = key.as_ref().and_then(|key| self.entries.get(key)) else {
            self.allocated_bytes += if key.is_some() { entry_bytes } else { 0 };
            self.open_subproblems.push(OpenSubproblem { key, ..subproblem });
            return None;
        };
        let cost_range = entry.cost_range.map(|range| Bounds {
            min: prefix_cost.saturating_add(range.min),
            max: prefix_cost.saturating_add(range.max),
        });
        let reported_range =
            cost_range.map(|range| range.intersection(state.cost_window)).filter(|range| !range.is_empty());
        let is_hit = reported_range.is_none() || self.is_count_only && reported_range == cost_range;
        if is_hit {
            subproblem.completions.add_paths(&entry.path_count, cost_range);
        }
        self.open_subproblems.push(subproblem);
        is_hit.then(|| MemoHit {
            path_count: entry.path_count.clone(),
            is_in_cost_window: reported_range.is_some(),
        })
    }

    pub fn record_solution(&mut self, cost: u64) {
        if let Some(subproblem) = self.open_subproblems.last_mut() {
            subproblem.completions.add_paths(&1u8.into(), Some(Bounds::from_value(cost)));
        }
    }

    pub fn record_prune(&mut self, reason: PruneReason) {
        // These depend on the incumbent, the deepening limit or the path, none of which is in the key.
        if matches!(reason, PruneReason::Bound | PruneReason::TooDeep | PruneReason::RepeatedState)
            && let Some(subproblem) = self.open_subproblems.last_mut()
        {
            subproblem.is_partial = true;
        }
    }

    /// Adds the head's subproblem to its parent, and stores it if it is complete.
    pub fn close_subproblem(&mut self) {
        let Some(OpenSubproblem { key, prefix_cost, completions, is_partial }) = self.open_subproblems.pop()
        else {
            return;
        };
        if let Some(parent) = self.open_subproblems.last_mut() {
            parent.completions.add_paths(&completions.path_count, completions.cost_range);
            parent.is_partial |= is_partial;
        }
        if let Some(key) = key.filter(|_| !is_partial) {
            let cost_range = completions.cost_range.map(|range| range.subtract_amount(prefix_cost));
            self.entries.insert(key, Completions { cost_range, ..completions });
        }
    }
}

impl SubproblemKey {
    fn new<B: Board>(state: &SearchState<B>, work_budget: &mut i64) -> Self {
        let (config, move_count) = (&*state.config, state.path.len() - 1);
        let head = state.path[move_count];
        // Under `revisit` no cell is marked, so the head determines the reachable cells.
        let (capacity, mut stack): (usize, Vec<Cell>) =
            if config.puzzle.revisit { (0, Vec::new()) } else { (config.graph.get_cell_count(), vec![head]) };
        let mut reachable_cells = CellSet::new_empty(capacity);
        while let Some(cell) = stack.pop() {
            *work_budget -= 1;
            let successors = config.graph.table.iter_heads(cell);
            let new_cells =
                successors.filter(|&next| state.board.is_free(next) && reachable_cells.insert(next));
            stack.extend(new_cells.filter(|&next| state.terminal != Some(next)));
        }
        // Without an upper bound, all lengths that reach the lower bound are equivalent.
        let length_bounds = config.length_bounds;
        let max_distinct_length = if length_bounds.has_upper_bound() { u64::MAX } else { length_bounds.min };
        let mut state_words = vec![
            head.into(),
            if config.puzzle.is_loop() { state.path[0].into() } else { 0 },
            (move_count as u64).min(max_distinct_length),
            state.node_states[move_count].unvisited_required.get_total().into(),
        ];
        state_words.extend(state.get_automaton_state());
        Self { reachable_cells, state_words }
    }
}

impl Completions {
    fn add_paths(&mut self, path_count: &BigUint, cost_range: Option<Bounds>) {
        self.path_count += path_count;
        self.cost_range = (self.cost_range.into_iter().chain(cost_range))
            .reduce(|left, right| Bounds { min: left.min.min(right.min), max: left.max.max(right.max) });
    }
}

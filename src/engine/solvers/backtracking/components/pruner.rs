//! Look-ahead pruning: distance, connectivity, parity, dead ends, and the bound of branch and bound.

use crate::engine::analysis::bound_moves_by_count;
use crate::engine::solvers::backtracking::board::{Board, Candidate};
use crate::engine::solvers::backtracking::config::SearchConfig;
use crate::engine::solvers::backtracking::state::{NodeState, SearchState};
use crate::grid::Cell;
use crate::ir::{Bounds, PruneReason};

#[derive(Clone)]
pub struct Pruner {
    /// For each node of the heuristic table, whether the path passes through it. It detects cycles where
    /// walks have no length bound, and is otherwise empty.
    is_on_path: Vec<bool>,
}

/// Lower bounds for every solution through a candidate.
#[derive(Clone, Copy)]
pub struct LowerBounds {
    /// The moves after the candidate.
    pub remaining_move_count: u64,
    pub total_cost: u64,
}

/// Bounds on the part of a solution that follows a candidate.
struct SuffixBounds {
    move_count: Bounds,
    max_cost: u64,
}

impl Pruner {
    pub fn new(config: &SearchConfig) -> Self {
        let is_on_path = match &config.heuristic_table {
            Some(table) if config.puzzle.is_unbounded() => vec![false; table.min_costs_to_goal.len()],
            _ => Vec::new(),
        };
        Self { is_on_path }
    }

    #[inline]
    pub fn enter_node(&mut self, node: &NodeState) {
        self.set_on_path(node, true);
    }

    #[inline]
    pub fn leave_node(&mut self, node: &NodeState) {
        self.set_on_path(node, false);
    }

    #[inline]
    fn set_on_path(&mut self, node: &NodeState, is_on_path: bool) {
        if let Some(flag) = node.heuristic_node.and_then(|index| self.is_on_path.get_mut(index as usize)) {
            *flag = is_on_path;
        }
    }

    /// Under `prune reach`, updates the region and the reachability of the candidates from `head`, which
    /// begin at index `first_candidate`.
    #[inline]
    pub fn analyze_connectivity<B: Board>(
        &self,
        state: &mut SearchState<B>,
        head: Cell,
        first_candidate: usize,
        work_budget: &mut i64,
    ) {
        if state.config.prunes.reach {
            let candidates = &mut state.candidates[first_candidate..state.candidate_count];
            *work_budget -= state.board.analyze_candidates(&state.config, head, candidates) as i64;
        }
    }

    /// Applies each enabled prune to `candidate`, and sets `heuristic_node` and `forced_end` in its `node`.
    #[inline(always)]
    pub fn check_candidate<B: Board>(
        &self,
        state: &SearchState<B>,
        candidate: &Candidate<B::Region>,
        node: &mut NodeState,
    ) -> Result<LowerBounds, PruneReason> {
        let (config, prunes, cell) = (&*state.config, state.config.prunes, candidate.cell);
        let mut heuristic_cost = 0;
        let move_count = config.length_bounds.subtract_amount(state.path.len() as u64);
        let mut suffix = SuffixBounds { move_count, max_cost: u64::MAX };
        if let Some(table) = &config.heuristic_table {
            let index = table
                .find_successor(node.heuristic_node, cell, candidate.closes_loop)
                .ok_or(PruneReason::InfeasibleRelaxation)?;
            prune_if(self.is_on_path.get(index as usize) == Some(&true), PruneReason::RepeatedState)?;
            (node.heuristic_node, heuristic_cost) = (Some(index), table.min_costs_to_goal[index as usize]);
            suffix.move_count.min = suffix.move_count.min.max(table.min_moves_to_goal[index as usize].into());
            prune_if(suffix.move_count.is_empty(), PruneReason::TooFar)?;
        }
        if candidate.closes_loop || config.single_goal == Some(cell) {
            prune_if(prunes.reach && node.unvisited_required.get_total() > 0, PruneReason::RequiredCutOff)?;
            return Ok(LowerBounds { remaining_move_count: 0, total_cost: node.cost });
        }

        if prunes.distance || prunes.bound {
            let distance = config.get_goal_distance(cell);
            let min_move_count = distance.unwrap_or(u64::MAX).max(node.unvisited_required.get_total().into());
            let is_too_far = distance.is_none() || min_move_count > suffix.move_count.max;
            prune_if(prunes.distance && is_too_far, PruneReason::TooFar)?;
            suffix.move_count.min = suffix.move_count.min.max(min_move_count);
        }
        if config.needs_region_summaries && !config.puzzle.revisit {
            check_region(state, candidate, &mut suffix)?;
        }
        if prunes.parity
            && let Some(goal_color) = get_goal_color(state, cell)
        {
            suffix.move_count = suffix.move_count.with_parity(goal_color == config.analysis.get_color(cell));
            prune_if(suffix.move_count.is_empty(), PruneReason::Parity)?;
        }
        if prunes.dead_end {
            check_dead_ends(state, cell, node)?;
        }
        let cost_bounds = &config.cost_bounds;
        let min_cost = cost_bounds.get_min_cost_to_goal(cell, suffix.move_count.min).max(heuristic_cost);
        let max_cost = suffix.move_count.max.saturating_mul(cost_bounds.move_cost.max).min(suffix.max_cost);
        let total_cost =
            Bounds { min: node.cost.saturating_add(min_cost), max: node.cost.saturating_add(max_cost) };
        prune_if(
            prunes.distance && total_cost.intersection(config.cost_budget).is_empty(),
            PruneReason::OverBudget,
        )?;
        prune_if(prunes.bound && total_cost.intersection(state.cost_window).is_empty(), PruneReason::Bound)?;
        Ok(LowerBounds { remaining_move_count: suffix.move_count.min, total_cost: total_cost.min })
    }
}

/// The color of the path's last cell, if it is determined.
#[inline]
fn get_goal_color<B: Board>(state: &SearchState<B>, next_cell: Cell) -> Option<usize> {
    let analysis = &state.config.analysis;
    if state.config.puzzle.is_loop() {
        Some(analysis.get_color(state.path.first().copied().unwrap_or(next_cell)))
    } else {
        analysis.goal_color
    }
}

/// Compares the region of `candidate` with the cells that the path still needs, and tightens `suffix`.
#[inline]
fn check_region<B: Board>(
    state: &SearchState<B>,
    candidate: &Candidate<B::Region>,
    suffix: &mut SuffixBounds,
) -> Result<(), PruneReason> {
    let (config, prunes) = (&*state.config, state.config.prunes);
    if state.terminal == Some(candidate.cell) {
        return Ok(());
    }
    // Both of these include the candidate's own cell.
    let mut required =
        state.node_states.last().map_or(config.required_counts, |head| head.unvisited_required);
    let mut region = state.board.summarize_region(config, candidate.region);
    if let Some(terminal) = state.terminal {
        // Every path ends there, so it counts as a required cell of the region.
        let color = config.analysis.get_color(terminal);
        let is_counted = config.required_cells.contains(terminal) && !config.puzzle.is_loop();
        required.0[color] += u32::from(!is_counted);
        region.cell_counts.0[color] += 1;
        region.required_count += 1;
        region.max_cost += config.cost_bounds.get_max_entry_cost(terminal);
    }
    prune_if(prunes.reach && region.required_count < required.get_total(), PruneReason::RequiredCutOff)?;
    suffix.move_count = suffix.move_count.intersection(bound_moves_by_count(required, region.cell_counts));
    prune_if(prunes.reach && suffix.move_count.is_empty(), PruneReason::TooFewCells)?;
    if prunes.parity {
        let move_count = config.analysis.bound_moves_by_color(candidate.cell, required, region.cell_counts);
        suffix.move_count = suffix.move_count.intersection(move_count);
        prune_if(suffix.move_count.is_empty(), PruneReason::Parity)?;
    }
    if config.cost_bounds.has_entry_costs() {
        suffix.max_cost = region.max_cost - config.cost_bounds.get_max_entry_cost(candidate.cell);
    }
    Ok(())
}

/// When the head moves to `next_cell`, each of its other neighbors loses one degree. A required cell
/// needs two free neighbors, or one if the path ends on it.
#[inline]
fn check_dead_ends<B: Board>(
    state: &SearchState<B>,
    next_cell: Cell,
    node: &mut NodeState,
) -> Result<(), PruneReason> {
    let config = &*state.config;
    let Some(&head) = state.path.last() else { return Ok(()) };
    for neighbor in config.analysis.reverse.neighbors.iter_heads(head) {
        if neighbor == next_cell
            || state.terminal == Some(neighbor)
            || !state.board.is_free(neighbor)
            || !config.required_cells.contains(neighbor)
        {
            continue;
        }
        match state.board.count_free_neighbors(config, neighbor) {
            2.. => {}
            1 if config.is_goal(neighbor) && node.forced_end.is_none_or(|end| end == neighbor) => {
                node.forced_end = Some(neighbor);
            }
            _ => return Err(PruneReason::DeadEnd(neighbor)),
        }
    }
    Ok(())
}

#[inline]
fn prune_if(condition: bool, reason: PruneReason) -> Result<(), PruneReason> {
    if condition { Err(reason) } else { Ok(()) }
}

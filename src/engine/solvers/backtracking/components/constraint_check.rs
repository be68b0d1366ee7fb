//! Incremental constraint checking: whether a move is legal, and whether a path is a solution.

use crate::engine::solvers::backtracking::board::{Board, Candidate};
use crate::engine::solvers::backtracking::state::{NodeState, SearchState};
use crate::ir::{Fault, PruneReason, RefusalReason, Rejection};

/// Why a move is not made.
pub enum MoveRejection {
    /// The move is illegal.
    Refused(RefusalReason),
    /// The move is legal, but its subtree has no solution to report.
    Pruned(PruneReason),
    Fault(Fault),
}

impl From<Rejection> for MoveRejection {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Violation(origin) => Self::Refused(RefusalReason::Rule(origin)),
            Rejection::Fault(fault) => Self::Fault(fault),
        }
    }
}

impl From<PruneReason> for MoveRejection {
    #[inline]
    fn from(reason: PruneReason) -> Self {
        Self::Pruned(reason)
    }
}

/// Checks the conditions that need no automaton: marks and length.
#[inline]
pub fn check_move_is_legal<B: Board>(
    state: &SearchState<B>,
    candidate: &Candidate<B::Region>,
) -> Result<(), MoveRejection> {
    let (config, move_count) = (&*state.config, state.path.len() as u64);
    // Under `marking`, an earlier subtree may have marked the cell since the candidate was pushed.
    if !config.unmarks_cells && !state.board.is_free(candidate.cell) {
        return Err(MoveRejection::Refused(RefusalReason::Marked));
    }
    if let Some(origin) = config.max_length_origin.filter(|_| move_count > config.length_bounds.max) {
        return Err(MoveRejection::Refused(RefusalReason::Rule(origin)));
    }
    if candidate.closes_loop && move_count < config.puzzle.get_min_move_count() {
        return Err(MoveRejection::Refused(RefusalReason::ShortLoop));
    }
    Ok(())
}

/// The node state after the move to `candidate`. Writes the automaton's next state after the head's.
#[inline(always)]
pub fn compute_node_state<B: Board>(
    state: &mut SearchState<B>,
    candidate: &Candidate<B::Region>,
) -> Result<NodeState, MoveRejection> {
    let (config, cell) = (&*state.config, candidate.cell);
    let width = config.get_automaton_width();
    let offset = state.path.len() * width;
    if state.automaton_states.len() < offset + width {
        state.automaton_states.resize(offset + width, 0);
    }
    let mut node = if let (Some(&head), Some(&parent)) = (state.path.last(), state.node_states.last()) {
        let arc = &config.graph.get_arcs(head)[candidate.arc_index as usize];
        let mut move_cost = config.graph.get_cost(arc, cell);
        if let Some(automaton) = &config.automaton {
            state.automaton_states.copy_within(offset - width..offset, offset);
            move_cost = automaton.apply_move(
                &mut state.automaton_states[offset..][..width],
                &config.graph.get_move(head, arc),
                Some(move_cost),
                candidate.closes_loop,
            )?;
        }
        let cost = config.puzzle.add_costs(parent.cost, move_cost).map_err(MoveRejection::Fault)?;
        NodeState { cost, ..parent }
    } else {
        let cost = config.puzzle.get_start_cost(cell).map_err(MoveRejection::Fault)?;
        if let Some(automaton) = &config.automaton {
            automaton
                .initialize_state(&mut state.automaton_states[..width], cell, cost)
                .map_err(Rejection::Violation)?;
        }
        NodeState { cost, unvisited_required: config.required_counts, forced_end: None, heuristic_node: None }
    };
    let visits_required = config.required_cells.contains(cell) && !candidate.closes_loop;
    node.unvisited_required.0[config.analysis.get_color(cell)] -= u32::from(visits_required);
    Ok(node)
}

/// The cost of the current path, if it is a solution. `head` is its last move.
#[inline(always)]
pub fn get_solution_cost<B: Board>(state: &SearchState<B>, head: &Candidate<B::Region>) -> Option<u64> {
    let (config, node) = (&*state.config, state.node_states.last()?);
    let is_solution = (head.closes_loop || config.is_goal(head.cell))
        && node.unvisited_required.get_total() == 0
        && config.length_bounds.contains(state.path.len() as u64 - 1)
        && config
            .automaton
            .as_ref()
            .is_none_or(|automaton| automaton.check_final_state(state.get_automaton_state()).is_ok());
    is_solution.then_some(node.cost)
}

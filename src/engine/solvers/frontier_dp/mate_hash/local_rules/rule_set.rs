//! Applies all local rules to a transition of the mate array.

use super::fields::FieldAllocator;
use super::fragments::FragmentRules;
use super::scoped_counters::{CounterStep, build_counter_steps};
use crate::engine::abort::Abort;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::engine::solvers::frontier_dp::mate_hash::mate_array::MateArray;
use crate::engine::solvers::frontier_dp::mate_hash::steps::StepTable;
use crate::engine::solvers::frontier_dp::mate_hash::weights::ScoreKind;
use crate::engine::solvers::frontier_dp::order_rules::OrderRules;
use crate::ir::Objective;

/// The time of a transition with local rules, relative to one without.
const TRANSITION_SLOWDOWN: f64 = 2.0;

pub struct LocalRules {
    fragment_rules: Option<FragmentRules>,
    counter_steps: Vec<CounterStep>,
    /// The score of a junction's unit of cost.
    score_per_cost: i64,
    /// The words in a state, including the mate array.
    pub word_count: usize,
    /// The estimated factor by which the rules multiply the running time.
    pub slowdown: f64,
}

impl LocalRules {
    pub fn are_needed(problem: &Problem, step_table: &StepTable) -> bool {
        !step_table.weights.sparse_counters.is_empty() || !OrderRules::new(problem).is_empty()
    }

    /// Returns `None` if [`FragmentRules::new`] does.
    pub fn new(
        problem: &Problem,
        graph: &ContractedGraph,
        step_table: &StepTable,
    ) -> Result<Option<Self>, Abort> {
        let mut allocator = FieldAllocator::new(&step_table.layout);
        let fragment_rules = if OrderRules::new(problem).is_empty() {
            None
        } else {
            let Some(rules) = FragmentRules::new(problem, graph, step_table, &mut allocator)? else {
                return Ok(None);
            };
            Some(rules)
        };
        let counter_steps = build_counter_steps(step_table, &mut allocator);
        // The values of counters correlate with each other and with the mate array.
        let max_log_value_count = counter_steps.iter().map(|step| step.log_value_count).fold(0.0, f64::max);
        let slowdown = TRANSITION_SLOWDOWN
            * (max_log_value_count / 2.0).exp2()
            * fragment_rules.as_ref().map_or(1.0, |rules| rules.state_factor);
        let score_per_cost = match step_table.weights.score_kind {
            ScoreKind::Cost(Objective::Shortest) => 2,
            ScoreKind::Cost(Objective::Longest) => -2,
            ScoreKind::Unscored | ScoreKind::Length { .. } => 0,
        };
        let word_count = allocator.get_word_count();
        Ok(Some(Self { fragment_rules, counter_steps, score_per_cost, word_count, slowdown }))
    }

    /// Completes the transition from `state` to `next_state`, in which the rules' bits are not yet updated.
    /// Returns the next state and the added score, or `None` if a rule is violated.
    #[inline]
    pub fn apply_transition<const K: usize>(
        &self,
        step_table: &StepTable,
        step_index: usize,
        state: MateArray<K>,
        next_state: MateArray<K>,
        chosen_edges: [u32; 2],
    ) -> Option<(MateArray<K>, i64)> {
        if state.is_accepting() {
            return Some((next_state, 0));
        }
        // The accepting state has no fields, so the final values are computed in a copy of `state`.
        let is_complete = next_state.is_accepting();
        let mut updated_state = if is_complete { state } else { next_state };
        self.counter_steps[step_index].update_counters(&mut updated_state, chosen_edges, is_complete)?;
        let uses_vertex = (chosen_edges[1] as usize) < step_table.steps[step_index].incident_edges.len();
        let cost = match &self.fragment_rules {
            Some(rules) if uses_vertex => rules.add_edges(
                (step_table, step_index),
                &state,
                &mut updated_state,
                chosen_edges,
                is_complete,
            )?,
            _ => 0,
        };
        Some((if is_complete { next_state } else { updated_state }, self.score_per_cost * cost as i64))
    }
}

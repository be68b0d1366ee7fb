//! The immutable input of the forward and backward passes.

use std::sync::Arc;

use super::local_rules::LocalRules;
use super::row_format::RowFormat;
use super::steps::StepTable;
use super::weights::{EdgeWeights, ScoreKind};
use crate::engine::abort::Abort;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::engine::solvers::frontier_dp::limbs::Radix;
use crate::engine::solvers::frontier_dp::subgraph::UsableSubgraph;
use crate::engine::solvers::frontier_dp::vertex_ordering::VertexOrdering;
use crate::ir::Question;
use crate::runtime::Control;

/// The maximum number of words in a state.
pub const MAX_WORD_COUNT: usize = 6;

pub struct MateKernel {
    pub graph: Arc<ContractedGraph>,
    pub step_table: StepTable,
    pub local_rules: Option<LocalRules>,
    /// The words in a state.
    pub word_count: usize,
    /// The format of the initial layer. Later layers may have more limbs.
    pub initial_format: RowFormat,
    /// For each step, the estimated fraction of the work that precedes it.
    pub progress_fractions: Vec<f64>,
    pub control: Control,
}

impl MateKernel {
    /// Returns `None` if the counters or the costs do not fit in a word, if a state exceeds
    /// [`MAX_WORD_COUNT`], or if the local rules cannot be tabulated.
    pub fn new(
        problem: &Problem,
        subgraph: &UsableSubgraph,
        ordering: &VertexOrdering,
    ) -> Result<Option<Self>, Abort> {
        let Some(weights) = EdgeWeights::new(problem, subgraph)? else { return Ok(None) };
        let counts_per_row = match weights.score_kind {
            ScoreKind::Cost(_) if matches!(problem.query.question, Question::Optimum(_)) => 0,
            ScoreKind::Length { length_count, .. } => length_count,
            ScoreKind::Unscored | ScoreKind::Cost(_) => 1,
        };
        let score_kind = weights.score_kind;
        let step_table = StepTable::new(problem, &subgraph.contracted_graph, &ordering.vertices, weights)?;
        let local_rules = if LocalRules::are_needed(problem, &step_table) {
            let Some(rules) = LocalRules::new(problem, &subgraph.contracted_graph, &step_table)? else {
                return Ok(None);
            };
            Some(rules)
        } else {
            None
        };
        let word_count = local_rules.as_ref().map_or(step_table.layout.word_count, |rules| rules.word_count);
        if word_count > MAX_WORD_COUNT {
            return Ok(None);
        }
        let cumulative_counts = ordering.cumulative_state_counts.iter();
        Ok(Some(Self {
            graph: subgraph.contracted_graph.clone(),
            initial_format: RowFormat {
                radix: Radix::new(&problem.control),
                score_kind,
                counts_per_row,
                limb_count: 1,
                modulus: problem.get_working_modulus(),
            },
            step_table,
            local_rules,
            word_count,
            progress_fractions: cumulative_counts
                .map(|count| count / ordering.estimated_state_count)
                .collect(),
            control: problem.control.clone(),
        }))
    }
}

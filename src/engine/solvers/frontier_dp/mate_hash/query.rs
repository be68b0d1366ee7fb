//! Answers a query: runs the forward pass, then reads the count or starts a backward pass.

use std::sync::Arc;

use num_bigint::BigUint;

use super::checkpoints::Checkpoints;
use super::heatmap::compute_heatmap;
use super::kernel::{MAX_WORD_COUNT, MateKernel};
use super::mate_array::MateArray;
use super::unranking::unrank_paths;
use super::weights::ScoreKind;
use crate::engine::abort::Abort;
use crate::engine::algorithms::rank_sampler::RankSampler;
use crate::engine::problem::{Problem, verify};
use crate::engine::solver::{Attempt, Outcome, PathSource, SearchContext};
use crate::engine::solvers::frontier_dp::order_rules::OrderRules;
use crate::engine::solvers::frontier_dp::subgraph::UsableSubgraph;
use crate::engine::solvers::frontier_dp::vertex_ordering::VertexOrdering;
use crate::ir::{Constraint, Count, CountOptions, Finding, Path, Puzzle, Question};

/// The paths that one backward pass samples have about this many cells at most.
const MAX_SAMPLE_BATCH_CELLS: u64 = 1 << 22;

/// The factor by which the local rules multiply the running time; `None` if the rules do not fit in a state.
pub fn estimate_rule_slowdown(
    problem: &Problem,
    subgraph: &UsableSubgraph,
    ordering: &VertexOrdering,
) -> Result<Option<f64>, Abort> {
    let needs_no_state = |constraint: &Constraint| {
        constraint.is_move_filter() || constraint.is_required_cells() || constraint.is_length()
    };
    if problem.puzzle.constraints.iter().all(needs_no_state) && OrderRules::new(problem).is_empty() {
        return Ok(Some(1.0));
    }
    let kernel = MateKernel::new(problem, subgraph, ordering)?;
    Ok(kernel.map(|kernel| kernel.local_rules.map_or(1.0, |rules| rules.slowdown)))
}

/// Charges one node to `context` for each state that it expands. Declines only if [`MateKernel::new`] fails.
pub fn solve_query(
    problem: &Problem,
    subgraph: &UsableSubgraph,
    ordering: &VertexOrdering,
    context: &mut SearchContext,
) -> Result<Attempt, Abort> {
    let Some(kernel) = MateKernel::new(problem, subgraph, ordering)? else { return Ok(Attempt::Declined) };
    match kernel.word_count {
        1 => run_kernel::<1>(kernel, problem, context),
        2 => run_kernel::<2>(kernel, problem, context),
        _ => run_kernel::<MAX_WORD_COUNT>(kernel, problem, context),
    }
}

fn run_kernel<const K: usize>(
    kernel: MateKernel,
    problem: &Problem,
    context: &mut SearchContext,
) -> Result<Attempt, Abort> {
    let (puzzle, question) = (&problem.puzzle, &problem.query.question);
    let needs_backward_pass = !matches!(question, Question::Count(_));
    let Some(checkpoints) = Checkpoints::run_forward_pass::<K>(&kernel, needs_backward_pass, context)? else {
        return Ok(Attempt::BudgetExhausted);
    };
    let final_layer = &checkpoints.final_layer;
    let Some(location) = final_layer.find_state(&MateArray::<K>::ACCEPTING) else {
        return Ok(Attempt::Solved(Outcome::NoPath(None)));
    };
    let (format, row) = (final_layer.format, final_layer.get_row::<K>(location));
    let counts = row[format.get_counts_offset::<K>()..].chunks(format.limb_count);
    let counts = counts.map(|limbs| format.radix.decode_limbs(limbs.iter().copied()));
    let finding = match *question {
        Question::Count(options) => {
            Finding::Count(build_count(&kernel, problem, options, format.read_score::<K>(row), counts)?)
        }
        Question::Heatmap { .. } => {
            Finding::Heatmap(compute_heatmap::<K>(&kernel, &checkpoints, puzzle.get_shape().area())?)
        }
        Question::Sample { draws, .. } => {
            let rank_sampler = RankSampler::new(problem.query.seed, counts.sum());
            let source = Box::new(PathSampler::<K> {
                kernel,
                checkpoints,
                puzzle: puzzle.clone(),
                rank_sampler,
                remaining_count: draws,
                pending_paths: Vec::new(),
            });
            return Ok(Attempt::Solved(Outcome::Paths { source, limit: draws }));
        }
        _ => Finding::Path(build_paths::<K>(&kernel, puzzle, &checkpoints, vec![BigUint::ZERO])?.pop()),
    };
    Ok(Attempt::Solved(Outcome::from_finding(finding)))
}

/// `score` and `counts` are those of the accepting state.
fn build_count(
    kernel: &MateKernel,
    problem: &Problem,
    options: CountOptions,
    score: i64,
    counts: impl Iterator<Item = BigUint>,
) -> Result<Count, Abort> {
    let score = score.unsigned_abs();
    let (min_length, length_step) = match kernel.initial_format.score_kind {
        ScoreKind::Length { length_step, .. } => (score, length_step),
        // All moves have the same cost, so all optimal paths have the same length.
        ScoreKind::Cost(_) if options.by_length => {
            let total_move_cost = score / 2 - problem.puzzle.get_start_cost(0)?;
            (total_move_cost / problem.analysis.get_graph()?.get_uniform_cost().unwrap_or(1), 1)
        }
        _ => return Ok(Count::from_total(counts.sum::<BigUint>())),
    };
    let counts_by_length = (min_length..).step_by(length_step as usize).zip(counts);
    let count = Count::from_counts_by_length(
        counts_by_length.filter(|&(length, _)| kernel.step_table.length_bounds.contains(length)),
    );
    Ok(if options.by_length { count } else { Count::from_total(count.total) })
}

/// The paths with these `ranks`, with their costs.
fn build_paths<const K: usize>(
    kernel: &MateKernel,
    puzzle: &Arc<Puzzle>,
    checkpoints: &Checkpoints,
    ranks: Vec<BigUint>,
) -> Result<Vec<Path>, Abort> {
    let build_path = |cells| {
        kernel.control.check_stop()?;
        verify::price_path(puzzle, cells)
    };
    unrank_paths::<K>(kernel, checkpoints, ranks)?.into_iter().map(build_path).collect()
}

/// Samples paths uniformly, a batch in each backward pass.
struct PathSampler<const K: usize> {
    kernel: MateKernel,
    checkpoints: Checkpoints,
    puzzle: Arc<Puzzle>,
    rank_sampler: RankSampler,
    /// The ranks that have yet to be drawn.
    remaining_count: u64,
    /// The rest of the current batch, in reverse order.
    pending_paths: Vec<Path>,
}

impl<const K: usize> PathSource for PathSampler<K> {
    fn advance_path(&mut self, path: &mut Path) -> Result<bool, Abort> {
        if self.pending_paths.is_empty() {
            let max_batch_size = MAX_SAMPLE_BATCH_CELLS / (self.puzzle.get_shape().area() as u64 + 64) + 1;
            let batch_size = self.remaining_count.min(max_batch_size);
            self.remaining_count -= batch_size;
            let ranks =
                std::iter::from_fn(|| self.rank_sampler.draw_rank()).take(batch_size as usize).collect();
            self.pending_paths = build_paths::<K>(&self.kernel, &self.puzzle, &self.checkpoints, ranks)?;
            self.pending_paths.reverse();
        }
        Ok(self.pending_paths.pop().map(|next| *path = next).is_some())
    }
}

//! Completes a solver's finding into an answer.

use std::time::Instant;

use num_traits::Zero;

use crate::engine::analysis::infeasibility::explain_infeasibility;
use crate::engine::problem::Problem;
use crate::engine::solver::SearchContext;
use crate::ir::{Answer, Count, CountOptions, Finding, NoPath, Question, Stats, Status, UNREACHED};

/// Adds what every answer gets: the incumbent of a stopped query, the modulus, a reason and statistics.
pub struct AnswerBuilder {
    pub problem: Problem,
    pub context: SearchContext,
    pub start_time: Instant,
}

impl AnswerBuilder {
    /// The answer for a puzzle that has no path.
    pub fn build_empty_answer(self, reason: Option<NoPath>) -> Answer {
        let area = self.problem.puzzle.get_shape().area();
        let finding = match self.problem.query.question {
            Question::Find | Question::Optimum(_) | Question::Verify(_) => Finding::Path(None),
            Question::List { .. } | Question::Sample { .. } => Finding::Listed(0),
            Question::Count(CountOptions { by_length: true, .. }) => {
                Finding::Count(Count::from_counts_by_length([]))
            }
            Question::Count(_) => Finding::Count(Count::default()),
            Question::Heatmap { .. } => Finding::Heatmap(vec![Zero::zero(); area]),
            Question::Reach => Finding::Reach(vec![UNREACHED; area]),
        };
        Answer { finding, status: Status::Done, no_path: reason, stats: self.into_stats() }
    }

    pub fn build_answer(mut self, mut finding: Finding, status: Status) -> Answer {
        if let (Status::Stopped(_), Finding::Path(_) | Finding::Unknown) = (status, &finding) {
            if let Finding::Path(Some(path)) = finding {
                self.context.offer_incumbent(path);
            }
            finding =
                self.context.take_incumbent().map_or(Finding::Unknown, |path| Finding::Path(Some(path)));
        }
        let modulus = match self.problem.query.question {
            Question::Count(counting) => counting.modulus,
            _ => None,
        };
        let is_empty = match &finding {
            Finding::Path(path) => path.is_none(),
            Finding::Listed(path_count) => *path_count == 0,
            Finding::Count(count) => count.total.is_zero() && modulus.is_none(),
            Finding::Heatmap(counts) => counts.iter().all(Zero::is_zero),
            Finding::Reach(costs) => costs.iter().all(|&cost| cost == UNREACHED),
            Finding::Unknown | Finding::Verdict(_) => false,
        };
        match (&mut finding, modulus, status) {
            (Finding::Count(count), Some(modulus), Status::Done) => count.reduce_modulo(modulus),
            // The remainder of a lower bound is meaningless.
            (Finding::Count(_), Some(_), _) => finding = Finding::Unknown,
            _ => {}
        }
        let no_path = if is_empty && status == Status::Done {
            explain_infeasibility(&self.problem.analysis).ok().flatten()
        } else {
            None
        };
        Answer { finding, status, no_path, stats: self.into_stats() }
    }

    fn into_stats(mut self) -> Stats {
        let (nodes, seconds) = (self.context.get_node_count(), self.start_time.elapsed().as_secs_f64());
        Stats { solvers: self.context.take_solver_stats(), method: self.context.method, nodes, seconds }
    }
}

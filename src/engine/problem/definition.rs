//! The immutable input of a solver.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use crate::engine::abort::Abort;
use crate::engine::analysis::Analysis;
use crate::ir::{Bounds, Puzzle, Query, Question};
use crate::runtime::Control;

/// A query on a puzzle, with the caches that its solvers share. Search state is in `SearchContext`.
pub struct Problem {
    pub puzzle: Arc<Puzzle>,
    pub query: Query,
    pub control: Control,
    pub analysis: Arc<Analysis>,
    /// At most one value of each type.
    solver_cache: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Problem {
    pub fn new(puzzle: &Arc<Puzzle>, query: &Query, control: &Control) -> Self {
        Self::from_analysis(Arc::new(Analysis::new(puzzle, control)), query.clone(), control)
    }

    fn from_analysis(analysis: Arc<Analysis>, query: Query, control: &Control) -> Self {
        let puzzle = analysis.get_puzzle().clone();
        Self { puzzle, query, control: control.clone(), analysis, solver_cache: Mutex::default() }
    }

    /// Asks `question` about the puzzle of `analysis`, under the same seed and limits.
    pub fn create_subproblem(&self, analysis: Arc<Analysis>, question: Question) -> Self {
        Self::from_analysis(analysis, Query { question, ..self.query.clone() }, &self.control)
    }

    /// Computes a value once for this problem, keyed by its type. A solver keeps here what it needs both to
    /// assess the problem and to solve it.
    pub fn get_or_compute<T: Any + Send + Sync>(
        &self,
        compute: impl FnOnce() -> Result<T, Abort>,
    ) -> Result<Arc<T>, Abort> {
        let lock_cache = || self.solver_cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock_cache().iter().find_map(|value| value.clone().downcast().ok()) {
            return Ok(value);
        }
        let value = Arc::new(compute()?);
        lock_cache().push(value.clone());
        Ok(value)
    }

    /// Whether the answer depends on the costs of paths.
    pub fn depends_on_cost(&self) -> bool {
        self.query.question.get_objective().is_some() || self.puzzle.get_cost_bounds() != Bounds::UNBOUNDED
    }

    /// Whether the answer is a single path.
    pub fn needs_one_path(&self) -> bool {
        matches!(self.query.question, Question::Find | Question::Optimum(_))
    }

    pub fn is_undirected(&self) -> bool {
        matches!(self.query.question, Question::Count(counting) if counting.undirected)
    }

    /// The modulus by which intermediate counts may be reduced. `by length` has a row for each length that
    /// has paths, even if their remainder is 0, so it needs exact counts.
    pub fn get_working_modulus(&self) -> Option<u64> {
        match self.query.question {
            Question::Count(counting) if !counting.by_length => counting.modulus,
            _ => None,
        }
    }
}

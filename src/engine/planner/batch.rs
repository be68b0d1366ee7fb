//! Selects a solver for many `shortest` queries that differ only in their start and goal.

use super::registry::REGISTRY;
use crate::engine::solver::{PreparedSolver, SolverId};
use crate::ir::Puzzle;
use crate::runtime::{Control, Stop};

/// A solver that has preprocessed the puzzles of a batch.
pub struct BatchPlan {
    pub solver_id: SolverId,
    pub solver: Box<dyn PreparedSolver>,
}

/// Takes the first solver in the registry that can preprocess `puzzles`; if one is forced, only that one.
/// `None` if each query needs a schedule of its own.
pub fn plan_batch(puzzles: &[&Puzzle], control: &Control) -> Result<Option<BatchPlan>, Stop> {
    let forced_id = control.get_config().forced_solver.as_deref();
    for (_, solver) in REGISTRY {
        let solver_id = solver.get_id();
        if forced_id.is_none_or(|forced_id| forced_id == solver_id)
            && let Some(solver) = solver.prepare_batch(puzzles, control)?
        {
            return Ok(Some(BatchPlan { solver_id, solver }));
        }
    }
    Ok(None)
}

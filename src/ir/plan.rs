//! The result of `explain`.

use serde::Serialize;

use super::fault::Origin;

/// The solvers that would run on a query.
#[derive(Clone, Debug, Serialize)]
pub struct Plan {
    /// The first solver, then each that runs if the previous one does not answer. Never empty.
    pub steps: Vec<PlanStep>,
    /// The settings that rule out a faster solver.
    pub culprits: Vec<Origin>,
    /// Whether the grid is too wide for the frontier DP to finish soon.
    pub is_too_wide: bool,
}

/// One solver of a [`Plan`].
#[derive(Clone, Debug, Serialize)]
pub struct PlanStep {
    /// Its name, as in [`Stats::method`](crate::Stats::method).
    pub method: String,
    /// Why it suits the query, as a clause.
    pub reason: String,
}

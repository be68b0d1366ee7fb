//! The tuning parameters of the CDCL solver.

/// Parameters that affect the order and the speed of the search, never satisfiability.
#[derive(Clone, Copy, Debug)]
pub struct CdclConfig {
    /// The conflicts between restarts. Frequent restarts move the most active variables to the lowest
    /// decision levels. Default: 50.
    pub restart_interval: u64,
    /// The factor by which the activity increment grows after each conflict, the inverse of the VSIDS
    /// decay. Default: 1.05.
    pub activity_growth: f64,
    /// The maximum recursion depth of learned clause minimization. Default: 12.
    pub max_minimization_depth: u32,
    /// The number of learned clauses above which the database is first halved. Default: 2000.
    pub initial_learned_clause_limit: usize,
    /// Added to that limit after each reduction. It must be positive for the search to terminate.
    /// Default: 200.
    pub learned_clause_limit_increment: usize,
}

impl Default for CdclConfig {
    fn default() -> Self {
        Self {
            restart_interval: 50,
            activity_growth: 1.05,
            max_minimization_depth: 12,
            initial_learned_clause_limit: 2000,
            learned_clause_limit_increment: 200,
        }
    }
}

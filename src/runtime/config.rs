//! The engine's tuning parameters.

/// Parameters that change how fast the engine answers, never what it answers. Tests lower the
/// thresholds so that small grids take the code paths of large ones. Fields may change in any release.
#[derive(Clone, Debug)]
pub struct EngineConfig {
    /// The id of a solver that runs first and without a budget wherever it applies.
    pub forced_solver: Option<String>,
    /// A solver with a longer estimated time, in seconds, is not expected to finish.
    pub intractable_seconds: f64,
    /// The nodes that backtracking gets for one path, per second of the alternative's estimated time, up
    /// to one second. That is about 1% of the alternative, and a good move order often needs no more.
    pub trial_nodes_per_second: f64,
    /// The estimated time of each turn in the first round of alternating solvers: too short to notice.
    pub first_round_seconds: f64,
    /// The growth of that time from round to round. A higher factor repeats less work, but lets the wrong
    /// solver run longer.
    pub round_growth_factor: f64,
    /// The nodes that Warnsdorff's rule gets on a puzzle with few clues: a few milliseconds.
    pub warnsdorff_node_budget: u64,
    /// With more required cells, a search over walks has too many states and rarely yields a path.
    pub max_required_cells_for_walks: usize,
    /// The iterations without a solution after which backtracking checks whether it is in a dead region.
    /// A check costs a graph search, so it must be rare.
    pub stall_threshold: u64,
    /// Whether backtracking counts the simplest puzzles in batches. It visits the same nodes as the search
    /// loop that traces show, several times as fast; benchmarks turn it off to measure that loop.
    pub uses_batch_counter: bool,
    /// With fewer open cells, backtracking finishes before annealing would.
    pub annealing_min_cell_count: usize,
    /// A change that worsens the objective by `d` moves is accepted with probability `exp(-d / temperature)`.
    pub annealing_temperature: f64,
    /// Restarts, which alternate between a greedy and a random initial route.
    pub annealing_attempt_count: usize,
    /// The bits in each limb of a frontier DP count, from 8 to 60. The spare bits of a word defer carries.
    pub limb_bits: u32,
    /// A layer with fewer states is processed on one thread, since synchronization would dominate.
    pub frontier_parallel_state_count: usize,
    /// The states in a shard. Growing a hash table cannot be interrupted, so each must stay small.
    pub frontier_shard_state_count: usize,
    /// Every layer is kept for the backward pass up to this many bytes; then only checkpoints are.
    pub frontier_history_bytes: usize,
    /// The minimum number of half-frontier words in a batch of the ranked kernel, to amortize its overhead.
    pub ranked_batch_word_count: usize,
    /// With fewer states the ranked kernel runs on one thread.
    pub ranked_parallel_state_count: usize,
}

impl Default for EngineConfig {
    fn default() -> Self {
        Self {
            forced_solver: None,
            intractable_seconds: 1e4,
            trial_nodes_per_second: 3e5,
            first_round_seconds: 2e-3,
            round_growth_factor: 4.0,
            warnsdorff_node_budget: 50_000,
            max_required_cells_for_walks: 8,
            stall_threshold: 256,
            uses_batch_counter: true,
            annealing_min_cell_count: 32,
            annealing_temperature: 0.35,
            annealing_attempt_count: 6,
            limb_bits: 60,
            frontier_parallel_state_count: 4096,
            frontier_shard_state_count: 1 << 21,
            frontier_history_bytes: 1 << 27,
            ranked_batch_word_count: 96,
            ranked_parallel_state_count: 50_000,
        }
    }
}

impl EngineConfig {
    /// Sets every size threshold to `threshold`, and narrows limbs so that small counts carry.
    pub fn with_low_thresholds(self, threshold: usize) -> Self {
        Self {
            stall_threshold: threshold as u64,
            limb_bits: 8,
            frontier_parallel_state_count: threshold,
            frontier_shard_state_count: threshold,
            frontier_history_bytes: threshold,
            ranked_batch_word_count: threshold,
            ranked_parallel_state_count: threshold,
            ..self
        }
    }

    /// Sets [`forced_solver`](Self::forced_solver).
    pub fn with_forced_solver(self, id: &str) -> Self {
        Self { forced_solver: Some(id.into()), ..self }
    }
}

//! What a solver tells the planner about a problem.

use crate::ir::Origin;

#[derive(Clone)]
pub enum Applicability {
    Applicable(Assessment),
    /// With the settings at fault; none if the solver is for another kind of query.
    Unsupported(Vec<Origin>),
}

impl Applicability {
    /// Unsupported, through no fault of a setting.
    pub const IRRELEVANT: Self = Self::Unsupported(Vec::new());
}

#[derive(Clone)]
pub struct Assessment {
    pub cost_estimate: CostEstimate,
    /// Whether the solver is sure to answer, given enough time.
    pub is_complete: bool,
    /// Why it suits the problem, as a clause for `explain`.
    pub reason: &'static str,
    /// The name to report, if it is more specific than the solver's id.
    pub algorithm: Option<String>,
    /// The settings that may make it slow, or make it decline.
    pub culprits: Vec<Origin>,
}

impl Assessment {
    /// For a solver that is sure to answer.
    pub fn new(cost_estimate: CostEstimate, reason: &'static str) -> Self {
        Self { cost_estimate, is_complete: true, reason, algorithm: None, culprits: Vec::new() }
    }
}

impl From<Assessment> for Applicability {
    fn from(assessment: Assessment) -> Self {
        Self::Applicable(assessment)
    }
}

/// How a solver's running time grows on a problem, and how well it can be predicted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CostEstimate {
    /// The answer needs no search at all.
    Trivial,
    /// About linear in the size of the graph that it searches.
    Linear,
    Polynomial,
    /// Likely to answer within this many nodes, or else not worth continuing.
    Speculative {
        node_budget: u64,
    },
    /// Exponential in the worst case, but often fast.
    Unpredictable {
        /// So many nodes solve most instances, and cost less than estimating the alternatives.
        probe_node_count: Option<u64>,
        seconds_per_node: f64,
    },
    /// Exponential, with a reliable estimate.
    Predictable {
        seconds: f64,
        /// Set if `seconds` is only an upper bound, so that the solver is worth a budgeted turn.
        seconds_per_node: Option<f64>,
    },
    /// Proportional to the search tree, whose size the planner estimates.
    Exhaustive,
    /// It would answer correctly, but is run only when forced.
    Prohibitive,
}

impl CostEstimate {
    /// For a search that has no probe and no alternative with an estimate.
    pub const UNKNOWN: Self = Self::Unpredictable { probe_node_count: None, seconds_per_node: 1e-7 };
}

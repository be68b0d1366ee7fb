//! The sequence of turns for a problem. It is lazy: a solver is assessed only when its turn could come.

use super::cost_model::{
    get_round_budget, get_trial_budget, get_unpredictable_budget, is_preferable, is_tractable,
};
use super::registry::{REGISTRY, Tier};
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::{Applicability, Assessment, CostEstimate, Solver};

/// One run of one solver.
pub struct Turn {
    pub solver: &'static dyn Solver,
    pub assessment: Assessment,
    pub node_budget: Option<u64>,
    registry_index: usize,
}

impl Turn {
    /// The name that statistics and `explain` give it.
    pub fn get_method(&self) -> String {
        let name = self.assessment.algorithm.as_deref().unwrap_or(self.solver.get_id());
        if self.is_trial() { format!("brief {name}") } else { name.into() }
    }

    /// Whether it is a budgeted exhaustive search, ahead of a predictable solver.
    pub fn is_trial(&self) -> bool {
        self.assessment.cost_estimate == CostEstimate::Exhaustive && self.node_budget.is_some()
    }

    /// Whether no other solver could answer after it.
    pub fn is_last_resort(&self) -> bool {
        matches!(self.assessment.cost_estimate, CostEstimate::Trivial | CostEstimate::Exhaustive)
            && self.is_final()
    }

    /// Whether it is sure to answer, so that no later turn will run.
    pub fn is_final(&self) -> bool {
        self.assessment.is_complete && self.node_budget.is_none()
    }
}

/// Each phase offers a turn to each solver, in the order of the registry.
#[derive(Clone, Copy)]
enum Phase {
    Trivial,
    Forced,
    Linear,
    Polynomial,
    /// Short runs that often make the expensive estimates unnecessary.
    Probe,
    /// Unpredictable solvers, within a share of the time of the fastest predictable one. Without such a
    /// solver they alternate, in rounds with growing budgets, until only one is left.
    Unpredictable,
    /// A short exhaustive search, if no unpredictable solver applies.
    Trial,
    /// The fastest predictable solver.
    Predictable,
    Exhaustive,
}

/// Each phase, with the highest tier that can have a turn in it.
const PHASES: [(Phase, Tier); 9] = [
    (Phase::Trivial, Tier::Trivial),
    (Phase::Forced, Tier::Exponential),
    (Phase::Linear, Tier::Linear),
    (Phase::Polynomial, Tier::Polynomial),
    (Phase::Probe, Tier::Exponential),
    (Phase::Unpredictable, Tier::Exponential),
    (Phase::Trial, Tier::Exponential),
    (Phase::Predictable, Tier::Exponential),
    (Phase::Exhaustive, Tier::Exponential),
];

pub struct Schedule<'a> {
    problem: &'a Problem,
    /// For each solver of the registry, once it has been assessed.
    applicabilities: Vec<Option<Applicability>>,
    /// Counts through the pairs of a phase and a solver.
    cursor: usize,
    /// The completed rounds of [`Phase::Unpredictable`].
    round_count: u32,
    /// Whether a solver has had a budgeted turn in the current round, so that another round must follow.
    needs_another_round: bool,
    /// For each solver of the registry, whether it has declined.
    has_declined: Vec<bool>,
}

impl<'a> Schedule<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            applicabilities: vec![None; REGISTRY.len()],
            cursor: 0,
            round_count: 0,
            needs_another_round: false,
            has_declined: vec![false; REGISTRY.len()],
        }
    }

    /// The next turn. Must not be called after a turn that [`is_final`](Turn::is_final) has answered.
    pub fn plan_next_turn(&mut self) -> Result<Turn, Abort> {
        loop {
            if self.cursor.is_multiple_of(REGISTRY.len()) && std::mem::take(&mut self.needs_another_round) {
                self.cursor -= REGISTRY.len();
                self.round_count += 1;
            }
            let &(phase, max_tier) =
                PHASES.get(self.cursor / REGISTRY.len()).expect("backtracking answers every problem");
            let index = self.cursor % REGISTRY.len();
            self.cursor += 1;
            let (tier, solver) = REGISTRY[index];
            let is_forced =
                self.problem.control.get_config().forced_solver.as_deref() == Some(solver.get_id());
            let is_eligible = matches!(phase, Phase::Trivial) || is_forced == matches!(phase, Phase::Forced);
            if tier <= max_tier
                && is_eligible
                && !self.has_declined[index]
                && let Some(assessment) = self.assess_solver(index)?.cloned()
                && let Some(node_budget) = self.plan_budget(phase, index, assessment.cost_estimate)?
            {
                return Ok(Turn { solver, assessment, node_budget, registry_index: index });
            }
        }
    }

    /// Gives the solver of `turn` no further turn.
    pub fn record_decline(&mut self, turn: &Turn) {
        self.has_declined[turn.registry_index] = true;
    }

    /// The assessments that have been made so far.
    pub fn iter_applicabilities(&self) -> impl Iterator<Item = &Applicability> {
        self.applicabilities.iter().flatten()
    }

    /// `None` if the solver has no turn in this phase; `Some(None)` for a turn without a budget.
    fn plan_budget(
        &mut self,
        phase: Phase,
        index: usize,
        estimate: CostEstimate,
    ) -> Result<Option<Option<u64>>, Abort> {
        let problem = self.problem;
        Ok(match (phase, estimate) {
            (Phase::Forced, _)
            | (Phase::Trivial, CostEstimate::Trivial)
            | (Phase::Linear, CostEstimate::Linear)
            | (Phase::Polynomial, CostEstimate::Polynomial)
            | (Phase::Exhaustive, CostEstimate::Exhaustive) => Some(None),
            (Phase::Probe, CostEstimate::Speculative { node_budget })
            | (Phase::Probe, CostEstimate::Unpredictable { probe_node_count: Some(node_budget), .. }) => {
                Some(Some(node_budget))
            }
            (Phase::Unpredictable, CostEstimate::Unpredictable { probe_node_count, seconds_per_node }) => {
                match self.find_predictable_solver()?.filter(|&(_, seconds)| is_tractable(problem, seconds)) {
                    Some((_, seconds)) => {
                        get_unpredictable_budget(seconds, seconds_per_node, probe_node_count).map(Some)
                    }
                    None if self.count_unpredictable_solvers() > 1 => {
                        self.needs_another_round = true;
                        Some(Some(get_round_budget(problem, self.round_count, seconds_per_node)))
                    }
                    None => Some(None),
                }
            }
            (Phase::Trial, CostEstimate::Exhaustive) if self.count_unpredictable_solvers() == 0 => {
                match self.find_predictable_solver()? {
                    Some((_, seconds)) => get_trial_budget(problem, seconds)?.map(Some),
                    None => None,
                }
            }
            // A search for one path has an incumbent to show when it is stopped, unlike this solver.
            (Phase::Predictable, CostEstimate::Predictable { seconds, seconds_per_node })
                if self.find_predictable_solver()? == Some((index, seconds))
                    && (is_tractable(problem, seconds) || !problem.needs_one_path()) =>
            {
                let search_seconds = problem.analysis.get_search_size()?.seconds;
                Some(seconds_per_node.map(|seconds_per_node| (search_seconds / seconds_per_node) as u64))
            }
            _ => None,
        })
    }

    fn assess_solver(&mut self, index: usize) -> Result<Option<&Assessment>, Abort> {
        let (_, solver) = REGISTRY[index];
        if self.applicabilities[index].is_none()
            && (self.problem.query.variant.is_none() || solver.accepts_variant())
        {
            self.applicabilities[index] = Some(solver.assess_problem(self.problem)?);
        }
        Ok(match &self.applicabilities[index] {
            Some(Applicability::Applicable(assessment)) => Some(assessment),
            _ => None,
        })
    }

    /// The registry index and the estimated seconds of the preferred predictable solver.
    fn find_predictable_solver(&mut self) -> Result<Option<(usize, f64)>, Abort> {
        let (problem, mut preferred) = (self.problem, None);
        for index in 0..REGISTRY.len() {
            if let Some(assessment) = self.assess_solver(index)?
                && let CostEstimate::Predictable { seconds, .. } = assessment.cost_estimate
                && seconds.is_finite()
                && preferred
                    .is_none_or(|(_, earlier_seconds)| is_preferable(problem, seconds, earlier_seconds))
            {
                preferred = Some((index, seconds));
            }
        }
        Ok(preferred)
    }

    /// Counts those that have been assessed, and have not declined.
    fn count_unpredictable_solvers(&self) -> usize {
        let is_active = |(applicability, has_declined): &(&Option<Applicability>, &bool)| {
            !**has_declined
                && matches!(
                    applicability,
                    Some(Applicability::Applicable(Assessment {
                        cost_estimate: CostEstimate::Unpredictable { .. },
                        ..
                    }))
                )
        };
        self.applicabilities.iter().zip(&self.has_declined).filter(is_active).count()
    }
}

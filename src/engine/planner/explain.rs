//! Describes a schedule without running it.

use hashbrown::HashSet;

use super::schedule::{Schedule, Turn};
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::{Applicability, CostEstimate};
use crate::ir::{Origin, Plan, PlanStep, Question};

/// An estimate of more seconds is reported as slow.
const SLOW_SECONDS: f64 = 10.0;

/// Lists the turns up to the first that is sure to answer.
pub fn explain_schedule(problem: &Problem) -> Result<Plan, Abort> {
    let mut plan = Plan { steps: Vec::new(), culprits: Vec::new(), is_too_wide: false };
    let mut schedule = Schedule::new(problem);
    let final_estimate = loop {
        let turn = schedule.plan_next_turn()?;
        let method = turn.get_method();
        if plan.steps.last().is_none_or(|last| last.method != method) {
            plan.steps.push(PlanStep { method, reason: describe_turn(problem, &turn)? });
        }
        if turn.is_final() {
            break turn.assessment.cost_estimate;
        }
        // The plan is for the worst case, in which every solver that may decline does so.
        if !turn.assessment.is_complete {
            schedule.record_decline(&turn);
        }
    };
    // Listing takes as long as its output, whatever the settings.
    if matches!(problem.query.question, Question::List { .. }) {
        return Ok(plan);
    }
    if matches!(final_estimate, CostEstimate::Unpredictable { .. } | CostEstimate::Exhaustive) {
        plan.culprits = collect_culprits(&schedule);
    }
    if matches!(final_estimate, CostEstimate::Predictable { .. } | CostEstimate::Exhaustive) {
        plan.is_too_wide =
            find_min_predicted_seconds(&schedule).is_some_and(|seconds| seconds > SLOW_SECONDS);
    }
    Ok(plan)
}

fn describe_turn(problem: &Problem, turn: &Turn) -> Result<String, Abort> {
    Ok(match turn.assessment.cost_estimate {
        _ if turn.is_trial() => "a short search may finish sooner than the frontier DP".into(),
        CostEstimate::Predictable { seconds, .. } => format!(
            "{}; the estimate is {}, against {} for backtracking",
            turn.assessment.reason,
            format_duration(seconds),
            format_duration(problem.analysis.get_search_size()?.seconds)
        ),
        _ => turn.assessment.reason.into(),
    })
}

/// Each setting that some solver names, once.
fn collect_culprits(schedule: &Schedule) -> Vec<Origin> {
    let culprits = schedule.iter_applicabilities().flat_map(|applicability| match applicability {
        Applicability::Applicable(assessment) => &assessment.culprits,
        Applicability::Unsupported(culprits) => culprits,
    });
    let mut seen = HashSet::new();
    culprits.copied().filter(|&origin| seen.insert(origin)).collect()
}

fn find_min_predicted_seconds(schedule: &Schedule) -> Option<f64> {
    let estimates = schedule.iter_applicabilities().filter_map(|applicability| match applicability {
        Applicability::Applicable(assessment) => match assessment.cost_estimate {
            CostEstimate::Predictable { seconds, .. } => Some(seconds),
            _ => None,
        },
        Applicability::Unsupported(_) => None,
    });
    estimates.reduce(f64::min)
}

fn format_duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 6] =
        [(3.2e7, "years"), (86400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (1.0, "s"), (1e-3, "ms")];
    match UNITS.into_iter().find(|(unit, _)| seconds >= 2.0 * unit) {
        _ if seconds > 1e3 * UNITS[0].0 => "over 1000 years".into(),
        Some((unit, name)) => format!("{:.0} {name}", seconds / unit),
        None => "a millisecond".into(),
    }
}

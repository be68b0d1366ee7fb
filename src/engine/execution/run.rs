//! Checks, runs or explains a query.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::answer::AnswerBuilder;
use super::listing::LazyListing;
use crate::engine::abort::Abort;
use crate::engine::graph::MoveGraph;
use crate::engine::planner::{
    check_small_problem_is_finite, create_context, execute_schedule, explain_schedule,
};
use crate::engine::problem::{Problem, simplify_problem, undirected};
use crate::engine::solver::{Outcome, TraceLog};
use crate::ir::{Fault, FaultKind, Plan, Puzzle, Query, Reply};
use crate::runtime::{Control, Stop};

/// Finds the faults that need no search. If a limit stops it, [`run_query`] finds them instead.
pub fn check_query(puzzle: &Arc<Puzzle>, query: &Query, control: &Control) -> Result<(), Fault> {
    check_variant(puzzle, query)?;
    let problem = Problem::new(puzzle, query, control);
    match check_problem(&problem).and_then(|()| check_small_problem_is_finite(&problem)) {
        Err(Abort::Fault(fault)) => Err(fault),
        Ok(()) | Err(Abort::Stop(_)) => Ok(()),
    }
}

pub fn run_query(puzzle: &Arc<Puzzle>, query: &Query, control: &Control) -> Result<Reply, Fault> {
    check_variant(puzzle, query)?;
    solve_problem(Problem::new(puzzle, query, control), None)
}

/// Describes what [`run_query`] would do. The inner error is a limit that stopped the analysis.
pub fn explain_query(
    puzzle: &Arc<Puzzle>,
    query: &Query,
    control: &Control,
) -> Result<Result<Plan, Stop>, Fault> {
    check_variant(puzzle, query)?;
    let problem = Problem::new(puzzle, query, control);
    match check_problem(&problem).and_then(|()| explain_schedule(&simplify_problem(problem))) {
        Ok(plan) => Ok(Ok(plan)),
        Err(Abort::Stop(stop)) => Ok(Err(stop)),
        Err(Abort::Fault(fault)) => Err(fault),
    }
}

/// Solves a problem, even with an unsound variant.
pub(super) fn solve_problem(
    problem: Problem,
    trace_log: Option<Arc<Mutex<TraceLog>>>,
) -> Result<Reply, Fault> {
    problem.control.reset_progress();
    let start_time = Instant::now();
    let checked = check_problem(&problem);
    let problem = simplify_problem(problem);
    let mut context = create_context(&problem);
    context.trace_log = trace_log;
    let outcome = match checked.and_then(|()| execute_schedule(&problem, &mut context)) {
        Ok(outcome) => outcome,
        Err(Abort::Stop(stop)) => Outcome::from_stop(stop),
        Err(Abort::Fault(fault)) => return Err(fault),
    };
    let builder = AnswerBuilder { problem, context, start_time };
    Ok(match outcome {
        Outcome::Finding { finding, status } => Reply::Answer(builder.build_answer(finding, status)),
        Outcome::NoPath(reason) => Reply::Answer(builder.build_empty_answer(reason)),
        Outcome::Paths { source, limit } => {
            Reply::Listing(Box::new(LazyListing::new(source, limit, builder)))
        }
    })
}

fn check_variant(puzzle: &Puzzle, query: &Query) -> Result<(), Fault> {
    let reason =
        query.variant.as_ref().and_then(|variant| query.question.explain_unsoundness(variant, puzzle));
    reason.map_or(Ok(()), |reason| Err(FaultKind::UnsoundVariant(reason).with_origin(None)))
}

fn check_problem(problem: &Problem) -> Result<(), Abort> {
    if problem.is_undirected() {
        undirected::check_reversibility(problem)?;
    }
    if MoveGraph::can_fault(&problem.puzzle) {
        problem.analysis.get_graph()?;
        problem.puzzle.starts.iter().try_for_each(|start| problem.puzzle.get_start_cost(start).map(drop))?;
    }
    Ok(())
}

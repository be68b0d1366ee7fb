//! Runs the turns of a schedule until one answers.

use super::finiteness::check_turn_terminates;
use super::schedule::Schedule;
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::{Attempt, Outcome, SearchContext};

pub fn create_context(problem: &Problem) -> SearchContext {
    SearchContext::new(problem, execute_schedule)
}

pub fn execute_schedule(problem: &Problem, context: &mut SearchContext) -> Result<Outcome, Abort> {
    let mut schedule = Schedule::new(problem);
    loop {
        let turn = schedule.plan_next_turn()?;
        context.start_turn(turn.get_method(), turn.node_budget);
        check_turn_terminates(problem, turn.assessment.cost_estimate, context)?;
        match turn.solver.solve_problem(problem, context) {
            Ok(Attempt::Solved(outcome)) => return Ok(outcome),
            Ok(Attempt::BudgetExhausted) => {}
            Ok(Attempt::Declined) => schedule.record_decline(&turn),
            // The faulty walk may not be a path. If it is one, the last resort will meet it too.
            Err(Abort::Fault(_)) if !problem.puzzle.revisit && !turn.is_last_resort() => {
                schedule.record_decline(&turn)
            }
            Err(abort) => return Err(abort),
        }
    }
}

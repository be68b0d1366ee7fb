//! Tests the node budget, and that `EngineConfig` selects the sharded and checkpointed code paths.

use super::checkpoints::Checkpoints;
use super::kernel::MateKernel;
use crate::engine::planner::create_context;
use crate::engine::problem::Problem;
use crate::engine::solver::{Attempt, Solver};
use crate::engine::solvers::frontier_dp::FrontierSolver;
use crate::engine::solvers::frontier_dp::plan::get_plan;
use crate::interpreter::Task;
use crate::{Control, EngineConfig, Interpreter, Source};

fn load_problem(spec: &str, control: &Control) -> Problem {
    let program = Interpreter::default().load(Source::new("test", spec), control).expect(spec);
    let job = &program.jobs[0];
    let Task::Answer(query) = &job.task else { panic!("`{spec}` has no query") };
    Problem::new(&job.puzzle, query, control)
}

/// Returns the result of one turn, and the nodes that it charged.
fn run_turn(problem: &Problem, node_budget: Option<u64>) -> (Attempt, u64) {
    let mut context = create_context(problem);
    context.start_turn(FrontierSolver.get_id().into(), node_budget);
    let attempt = FrontierSolver.solve_problem(problem, &mut context).unwrap();
    (attempt, context.get_node_count())
}

#[test]
fn an_exhausted_budget_is_reported_and_charged() {
    let problem = load_problem("grid 6 x 6; count", &Control::default());
    let (Attempt::Solved(_), state_count) = run_turn(&problem, None) else { panic!("expected a solution") };
    assert!(matches!(run_turn(&problem, Some(state_count)), (Attempt::Solved(_), _)));
    for node_budget in [state_count / 2, state_count - 1] {
        let (attempt, node_count) = run_turn(&problem, Some(node_budget));
        assert!(matches!(attempt, Attempt::BudgetExhausted));
        assert!((node_budget / 2..=node_budget).contains(&node_count), "{node_count} of {node_budget}");
    }
}

#[test]
fn a_frontier_over_the_maximum_width_is_declined() {
    let problem = load_problem("grid 100 x 100; count", &Control::default());
    assert!(matches!(run_turn(&problem, Some(10)), (Attempt::Declined, 0)));
}

#[test]
fn low_thresholds_select_shards_and_checkpoints() {
    let low_thresholds = EngineConfig::default().with_low_thresholds(40);
    for (config, is_low) in [(EngineConfig::default(), false), (low_thresholds, true)] {
        let problem =
            load_problem("grid 7 x 7; heatmap", &Control::default().with_threads(3).with_config(config));
        let Some(plan) = &*get_plan(&problem).unwrap() else { panic!("expected a plan") };
        let (subgraph, ordering) = (plan.subgraph.as_ref().unwrap(), plan.ordering.as_ref().unwrap());
        let kernel = MateKernel::new(&problem, subgraph, ordering).unwrap().unwrap();
        let checkpoints = Checkpoints::run_forward_pass::<1>(&kernel, true, &mut create_context(&problem));
        let layers = checkpoints.unwrap().unwrap().layers;
        assert_eq!(layers.len() < kernel.step_table.steps.len(), is_low);
        assert_eq!(layers.iter().any(|(_, layer)| layer.shards.len() >= 3), is_low);
    }
}

//! The solver's handling of a turn's node budget.

use super::BacktrackingSolver;
use crate::engine::planner::create_context;
use crate::engine::problem::Problem;
use crate::engine::solver::{Attempt, Outcome, SearchContext, Solver};
use crate::interpreter::{Task, load};
use crate::ir::Status;
use crate::runtime::Control;

fn run_turn(spec: &str, node_budget: Option<u64>) -> (Attempt, SearchContext) {
    let job = &load(spec).expect(spec).jobs[0];
    let Task::Answer(query) = &job.task else { panic!("`{spec}` has no query") };
    let problem = Problem::new(&job.puzzle, query, &Control::default().with_threads(1));
    let mut context = create_context(&problem);
    context.start_turn(BacktrackingSolver.get_id().into(), node_budget);
    (BacktrackingSolver.solve_problem(&problem, &mut context).expect(spec), context)
}

#[test]
fn exhausted_budget_is_not_reported_as_a_timeout() {
    for query in ["find visit all", "longest", "count", "list longest", "sample 2", "heatmap", "reach"] {
        let (attempt, context) = run_turn(&format!("grid 6 x 6; {query} using naive"), Some(1000));
        assert!(matches!(attempt, Attempt::BudgetExhausted), "{query}");
        assert!(context.get_node_count() > 1000, "{query}");
    }
}

#[test]
fn exhausted_budget_leaves_the_incumbent_in_the_context() {
    let (attempt, context) = run_turn("grid 6 x 6; longest using naive", Some(1000));
    assert!(matches!(attempt, Attempt::BudgetExhausted));
    assert!(context.get_incumbent_cost().is_some());
}

#[test]
fn searches_of_one_turn_share_its_budget() {
    // `count longest` searches the whole tree twice: for the optimal cost, then for the count.
    let tree_size = run_turn("grid 5 x 5; longest using naive", None).1.get_node_count();
    let spec = "grid 5 x 5; count longest using naive";
    assert!(matches!(run_turn(spec, Some(tree_size + 1000)).0, Attempt::BudgetExhausted));
    let (attempt, _) = run_turn(spec, Some(2 * tree_size));
    assert!(matches!(attempt, Attempt::Solved(Outcome::Finding { status: Status::Done, .. })));
}

#[test]
fn listing_is_not_cut_short_by_the_budget() {
    let (attempt, _) = run_turn("grid 4 x 4; list using naive", Some(10));
    let Attempt::Solved(Outcome::Paths { mut source, .. }) = attempt else { panic!("expected a listing") };
    let mut path = Default::default();
    assert_eq!(std::iter::from_fn(|| source.advance_path(&mut path).unwrap().then_some(())).count(), 184);
}

//! Answers many `shortest` queries that differ only in their start and goal.

use std::sync::Arc;
use std::time::Instant;

use super::run::run_query;
use crate::engine::planner::{BatchPlan, plan_batch};
use crate::grid::{Cell, CellSet};
use crate::ir::{Answer, Fault, Finding, Goal, NoPath, Objective, Puzzle, Query, Question, Stats, Status};
use crate::runtime::{Control, Stop};

pub struct ShortestPathBatch<'a> {
    puzzles: Vec<&'a Puzzle>,
    plan: Option<BatchPlan>,
}

impl<'a> ShortestPathBatch<'a> {
    /// `puzzles` must be nonempty, and differ only in their open cells. Their starts and goals are ignored.
    pub fn new(puzzles: Vec<&'a Puzzle>, control: &Control) -> Result<Self, Stop> {
        Ok(Self { plan: plan_batch(&puzzles, control)?, puzzles })
    }

    /// Whether the memory limit is known to allow one query on each thread.
    pub fn is_parallel(&self) -> bool {
        self.plan.is_some()
    }

    /// Answers `shortest` from `start` to `goal`, in the first puzzle in which `start` is open.
    pub fn answer_query(&self, [start, goal]: [Cell; 2], control: &Control) -> Result<Answer, Fault> {
        let puzzle_index = self.puzzles.iter().position(|puzzle| puzzle.open.contains(start)).unwrap_or(0);
        let puzzle = self.puzzles[puzzle_index];
        let Some(plan) = &self.plan else { return run_single_query(puzzle, [start, goal], control) };
        let start_time = Instant::now();
        let (result, node_count) = plan.solver.find_shortest_path(puzzle_index, [start, goal], control);
        let seconds = start_time.elapsed().as_secs_f64();
        let stats = Stats { method: plan.solver_id.into(), nodes: node_count, seconds, solvers: Vec::new() };
        control.report_nodes(node_count);
        Ok(match result {
            Ok(path) => {
                let no_path =
                    path.is_none().then(|| match [start, goal].map(|cell| puzzle.open.contains(cell)) {
                        [false, _] => NoPath::StartIsWall,
                        [_, false] => NoPath::GoalIsWall,
                        _ => NoPath::Disconnected,
                    });
                Answer { finding: Finding::Path(path), status: Status::Done, no_path, stats }
            }
            Err(stop) => Answer { stats, ..Answer::new_unknown(Status::Stopped(stop)) },
        })
    }
}

/// Answers one query of the batch by the general schedule.
fn run_single_query(puzzle: &Puzzle, endpoints: [Cell; 2], control: &Control) -> Result<Answer, Fault> {
    let [starts, goals] = endpoints.map(|cell| {
        CellSet::from_cells(puzzle.get_shape().area(), puzzle.open.contains(cell).then_some(cell))
    });
    let puzzle = Arc::new(Puzzle { starts, goal: Goal::Cells(goals), ..puzzle.clone() });
    let query = Query { question: Question::Optimum(Objective::Shortest), variant: None, seed: 0 };
    run_query(&puzzle, &query, control)?.into_answer()
}

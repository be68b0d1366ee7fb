//! Where dynamic programming over walks applies, and which algorithm answers each question.

use std::ops::ControlFlow;

use super::bounded_paths::{GoalBounds, build_path_graph};
use super::enumeration::{WalkEnumerator, WalkSampler};
use super::implicit_paths::{build_shortest_path_graph, find_implicit_graph};
use super::query_walks::{QueryWalks, is_every_walk_a_path, needs_every_walk};
use super::reversals::has_only_reversal_cycles;
use super::{count, heatmap, repeated_cells, row_major};
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::search_breadth_first;
use crate::engine::graph::product::WalkGraph;
use crate::engine::problem::Problem;
use crate::engine::problem::classification::find_intractable_rules;
use crate::engine::solver::{
    Applicability, Assessment, Attempt, CostEstimate, Outcome, SearchContext, Solver, SolverId,
};
use crate::ir::constraint::Properties;
use crate::ir::{CountOptions, Finding, Objective, Question};

/// With more turns, some walk almost always crosses itself.
const MAX_TURN_COUNT: u64 = 4;

pub struct WalkDpSolver;

impl Solver for WalkDpSolver {
    fn get_id(&self) -> SolverId {
        "tables"
    }

    fn assess_problem(&self, problem: &Problem) -> Result<Applicability, Abort> {
        let Some(reason) = explain_applicability(problem)? else { return Ok(Applicability::IRRELEVANT) };
        let culprits = find_intractable_rules(problem)?;
        let cost_estimate = match culprits[..] {
            _ if problem.puzzle.has_only_moves() => CostEstimate::Linear,
            [] => CostEstimate::Polynomial,
            _ => CostEstimate::UNKNOWN,
        };
        let is_complete = find_implicit_graph(problem).is_some()
            || is_every_walk_a_path(problem)?
            || problem.puzzle.has_only_moves()
                && !problem.puzzle.cost_model.reads_history()
                && has_only_reversal_cycles(problem)?;
        Ok(Assessment { is_complete, culprits, ..Assessment::new(cost_estimate, reason) }.into())
    }

    fn solve_problem(&self, problem: &Problem, context: &mut SearchContext) -> Result<Attempt, Abort> {
        Ok(answer_question(problem, context)?.into())
    }
}

/// Why the solver applies to `problem`; `None` if it does not.
fn explain_applicability(problem: &Problem) -> Result<Option<&'static str>, Abort> {
    let (puzzle, question) = (&problem.puzzle, &problem.query.question);
    Ok(match question {
        _ if !needs_every_walk(question) => None,
        Question::List { only: None, .. } | Question::Count(CountOptions { undirected: true, .. }) => None,
        _ if puzzle.revisit => Some("cells may repeat, so only the cell and the state of the rules matter"),
        _ if find_implicit_graph(problem).is_some() => {
            Some("every move has a cost, so the cheapest walks are paths")
        }
        _ if problem.analysis.is_acyclic()? => Some("the moves cannot loop, so every walk is a path"),
        _ if has_only_reversal_cycles(problem)? => {
            Some("the only cycles are reversals, so every other walk is a path")
        }
        _ if GoalBounds::find_if_tight(problem)?.is_some() => {
            Some("the bound is near the shortest distance, so only the last few cells matter")
        }
        _ if question.get_objective() == Some(Objective::Shortest) => {
            Some("the cheapest walks are usually all paths")
        }
        _ => puzzle
            .has_constraint(leaves_few_walks)
            .then_some("the rules leave few walks, which may all be paths"),
    })
}

fn leaves_few_walks(properties: Properties) -> bool {
    let counts_turns = properties.reads_heading && properties.is_total;
    properties.dictates_moves
        || counts_turns && properties.counter_bounds.is_some_and(|bounds| bounds.max <= MAX_TURN_COUNT)
}

/// `None` if the graph is too large.
fn build_walks(problem: &Problem) -> Result<Option<QueryWalks>, Abort> {
    let puzzle = &problem.puzzle;
    if let Some(space) = find_implicit_graph(problem) {
        return QueryWalks::from_paths(problem, build_shortest_path_graph(problem, space)?);
    }
    if let Some(bounds) = &*GoalBounds::find_if_tight(problem)? {
        if let Some(graph) = build_path_graph(problem, bounds)? {
            return QueryWalks::from_paths(problem, graph);
        }
        if !(is_every_walk_a_path(problem)?
            || has_only_reversal_cycles(problem)?
            || puzzle.has_constraint(leaves_few_walks))
        {
            return Ok(None);
        }
    }
    let max_node_count = if is_every_walk_a_path(problem)? {
        usize::MAX
    } else {
        (64 * puzzle.get_shape().area()).max(1 << 22)
    };
    QueryWalks::new(problem, max_node_count)
}

/// `None` if some walk may not be a path, or the constraints have too many states.
fn answer_question(problem: &Problem, context: &mut SearchContext) -> Result<Option<Outcome>, Abort> {
    let (puzzle, control) = (&problem.puzzle, &problem.control);
    if row_major::is_applicable(problem)? {
        context.add_nodes(puzzle.open.len() as u64);
        return row_major::count_paths(problem).map(Some);
    }
    let Some(QueryWalks { graph, components, counts_by_layers, has_only_paths }) = build_walks(problem)?
    else {
        return Ok(None);
    };
    context.add_nodes(graph.cells.len() as u64);
    if problem.query.question == Question::Optimum(Objective::Longest) {
        return extract_path(problem, &graph);
    }
    let order = &components.topological_order;
    let may_repeat = !has_only_paths
        && (!components.is_acyclic() || repeated_cells::may_repeat_cell(problem, &graph, order)?);
    if may_repeat && !puzzle.revisit {
        return Ok(None);
    }
    Ok(Some(match problem.query.question {
        Question::Count(options) => {
            count::count_walks(problem, &graph, (!counts_by_layers).then_some(order), options)?
        }
        Question::Heatmap { .. } => Outcome::from_finding(Finding::Heatmap(heatmap::compute_heatmap(
            problem, &graph, order, may_repeat,
        )?)),
        Question::Sample { draws, .. } => {
            let source = WalkSampler::new(graph, order, problem.query.seed, control)?;
            Outcome::Paths { source: Box::new(source), limit: draws }
        }
        Question::List { limit, .. } => {
            Outcome::Paths { source: Box::new(WalkEnumerator::new(graph)), limit: limit.unwrap_or(u64::MAX) }
        }
        _ => return Ok(None),
    }))
}

/// Any walk of `graph` as the answer; `None` if that walk is not a path.
fn extract_path(problem: &Problem, mut graph: &WalkGraph) -> Result<Option<Outcome>, Abort> {
    let tree = search_breadth_first(&mut graph, 0, &problem.control, |graph, node, _| {
        if graph.is_goal[node as usize] { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let Some((goal, _)) = tree.found else { return Ok(Some(Outcome::from_finding(Finding::Path(None)))) };
    let cells = tree.reconstruct_path(goal).into_iter().map(|node| graph.cells[node as usize]).collect();
    Outcome::from_candidate(problem, cells)
}

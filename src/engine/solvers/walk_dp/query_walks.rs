//! Builds the graph of the walks that a query ranges over, and detects an infinite set of them.

use super::longest::restrict_to_max_cost;
use super::reversals::has_only_reversal_cycles;
use crate::engine::abort::Abort;
use crate::engine::algorithms::digraph::Components;
use crate::engine::graph::product::{
    ProductGraph, WalkGraph, build_relaxation, get_max_cost, is_implied_by_max_cost, reads_move_number,
};
use crate::engine::problem::Problem;
use crate::ir::{FaultKind, Objective, Question};

pub struct QueryWalks {
    pub graph: WalkGraph,
    pub components: Components,
    /// Whether the walks are counted one length at a time, so that `graph` may omit `length` constraints.
    pub counts_by_layers: bool,
    /// Whether no walk repeats a cell, by construction.
    pub has_only_paths: bool,
}

impl QueryWalks {
    /// `None` if the product graph exceeds `max_node_count`. Infinitely many walks are a fault under
    /// `revisit`, and `None` otherwise.
    pub fn new(problem: &Problem, max_node_count: usize) -> Result<Option<Self>, Abort> {
        let (puzzle, control, move_graph) =
            (&problem.puzzle, &problem.control, problem.analysis.get_graph()?);
        let (question, objective) = (&problem.query.question, problem.query.question.get_objective());
        let has_length = puzzle.constraints.iter().any(|constraint| constraint.is_length());
        let counts_by_layers = matches!(question, Question::Count(options) if options.by_length || objective.is_none() && has_length);
        let forbids_reversal = has_only_reversal_cycles(problem)?;
        let omits_length = counts_by_layers
            && objective.is_none()
            && !reads_move_number(puzzle)
            && (forbids_reversal || is_every_walk_a_path(problem)?);
        let allows_repeats = !forbids_reversal && !problem.analysis.is_acyclic()?;
        let (automaton, is_exact) =
            build_relaxation(&move_graph, allows_repeats, max_node_count, |constraint| {
                !(omits_length && constraint.is_length()
                    || objective == Some(Objective::Shortest)
                        && is_implied_by_max_cost(&move_graph, constraint))
            });
        let mut product = ProductGraph::new(&move_graph, automaton, max_node_count, control);
        if forbids_reversal {
            product = product.without_reversals();
        }
        let graph = match objective {
            _ if !is_exact && max_node_count != usize::MAX => None,
            Some(Objective::Shortest) => {
                WalkGraph::from_min_cost_walks(&mut product, get_max_cost(&move_graph), control)?
            }
            _ => WalkGraph::from_all_walks(&mut product, puzzle.get_length_bounds().max, control)?,
        };
        let Some(graph) = graph else { return Ok(None) };
        Self::from_walks(problem, graph, counts_by_layers, !allows_repeats)
    }

    /// For a `graph` that enforces every constraint, and whose walks are all paths.
    pub fn from_paths(problem: &Problem, graph: WalkGraph) -> Result<Option<Self>, Abort> {
        let is_by_length = matches!(problem.query.question, Question::Count(options) if options.by_length);
        Self::from_walks(problem, graph, is_by_length, true)
    }

    fn from_walks(
        problem: &Problem,
        mut graph: WalkGraph,
        counts_by_layers: bool,
        has_only_paths: bool,
    ) -> Result<Option<Self>, Abort> {
        let (puzzle, control, question) = (&problem.puzzle, &problem.control, &problem.query.question);
        let report_infinite = || {
            if puzzle.revisit {
                Err(FaultKind::InfinitelyManyPaths.with_origin(None).into())
            } else {
                Ok(None)
            }
        };
        if question.get_objective() == Some(Objective::Longest) {
            let Some(subgraph) = restrict_to_max_cost(problem, graph)? else { return report_infinite() };
            graph = subgraph;
        }
        let components = graph.digraph.find_components(control)?;
        let is_finite = components.is_acyclic()
            || puzzle.get_length_bounds().has_upper_bound()
            || matches!(question, Question::Optimum(_));
        if is_finite {
            Ok(Some(Self { graph, components, counts_by_layers, has_only_paths }))
        } else {
            report_infinite()
        }
    }
}

/// Fails if the query ranges over infinitely many paths. It passes if deciding that would take more than
/// `max_node_count` nodes.
pub fn check_finite(problem: &Problem, max_node_count: usize) -> Result<(), Abort> {
    if problem.puzzle.is_unbounded() && needs_every_walk(&problem.query.question) {
        QueryWalks::new(problem, max_node_count)?;
    }
    Ok(())
}

pub fn needs_every_walk(question: &Question) -> bool {
    !matches!(
        question,
        Question::Find | Question::Optimum(Objective::Shortest) | Question::Reach | Question::Verify(_)
    )
}

pub fn is_every_walk_a_path(problem: &Problem) -> Result<bool, Abort> {
    Ok(problem.puzzle.revisit || problem.analysis.is_acyclic()?)
}

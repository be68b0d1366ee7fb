//! The CDCL search for a checkpoint tour, which branches on edges by activity over domain size.

use super::encoding::SegmentEncoding;
use super::label_propagator::LabelPropagator;
use super::reachability_propagator::ReachabilityPropagator;
use crate::engine::abort::Abort;
use crate::engine::algorithms::cdcl::{Assignment, Brancher, Literal, SolveResult};
use crate::engine::problem::Problem;
use crate::engine::solver::SearchContext;
use crate::engine::solvers::sat::budget::solve_within_budget;
use crate::engine::solvers::sat::degree_propagator::DegreePropagator;
use crate::engine::solvers::sat::path_graph::PathGraph;
use crate::grid::Cell;
use crate::runtime::Stop;

type Propagators<'a> = (DegreePropagator<'a>, LabelPropagator<'a>, ReachabilityPropagator<'a>);

/// `checkpoints` are distinct, and run from the start to the goal.
pub fn find_checkpoint_tour(
    problem: &Problem,
    context: &mut SearchContext,
    checkpoints: &[Cell],
) -> Result<SolveResult<Vec<Cell>>, Abort> {
    let encoding = SegmentEncoding::new(problem, checkpoints)?;
    let (graph, control) = (&encoding.graph, &problem.control);
    let mut propagators = (
        DegreePropagator { graph, control },
        LabelPropagator::new(&encoding),
        ReachabilityPropagator::new(&encoding),
    );
    Ok(solve_within_budget(
        encoding.get_variable_count(),
        &mut propagators,
        &mut EdgeBrancher { graph },
        control,
        context,
        |assignment| encoding.decode_tour(assignment, checkpoints),
    )?)
}

/// Selects the edge with the maximum ratio of its activity to the options at its endpoints. An option is a
/// pair of an unassigned edge and a segment that can use it.
struct EdgeBrancher<'a> {
    graph: &'a PathGraph,
}

impl Brancher<Propagators<'_>> for EdgeBrancher<'_> {
    fn select_decision(
        &mut self,
        assignment: &Assignment,
        (_, labels, reachability): &Propagators,
    ) -> Result<Option<Literal>, Stop> {
        let iter_unassigned_edges = || {
            let edges = (0..self.graph.get_edge_count()).map(Literal::from_variable);
            edges.filter(|&edge| assignment.is_unassigned(edge))
        };
        let get_endpoints = |edge: Literal| self.graph.adjacency.get_endpoints(edge.get_variable());
        let mut option_counts = vec![0; self.graph.vertices.len()];
        for edge in iter_unassigned_edges() {
            let [first, second] = get_endpoints(edge);
            let segment_count = (reachability.domains[first] & reachability.domains[second]).count_ones();
            if segment_count == 0 {
                // This decision conflicts immediately, and the learned clause excludes the edge.
                return Ok(Some(edge));
            }
            option_counts[first] += segment_count;
            option_counts[second] += segment_count;
        }
        let scored_edges = iter_unassigned_edges().map(|edge| {
            let [first, second] = get_endpoints(edge);
            (
                (assignment.get_activity(edge) + 1e-9)
                    / f64::from(option_counts[first] + option_counts[second]),
                edge,
            )
        });
        Ok(scored_edges.max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, edge)| {
            // Phase saving preserves most of the progress across a restart.
            let was_false = labels.saved_phases[edge.get_variable()] == Some(false);
            if was_false && assignment.get_activity(edge) > 0.0 { !edge } else { edge }
        }))
    }
}

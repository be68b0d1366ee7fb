//! Finds a longest path by a descending linear search on its edge count, with one CDCL run for each count.

use super::matching_propagator::MatchingPropagator;
use crate::engine::algorithms::cdcl::{Assignment, Brancher, Literal, SolveResult};
use crate::engine::solver::SearchContext;
use crate::engine::solvers::sat::budget::solve_within_budget;
use crate::engine::solvers::sat::degree_propagator::DegreePropagator;
use crate::engine::solvers::sat::path_graph::PathGraph;
use crate::runtime::{Control, Stop};

type Propagators<'a> = (MatchingPropagator<'a>, DegreePropagator<'a>);

/// Branches only where the matching is not a path: at a deficient vertex, or on an edge that leaves a subtour.
struct RepairBrancher;

impl Brancher<Propagators<'_>> for RepairBrancher {
    fn select_decision(
        &mut self,
        _: &Assignment,
        propagators: &Propagators,
    ) -> Result<Option<Literal>, Stop> {
        Ok(propagators.0.get_repair_literal())
    }
}

pub struct CircuitSearch<'a> {
    graph: &'a PathGraph,
    control: &'a Control,
    propagators: Propagators<'a>,
}

impl<'a> CircuitSearch<'a> {
    pub fn new(graph: &'a PathGraph, seed: u64, control: &'a Control) -> Result<Self, Stop> {
        let propagators =
            (MatchingPropagator::new(graph, seed, control)?, DegreePropagator { graph, control });
        Ok(Self { graph, control, propagators })
    }

    /// The vertices of the longest path so far, if it has at least `min_edge_count` edges.
    pub fn get_incumbent(&self, min_edge_count: usize) -> Option<&[usize]> {
        self.propagators.0.get_incumbent(min_edge_count)
    }

    /// Searches for an incumbent with at least `min_edge_count` edges. The matching is kept from the previous
    /// call. Learned clauses are not, since they are invalid for a lower `min_edge_count`.
    pub fn find_path(
        &mut self,
        min_edge_count: usize,
        context: &mut SearchContext,
    ) -> Result<SolveResult, Stop> {
        self.propagators.0.set_min_edge_count(min_edge_count);
        let variable_count = self.graph.get_variable_count();
        solve_within_budget(
            variable_count,
            &mut self.propagators,
            &mut RepairBrancher,
            self.control,
            context,
            |_| (),
        )
    }

    /// Makes the incumbent a longest path, if any path has at least `min_edge_count` edges. After the first
    /// path it descends from the upper bound, since a tight bound propagates most.
    pub fn find_longest_path(
        &mut self,
        min_edge_count: usize,
        context: &mut SearchContext,
    ) -> Result<SolveResult, Stop> {
        let result = self.find_path(min_edge_count, context)?;
        if result != SolveResult::Satisfiable(()) {
            return Ok(result);
        }
        // Only this first upper bound is valid for all the edge counts that remain.
        let mut edge_count = self.propagators.0.get_upper_bound();
        while self.get_incumbent(edge_count).is_none() {
            match self.find_path(edge_count, context)? {
                SolveResult::Unsatisfiable => edge_count -= 1 + usize::from(self.graph.is_bipartite),
                result => return Ok(result),
            }
        }
        Ok(result)
    }
}

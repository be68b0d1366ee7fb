//! Counts walks by dynamic programming, in topological order or one length at a time.

use num_bigint::BigUint;
use num_traits::Zero;

use super::arithmetic::{Arithmetic, ExactArithmetic, ModularArithmetic};
use super::matrix_power;
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::Node;
use crate::engine::graph::product::WalkGraph;
use crate::engine::problem::Problem;
use crate::engine::solver::Outcome;
use crate::ir::{Bounds, Count, CountOptions, Finding};
use crate::runtime::Control;

/// The polling steps that one node counts as, since big-integer additions are slow.
const STEPS_PER_NODE: u64 = 16;

/// Counts in topological `order` or, if that is `None`, one length at a time.
pub fn count_walks(
    problem: &Problem,
    graph: &WalkGraph,
    order: Option<&[Node]>,
    options: CountOptions,
) -> Result<Outcome, Abort> {
    match problem.get_working_modulus() {
        Some(modulus) if order.is_none() && matrix_power::is_faster_than_layers(problem, graph) => {
            let total = matrix_power::count_walks(problem, graph, modulus)?;
            Ok(Outcome::from_finding(Finding::Count(Count::from_total(total))))
        }
        Some(modulus) => {
            count_with_arithmetic(&ModularArithmetic { modulus }, problem, graph, order, options)
        }
        None => count_with_arithmetic(&ExactArithmetic, problem, graph, order, options),
    }
}

fn count_with_arithmetic<A: Arithmetic>(
    arithmetic: &A,
    problem: &Problem,
    graph: &WalkGraph,
    order: Option<&[Node]>,
    options: CountOptions,
) -> Result<Outcome, Abort> {
    if let Some(order) = order {
        let total = count_in_topological_order(arithmetic, graph, order, &problem.control, |_, _| true)?;
        return Ok(Outcome::from_finding(Finding::Count(Count::from_total(total))));
    }
    let (mut total, mut counts_by_length) = (A::Number::zero(), Vec::new());
    let length_bounds = problem.puzzle.get_length_bounds();
    let result = count_by_layers(arithmetic, graph, length_bounds, &problem.control, |length, count| {
        arithmetic.add_assign(&mut total, count);
        if options.by_length {
            counts_by_length.push((length, count.clone().into()));
        }
    });
    let count = if options.by_length {
        Count::from_counts_by_length(counts_by_length)
    } else {
        Count::from_total(total)
    };
    Outcome::from_partial_finding(Finding::Count(count), result)
}

/// Counts the walks of an acyclic `graph`. `visit` receives each node with the number of walks that reach
/// it, and returns whether those walks continue.
pub fn count_in_topological_order<A: Arithmetic>(
    arithmetic: &A,
    graph: &WalkGraph,
    order: &[Node],
    control: &Control,
    mut visit: impl FnMut(Node, &A::Number) -> bool,
) -> Result<A::Number, Abort> {
    let mut counts = vec![A::Number::zero(); graph.cells.len()];
    graph.starts.iter().for_each(|&(start, _)| counts[start as usize] = 1.into());
    let mut total = A::Number::zero();
    for (&node, index) in order.iter().zip(0u64..) {
        control.poll_stop(index * STEPS_PER_NODE)?;
        // Each count is dropped once it has been propagated, so few are allocated at a time.
        let count = std::mem::replace(&mut counts[node as usize], A::Number::zero());
        if visit(node, &count) {
            for &successor in graph.digraph.get_successors(node) {
                arithmetic.add_assign(&mut counts[successor as usize], &count);
            }
            if graph.is_goal[node as usize] {
                arithmetic.add_assign(&mut total, &count);
            }
        }
    }
    Ok(total)
}

/// For each node of an acyclic `graph`, the number of walks from it to a goal.
pub fn count_suffixes(graph: &WalkGraph, order: &[Node], control: &Control) -> Result<Vec<BigUint>, Abort> {
    let (mut counts, mut byte_count) = (vec![BigUint::ZERO; graph.cells.len()], 0);
    for (&node, index) in order.iter().rev().zip(0u64..) {
        control.poll_stop(index * STEPS_PER_NODE)?;
        let mut count = BigUint::from(graph.is_goal[node as usize]);
        graph.digraph.get_successors(node).iter().for_each(|&successor| count += &counts[successor as usize]);
        // The factor allows for the counts that a heatmap adds.
        byte_count += 3 * ExactArithmetic::estimate_heap_bytes(&count);
        control.check_memory_limit(byte_count)?;
        counts[node as usize] = count;
    }
    Ok(counts)
}

/// Calls `report` with each length within `length_bounds` whose count is nonzero, and that count.
fn count_by_layers<A: Arithmetic>(
    arithmetic: &A,
    graph: &WalkGraph,
    length_bounds: Bounds,
    control: &Control,
    mut report: impl FnMut(u64, &A::Number),
) -> Result<(), Abort> {
    let mut counts = vec![A::Number::zero(); graph.cells.len()];
    let mut next_counts = counts.clone();
    let mut layer: Vec<Node> = graph.starts.iter().map(|&(start, _)| start).collect();
    layer.iter().for_each(|&start| counts[start as usize] = 1.into());
    let (mut next_layer, mut is_in_next_layer) = (Vec::new(), vec![false; counts.len()]);
    let mut step_count = 0;
    for length in 0..=length_bounds.max {
        let Some(&sample_node) = layer.last() else { break };
        let bytes_per_count = A::estimate_heap_bytes(&counts[sample_node as usize]);
        control.check_memory_limit(2 * counts.len() as u64 * bytes_per_count)?;
        if length_bounds.has_upper_bound() {
            control.report_fraction(length as f64 / length_bounds.max.max(1) as f64);
        }
        let mut layer_total = A::Number::zero();
        for node in layer.drain(..) {
            step_count += STEPS_PER_NODE;
            control.poll_stop(step_count)?;
            let count = &mut counts[node as usize];
            if length >= length_bounds.min && graph.is_goal[node as usize] {
                arithmetic.add_assign(&mut layer_total, count);
            }
            for &successor in graph.digraph.get_successors(node) {
                arithmetic.add_assign(&mut next_counts[successor as usize], count);
                if !std::mem::replace(&mut is_in_next_layer[successor as usize], true) {
                    next_layer.push(successor);
                }
            }
            count.set_zero();
        }
        if !layer_total.is_zero() {
            report(length, &layer_total);
        }
        next_layer.iter().for_each(|&node| is_in_next_layer[node as usize] = false);
        std::mem::swap(&mut counts, &mut next_counts);
        std::mem::swap(&mut layer, &mut next_layer);
    }
    Ok(())
}

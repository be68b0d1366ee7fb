//! Lattice path counting in one row-major pass, for unconstrained puzzles whose moves all increase the cell
//! index. It needs no graph of walks.

use num_bigint::BigUint;
use num_traits::Zero;

use super::arithmetic::{Arithmetic, ExactArithmetic, ModularArithmetic};
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;
use crate::engine::solver::Outcome;
use crate::ir::{Count, CountOptions, Finding, Question};

pub fn is_applicable(problem: &Problem) -> Result<bool, Abort> {
    let is_total_count = matches!(
        problem.query.question,
        Question::Count(CountOptions { objective: None, by_length: false, undirected: false, .. })
    );
    let puzzle = &problem.puzzle;
    Ok(is_total_count
        && puzzle.has_only_moves()
        && !puzzle.cost_model.reads_history()
        && problem.analysis.get_graph()?.table.is_topologically_ordered())
}

pub fn count_paths(problem: &Problem) -> Result<Outcome, Abort> {
    let total = match problem.get_working_modulus() {
        Some(modulus) => count_with_arithmetic(&ModularArithmetic { modulus }, problem)?,
        None => count_with_arithmetic(&ExactArithmetic, problem)?,
    };
    Ok(Outcome::from_finding(Finding::Count(Count::from_total(total))))
}

fn count_with_arithmetic<A: Arithmetic>(arithmetic: &A, problem: &Problem) -> Result<BigUint, Abort> {
    let (puzzle, graph) = (&problem.puzzle, problem.analysis.get_graph()?);
    // Only the cells within one move of the current cell have live counts, so a ring buffer holds them.
    let ring_size = (graph.table.get_max_delta().min(graph.get_cell_count()) + 1).next_power_of_two();
    problem.control.check_memory_limit((ring_size * size_of::<A::Number>()) as u64)?;
    let (mut counts, mut total) = (vec![A::Number::zero(); ring_size], A::Number::zero());
    let (mut count, one) = (A::Number::zero(), A::Number::from(1));
    for (cell, step) in puzzle.open.iter().zip(0u64..) {
        if step.is_multiple_of(1024) {
            problem.control.check_stop()?;
            problem.control.check_memory_limit(ring_size as u64 / 2 * A::estimate_heap_bytes(&count))?;
            problem.control.report_fraction(f64::from(cell) / graph.get_cell_count() as f64);
        }
        count.set_zero();
        std::mem::swap(&mut count, &mut counts[cell as usize & (ring_size - 1)]);
        if puzzle.starts.contains(cell) {
            arithmetic.add_assign(&mut count, &one);
        }
        if puzzle.get_goals().contains(cell) {
            arithmetic.add_assign(&mut total, &count);
        }
        (graph.table.iter_heads(cell))
            .for_each(|head| arithmetic.add_assign(&mut counts[head as usize & (ring_size - 1)], &count));
    }
    Ok(total.into())
}

//! Counts very long walks modulo an integer, by binary exponentiation of the adjacency matrix.

use crate::engine::graph::product::WalkGraph;
use crate::engine::problem::Problem;
use crate::runtime::{Control, Stop};

/// Whether exponentiation takes fewer operations than counting one length at a time.
pub fn is_faster_than_layers(problem: &Problem, graph: &WalkGraph) -> bool {
    let (length_bounds, node_count) = (problem.puzzle.get_length_bounds(), graph.cells.len() as f64);
    let multiplication_count = node_count.powi(3) * (length_bounds.max as f64).log2();
    length_bounds.has_upper_bound()
        && !length_bounds.is_empty()
        && multiplication_count < length_bounds.max as f64 * graph.edge_costs.len() as f64
}

pub fn count_walks(problem: &Problem, graph: &WalkGraph, modulus: u64) -> Result<u64, Stop> {
    let (length_bounds, control) = (problem.puzzle.get_length_bounds(), &problem.control);
    // An extra absorbing node accumulates each walk one step after it ends.
    let (sink, dimension) = (graph.cells.len(), graph.cells.len() + 1);
    control.check_memory_limit(16 * (dimension as u64).pow(2))?;
    let mut matrix = vec![vec![0; dimension]; dimension];
    graph.digraph.iter_edges().for_each(|(tail, head)| matrix[tail as usize][head as usize] += 1);
    for (row, &enters_sink) in matrix.iter_mut().zip(graph.is_goal.iter().chain([&true])) {
        row[sink] = enters_sink.into();
    }
    let mut start_vector = vec![0; dimension];
    graph.starts.iter().for_each(|&(start, _)| start_vector[start as usize] = 1);
    // After `exponent` steps, the sink holds the walks of fewer than `exponent` moves.
    let mut vectors = [(length_bounds.min, start_vector.clone()), (length_bounds.max + 1, start_vector)];
    let highest_bit = (length_bounds.max + 1).ilog2();
    for bit in 0..=highest_bit {
        control.report_fraction(f64::from(bit) / f64::from(highest_bit + 1));
        for (_, vector) in vectors.iter_mut().filter(|(exponent, _)| exponent >> bit & 1 == 1) {
            *vector = multiply_vector(vector, &matrix, modulus, control)?;
        }
        matrix = matrix
            .iter()
            .map(|row| multiply_vector(row, &matrix, modulus, control))
            .collect::<Result<_, _>>()?;
    }
    let [below_min, up_to_max] = vectors.map(|(_, vector)| vector[sink]);
    Ok(if up_to_max >= below_min { up_to_max - below_min } else { modulus - (below_min - up_to_max) })
}

/// The product of the row `vector` and `matrix`, modulo `modulus`.
fn multiply_vector(
    vector: &[u64],
    matrix: &[Vec<u64>],
    modulus: u64,
    control: &Control,
) -> Result<Vec<u64>, Stop> {
    control.check_stop()?;
    let (modulus, mut sums) = (u128::from(modulus), vec![0u128; vector.len()]);
    // Division is slow, so a sum is reduced only after as many terms as it can hold without overflow.
    let term_count = ((u128::MAX - modulus) / modulus.pow(2)).clamp(1, vector.len() as u128) as usize;
    for (factors, rows) in vector.chunks(term_count).zip(matrix.chunks(term_count)) {
        for (&factor, row) in factors.iter().zip(rows).filter(|(factor, _)| **factor != 0) {
            sums.iter_mut().zip(row).for_each(|(sum, &entry)| *sum += u128::from(factor) * u128::from(entry));
        }
        sums.iter_mut().for_each(|sum| *sum %= modulus);
    }
    Ok(sums.into_iter().map(|sum| sum as u64).collect())
}

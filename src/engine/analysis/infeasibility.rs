//! Proves that a puzzle has no path by connectivity, degree, counting and parity, without a search.

use super::cache::Analysis;
use super::distances::GraphAnalysis;
use super::parity::bound_moves_by_count;
use crate::engine::abort::Abort;
use crate::engine::graph::MoveGraph;
use crate::grid::{Cell, CellSet};
use crate::ir::{Bounds, NoPath, Objective, Puzzle};

pub fn find_blocked_end(puzzle: &Puzzle) -> Option<NoPath> {
    if puzzle.starts.is_empty() {
        Some(NoPath::StartIsWall)
    } else {
        puzzle.get_goals().is_empty().then_some(NoPath::GoalIsWall)
    }
}

/// Whether one of these proofs applies.
pub fn is_infeasible(analysis: &Analysis) -> Result<bool, Abort> {
    Ok(prove_infeasibility(
        &*analysis.get_graph()?,
        &*analysis.get_graph_analysis()?,
        analysis.puzzle.get_length_bounds(),
    )
    .is_some())
}

/// The reason why there is no path, if one of these proofs applies. It describes the whole grid, so it
/// ignores the horizon that an upper bound on length gives.
pub fn explain_infeasibility(analysis: &Analysis) -> Result<Option<NoPath>, Abort> {
    let (graph, length) = (analysis.get_graph()?, analysis.puzzle.get_length_bounds());
    let graph_analysis = if length.has_upper_bound() {
        GraphAnalysis::new(&graph, u64::MAX, &analysis.control)?.into()
    } else {
        analysis.get_graph_analysis()?
    };
    Ok(prove_infeasibility(&graph, &graph_analysis, length))
}

/// A bound that no path's cost improves on: `cost_lower_bound`, tightened by the same proofs.
pub fn bound_optimal_cost(
    analysis: &Analysis,
    objective: Objective,
    cost_lower_bound: u64,
) -> Result<u64, Abort> {
    let (puzzle, graph, graph_analysis) =
        (&analysis.puzzle, analysis.get_graph()?, analysis.get_graph_analysis()?);
    let mut costs =
        puzzle.get_cost_bounds().intersection(Bounds { min: cost_lower_bound, ..Bounds::UNBOUNDED });
    if let Some(move_cost) = graph.get_uniform_start_and_move_cost() {
        let mut moves = puzzle.get_length_bounds();
        if !puzzle.revisit {
            moves.max = moves.max.min(puzzle.open.len() as u64);
        }
        // Binary search for the best length that no proof rules out.
        while moves.min < moves.max {
            analysis.control.check_stop()?;
            let middle = moves.min.midpoint(moves.max);
            let (low, high) = (Bounds { max: middle, ..moves }, Bounds { min: middle + 1, ..moves });
            let (better, worse) = if objective == Objective::Shortest { (low, high) } else { (high, low) };
            moves =
                if prove_infeasibility(&graph, &graph_analysis, better).is_some() { worse } else { better };
        }
        let cost = moves.min.saturating_mul(move_cost).saturating_add(puzzle.get_start_cost(0)?);
        costs = costs.intersection(Bounds::from_value(cost));
    }
    Ok(if objective == Objective::Shortest { costs.min } else { costs.max })
}

fn prove_infeasibility(graph: &MoveGraph, graph_analysis: &GraphAnalysis, length: Bounds) -> Option<NoPath> {
    let puzzle = &graph.puzzle;
    let starts = puzzle.starts.clone().intersection(&graph_analysis.relevant_cells);
    let Some(needed) = starts.iter().map(|start| graph_analysis.goal_distances[start as usize]).min() else {
        return find_blocked_end(puzzle).or(Some(NoPath::Disconnected));
    };
    let needed = u64::from(needed).max(puzzle.get_min_move_count());
    if needed > length.max {
        return Some(NoPath::TooShort { needed });
    }
    let required = puzzle.get_required_cells();
    if let Some(cell) = required.clone().difference(&graph_analysis.relevant_cells).iter().next() {
        return Some(NoPath::CutOff(cell));
    }
    if !puzzle.revisit
        && let Some(cell) = find_dead_end(graph, graph_analysis, &required)
    {
        return Some(NoPath::DeadEnd(cell));
    }
    prove_length_infeasible(puzzle, graph_analysis, length, &starts, &required)
}

/// A required cell of degree below 2 must be an endpoint, and a path has only two.
fn find_dead_end(graph: &MoveGraph, graph_analysis: &GraphAnalysis, required: &CellSet) -> Option<Cell> {
    let puzzle = &graph.puzzle;
    let iter_neighbors = |cell| {
        graph_analysis
            .reverse
            .neighbors
            .iter_heads(cell)
            .filter(|&next| graph_analysis.relevant_cells.contains(next))
    };
    let leaves: Vec<Cell> =
        required.iter().filter(|&cell| iter_neighbors(cell).nth(1).is_none()).take(3).collect();
    let (is_start, is_goal) = (|cell| puzzle.starts.contains(cell), |cell| puzzle.get_goals().contains(cell));
    if let Some(&cell) = leaves.iter().find(|&&cell| puzzle.is_loop() || !(is_start(cell) || is_goal(cell))) {
        return Some(cell);
    }
    match leaves[..] {
        [] | [_] => None,
        [first, second] if is_start(first) && is_goal(second) || is_start(second) && is_goal(first) => None,
        [.., last] => Some(last),
    }
}

/// The proof, if any, that the number of cells or their colors rule out every allowed length.
fn prove_length_infeasible(
    puzzle: &Puzzle,
    graph_analysis: &GraphAnalysis,
    length: Bounds,
    starts: &CellSet,
    required: &CellSet,
) -> Option<NoPath> {
    let (required, available) =
        (graph_analysis.count_colors(required), graph_analysis.count_colors(&graph_analysis.relevant_cells));
    let closing_move = u64::from(puzzle.is_loop());
    let add_closing_move =
        |moves: Bounds| Bounds { min: moves.min + closing_move, max: moves.max + closing_move };
    let count_bounds = add_closing_move(bound_moves_by_count(required, available));
    if count_bounds.min > length.max {
        return Some(NoPath::TooShort { needed: count_bounds.min });
    }
    if !puzzle.revisit && count_bounds.max < length.min {
        return (length.min > puzzle.get_min_move_count())
            .then_some(NoPath::TooLong { room: count_bounds.max });
    }
    if length.is_empty() || !graph_analysis.is_bipartite() {
        return None;
    }
    // Starts of the same color give the same bounds, so one of each is enough.
    let representatives =
        [0, 1].map(|color| starts.iter().find(|&start| graph_analysis.get_color(start) == color));
    let mut reason = None;
    for start in representatives.into_iter().flatten() {
        let goal_color =
            if puzzle.is_loop() { Some(graph_analysis.get_color(start)) } else { graph_analysis.goal_color };
        let even = goal_color.map(|color| color == graph_analysis.get_color(start));
        let with_parity = |moves: Bounds| even.map_or(moves, |even| moves.with_parity(even));
        let color_bounds =
            with_parity(add_closing_move(graph_analysis.bound_moves_by_color(start, required, available)));
        reason = Some(match even {
            Some(even) if with_parity(length).is_empty() => NoPath::LengthParity { even },
            _ if puzzle.revisit || !color_bounds.intersection(length).is_empty() => return None,
            _ if color_bounds.is_empty() => NoPath::TourParity,
            _ if color_bounds.min > length.max => NoPath::TooShort { needed: color_bounds.min },
            _ => NoPath::TooLong { room: color_bounds.max },
        });
    }
    // With starts of both colors, a bound that holds for one may not hold for the other.
    match reason {
        Some(NoPath::TooShort { .. } | NoPath::TooLong { .. } | NoPath::LengthParity { .. })
            if representatives.iter().all(Option::is_some) && !puzzle.is_loop() =>
        {
            Some(NoPath::TourParity)
        }
        reason => reason,
    }
}

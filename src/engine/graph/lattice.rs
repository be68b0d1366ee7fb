//! Builds the arc table of a lattice: at most eight single steps that are the same for every cell.

use super::arc_table::{ArcTable, MoveArc};
use super::cost_storage::CostStorage;
use crate::engine::abort::Abort;
use crate::grid::{Cell, CompactIds, Offset};
use crate::ir::{Constraint, Corners, History, Mode, Move, Puzzle, Stride};
use crate::runtime::Control;

/// The directions of the puzzle's moves, if it is a lattice.
pub fn find_lattice_directions(puzzle: &Puzzle, cost_storage: CostStorage) -> Option<Vec<Offset>> {
    let moves = &puzzle.moves;
    let mut directions = Vec::new();
    for rule in &moves.default_rules {
        puzzle.get_topology().get_index_delta(rule.direction)?;
        if rule.mode != Mode::Step || directions.len() > 8 {
            return None;
        }
        if !directions.contains(&rule.direction) {
            directions.push(rule.direction);
        }
    }
    let is_lattice = directions.len() <= 8
        && moves.overrides.is_empty()
        && moves.links.is_empty()
        && cost_storage != CostStorage::PerArc
        && !puzzle.constraints.iter().any(Constraint::is_move_filter);
    is_lattice.then_some(directions)
}

/// A cell's pattern id is a mask with a bit for each open direction. `None` if the cost of some direction
/// is a fault, which must be reported only if such a move exists.
pub fn build_lattice_table(
    puzzle: &Puzzle,
    directions: &[Offset],
    cost_storage: CostStorage,
    control: &Control,
) -> Result<Option<ArcTable>, Abort> {
    let arcs = directions.iter().zip(0..).map(|(&direction, stride_index)| {
        let step = Move { from: 0, to: 0, stride: Stride::from_direction(direction) };
        let cost = match cost_storage {
            CostStorage::PerStride => puzzle.get_move_cost(&step, History::default()).ok()?,
            _ => 0,
        };
        // A delta that overflows leads off the grid, and so is in no cell's pattern.
        let delta = puzzle.get_topology().get_index_delta(direction)? as i32;
        Some(MoveArc { delta, stride_index, cost })
    });
    let Some(arcs) = arcs.collect::<Option<Vec<MoveArc>>>() else { return Ok(None) };

    control.check_allocation(2 * puzzle.get_shape().area() as u64)?;
    let mut masks = compute_open_masks(puzzle, directions, control)?;
    clear_obstructed_directions(puzzle, directions, &mut masks, control)?;
    let mut table = ArcTable::new(CompactIds::Narrow(masks));
    for mask in 0..1 << arcs.len() {
        table.add_pattern(arcs.iter().copied().filter(|arc| mask >> arc.stride_index & 1 == 1));
    }
    Ok(Some(table))
}

/// The masks under walls and edges alone, computed a row at a time so that the loop vectorizes.
fn compute_open_masks(puzzle: &Puzzle, directions: &[Offset], control: &Control) -> Result<Vec<u8>, Abort> {
    let shape = puzzle.get_shape();
    let open = puzzle.open.to_bytes(shape.area());
    let mut masks = vec![0u8; shape.area()];
    for row in 0..i64::from(shape.rows) {
        control.poll_stop(row as u64 * 64)?;
        for (bit, direction) in directions.iter().enumerate() {
            let (rows, columns) = (i64::from(direction.rows), i64::from(direction.columns));
            let column = (-columns).max(0);
            let Some((from, to)) = shape.cell(row, column).zip(shape.cell(row + rows, column + columns))
            else {
                continue;
            };
            let (from, to) = (from as usize, to as usize);
            let width = (shape.columns - direction.columns.unsigned_abs()) as usize;
            let endpoints = open[from..][..width].iter().zip(&open[to..][..width]);
            for (mask, (source, target)) in masks[from..][..width].iter_mut().zip(endpoints) {
                *mask |= (source & target) << bit;
            }
        }
    }
    Ok(masks)
}

/// Rechecks each step that a fence or a corner might block.
fn clear_obstructed_directions(
    puzzle: &Puzzle,
    directions: &[Offset],
    masks: &mut [u8],
    control: &Control,
) -> Result<(), Abort> {
    let mut recheck_step = |cell: Cell, bit: usize| {
        let mask = &mut masks[cell as usize];
        if *mask >> bit & 1 == 1 && puzzle.find_step_target(cell, directions[bit]).is_none() {
            *mask &= !(1 << bit);
        }
    };
    let (topology, fences) = (puzzle.get_topology(), &puzzle.moves.fences);
    let area = puzzle.get_shape().area() as i64;
    for (bit, &direction) in
        directions.iter().enumerate().filter(|_| puzzle.moves.corners != Corners::Squeeze)
    {
        let Some(sides) = topology.get_corner_sides(direction) else { continue };
        let side_deltas = sides.map(|side| topology.get_index_delta(side).unwrap_or(0));
        for cell in puzzle.open.iter() {
            control.poll_stop(cell.into())?;
            let is_open = |delta: i64| {
                let side = i64::from(cell) + delta;
                (0..area).contains(&side) && puzzle.open.contains(side as Cell)
            };
            if !(fences.is_empty() && side_deltas.into_iter().all(is_open)) {
                recheck_step(cell, bit);
            }
        }
    }
    for ((first, second), index) in fences.iter_pairs().zip(0..) {
        control.poll_stop(index)?;
        for (from, to) in [(first, second), (second, first)] {
            let offset = puzzle.get_shape().get_offset(from, to);
            directions
                .iter()
                .position(|&direction| direction == offset)
                .into_iter()
                .for_each(|bit| recheck_step(from, bit));
        }
    }
    Ok(())
}

//! Builds the arc table of any puzzle, by a breadth-first search from its starts.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::arc_table::{ArcTable, MoveArc};
use super::cost_storage::CostStorage;
use super::table_builder::ArcTableBuilder;
use crate::engine::abort::Abort;
use crate::ir::{Fault, History, Puzzle, Stride};
use crate::runtime::Control;

/// The table, and the strides that its arcs index. Unreachable cells get no arcs.
pub fn build_reachable_table(
    puzzle: &Puzzle,
    cost_storage: CostStorage,
    control: &Control,
) -> Result<(ArcTable, Vec<Stride>), Abort> {
    let area = puzzle.get_shape().area();
    control.check_allocation(5 * area as u64)?;
    let mut builder = ArcTableBuilder::new(area);
    let mut strides = StrideInterner::default();
    let mut visited = puzzle.starts.clone();
    let mut queue = VecDeque::new();
    let mut starts = puzzle.starts.iter();
    let (mut moves, mut arcs) = (Vec::new(), Vec::new());
    while let Some(from) = starts.next().or_else(|| queue.pop_front()) {
        puzzle.generate_moves(from, &mut moves);
        control.poll_stop_after(moves.capacity())?;
        arcs.clear();
        for (move_index, step) in moves.iter().enumerate() {
            if puzzle.passes_filters(step)? {
                let stride = strides.intern_stride(step.stride, move_index);
                let cost = match cost_storage {
                    CostStorage::PerStride => {
                        strides.get_cost(stride, || puzzle.get_move_cost(step, History::default()))?
                    }
                    CostStorage::PerArc => puzzle.get_move_cost(step, History::default())?,
                    CostStorage::CellValue | CostStorage::History => 0,
                };
                arcs.push(MoveArc { delta: step.to.wrapping_sub(from) as i32, stride_index: stride, cost });
                if visited.insert(step.to) {
                    queue.push_back(step.to);
                }
            }
        }
        builder.set_arcs(from, &arcs, control)?;
    }
    Ok((builder.build_table(), strides.entries.into_iter().map(|(stride, _)| stride).collect()))
}

/// Interns strides, and caches the cost of each.
#[derive(Default)]
struct StrideInterner {
    entries: Vec<(Stride, Option<u64>)>,
    indices: HashMap<Stride, u32>,
}

impl StrideInterner {
    /// `hint` is often the right index, since most cells have the same moves in the same order.
    fn intern_stride(&mut self, stride: Stride, hint: usize) -> u32 {
        if self.entries.get(hint).is_some_and(|entry| entry.0 == stride) {
            return hint as u32;
        }
        *self.indices.entry(stride).or_insert_with(|| {
            self.entries.push((stride, None));
            self.entries.len() as u32 - 1
        })
    }

    fn get_cost(
        &mut self,
        index: u32,
        compute_cost: impl FnOnce() -> Result<u64, Fault>,
    ) -> Result<u64, Fault> {
        let cost = &mut self.entries[index as usize].1;
        Ok(*cost.insert(cost.map_or_else(compute_cost, Ok)?))
    }
}

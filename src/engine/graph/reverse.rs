//! The transpose of the move graph, and its undirected version.

use std::sync::Arc;

use super::arc_table::{ArcTable, MoveArc};
use super::table_builder::ArcTableBuilder;
use crate::engine::abort::Abort;
use crate::grid::CompactIds;
use crate::runtime::Control;

/// The adjacency of the move graph against the direction of its arcs. A clone shares the tables.
#[derive(Clone, Debug)]
pub struct ReverseGraph {
    /// For each cell, an arc to each predecessor, with the stride and the cost of the forward arc.
    pub incoming: Arc<ArcTable>,
    /// For each cell, an arc to each successor and each predecessor.
    pub neighbors: Arc<ArcTable>,
    pub has_one_way_moves: bool,
}

impl ReverseGraph {
    /// For a table in which each arc has a reverse arc of the same cost.
    pub fn from_symmetric(table: &Arc<ArcTable>) -> Self {
        Self { incoming: table.clone(), neighbors: table.clone(), has_one_way_moves: false }
    }

    pub fn new(table: &Arc<ArcTable>, control: &Control) -> Result<Self, Abort> {
        let incoming = transpose_table(table, control)?;
        let mut builder = ArcTableBuilder::new(table.get_cell_count());
        let mut has_one_way_moves = false;
        let mut adjacent = Vec::new();
        for cell in 0..table.get_cell_count() as u32 {
            let (successors, predecessors) = (table.get_arcs(cell), incoming.get_arcs(cell));
            adjacent.clear();
            adjacent.extend(
                successors
                    .iter()
                    .chain(predecessors)
                    .map(|arc| MoveArc { delta: arc.delta, ..MoveArc::default() }),
            );
            adjacent.sort_unstable_by_key(|arc| arc.delta);
            adjacent.dedup();
            has_one_way_moves |= adjacent.len() != successors.len();
            builder.set_arcs(cell, &adjacent, control)?;
        }
        let neighbors = if has_one_way_moves { builder.build_table().into() } else { table.clone() };
        Ok(Self { incoming: incoming.into(), neighbors, has_one_way_moves })
    }
}

/// A counting sort of the arcs by their heads.
fn transpose_table(table: &ArcTable, control: &Control) -> Result<ArcTable, Abort> {
    let cells = 0..table.get_cell_count() as u32;
    let arc_count: usize = cells.clone().map(|cell| table.get_arcs(cell).len()).sum();
    control.check_allocation((arc_count * size_of::<MoveArc>() + 12 * table.get_cell_count()) as u64)?;
    control.check_index_limit(arc_count, size_of::<MoveArc>())?;
    let mut offsets = vec![0u32; table.get_cell_count() + 2];
    for cell in cells.clone() {
        control.poll_stop(cell.into())?;
        table.iter_heads(cell).for_each(|head| offsets[head as usize + 2] += 1);
    }
    for index in 2..offsets.len() {
        offsets[index] += offsets[index - 1];
    }
    let mut arcs = vec![MoveArc::default(); arc_count];
    for cell in cells.clone() {
        control.poll_stop(cell.into())?;
        for arc in table.get_arcs(cell) {
            let next = &mut offsets[arc.get_head(cell) as usize + 1];
            arcs[*next as usize] = MoveArc { delta: -arc.delta, ..*arc };
            *next += 1;
        }
    }
    offsets.pop();
    Ok(ArcTable { pattern_ids: CompactIds::Wide(cells.collect()), pattern_offsets: offsets, arcs })
}

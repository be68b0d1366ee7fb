//! Decremental connectivity by interleaved breadth-first searches from the neighbors of a removed cell.
//!
//! The searches take one step each in turn, and stop once all the unfinished ones have met. That takes a
//! few steps if the removal disconnects nothing, and otherwise time proportional to the smaller components.

use super::visit_stamps::VisitStamps;
use crate::engine::graph::ArcTable;
use crate::grid::Cell;

/// Holds the result of the last run, and reuses its buffers for the next.
#[derive(Clone, Default)]
pub struct InterleavedFloodFill {
    /// The first `fill_count` are in use. The one at `index` stamps its cells with `first_stamp + index`.
    fills: Vec<FloodFill>,
    fill_count: usize,
    first_stamp: u32,
    /// The component that was not explored completely, if any.
    unfinished_component: Option<usize>,
}

#[derive(Clone, Default)]
struct FloodFill {
    /// The cells visited so far. Those from index `expanded_count` on are the queue.
    cells: Vec<Cell>,
    expanded_count: usize,
    /// Equal for fills that have met.
    component: usize,
}

impl InterleavedFloodFill {
    /// Finds which passable neighbors of `removed_cell` are still connected.
    #[inline]
    pub fn find_components(
        &mut self,
        neighbors: &ArcTable,
        removed_cell: Cell,
        is_passable: impl Fn(Cell) -> bool,
        stamps: &mut VisitStamps,
    ) {
        let mut fill_count = 0;
        for seed in neighbors.iter_heads(removed_cell).filter(|&seed| is_passable(seed)) {
            if fill_count == self.fills.len() {
                self.fills.push(FloodFill::default());
            }
            let fill = &mut self.fills[fill_count];
            fill.cells.clear();
            fill.cells.push(seed);
            (fill.expanded_count, fill.component) = (0, fill_count);
            fill_count += 1;
        }
        let (fills, first_stamp) = (&mut self.fills[..fill_count], stamps.allocate_stamps(fill_count));
        for (fill, stamp) in fills.iter().zip(first_stamp..) {
            stamps.replace_stamp(fill.cells[0], stamp);
        }
        self.unfinished_component = expand_fills(fills, neighbors, is_passable, stamps, first_stamp);
        (self.fill_count, self.first_stamp) = (fill_count, first_stamp);
    }

    /// Components are numbered below this.
    #[inline]
    pub fn get_fill_count(&self) -> usize {
        self.fill_count
    }

    #[inline]
    pub fn is_disconnected(&self) -> bool {
        let fills = &self.fills[..self.fill_count];
        fills.iter().any(|fill| fill.component != fills[0].component)
    }

    /// The component of the passable `neighbor`; `None` if it is the one that was not explored completely.
    #[inline]
    pub fn get_finished_component(&self, neighbor: Cell, stamps: &VisitStamps) -> Option<usize> {
        let component = self.fills[(stamps.get_stamp(neighbor) - self.first_stamp) as usize].component;
        (Some(component) != self.unfinished_component).then_some(component)
    }

    /// The cells of the completely explored components. A component may appear several times.
    pub fn iter_finished_cells(&self) -> impl Iterator<Item = (usize, &[Cell])> {
        self.fills[..self.fill_count]
            .iter()
            .filter(|fill| Some(fill.component) != self.unfinished_component)
            .map(|fill| (fill.component, &fill.cells[..]))
    }

    #[inline]
    pub fn count_expanded_cells(&self) -> u64 {
        self.fills[..self.fill_count].iter().map(|fill| fill.expanded_count as u64).sum()
    }
}

/// Expands `fills` round-robin until at most one component has queued cells, and returns that component.
fn expand_fills(
    fills: &mut [FloodFill],
    neighbors: &ArcTable,
    is_passable: impl Fn(Cell) -> bool,
    stamps: &mut VisitStamps,
    first_stamp: u32,
) -> Option<usize> {
    loop {
        let mut unfinished_components =
            fills.iter().filter(|fill| fill.expanded_count < fill.cells.len()).map(|fill| fill.component);
        let first_unfinished = unfinished_components.next();
        if unfinished_components.all(|component| Some(component) == first_unfinished) {
            return first_unfinished;
        }
        for index in 0..fills.len() {
            let Some(&cell) = fills[index].cells.get(fills[index].expanded_count) else { continue };
            fills[index].expanded_count += 1;
            for neighbor in neighbors.iter_heads(cell) {
                if !is_passable(neighbor) {
                    continue;
                }
                let Some(owner_index) = stamps.get_stamp(neighbor).checked_sub(first_stamp) else {
                    stamps.replace_stamp(neighbor, first_stamp + index as u32);
                    fills[index].cells.push(neighbor);
                    continue;
                };
                let (component, other_component) =
                    (fills[index].component, fills[owner_index as usize].component);
                if component != other_component {
                    let merged_fills = fills.iter_mut().filter(|fill| fill.component == other_component);
                    merged_fills.for_each(|fill| fill.component = component);
                }
            }
        }
    }
}

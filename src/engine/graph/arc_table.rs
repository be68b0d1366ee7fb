//! Adjacency lists, stored once for all the cells that have the same relative arcs.

use crate::grid::{Cell, CompactIds};

/// A move, relative to the cell that it leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveArc {
    /// The index of its head minus that of its tail.
    pub delta: i32,
    /// An index into the graph's strides.
    pub stride_index: u32,
    /// Its cost, unless the graph stores costs elsewhere.
    pub cost: u64,
}

impl MoveArc {
    /// The cell that it leads to.
    #[inline]
    pub fn get_head(&self, from: Cell) -> Cell {
        from.wrapping_add_signed(self.delta)
    }
}

/// Each cell has the id of a pattern, which is a list of arcs. A lattice has at most 256 patterns, so its
/// table takes one byte for each cell.
#[derive(Debug)]
pub struct ArcTable {
    pub(super) pattern_ids: CompactIds,
    /// The offset of each pattern in `arcs`, and then the length of `arcs`.
    pub(super) pattern_offsets: Vec<u32>,
    pub(super) arcs: Vec<MoveArc>,
}

impl ArcTable {
    /// A table with no patterns yet.
    pub(super) fn new(pattern_ids: CompactIds) -> Self {
        Self { pattern_ids, pattern_offsets: vec![0], arcs: Vec::new() }
    }

    /// Appends a pattern and returns its id.
    pub(super) fn add_pattern(&mut self, arcs: impl IntoIterator<Item = MoveArc>) -> u32 {
        self.arcs.extend(arcs);
        self.pattern_offsets.push(self.arcs.len() as u32);
        self.pattern_offsets.len() as u32 - 2
    }

    #[inline]
    pub(super) fn get_pattern(&self, pattern_id: u32) -> &[MoveArc] {
        &self.arcs[self.pattern_offsets[pattern_id as usize] as usize
            ..self.pattern_offsets[pattern_id as usize + 1] as usize]
    }

    /// In search order.
    #[inline]
    pub fn get_arcs(&self, cell: Cell) -> &[MoveArc] {
        self.get_pattern(self.pattern_ids.get(cell))
    }

    /// The cells that a cell's arcs lead to.
    #[inline]
    pub fn iter_heads(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.get_arcs(cell).iter().map(move |arc| arc.get_head(cell))
    }

    pub fn get_cell_count(&self) -> usize {
        self.pattern_ids.len()
    }

    /// Whether every arc leads to a later cell in reading order.
    pub fn is_topologically_ordered(&self) -> bool {
        self.arcs.iter().all(|arc| arc.delta > 0)
    }

    /// The maximum absolute `delta` of an arc.
    pub fn get_max_delta(&self) -> usize {
        self.arcs.iter().map(|arc| arc.delta.unsigned_abs() as usize).max().unwrap_or(0)
    }

    /// An upper bound on the out-degree of every cell.
    pub fn get_max_degree(&self) -> usize {
        self.pattern_offsets.windows(2).map(|pair| (pair[1] - pair[0]) as usize).max().unwrap_or(0)
    }
}

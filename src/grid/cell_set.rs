//! A bit set of cells.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use fixedbitset::{Block, FixedBitSet};

use super::Cell;

const BLOCK_BITS: usize = Block::BITS as usize;

/// The minimum number of bits to allocate, so that a set on a small grid allocates once.
const MIN_ALLOCATED_BITS: usize = 1 << 16;

/// Sets that are combined or compared must be for grids of the same area.
#[derive(Clone, Debug)]
pub struct CellSet {
    /// Covers a prefix of the cells, and grows on insertion. `FixedBitSet` writes every page that it
    /// allocates, so an empty set of full length would take 12 MB on the largest grid.
    bits: FixedBitSet,
    area: usize,
}

impl CellSet {
    pub fn new_empty(area: usize) -> Self {
        Self { bits: FixedBitSet::new(), area }
    }

    pub fn new_full(area: usize) -> Self {
        Self { bits: FixedBitSet::with_capacity_and_blocks(area, std::iter::repeat(Block::MAX)), area }
    }

    pub fn from_cells(area: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self::new_empty(area);
        for cell in cells {
            set.insert(cell);
        }
        set
    }

    /// The cells whose item satisfies `predicate`. `items` has one item per cell.
    pub fn from_items<T>(items: &[T], predicate: impl Fn(&T) -> bool) -> Self {
        let pack_block =
            |chunk: &[T]| chunk.iter().rfold(0, |block, item| block << 1 | Block::from(predicate(item)));
        let blocks = items.chunks(BLOCK_BITS).map(pack_block);
        Self { bits: FixedBitSet::with_capacity_and_blocks(items.len(), blocks), area: items.len() }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bits.contains(cell as usize)
    }

    /// Returns whether `cell` was absent.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        if cell as usize >= self.bits.len() {
            self.grow_bits(cell as usize + 1);
        }
        !self.bits.put(cell as usize)
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        if (cell as usize) < self.bits.len() {
            self.bits.remove(cell as usize);
        }
    }

    /// Inserts or removes all of `cells`.
    pub fn set_range(&mut self, cells: Range<Cell>, is_member: bool) {
        if is_member && cells.end as usize > self.bits.len() {
            self.grow_bits(cells.end as usize);
        }
        let end = self.bits.len().min(cells.end as usize);
        self.bits.set_range(end.min(cells.start as usize)..end, is_member);
    }

    #[cold]
    fn grow_bits(&mut self, min_length: usize) {
        self.bits.grow(min_length.next_power_of_two().max(MIN_ALLOCATED_BITS).min(self.area));
    }

    pub fn len(&self) -> usize {
        // Unlike `count_ones(..)`, which masks each block, this loop vectorizes.
        self.bits.as_slice().iter().map(|block| block.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.bits.is_clear()
    }

    /// In reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        self.bits.ones().map(|index| index as Cell)
    }

    /// For each of `area` cells, 1 if it is in the set and otherwise 0.
    pub fn to_bytes(&self, area: usize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(area.next_multiple_of(BLOCK_BITS));
        for block in self.bits.as_slice() {
            bytes.extend(std::array::from_fn::<u8, BLOCK_BITS, _>(|bit| (block >> bit) as u8 & 1));
        }
        bytes.resize(area, 0);
        bytes
    }

    /// The set's cell, if it has exactly one.
    pub fn get_single_cell(&self) -> Option<Cell> {
        let mut cells = self.iter();
        cells.next().filter(|_| cells.next().is_none())
    }

    #[must_use]
    pub fn union(mut self, other: &Self) -> Self {
        self.bits.union_with(&other.bits);
        self
    }

    #[must_use]
    pub fn intersection(mut self, other: &Self) -> Self {
        self.bits.intersect_with(&other.bits);
        self
    }

    #[must_use]
    pub fn difference(mut self, other: &Self) -> Self {
        self.bits.difference_with(&other.bits);
        self
    }

    /// The blocks up to the last nonzero one, which do not depend on the allocated length.
    fn get_trimmed_blocks(&self) -> &[Block] {
        let blocks = self.bits.as_slice();
        &blocks[..blocks.iter().rposition(|&block| block != 0).map_or(0, |index| index + 1)]
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.get_trimmed_blocks() == other.get_trimmed_blocks()
    }
}

impl Eq for CellSet {}

impl Hash for CellSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get_trimmed_blocks().hash(state);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::hash::{BuildHasher, RandomState};

    use super::*;

    const AREA: usize = 3 * MIN_ALLOCATED_BITS + 5;
    const LAST_CELL: Cell = AREA as Cell - 1;

    #[test]
    fn operations_do_not_depend_on_the_allocated_length() {
        let samples: [&[Cell]; 5] = [&[], &[3], &[3, 64, 70_000], &[LAST_CELL], &[0, 3, 70_000, LAST_CELL]];
        let hasher = RandomState::new();
        let assert_cells = |actual: CellSet, expected: BTreeSet<Cell>| {
            let bytes = Vec::from_iter((0..=LAST_CELL).map(|cell| u8::from(expected.contains(&cell))));
            let fully_allocated = CellSet::from_items(&bytes, |&byte| byte == 1);
            assert!(actual.iter().eq(expected.iter().copied()));
            assert_eq!((actual.len(), actual.is_empty()), (expected.len(), expected.is_empty()));
            assert_eq!(actual.get_single_cell(), expected.first().copied().filter(|_| expected.len() == 1));
            assert!(actual.to_bytes(AREA) == bytes && actual == fully_allocated);
            assert_eq!(hasher.hash_one(actual), hasher.hash_one(fully_allocated));
        };
        for pair in samples.into_iter().flat_map(|left| samples.map(|right| [left, right])) {
            let [left, right] = pair.map(|cells| CellSet::from_cells(AREA, cells.iter().copied()));
            let [left_cells, right_cells] = pair.map(|cells| BTreeSet::from_iter(cells.iter().copied()));
            assert_cells(left.clone().union(&right), &left_cells | &right_cells);
            assert_cells(left.clone().intersection(&right), &left_cells & &right_cells);
            assert_cells(left.difference(&right), &left_cells - &right_cells);
        }
    }

    #[test]
    fn only_insertion_allocates() {
        let mut set = CellSet::new_empty(AREA);
        set.remove(LAST_CELL);
        set.set_range(5..LAST_CELL, false);
        assert!(!set.contains(LAST_CELL) && set.bits.is_empty());
        set.set_range(0..LAST_CELL, true);
        assert!(set.insert(LAST_CELL) && !set.insert(LAST_CELL));
        assert!(set == CellSet::new_full(AREA));
    }
}

//! A generation-stamped visited array, which successive graph searches share without clearing it.

use crate::grid::Cell;

#[derive(Clone)]
pub struct VisitStamps {
    /// For each cell, the stamp of the last search that visited it.
    stamps: Vec<u32>,
    next_stamp: u32,
}

impl VisitStamps {
    pub fn new(cell_count: usize) -> Self {
        Self { stamps: vec![0; cell_count], next_stamp: 1 }
    }

    /// Returns the first of `stamp_count` consecutive stamps, all greater than any in the array.
    pub fn allocate_stamps(&mut self, stamp_count: usize) -> u32 {
        if self.next_stamp.checked_add(stamp_count as u32).is_none() {
            self.stamps.fill(0);
            self.next_stamp = 1;
        }
        self.next_stamp += stamp_count as u32;
        self.next_stamp - stamp_count as u32
    }

    #[inline]
    pub fn get_stamp(&self, cell: Cell) -> u32 {
        self.stamps[cell as usize]
    }

    /// Returns the previous stamp of `cell`.
    #[inline]
    pub fn replace_stamp(&mut self, cell: Cell, stamp: u32) -> u32 {
        std::mem::replace(&mut self.stamps[cell as usize], stamp)
    }
}

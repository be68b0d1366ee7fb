//! Builds an arc table cell by cell.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::arc_table::{ArcTable, MoveArc};
use crate::engine::abort::Abort;
use crate::grid::{Cell, CompactIds};
use crate::runtime::Control;

/// Fills a table in any order, sharing equal patterns.
pub struct ArcTableBuilder {
    table: ArcTable,
    pattern_ids: Vec<u32>,
    patterns: HashTable<u32>,
    hasher: DefaultHashBuilder,
    work_since_check: usize,
}

impl ArcTableBuilder {
    pub fn new(area: usize) -> Self {
        let mut table = ArcTable::new(CompactIds::with_capacity(0));
        table.add_pattern([]);
        let (patterns, hasher) = Default::default();
        Self { table, pattern_ids: vec![0; area], patterns, hasher, work_since_check: 0 }
    }

    pub fn set_arcs(&mut self, cell: Cell, arcs: &[MoveArc], control: &Control) -> Result<(), Abort> {
        let Self { table, patterns, hasher, .. } = self;
        let hash = hasher.hash_one(arcs);
        let existing_id = patterns.find(hash, |&pattern| table.get_pattern(pattern) == arcs).copied();
        self.pattern_ids[cell as usize] = existing_id.unwrap_or_else(|| {
            let pattern = table.add_pattern(arcs.iter().copied());
            patterns.insert_unique(hash, pattern, |&pattern| hasher.hash_one(table.get_pattern(pattern)));
            pattern
        });
        self.work_since_check += arcs.len() + 1;
        if self.work_since_check > 4096 {
            self.work_since_check = 0;
            control.check_stop()?;
            // A growing vector may double.
            control
                .check_memory_limit((2 * size_of_val(&table.arcs[..]) + 5 * self.pattern_ids.len()) as u64)?;
            control.check_index_limit(table.arcs.len(), size_of::<MoveArc>())?;
        }
        Ok(())
    }

    pub fn build_table(mut self) -> ArcTable {
        self.table.pattern_ids = if self.table.pattern_offsets.len() <= 257 {
            CompactIds::Narrow(self.pattern_ids.iter().map(|&pattern| pattern as u8).collect())
        } else {
            CompactIds::Wide(self.pattern_ids)
        };
        self.table
    }
}

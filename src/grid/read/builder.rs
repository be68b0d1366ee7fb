//! Builds a grid from cells in reading order, and interns their labels.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_segmentation::UnicodeSegmentation;

use crate::grid::labeled_grid::BYTES_PER_LABEL;
use crate::grid::{CompactIds, Grid, LabelId, Shape};
use crate::runtime::{Control, Stop};

pub struct GridBuilder<'a> {
    shape: Shape,
    interner: LabelInterner,
    label_bytes: usize,
    ids: CompactIds,
    control: &'a Control,
}

impl<'a> GridBuilder<'a> {
    pub fn new(shape: Shape, control: &'a Control) -> Result<Self, Stop> {
        control.check_memory_limit(shape.area() as u64)?;
        Ok(Self {
            shape,
            interner: LabelInterner::new(),
            label_bytes: 0,
            ids: CompactIds::with_capacity(shape.area()),
            control,
        })
    }

    pub fn push_cell(&mut self, label: &str) -> Result<(), Stop> {
        let label_count = self.interner.labels.len();
        let id = self.interner.intern_label(label);
        if id as usize == label_count {
            self.label_bytes += BYTES_PER_LABEL + label.len();
            self.control.check_memory_limit(
                (self.shape.area() * CompactIds::get_item_size(id) + self.label_bytes) as u64,
            )?;
        }
        self.ids.push(id);
        self.control.poll_stop(self.ids.len() as u64)
    }

    /// Adds a cell for each character, and then blank cells to the end of the row.
    pub fn push_picture_row(&mut self, row: &str) -> Result<(), Stop> {
        let end = self.ids.len() + self.shape.columns as usize;
        match &mut self.ids {
            // Ids stay below `NO_ID as u8` even if the row adds all 128 ASCII characters.
            CompactIds::Narrow(ids) if row.is_ascii() && self.interner.labels.len() < 128 => {
                // Few rows add a new label, so the loop over all cells need not branch.
                let (start, ascii_ids) = (ids.len(), &self.interner.ascii_ids);
                ids.extend(row.as_bytes().iter().map(|&byte| ascii_ids[usize::from(byte)] as u8));
                if ids[start..].contains(&(NO_ID as u8)) {
                    ids.truncate(start);
                    ids.extend(row.bytes().map(|byte| self.interner.intern_ascii(byte) as u8));
                }
            }
            _ => row.graphemes(true).try_for_each(|character| self.push_cell(character))?,
        }
        (self.ids.len()..end).try_for_each(|_| self.push_cell(" "))
    }

    pub fn into_grid(self) -> Grid {
        Grid::new(self.shape, self.interner.labels, self.ids)
    }
}

const NO_ID: LabelId = LabelId::MAX;

/// Assigns ids to labels in order of first occurrence.
struct LabelInterner {
    labels: Vec<String>,
    /// The ids of labels of one byte, which need no hashing.
    ascii_ids: [LabelId; 256],
    multibyte_ids: HashTable<LabelId>,
    hasher: DefaultHashBuilder,
}

impl LabelInterner {
    fn new() -> Self {
        Self {
            labels: Vec::new(),
            ascii_ids: [NO_ID; 256],
            multibyte_ids: HashTable::new(),
            hasher: Default::default(),
        }
    }

    fn intern_label(&mut self, label: &str) -> LabelId {
        if let &[byte] = label.as_bytes() {
            return self.intern_ascii(byte);
        }
        let Self { labels, multibyte_ids, hasher, .. } = self;
        let entry = multibyte_ids.entry(
            hasher.hash_one(label),
            |&id| labels[id as usize] == label,
            |&id| hasher.hash_one(labels[id as usize].as_str()),
        );
        let entry = entry.or_insert_with(|| {
            labels.push(label.into());
            labels.len() as LabelId - 1
        });
        *entry.get()
    }

    #[inline]
    fn intern_ascii(&mut self, byte: u8) -> LabelId {
        match self.ascii_ids[usize::from(byte)] {
            NO_ID => self.insert_ascii(byte),
            id => id,
        }
    }

    #[cold]
    fn insert_ascii(&mut self, byte: u8) -> LabelId {
        let id = self.labels.len() as LabelId;
        self.labels.push(char::from(byte).into());
        self.ascii_ids[usize::from(byte)] = id;
        id
    }
}

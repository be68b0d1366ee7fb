//! Looks up a grid's labels by text or by number, and ranks them within a range.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::formatting::format_label;
use crate::grid::{Cell, CellSet, Grid, LabelId};
use crate::syntax::ast::{CellAtom, Cells};

/// The indexes are sorted lazily, because a grid may have millions of labels and its spec may mention none.
#[derive(Debug)]
pub struct LabelIndex {
    grid: Arc<Grid>,
    by_text: OnceLock<Vec<LabelId>>,
    by_number: OnceLock<Vec<(i64, LabelId)>>,
    /// The cells sorted by label id, and the offset of each label's cells followed by their total count.
    cells_by_label: OnceLock<(Vec<Cell>, Vec<u32>)>,
    /// The number of lookups of cells by label so far.
    lookup_count: AtomicU32,
}

impl LabelIndex {
    pub fn new(grid: Arc<Grid>) -> Self {
        Self {
            grid,
            by_text: OnceLock::new(),
            by_number: OnceLock::new(),
            cells_by_label: OnceLock::new(),
            lookup_count: AtomicU32::new(0),
        }
    }

    /// The labels that `atom` matches; `None` if it selects cells by position.
    pub fn match_atom(&self, atom: &CellAtom) -> Option<Vec<LabelId>> {
        Some(match atom {
            CellAtom::Label(label) => self.find_ids_between(label, label).to_vec(),
            CellAtom::LabelRange(first, last) => {
                let ids = self.find_ids_between(first, last).iter().copied();
                ids.filter(|&id| parse_single_character(self.get_text(id)).is_some()).collect()
            }
            &CellAtom::NumberRange(first, last) => {
                let numbers = self.get_integer_labels();
                let suffix = &numbers[numbers.partition_point(|&(value, _)| value < first)..];
                suffix.iter().take_while(|&&(value, _)| value <= last).map(|&(_, id)| id).collect()
            }
            _ => return None,
        })
    }

    /// The integer labels, in ascending order.
    pub fn get_integer_labels(&self) -> &[(i64, LabelId)] {
        self.by_number.get_or_init(|| {
            let mut numbers: Vec<_> =
                self.iterate_ids().filter_map(|id| Some((parse_integer(self.get_text(id))?, id))).collect();
            numbers.sort_unstable();
            numbers
        })
    }

    /// The cells whose label is in `ids`, in at most one pass over the grid.
    pub fn select_cells(&self, ids: impl IntoIterator<Item = LabelId>) -> CellSet {
        let ids = Vec::from_iter(ids);
        if let Some(cells) = self.list_sparse_cells(&ids) {
            return CellSet::from_cells(self.grid.get_shape().area(), cells);
        }
        let mut is_selected = vec![false; self.grid.get_labels().len()];
        for id in ids {
            is_selected[id as usize] = true;
        }
        self.grid.select_cells_by_label_id(&is_selected)
    }

    /// The cells whose label is in `ids`, if they are few and enough lookups have occurred to amortize an index.
    fn list_sparse_cells(&self, ids: &[LabelId]) -> Option<Vec<Cell>> {
        const MAX_UNINDEXED_LOOKUP_COUNT: u32 = 64;
        if self.lookup_count.fetch_add(1, Relaxed) < MAX_UNINDEXED_LOOKUP_COUNT {
            return None;
        }
        let (cells, offsets) = self.cells_by_label.get_or_init(|| self.sort_cells_by_label());
        let get_cells =
            |&id: &LabelId| &cells[offsets[id as usize] as usize..offsets[id as usize + 1] as usize];
        let cell_count: usize = ids.iter().map(|id| get_cells(id).len()).sum();
        (cell_count <= cells.len() / 8).then(|| ids.iter().flat_map(get_cells).copied().collect())
    }

    /// A counting sort.
    fn sort_cells_by_label(&self) -> (Vec<Cell>, Vec<u32>) {
        let (grid, shape) = (&self.grid, self.grid.get_shape());
        let mut offsets = vec![0u32; grid.get_labels().len() + 2];
        shape.cells().for_each(|cell| offsets[grid.get_label_id(cell) as usize + 2] += 1);
        (1..offsets.len()).for_each(|index| offsets[index] += offsets[index - 1]);
        let mut cells = vec![0; shape.area()];
        for cell in shape.cells() {
            let next_offset = &mut offsets[grid.get_label_id(cell) as usize + 1];
            cells[*next_offset as usize] = cell;
            *next_offset += 1;
        }
        offsets.pop();
        (cells, offsets)
    }

    /// For each label, whether it is one of `ids` and occurs in `cells`.
    pub fn mark_occurring(&self, ids: &[LabelId], cells: &CellSet) -> Vec<bool> {
        let mut occurs = vec![false; self.grid.get_labels().len()];
        let mut remaining_count = ids.len();
        for cell in self.select_cells(ids.iter().copied()).intersection(cells).iter() {
            remaining_count -=
                usize::from(!std::mem::replace(&mut occurs[self.grid.get_label_id(cell) as usize], true));
            if remaining_count == 0 {
                break;
            }
        }
        occurs
    }

    pub fn iterate_ids(&self) -> std::ops::Range<LabelId> {
        0..self.grid.get_labels().len() as LabelId
    }

    pub fn get_text(&self, id: LabelId) -> &str {
        &self.grid.get_labels()[id as usize]
    }

    fn find_ids_between(&self, first: &str, last: &str) -> &[LabelId] {
        let sorted = self.by_text.get_or_init(|| {
            let mut ids: Vec<LabelId> = self.iterate_ids().collect();
            ids.sort_unstable_by_key(|&id| self.get_text(id));
            ids
        });
        let suffix = &sorted[sorted.partition_point(|&id| self.get_text(id) < first)..];
        &suffix[..suffix.partition_point(|&id| self.get_text(id) <= last)]
    }
}

/// An inclusive range of labels, such as `'a'..'f'` or `1..6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LabelRange {
    Characters(char, char),
    Integers(i64, i64),
}

impl LabelRange {
    pub fn from_atom(atom: &CellAtom) -> Option<Self> {
        match atom {
            CellAtom::LabelRange(first, last) => {
                Some(Self::Characters(parse_single_character(first)?, parse_single_character(last)?))
            }
            &CellAtom::NumberRange(first, last) => Some(Self::Integers(first, last)),
            _ => None,
        }
    }

    /// The range that `cells` consists of, ignoring `in` and `except` filters.
    pub fn from_cells(cells: &Cells) -> Option<Self> {
        let [term] = &cells.item[..] else { return None };
        Self::from_atom(&term.base.item)
    }

    /// The ranges of two sets, if they have equal lengths and so map element by element.
    pub fn pair_sets(left: &Cells, right: &Cells) -> Option<(Self, Self)> {
        Self::from_cells(left).zip(Self::from_cells(right)).filter(|(left, right)| left.len() == right.len())
    }

    /// The number of labels in the range: 0 or less if it is descending.
    pub fn len(self) -> i128 {
        let (first, last) = self.get_bounds();
        i128::from(last) - i128::from(first) + 1
    }

    /// The zero-based index of `label` in the range.
    pub fn get_rank(self, label: &str) -> Option<u64> {
        let key = match self {
            Self::Characters(..) => u32::from(parse_single_character(label)?).into(),
            Self::Integers(..) => parse_integer(label)?,
        };
        let (first, last) = self.get_bounds();
        (first..=last).contains(&key).then(|| key.abs_diff(first))
    }

    /// The bounds in source syntax.
    pub fn format_bounds(self) -> (String, String) {
        match self {
            Self::Characters(first, last) => {
                (format_label(&first.to_string()), format_label(&last.to_string()))
            }
            Self::Integers(first, last) => (first.to_string(), last.to_string()),
        }
    }

    fn get_bounds(self) -> (i64, i64) {
        match self {
            Self::Characters(first, last) => (u32::from(first).into(), u32::from(last).into()),
            Self::Integers(first, last) => (first, last),
        }
    }
}

/// The value of an integer label.
pub fn parse_integer(label: &str) -> Option<i64> {
    label.parse().ok()
}

/// The value of a label such as `1e3` or `2.5`, which a spec treats as text.
pub fn parse_non_integer(label: &str) -> Option<f64> {
    label.parse().ok().filter(|value: &f64| value.is_finite() && parse_integer(label).is_none())
}

pub fn parse_single_character(label: &str) -> Option<char> {
    let mut chars = label.chars();
    chars.next().filter(|_| chars.next().is_none())
}

/// The member of `labels` that was most likely intended by `misspelled`.
pub fn find_closest_label<'a>(
    misspelled: &str,
    labels: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    // Bounds the cost on a grid with millions of labels.
    const MAX_COMPARED_LABELS: usize = 10_000;
    let labels = labels.take(MAX_COMPARED_LABELS);
    let normalize = |label: &str| label.to_lowercase().replace('0', "o");
    let normalized = normalize(misspelled);
    // Any two single characters have edit distance 1, so the distance applies to words only.
    let is_word = |label: &str| label.chars().nth(1).is_some() && parse_integer(label).is_none();
    let mut words = labels.clone().filter(|&label| is_word(label) || is_word(misspelled));
    let mut labels = labels;
    labels
        .find(|label| normalize(label) == normalized)
        .or_else(|| words.find(|label| strsim::osa_distance(label, misspelled) == 1))
}

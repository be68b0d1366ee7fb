//! A grid: a label for each cell.

use std::sync::Arc;

use super::{Cell, CellSet, CompactIds, DrawnFences, Shape};

/// An index into [`Grid::labels`].
pub type LabelId = u32;

/// The overhead of a label: a `String`, its heap allocation and its entry in a hash table.
pub(super) const BYTES_PER_LABEL: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    shape: Shape,
    labels: Vec<String>,
    label_ids: CompactIds,
    drawn_fences: Option<Arc<DrawnFences>>,
}

impl Grid {
    /// `labels` are distinct, and each occurs in `label_ids`.
    pub fn new(shape: Shape, labels: Vec<String>, label_ids: CompactIds) -> Self {
        debug_assert_eq!(shape.area(), label_ids.len());
        Self { shape, labels, label_ids, drawn_fences: None }
    }

    /// Every cell is labelled `.`.
    pub fn new_blank(shape: Shape) -> Self {
        Self::new(shape, vec![".".into()], CompactIds::Narrow(vec![0; shape.area()]))
    }

    pub(super) fn with_drawn_fences(self, drawn_fences: DrawnFences) -> Self {
        Self { drawn_fences: Some(drawn_fences.into()), ..self }
    }

    /// The fences and gaps, if the grid was drawn with posts and walls.
    pub fn get_drawn_fences(&self) -> Option<&Arc<DrawnFences>> {
        self.drawn_fences.as_ref()
    }

    /// The approximate memory usage.
    pub fn estimate_bytes(&self) -> u64 {
        let last_id = self.labels.len() as LabelId - 1;
        (self.shape.area() * CompactIds::get_item_size(last_id) + self.labels.len() * BYTES_PER_LABEL) as u64
    }

    pub fn get_shape(&self) -> Shape {
        self.shape
    }

    /// The distinct labels of the cells.
    pub fn get_labels(&self) -> &[String] {
        &self.labels
    }

    #[inline]
    pub fn get_label_id(&self, cell: Cell) -> LabelId {
        self.label_ids.get(cell)
    }

    pub fn get_label(&self, cell: Cell) -> &str {
        &self.labels[self.get_label_id(cell) as usize]
    }

    /// The cells whose label satisfies `predicate`, which is called once per distinct label.
    pub fn select_cells_by_label(&self, mut predicate: impl FnMut(&str) -> bool) -> CellSet {
        let is_selected: Vec<bool> = self.labels.iter().map(|label| predicate(label)).collect();
        self.select_cells_by_label_id(&is_selected)
    }

    /// The cells whose label is true in `is_selected`, which is indexed by label id.
    pub fn select_cells_by_label_id(&self, is_selected: &[bool]) -> CellSet {
        if !is_selected.contains(&true) {
            return CellSet::new_empty(self.shape.area());
        }
        if !is_selected.contains(&false) {
            return CellSet::new_full(self.shape.area());
        }
        match &self.label_ids {
            CompactIds::Narrow(ids) => CellSet::from_items(ids, |&id| is_selected[id as usize]),
            CompactIds::Wide(ids) => CellSet::from_items(ids, |&id| is_selected[id as usize]),
        }
    }
}

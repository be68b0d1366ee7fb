//! How a row of a picture divides into cells.

use unicode_width::UnicodeWidthStr;

use crate::grid::read::graphemes::Cursor;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// One character per cell.
    Plain,
    /// One character per cell, with a blank between cells: `# #   #`.
    Spaced,
    /// Two terminal columns per cell: `####  ##`, or emoji with two blanks for an open cell.
    DoubleWidth,
}

impl Encoding {
    /// The number of blanks that an open cell occupies, with its separator.
    pub fn get_pitch(self) -> usize {
        if self == Self::Plain { 1 } else { 2 }
    }

    pub fn count_cells(self, row: &str) -> usize {
        if row.is_ascii() { row.len().div_ceil(self.get_pitch()) } else { self.split_cells(row).count() }
    }

    /// The first and the second character of each cell. The second is empty if there is none.
    pub fn split_cells(self, row: &str) -> impl Iterator<Item = [&str; 2]> {
        let mut cursor = Cursor::new(row);
        std::iter::from_fn(move || {
            let first = Some(cursor.take_characters(1)).filter(|first| !first.is_empty())?;
            let is_complete = self == Self::Plain || self == Self::DoubleWidth && is_wide(first);
            Some([first, cursor.take_characters(usize::from(!is_complete))])
        })
    }

    pub fn split_labels(self, row: &str) -> impl Iterator<Item = &str> {
        self.split_cells(row).map(select_label)
    }
}

/// The visible character of a cell, or a blank.
pub fn select_label([first, second]: [&str; 2]) -> &str {
    if first == " " && !second.is_empty() { second } else { first }
}

/// Whether `character` occupies two terminal columns.
pub fn is_wide(character: &str) -> bool {
    character.len() > 1 && character.width() > 1
}

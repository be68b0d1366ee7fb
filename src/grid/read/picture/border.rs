//! The outer wall of a picture.

use super::Encoding;
use crate::grid::read::lines::Lines;
use crate::runtime::Stop;

/// The number of gaps in each side of the outer wall.
pub struct Border {
    pub top: usize,
    pub bottom: usize,
    pub left: usize,
    pub right: usize,
}

impl Border {
    /// `None` unless the four corners have the same label, which is then the wall.
    pub fn from_lines(lines: Lines, encoding: Encoding) -> Result<Option<Self>, Stop> {
        let (first, mut last) = (lines.get_first_row(), lines.get_first_row());
        let last_column = encoding.count_cells(first) - 1;
        let get_ends = |row| [0, last_column].map(|column| encoding.split_labels(row).nth(column));
        let corners @ [wall, _] = get_ends(first);
        if corners[1] != wall || matches!(wall, Some(" " | ".")) {
            return Ok(None);
        }
        let (mut previous, mut gap_counts) = (corners, [0, 0]);
        for row in lines.iterate_rows() {
            last = row?;
            if encoding.count_cells(last) > last_column + 1 {
                return Ok(None);
            }
            let ends = get_ends(last);
            for side in 0..2 {
                gap_counts[side] += usize::from(previous[side] == wall && ends[side] != wall);
            }
            previous = ends;
        }
        let count_gaps = |row| {
            let walls = || encoding.split_labels(row).map(|label| Some(label) == wall);
            walls().zip(walls().skip(1)).filter(|&pair| pair == (true, false)).count()
        };
        let [left, right] = gap_counts;
        Ok((previous == corners).then(|| Self {
            top: count_gaps(first),
            bottom: count_gaps(last),
            left,
            right,
        }))
    }
}

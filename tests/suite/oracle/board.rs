//! A grid of one-character labels.

use std::fmt;

/// An index in reading order.
pub type Cell = usize;

/// A displacement in rows and columns.
pub type Offset = (i64, i64);

#[derive(Clone, Default)]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    pub labels: Vec<char>,
}

impl Board {
    pub fn iter_cells(&self) -> std::ops::Range<Cell> {
        0..self.labels.len()
    }

    pub fn get_position(&self, cell: Cell) -> Offset {
        ((cell / self.columns) as i64, (cell % self.columns) as i64)
    }

    pub fn get_cell(&self, (row, column): Offset) -> Option<Cell> {
        let is_inside = (0..self.rows as i64).contains(&row) && (0..self.columns as i64).contains(&column);
        is_inside.then(|| row as usize * self.columns + column as usize)
    }

    /// The cell as a spec writes it.
    pub fn format_cell(&self, cell: Cell) -> String {
        format!("{:?}", self.get_position(cell))
    }

    pub fn get_number(&self, cell: Cell) -> Option<i64> {
        self.labels[cell].to_digit(10).map(i64::from)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"grid picture """"#)?;
        for row in self.labels.chunks(self.columns) {
            writeln!(f, "  {}", String::from_iter(row))?;
        }
        write!(f, r#"""""#)
    }
}

//! A class for each pixel or cell, and measurements on it.

use std::ops::Range;

use super::color::Class;

/// A range of x, then a range of y. An axis is an index into it.
pub type Rectangle = [Range<usize>; 2];

pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// In row-major order.
    pub classes: Vec<Class>,
}

impl Bitmap {
    /// The number of lines that `sample_runs` inspects.
    pub const SAMPLE_SIZE: usize = 64;

    pub fn get_bounds(&self) -> Rectangle {
        [0..self.width, 0..self.height]
    }

    pub fn get_class(&self, [x, y]: [usize; 2]) -> Class {
        self.classes[y * self.width + x]
    }

    /// The rows of `rectangle`, from the top.
    pub fn iterate_rows(&self, [xs, ys]: &Rectangle) -> impl Iterator<Item = &[Class]> {
        ys.clone().map(|y| &self.classes[y * self.width..][xs.clone()])
    }

    pub fn count_class(&self, class: Class, rectangle: &Rectangle) -> usize {
        self.iterate_rows(rectangle).map(|row| row.iter().filter(|&&other| other == class).count()).sum()
    }

    /// The number of pixels of `class` in each column, and in each row.
    pub fn compute_profiles(&self, class: Class) -> [Vec<u32>; 2] {
        let (mut column_counts, mut row_counts) = (vec![0; self.width], Vec::new());
        for row in self.classes.chunks_exact(self.width) {
            column_counts.iter_mut().zip(row).for_each(|(count, &other)| *count += u32::from(other == class));
            row_counts.push(row.iter().map(|&other| u32::from(other == class)).sum());
        }
        [column_counts, row_counts]
    }

    /// For each offset along `axis` in `rectangle`, the number of pixels at which `class` begins or ends.
    pub fn count_edges(&self, class: Class, rectangle: &Rectangle, axis: usize) -> Vec<usize> {
        let is_edge = |(&first, &second): (&Class, &Class)| (first == class) != (second == class);
        let mut counts = vec![0; rectangle[axis].len()];
        let rows = || self.iterate_rows(rectangle);
        if axis == 0 {
            for row in rows() {
                let pairs = row.iter().zip(&row[1..]);
                counts[1..]
                    .iter_mut()
                    .zip(pairs)
                    .for_each(|(count, pair)| *count += usize::from(is_edge(pair)));
            }
        } else {
            for (count, (above, below)) in counts[1..].iter_mut().zip(rows().zip(rows().skip(1))) {
                *count = above.iter().zip(below).filter(|&pair| is_edge(pair)).count();
            }
        }
        counts
    }

    /// The sorted lengths of the runs along `axis` in a sample of the lines of `rectangle`: first the
    /// runs of other classes, then the runs of `class`.
    pub fn sample_runs(&self, class: Class, rectangle: &Rectangle, axis: usize) -> [Vec<usize>; 2] {
        let (along, across) = (&rectangle[axis], &rectangle[1 - axis]);
        let mut lengths = [Vec::new(), Vec::new()];
        for sample in 0..Self::SAMPLE_SIZE {
            // Multiples of the golden ratio do not resonate with the period of a maze.
            let offset = across.start + ((sample as f64 * 0.618_034).fract() * across.len() as f64) as usize;
            let get_point = |index| if axis == 0 { [index, offset] } else { [offset, index] };
            let line: Vec<_> = along.clone().map(|index| self.get_class(get_point(index)) == class).collect();
            line.chunk_by(bool::eq).for_each(|run| lengths[usize::from(run[0])].push(run.len()));
        }
        lengths.iter_mut().for_each(|lengths| lengths.sort_unstable());
        lengths
    }
}

pub fn compute_area(rectangle: &Rectangle) -> usize {
    rectangle[0].len() * rectangle[1].len()
}

//! Makes hard searches from a seed, or reads them from specs.

use std::fs;
use std::path::Path;

use rand::seq::{IndexedRandom, index};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::ours;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Longest,
    Zip,
    Hidato,
}

pub struct Instance {
    pub kind: Kind,
    pub name: String,
    /// A word a cell: `.`, `#` or a number.
    pub rows: Vec<String>,
}

impl Kind {
    pub fn get_name(self) -> &'static str {
        match self {
            Self::Longest => "longest",
            Self::Zip => "zip",
            Self::Hidato => "hidato",
        }
    }
}

impl Instance {
    /// Draws random walls until the corners are connected.
    pub fn generate_longest(side: usize, percent_walls: u32, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let name = format!("{side} x {side}, {percent_walls}% walls, seed {seed}");
        loop {
            let mut label = |cell| {
                let is_wall = rng.random_ratio(percent_walls, 100) && cell != 0 && cell != side * side - 1;
                if is_wall { "#" } else { "." }.to_owned()
            };
            let labels: Vec<_> = (0..side * side).map(&mut label).collect();
            let instance = Self::from_labels(Kind::Longest, name.clone(), side, &labels);
            if ours::solve_in_library(&format!("{}; find", instance.format_grid()), 1) == "path" {
                return instance;
            }
        }
    }

    /// `clue_count` clues along a random Hamiltonian path, including its two ends.
    pub fn generate_tour(kind: Kind, side: usize, clue_count: usize, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let tour = generate_random_tour(side, kind == Kind::Hidato, &mut rng);
        let inner =
            index::sample(&mut rng, tour.len() - 2, clue_count - 2).into_iter().map(|position| position + 1);
        let mut positions: Vec<_> = inner.chain([0, tour.len() - 1]).collect();
        positions.sort_unstable();
        let mut labels = vec![".".to_owned(); tour.len()];
        for (rank, position) in positions.into_iter().enumerate() {
            labels[tour[position]] = (1 + if kind == Kind::Hidato { position } else { rank }).to_string();
        }
        Self::from_labels(kind, format!("{side} x {side}, {clue_count} clues, seed {seed}"), side, &labels)
    }

    /// The grid of a spec whose file name starts with a kind.
    pub fn read_spec(file: &Path) -> Option<Self> {
        let name = file.file_name()?.to_str()?.to_owned();
        let kind = [Kind::Longest, Kind::Zip, Kind::Hidato]
            .into_iter()
            .find(|kind| name.starts_with(kind.get_name()))?;
        let text = fs::read_to_string(file).expect("the spec can be read");
        let lines = text.split("\"\"\"").nth(1)?.trim().lines().map(str::trim);
        let words = |line: &str| if kind == Kind::Longest { line.replace("", " ") } else { line.to_owned() };
        Some(Self { kind, name, rows: lines.map(words).collect() })
    }

    fn from_labels(kind: Kind, name: String, side: usize, labels: &[String]) -> Self {
        Self { kind, name, rows: labels.chunks(side).map(|row| row.join(" ")).collect() }
    }

    fn format_grid(&self) -> String {
        format!("grid table \"\"\"\n{}\n\"\"\"", self.rows.join("\n"))
    }

    pub fn format_spec(&self) -> String {
        let numbers = self.rows.iter().flat_map(|row| row.split_whitespace().flat_map(str::parse::<u32>));
        let (grid, last) = (self.format_grid(), numbers.max().unwrap_or(0));
        match self.kind {
            Kind::Longest => format!("{grid}; longest"),
            Kind::Zip => {
                format!("{grid}; from 1 to {last}; open '.'; visit all; pass 1..{last} in order; find")
            }
            Kind::Hidato => format!("{grid}; moves king; numbered; find"),
        }
    }
}

/// Randomizes a serpentine path by backbite moves: join an end to a neighbor, and break the resulting cycle.
fn generate_random_tour(side: usize, has_diagonals: bool, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let snake = |cell: usize| {
        if (cell / side).is_multiple_of(2) { cell } else { cell / side * side + side - 1 - cell % side }
    };
    let mut tour: Vec<_> = (0..side * side).map(snake).collect();
    for _ in 0..200 * tour.len() {
        if rng.random() {
            tour.reverse();
        }
        let head = tour[tour.len() - 1];
        let is_adjacent = |&position: &usize| {
            let (down, across) = (
                (head / side).abs_diff(tour[position] / side),
                (head % side).abs_diff(tour[position] % side),
            );
            if has_diagonals { down.max(across) == 1 } else { down + across == 1 }
        };
        let neighbors: Vec<_> = (0..tour.len()).filter(is_adjacent).collect();
        let pivot = *neighbors.choose(rng).expect("every cell has a neighbor");
        tour[pivot + 1..].reverse();
    }
    tour
}

//! Seeded generators of random grids.

mod maze;

pub use maze::generate_maze;

//! The frontier DP kernel for orthogonal moves. Such paths cannot cross, so a frontier state is a Motzkin
//! word. Its rank, a minimal perfect hash, indexes an array: no keys are stored, and counts are updated
//! in place.

mod batch;
mod count_table;
mod forward_pass;
mod kernel;
mod motzkin_word;
mod oriented_grid;
mod perfect_hash;
mod simd;
#[cfg(test)]
mod tests;
mod transitions;

pub use kernel::MotzkinKernel;

//! Counts paths under a small upper bound on length, by a depth-first search of the neighborhood of each
//! start. Equal neighborhoods and symmetric branches are searched once, and the last two levels are summed.

mod counter;
mod estimate;
mod neighborhood;
mod prefixes;
mod search;
mod search_graph;
mod solver;
mod tally;

pub use solver::ShortWalkSolver;

//! Textbook algorithms and data structures. Nothing here imports from `ir` or the rest of the engine.

pub mod best_first;
pub mod cdcl;
pub mod digraph;
pub mod rank_sampler;
pub mod two_matching;
pub mod union_find;

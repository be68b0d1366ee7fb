//! The frontier DP kernel for arbitrary moves. A frontier state is a mate array, as in Knuth's Simpath, and
//! each layer of states is a sharded hash table.

mod checkpoints;
mod counters;
mod expander;
mod forward_pass;
mod heatmap;
mod kernel;
mod layer;
mod local_rules;
mod lower_bound;
mod mate_array;
mod query;
mod row_format;
mod set_bits;
mod shard;
mod steps;
#[cfg(test)]
mod tests;
mod transition;
mod unranking;
mod weights;

pub use query::{estimate_rule_slowdown, solve_query};

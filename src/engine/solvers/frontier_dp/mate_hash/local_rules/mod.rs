//! Rules whose state is in the bits that follow the mate array: the order-dependent rules, and the counters
//! that span only some of the steps.

mod fields;
mod fragments;
mod junctions;
mod rule_set;
mod scoped_counters;
mod stage_monoid;

pub use rule_set::LocalRules;

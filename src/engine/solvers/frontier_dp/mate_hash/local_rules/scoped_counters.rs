//! Counters that have a field only from the step of their first edge to the step of their last. The field is
//! then cleared, so that states merge and another counter can reuse it.

use super::fields::{Field, FieldAllocator, count_value_bits};
use crate::engine::solvers::frontier_dp::mate_hash::mate_array::MateArray;
use crate::engine::solvers::frontier_dp::mate_hash::steps::StepTable;
use crate::ir::Bounds;

/// A bounded sum in a field. Without an upper bound it saturates at the lower one.
#[derive(Clone, Copy)]
pub struct Counter {
    field: Field,
    bounds: Bounds,
}

/// Removes an upper bound that a value of at most `max_value` cannot exceed.
pub fn relax_upper_bound(bounds: Bounds, max_value: u64) -> Bounds {
    if bounds.max >= max_value { Bounds { max: u64::MAX, ..bounds } } else { bounds }
}

/// The highest value that a counter with these `bounds` stores.
pub fn get_max_stored_value(bounds: Bounds) -> u64 {
    if bounds.has_upper_bound() { bounds.max } else { bounds.min }
}

/// The value to store for `sum`; `None` if it exceeds the upper bound.
#[inline(always)]
pub fn saturate_sum(sum: u64, bounds: Bounds) -> Option<u64> {
    (sum <= bounds.max).then(|| sum.min(get_max_stored_value(bounds)))
}

impl Counter {
    /// The sum must be at most `max_value` on any path.
    pub fn new(bounds: Bounds, max_value: u64, allocator: &mut FieldAllocator) -> Self {
        let bounds = relax_upper_bound(bounds, max_value);
        Self { field: allocator.allocate_field(count_value_bits(get_max_stored_value(bounds))), bounds }
    }

    /// Returns `None` if the sum exceeds the upper bound.
    #[inline(always)]
    pub fn add_amount<const K: usize>(&self, state: &mut MateArray<K>, amount: u64) -> Option<()> {
        let sum = saturate_sum(self.field.read_value(state).saturating_add(amount), self.bounds)?;
        self.field.write_value(state, sum);
        Some(())
    }

    #[inline(always)]
    pub fn reaches_lower_bound<const K: usize>(&self, state: &MateArray<K>, remaining_amount: u64) -> bool {
        self.field.read_value(state).saturating_add(remaining_amount) >= self.bounds.min
    }

    pub fn count_values(&self) -> f64 {
        get_max_stored_value(self.bounds) as f64 + 1.0
    }
}

#[derive(Default)]
pub struct CounterStep {
    /// For each incident edge, the counters that it increases, with the amounts.
    edge_amounts: Vec<Vec<(Counter, u64)>>,
    /// The counters that this step may change, each with the total amount of its later edges.
    updated_counters: Vec<(Counter, u64)>,
    /// The counters that have a field in this step, and a positive lower bound.
    lower_bounded_counters: Vec<Counter>,
    /// Whether a counter with a positive lower bound has no edge up to this step.
    has_unreached_lower_bound: bool,
    /// The base-2 logarithm of the number of combinations of values.
    pub log_value_count: f64,
}

/// One entry for each step of `step_table`.
pub fn build_counter_steps(step_table: &StepTable, allocator: &mut FieldAllocator) -> Vec<CounterStep> {
    let specs = &step_table.weights.sparse_counters;
    let mut amounts_by_edge = vec![Vec::new(); step_table.weights.directed_edges.len()];
    for (index, spec) in specs.iter().enumerate() {
        for &(edge, amount) in &spec.edge_amounts {
            amounts_by_edge[edge as usize].push((index, amount));
        }
    }
    let mut remaining_amounts = vec![0; specs.len()];
    for edge in step_table.steps.iter().flat_map(|step| &step.incident_edges) {
        for &(index, amount) in &amounts_by_edge[edge.directed_edge as usize] {
            remaining_amounts[index] += amount;
        }
    }
    let mut unreached_count = specs.iter().filter(|spec| spec.bounds.min > 0).count();
    let mut live_counters = std::collections::BTreeMap::<usize, Counter>::new();
    let mut counter_steps = Vec::new();
    for step in &step_table.steps {
        let (mut counter_step, mut updated_indices) = (CounterStep::default(), Vec::new());
        for edge in &step.incident_edges {
            let amounts = amounts_by_edge[edge.directed_edge as usize].iter().map(|&(index, amount)| {
                let counter = *live_counters.entry(index).or_insert_with(|| {
                    unreached_count -= usize::from(specs[index].bounds.min > 0);
                    Counter::new(specs[index].bounds, remaining_amounts[index], allocator)
                });
                remaining_amounts[index] -= amount;
                updated_indices.push(index);
                (counter, amount)
            });
            counter_step.edge_amounts.push(amounts.collect());
        }
        counter_step.has_unreached_lower_bound = unreached_count > 0;
        counter_step.lower_bounded_counters =
            live_counters.values().copied().filter(|counter| counter.bounds.min > 0).collect();
        // Visit counts are doubled, and the mate array determines their parity.
        counter_step.log_value_count =
            live_counters.values().map(|counter| (counter.count_values() / 2.0).ceil().log2()).sum();
        updated_indices.sort_unstable();
        updated_indices.dedup();
        for index in updated_indices {
            let counter = live_counters[&index];
            counter_step.updated_counters.push((counter, remaining_amounts[index]));
            if remaining_amounts[index] == 0 {
                live_counters.remove(&index);
                allocator.release_field(counter.field);
            }
        }
        counter_steps.push(counter_step);
    }
    counter_steps
}

impl CounterStep {
    /// Adds the amounts of `chosen_edges`. Returns `None` if a counter can no longer end within its bounds.
    #[inline(always)]
    pub fn update_counters<const K: usize>(
        &self,
        state: &mut MateArray<K>,
        chosen_edges: [u32; 2],
        is_complete: bool,
    ) -> Option<()> {
        for edge in chosen_edges {
            for (counter, amount) in self.edge_amounts.get(edge as usize).map_or(&[][..], Vec::as_slice) {
                counter.add_amount(state, *amount)?;
            }
        }
        if is_complete {
            let mut counters = self.lower_bounded_counters.iter();
            let are_reached = counters.all(|counter| counter.reaches_lower_bound(state, 0));
            return (are_reached && !self.has_unreached_lower_bound).then_some(());
        }
        for &(counter, remaining_amount) in &self.updated_counters {
            counter.reaches_lower_bound(state, remaining_amount).then_some(())?;
            if remaining_amount == 0 {
                counter.field.write_value(state, 0);
            }
        }
        Some(())
    }
}

//! The complete transition function: the transitions of the mate array, filtered by the local rules.

use super::kernel::MateKernel;
use super::local_rules::LocalRules;
use super::mate_array::MateArray;
use super::transition::MateExpander;

/// Generates the successors of states for one step.
pub struct StateExpander<'a> {
    kernel: &'a MateKernel,
    step_index: usize,
    mate_expander: MateExpander<'a>,
}

impl<'a> StateExpander<'a> {
    pub fn new(kernel: &'a MateKernel, step_index: usize) -> Self {
        Self { kernel, step_index, mate_expander: MateExpander::new(&kernel.step_table, step_index) }
    }

    /// Has the parameters of [`MateExpander::expand_batch`].
    #[inline(always)]
    pub fn expand_batch<const K: usize>(
        &mut self,
        rows: &[u64],
        stride: usize,
        should_expand: impl Fn(&[u64]) -> bool,
        mut emit_successor: impl FnMut(usize, MateArray<K>, i64, [u32; 2]),
    ) {
        match &self.kernel.local_rules {
            None => self.mate_expander.expand_batch(rows, stride, should_expand, emit_successor),
            Some(rules) => self.expand_with_rules(rules, rows, stride, &should_expand, &mut emit_successor),
        }
    }

    /// Not inlined, so that the loops of a query without local rules stay small.
    #[inline(never)]
    fn expand_with_rules<const K: usize>(
        &mut self,
        rules: &LocalRules,
        rows: &[u64],
        stride: usize,
        should_expand: &dyn Fn(&[u64]) -> bool,
        emit_successor: &mut dyn FnMut(usize, MateArray<K>, i64, [u32; 2]),
    ) {
        let (step_table, step_index) = (&self.kernel.step_table, self.step_index);
        self.mate_expander.expand_batch(
            rows,
            stride,
            should_expand,
            |row_index, next_state, score, edges| {
                let state = MateArray::from_row(&rows[row_index * stride..]);
                if let Some((next_state, rule_score)) =
                    rules.apply_transition(step_table, step_index, state, next_state, edges)
                {
                    emit_successor(row_index, next_state, score + rule_score, edges);
                }
            },
        );
    }
}

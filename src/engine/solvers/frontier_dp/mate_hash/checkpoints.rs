//! Checkpointing: the forward pass keeps some layers, and a backward pass recomputes the others from them.

use super::forward_pass::{build_initial_layer, compute_next_layer};
use super::kernel::MateKernel;
use super::layer::Layer;
use crate::engine::solver::SearchContext;
use crate::runtime::Stop;

pub struct Checkpoints {
    /// Each kept layer with the index of the step that follows it, ascending.
    pub layers: Vec<(usize, Layer)>,
    pub final_layer: Layer,
}

impl Checkpoints {
    /// Runs all steps, and charges the states that they expand to `context`. Returns `None` if a layer
    /// exceeds the remaining node budget.
    ///
    /// With `needs_backward_pass`, every layer is kept up to `frontier_history_bytes`, and after that one in
    /// `sqrt(step_count)`.
    pub fn run_forward_pass<const K: usize>(
        kernel: &MateKernel,
        needs_backward_pass: bool,
        context: &mut SearchContext,
    ) -> Result<Option<Self>, Stop> {
        let (step_count, control) = (kernel.step_table.steps.len(), &kernel.control);
        let progress_scale = if needs_backward_pass { 0.5 } else { 1.0 };
        let (mut layers, mut current_layer) = (Vec::new(), build_initial_layer::<K>(kernel));
        let (mut spare_layer, mut retained_bytes) = (current_layer.clone(), 0);
        for step_index in 0..step_count {
            let state_count = current_layer.count_rows() as u64;
            if context.get_remaining_nodes().is_some_and(|remaining_count| state_count > remaining_count) {
                return Ok(None);
            }
            context.add_nodes(state_count);
            control.report_fraction(kernel.progress_fractions[step_index] * progress_scale);
            compute_next_layer::<K>(
                kernel,
                step_index,
                &mut current_layer,
                &mut spare_layer,
                retained_bytes,
            )?;
            std::mem::swap(&mut current_layer, &mut spare_layer);
            let has_spare_memory = retained_bytes < control.get_config().frontier_history_bytes
                && control.check_memory_limit(8 * retained_bytes as u64).is_ok();
            if needs_backward_pass && (has_spare_memory || step_index.is_multiple_of(step_count.isqrt())) {
                retained_bytes += spare_layer.count_bytes();
                let empty_layer = Layer::new(spare_layer.format, Vec::new());
                layers.push((step_index, std::mem::replace(&mut spare_layer, empty_layer)));
            }
        }
        Ok(Some(Self { layers, final_layer: current_layer }))
    }

    /// Calls `visit_step` for each step index from last to first, with the layers before and after that step.
    pub fn run_backward_pass<const K: usize>(
        &self,
        kernel: &MateKernel,
        mut visit_step: impl FnMut(usize, &Layer, &Layer) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let checkpoint_bytes: usize = self.layers.iter().map(|(_, layer)| layer.count_bytes()).sum();
        let (mut segment_end, mut end_layer) = (kernel.step_table.steps.len(), &self.final_layer);
        for (segment_start, checkpoint) in self.layers.iter().rev() {
            let mut recomputed: Vec<Layer> = Vec::new();
            for step_index in *segment_start..segment_end - 1 {
                let retained_bytes =
                    checkpoint_bytes + recomputed.iter().map(Layer::count_bytes).sum::<usize>();
                let mut next_layer = Layer::new(checkpoint.format, Vec::new());
                let layer = match recomputed.last_mut() {
                    Some(layer) => layer,
                    None => &mut checkpoint.clone(),
                };
                compute_next_layer::<K>(kernel, step_index, layer, &mut next_layer, retained_bytes)?;
                recomputed.push(next_layer);
            }
            let segment: Vec<&Layer> =
                [checkpoint].into_iter().chain(&recomputed).chain([end_layer]).collect();
            for (offset, pair) in segment.windows(2).enumerate().rev() {
                kernel.control.check_stop()?;
                kernel.control.report_fraction(1.0 - 0.5 * kernel.progress_fractions[segment_start + offset]);
                visit_step(segment_start + offset, pair[0], pair[1])?;
            }
            (segment_end, end_layer) = (*segment_start, checkpoint);
        }
        Ok(())
    }
}

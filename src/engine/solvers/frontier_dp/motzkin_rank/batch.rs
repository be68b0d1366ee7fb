//! The cache-blocked inner loops. One batch of passive half-words is loaded from the count table, updated for
//! every cell from the middle column to the border and back, and stored again.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;
use num_bigint::BigUint;

use super::count_table::CountTable;
use super::simd::{LANE_COUNT, LimbVector, add_counts, gather_limbs, scatter_add_counts, scatter_limbs};
use super::transitions::{HalfRow, TransitionTable};
use crate::engine::solvers::frontier_dp::limbs::Radix;
use crate::runtime::{Control, Stop};

/// The parameters of the DP step at one cell.
pub struct CellStep<'a> {
    pub transitions: &'a TransitionTable,
    pub is_leftward: bool,
    /// Whether there is an edge to the next cell in scan order.
    pub has_next_edge: bool,
    pub has_down_edge: bool,
    pub is_required: bool,
    /// Whether the edge to the next cell may close a loop, which needs no required cell to follow.
    pub may_close_loop: bool,
}

/// The consecutive steps in one half, between two crossings of the middle column.
pub struct Stage<'a> {
    pub half_row: &'a HalfRow<'a>,
    pub steps: &'a [CellStep<'a>],
    pub radix: Radix,
    /// Sufficient for every count at the end of the stage.
    pub limb_count: usize,
    pub table: &'a CountTable,
    pub control: &'a Control,
}

#[derive(Default)]
pub struct StageResult {
    /// The bit length of the largest count.
    pub max_bit_length: usize,
    /// The loops that were closed.
    pub loop_count: BigUint,
}

impl StageResult {
    pub fn merge_with(self, other: Self) -> Self {
        Self {
            max_bit_length: self.max_bit_length.max(other.max_bit_length),
            loop_count: self.loop_count + other.loop_count,
        }
    }
}

/// The location of a block's counts in a [`BatchBuffer`].
#[derive(Clone, Copy)]
struct BlockSlot {
    offset: u32,
    length: u32,
    /// If false, all counts are 0, whatever the vectors contain. Walls make many blocks 0.
    is_live: bool,
}

impl BlockSlot {
    fn get_range(self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.length as usize
    }
}

/// A thread's working copy of one batch.
#[derive(Default)]
pub struct BatchBuffer {
    vectors: Vec<LimbVector>,
    slots: Vec<BlockSlot>,
    /// For each block, `is_live` when it was loaded.
    was_live: Vec<bool>,
}

/// The size of a [`BatchBuffer`] for the largest batch, per limb.
pub fn compute_buffer_bytes_per_limb(half_row: &HalfRow) -> usize {
    let mut block_counts = vec![0; half_row.passive_words.words.len()];
    half_row.blocks.iter().for_each(|block| block_counts[block.passive_height] += 1);
    let count_vectors = |ranges: &Vec<Range<usize>>| {
        let pairs = ranges.iter().zip(&block_counts);
        pairs.map(|(range, block_count)| range.len().div_ceil(LANE_COUNT) * block_count).sum::<usize>()
    };
    half_row.passive_words.batches.iter().map(count_vectors).max().unwrap_or(0) * size_of::<LimbVector>()
}

/// Applies the steps of `stage` to the batch at `batch_index`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn process_batch(
    buffer: &mut BatchBuffer,
    stage: &Stage<'_>,
    batch_index: usize,
) -> Result<StageResult, Stop> {
    let ranges = &stage.half_row.passive_words.batches[batch_index];
    let mut loop_count = BigUint::ZERO;
    stage.control.check_stop()?;
    buffer.load_counts(stage, ranges);
    if !buffer.was_live.contains(&true) {
        return Ok(StageResult::default());
    }
    for step in stage.steps {
        if buffer.vectors.len() > 1 << 16 {
            stage.control.check_stop()?;
        }
        // The all-blank passive half-word is the first of batch 0.
        if let Some(block) =
            step.transitions.closing_block.filter(|_| batch_index == 0 && step.may_close_loop)
        {
            loop_count += buffer.read_first_count(block, stage);
        }
        buffer.apply_step(step, stage, ranges);
    }
    Ok(StageResult { max_bit_length: buffer.store_counts(stage, ranges)?, loop_count })
}

// Inlining compiles these for each target of `process_batch`. `ranges` is the batch's range at each height.
impl BatchBuffer {
    #[inline(always)]
    fn load_counts(&mut self, stage: &Stage, ranges: &[Range<usize>]) {
        self.slots.clear();
        let mut end = 0;
        self.slots.extend(stage.half_row.blocks.iter().map(|block| {
            let length = (ranges[block.passive_height].len().div_ceil(LANE_COUNT) * stage.limb_count) as u32;
            end += length;
            BlockSlot { offset: end - length, length, is_live: false }
        }));
        if self.vectors.len() < end as usize {
            // Freeing the old allocation first lowers the peak memory.
            self.vectors = Vec::new();
            self.vectors.resize(end as usize, LimbVector::default());
        }
        let limb_count = stage.limb_count;
        let planes: Vec<_> = (0..limb_count).map(|limb_index| stage.table.get_plane(limb_index)).collect();
        for (block, slot) in
            stage.half_row.blocks.iter().zip(&mut self.slots).filter(|(_, slot)| slot.length > 0)
        {
            let (range, vectors) = (&ranges[block.passive_height], &mut self.vectors[slot.get_range()]);
            let (first_rank, mut set_bits) = (block.get_first_rank(range), LimbVector::default());
            for (limb_index, plane) in planes.iter().enumerate() {
                let vectors = &mut vectors[limb_index..];
                match plane {
                    Some(plane) if block.stride == 1 => set_bits.merge_bits(gather_limbs(
                        vectors,
                        limb_count,
                        &plane[first_rank..],
                        1,
                        range.len(),
                    )),
                    Some(plane) => {
                        let limbs = &plane[first_rank..];
                        set_bits.merge_bits(gather_limbs(
                            vectors,
                            limb_count,
                            limbs,
                            block.stride,
                            range.len(),
                        ))
                    }
                    None => vectors
                        .iter_mut()
                        .step_by(limb_count)
                        .for_each(|vector| *vector = LimbVector::default()),
                }
            }
            slot.is_live = set_bits.reduce_or() != 0;
        }
        self.was_live.clear();
        self.was_live.extend(self.slots.iter().map(|slot| slot.is_live));
    }

    /// Returns the bit length of the largest count.
    #[inline(always)]
    fn store_counts(&mut self, stage: &Stage, ranges: &[Range<usize>]) -> Result<usize, Stop> {
        let mut max_bit_length = 0;
        for limb_index in 0..stage.limb_count {
            let iter_groups =
                |slot: &BlockSlot| self.vectors[slot.get_range()].chunks_exact(stage.limb_count);
            let uses_limb = |slot: &BlockSlot| {
                slot.is_live && iter_groups(slot).any(|group| group[limb_index].reduce_or() != 0)
            };
            let plane = match stage.table.get_plane(limb_index) {
                Some(plane) => plane,
                None if self.slots.iter().any(uses_limb) => {
                    stage.table.get_or_allocate_plane(limb_index, stage.control)?
                }
                None => continue,
            };
            let mut set_bits = LimbVector::default();
            for ((block, slot), &was_live) in
                stage.half_row.blocks.iter().zip(&self.slots).zip(&self.was_live)
            {
                let range = &ranges[block.passive_height];
                if slot.is_live {
                    let (vectors, limbs) = (
                        &self.vectors[slot.get_range()][limb_index..],
                        &plane[block.get_first_rank(range)..],
                    );
                    set_bits.merge_bits(match block.stride {
                        1 => scatter_limbs(vectors, stage.limb_count, limbs, 1, range.len()),
                        stride => scatter_limbs(vectors, stage.limb_count, limbs, stride, range.len()),
                    });
                } else if was_live {
                    let first_rank = block.get_first_rank(range);
                    (0..range.len())
                        .for_each(|index| plane[first_rank + index * block.stride].store(0, Relaxed));
                }
            }
            if let Some(top_bit) = set_bits.reduce_or().checked_ilog2() {
                max_bit_length = limb_index * stage.radix.limb_bits as usize + top_bit as usize + 1;
            }
        }
        Ok(max_bit_length)
    }

    /// Decides the edge from the current cell to the next. An endpoint that remains at the current cell takes
    /// the down edge.
    #[inline(always)]
    fn apply_step(&mut self, step: &CellStep, stage: &Stage, ranges: &[Range<usize>]) {
        let (transitions, radix) = (step.transitions, stage.radix);
        for &[saturated, left_blank, right_blank] in &transitions.extensions {
            let (current_blank, next_blank) =
                if step.is_leftward { (right_blank, left_blank) } else { (left_blank, right_blank) };
            if !step.is_required {
                self.add_block(saturated, current_blank, radix);
            }
            if step.has_next_edge {
                self.add_block(saturated, next_blank, radix);
            }
            self.slots.swap(saturated as usize, current_blank as usize);
            if !(step.has_next_edge && step.has_down_edge) {
                self.clear_block(saturated);
            }
        }
        for &[saturated, both_blank, bracket_pair] in &transitions.creations {
            if step.has_next_edge && step.has_down_edge {
                self.add_block(bracket_pair, both_blank, radix);
            }
            if step.is_required {
                self.slots.swap(saturated as usize, both_blank as usize);
            } else {
                self.add_block(both_blank, saturated, radix);
            }
            self.clear_block(saturated);
        }
        if step.has_next_edge {
            for &[saturated, source] in &transitions.joins {
                self.add_block(saturated, source, radix);
            }
            for &[saturated, source, bracket_index] in &transitions.passive_joins {
                self.add_flipped_block(saturated, source, bracket_index, stage, ranges);
            }
        }
        if !step.has_down_edge {
            let blocks = &transitions.endpoint_blocks[usize::from(step.is_leftward)];
            blocks.iter().for_each(|&block| self.clear_block(block));
        }
    }

    #[inline(always)]
    fn clear_block(&mut self, block: u32) {
        self.slots[block as usize].is_live = false;
    }

    /// Returns `None` if `source` is not live. Otherwise marks `target` live, and returns the vectors of both
    /// and whether `target` was live before.
    #[inline(always)]
    fn borrow_operands(
        &mut self,
        target: u32,
        source: u32,
    ) -> Option<(&mut [LimbVector], &[LimbVector], bool)> {
        let (target_slot, source_slot) = (self.slots[target as usize], self.slots[source as usize]);
        if !source_slot.is_live {
            return None;
        }
        self.slots[target as usize].is_live = true;
        let [sums, addends] = self
            .vectors
            .get_disjoint_mut([target_slot.get_range(), source_slot.get_range()])
            .expect("the slots of target and source are disjoint");
        Some((sums, addends, target_slot.is_live))
    }

    #[inline(always)]
    fn add_block(&mut self, target: u32, source: u32, radix: Radix) {
        let Some((sums, addends, was_live)) = self.borrow_operands(target, source) else { return };
        if was_live { add_counts(sums, addends, radix) } else { sums.copy_from_slice(addends) }
    }

    /// Adds each count of `source` to the count of `target` whose passive half-word has the unmatched bracket
    /// at `bracket_index` flipped.
    #[inline(always)]
    fn add_flipped_block(
        &mut self,
        target: u32,
        source: u32,
        bracket_index: u32,
        stage: &Stage,
        ranges: &[Range<usize>],
    ) {
        let Some((sums, addends, was_live)) = self.borrow_operands(target, source) else { return };
        if !was_live {
            sums.fill(LimbVector::default());
        }
        let height = stage.half_row.blocks[source as usize].passive_height;
        let flipped_indices = &stage.half_row.passive_words.flipped_indices[height][bracket_index as usize]
            [ranges[height].clone()];
        let range_start = ranges[height - 2].start;
        let targets = flipped_indices.iter().map(|&index| index as usize - range_start);
        scatter_add_counts(sums, addends, targets, stage.limb_count, stage.radix);
    }

    fn read_first_count(&self, block: u32, stage: &Stage) -> BigUint {
        let slot = self.slots[block as usize];
        let limb_count = if slot.is_live { stage.limb_count } else { 0 };
        stage
            .radix
            .decode_limbs(self.vectors[slot.get_range()][..limb_count].iter().map(|vector| vector.0[0]))
    }
}

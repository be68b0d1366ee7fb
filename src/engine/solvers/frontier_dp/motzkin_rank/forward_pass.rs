//! The forward pass over all cells, with its time and memory estimates.
//!
//! Rows are scanned in serpentine order, so that two consecutive half rows lie on the same side of the
//! middle column and form one [`Stage`].

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::batch::{BatchBuffer, CellStep, Stage, StageResult, compute_buffer_bytes_per_limb, process_batch};
use super::count_table::CountTable;
use super::motzkin_word::{MotzkinWord, Symbol};
use super::oriented_grid::{OrientedGrid, Site};
use super::perfect_hash::{Half, PerfectHash};
use super::transitions::HalfRow;
use crate::engine::solvers::frontier_dp::limbs::Radix;
use crate::runtime::{Control, Stop};

/// On a wide grid without walls, each unit square multiplies the count by about 1.74, or 2^0.8.
const BITS_PER_SQUARE: f64 = 0.8;

/// The time for one limb of one state at one cell.
const SECONDS_PER_LIMB: f64 = 0.5e-9;

/// Modular reduction is slow, so it is deferred until a count exceeds this many limbs.
const MAX_LIMBS_WITH_MODULUS: usize = 12;

fn get_max_limb_count(modulus: Option<u64>) -> f64 {
    modulus.map_or(f64::INFINITY, |_| MAX_LIMBS_WITH_MODULUS as f64)
}

pub fn estimate_seconds(grid: &OrientedGrid, modulus: Option<u64>) -> f64 {
    let mean_limb_count =
        get_max_limb_count(modulus).min(1.0 + BITS_PER_SQUARE * grid.count_unit_squares() as f64 / 120.0);
    // The constant models narrow grids, which leave SIMD lanes empty and have a fixed cost per stage.
    let state_count = grid.count_states() + 200.0;
    state_count * grid.sites.len() as f64 * mean_limb_count * SECONDS_PER_LIMB
}

/// Fails early if a lower bound on the memory exceeds the limit. Walls and required cells can keep counts
/// small, so with those the bound assumes one limb.
fn check_min_memory(
    grid: &OrientedGrid,
    radix: Radix,
    modulus: Option<u64>,
    control: &Control,
) -> Result<(), Stop> {
    let (state_count, square_count) = (grid.count_states(), grid.count_unit_squares());
    let is_unconstrained = grid.width >= 12
        && square_count >= (grid.row_count - 1) * (grid.width - 1)
        && grid.sites.iter().all(|site| !site.is_required);
    let min_bit_length = if is_unconstrained { 0.85 * BITS_PER_SQUARE * square_count as f64 } else { 0.0 };
    let limb_count =
        (min_bit_length / f64::from(radix.limb_bits)).ceil().clamp(1.0, get_max_limb_count(modulus));
    control.check_memory_limit((8.0 * state_count * limb_count) as u64)?;
    control.check_index_limit((state_count as usize).min(usize::MAX / 8), 8)
}

/// An upper bound on the bits that a count gains in `step_count` steps. After a step, an unsaturated block is
/// the sum of at most two unsaturated blocks and a saturated one, and a saturated block is the sum of at most
/// `width / 2 + 1` unsaturated ones.
fn compute_max_bit_growth(step_count: usize, width: usize) -> usize {
    let apply_step = |(unsaturated, saturated): (u128, u128), _| {
        (2 * unsaturated + saturated, (width as u128 / 2 + 1) * unsaturated)
    };
    let (unsaturated, saturated) = (0..step_count).fold((1, 1), apply_step);
    unsaturated.max(saturated).ilog2() as usize + 1
}

pub fn build_perfect_hash(grid: &OrientedGrid, control: &Control) -> PerfectHash {
    PerfectHash::new(grid.width, grid.get_initial_height(), control.get_config().ranked_batch_word_count)
}

pub fn choose_thread_count(hash: &PerfectHash, control: &Control) -> usize {
    if hash.state_count < control.get_config().ranked_parallel_state_count {
        1
    } else {
        control.get_thread_count().min(hash.right.batches.len())
    }
}

/// With a `modulus`, the result is only congruent to the count.
pub fn count_paths(grid: &OrientedGrid, modulus: Option<u64>, control: &Control) -> Result<BigUint, Stop> {
    let radix = Radix::new(control);
    check_min_memory(grid, radix, modulus, control)?;
    let hash = build_perfect_hash(grid, control);
    let half_rows = [Half::Left, Half::Right].map(|half| HalfRow::new(&hash, half));
    let thread_count = choose_thread_count(&hash, control);
    let bytes_per_limb =
        thread_count * half_rows.iter().map(compute_buffer_bytes_per_limb).max().unwrap_or(0);
    let buffers: Vec<Mutex<BatchBuffer>> = (0..thread_count).map(|_| Mutex::default()).collect();

    let mut table = CountTable::new(hash.state_count);
    table.reserve_limbs(1, bytes_per_limb, control)?;
    let initial_rank = hash.find_rank(build_border_state(&grid.entry_columns));
    table.get_or_allocate_plane(0, control)?[initial_rank].store(1, Relaxed);
    let cell_count = grid.sites.len();
    let last_required_step = (0..cell_count)
        .rfind(|&step_index| grid.sites[get_site_index(grid, step_index)].is_required)
        .unwrap_or(0);
    let mut remaining_steps = (0..cell_count)
        .map(|step_index| build_step(grid, &half_rows, step_index, last_required_step))
        .peekable();
    let (mut max_bit_length, mut loop_count, mut processed_cell_count) = (1, BigUint::ZERO, 0);
    while let Some(&(half_index, _)) = remaining_steps.peek() {
        let steps_in_half = std::iter::from_fn(|| remaining_steps.next_if(|next| next.0 == half_index));
        let steps: Vec<_> = steps_in_half.map(|(_, step)| step).collect();
        let limb_count = (max_bit_length + compute_max_bit_growth(steps.len(), grid.width))
            .div_ceil(radix.limb_bits as usize);
        table.reserve_limbs(limb_count, limb_count * bytes_per_limb, control)?;
        let stage = Stage {
            half_row: &half_rows[half_index],
            steps: &steps,
            radix,
            limb_count,
            table: &table,
            control,
        };
        let result = run_stage(&stage, &buffers)?;
        max_bit_length = result.max_bit_length;
        loop_count += result.loop_count;
        processed_cell_count += steps.len();
        if let Some(modulus) = modulus
            && max_bit_length > MAX_LIMBS_WITH_MODULUS * radix.limb_bits as usize
        {
            table.reduce_counts(radix, modulus, control)?;
            max_bit_length = u64::BITS as usize;
        }
        // Progress is quadratic, because later rows have more limbs.
        let cell_fraction = processed_cell_count as f64 / cell_count as f64;
        control.report_fraction(cell_fraction * (0.3 + 0.7 * cell_fraction));
        control.report_nodes((hash.state_count * steps.len()) as u64);
    }
    Ok(match grid.exit_column {
        Some(column) => table.read_count(hash.find_rank(build_border_state(&[column])), radix),
        None => loop_count,
    })
}

/// Converts an index in serpentine order to one in row-major order.
fn get_site_index(grid: &OrientedGrid, step_index: usize) -> usize {
    let (row, offset) = (step_index / grid.width, step_index % grid.width);
    row * grid.width + if row.is_multiple_of(2) { offset } else { grid.width - 1 - offset }
}

/// Returns the index into `half_rows` of the active half, and the step at `step_index`.
fn build_step<'a>(
    grid: &OrientedGrid,
    half_rows: &'a [HalfRow; 2],
    step_index: usize,
    last_required_step: usize,
) -> (usize, CellStep<'a>) {
    let (site_index, is_leftward) = (get_site_index(grid, step_index), step_index / grid.width % 2 == 1);
    let (half_index, transitions, has_next_edge) = if (step_index + 1).is_multiple_of(grid.width) {
        let half_index = usize::from(!is_leftward);
        (half_index, &half_rows[half_index].row_end_transitions, false)
    } else {
        let left_site_index = site_index - usize::from(is_leftward);
        let (column, middle_column) = (left_site_index % grid.width, half_rows[0].transitions.len());
        let half_index = usize::from(column >= middle_column);
        let transitions = &half_rows[half_index].transitions[column - half_index * middle_column];
        (half_index, transitions, grid.sites[left_site_index].has_right_edge)
    };
    let Site { has_down_edge, is_required, .. } = grid.sites[site_index];
    let may_close_loop = has_next_edge && grid.exit_column.is_none() && step_index + 1 >= last_required_step;
    (
        half_index,
        CellStep { transitions, is_leftward, has_next_edge, has_down_edge, is_required, may_close_loop },
    )
}

/// The state with brackets at `columns` only: none, one closing bracket, or a matching pair.
fn build_border_state(columns: &[usize]) -> MotzkinWord {
    let brackets = columns.iter().rev().zip([Symbol::Close, Symbol::Open]);
    brackets.fold(MotzkinWord::default(), |word, (&column, symbol)| word.with_symbol(column, symbol))
}

/// Runs one worker for each of `buffers`. Workers claim batches from a shared counter, last batch first.
fn run_stage(stage: &Stage, buffers: &[Mutex<BatchBuffer>]) -> Result<StageResult, Stop> {
    let claimed_count = AtomicUsize::new(0);
    let run_worker = |buffer: &Mutex<BatchBuffer>| {
        let mut buffer = buffer.lock().expect("each buffer has one worker");
        let (batch_count, mut result) = (stage.half_row.passive_words.batches.len(), StageResult::default());
        while let Some(batch_index) = batch_count.checked_sub(claimed_count.fetch_add(1, Relaxed) + 1) {
            result = result.merge_with(process_batch(&mut buffer, stage, batch_index)?);
        }
        Ok(result)
    };
    match buffers {
        [buffer] => run_worker(buffer),
        _ => stage.control.run_in_pool(|| {
            buffers.par_iter().map(run_worker).try_reduce(StageResult::default, |a, b| Ok(a.merge_with(b)))
        }),
    }
}

//! The count of every frontier state, indexed by rank, as one array per limb.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use crate::engine::solvers::frontier_dp::limbs::Radix;
use crate::runtime::{Control, Stop};

/// One limb of every count. Threads access disjoint elements; the atomics only let them share the slice.
pub type LimbPlane = [AtomicU64];

pub struct CountTable {
    state_count: usize,
    /// The memory that the kernel uses outside this table.
    overhead_bytes: usize,
    /// Least significant first. A plane is allocated when a count first needs it.
    planes: Vec<OnceLock<Result<Vec<AtomicU64>, Stop>>>,
}

impl CountTable {
    pub fn new(state_count: usize) -> Self {
        Self { state_count, overhead_bytes: 0, planes: Vec::new() }
    }

    /// Lets counts grow to `limb_count` limbs, and counts `overhead_bytes` against the memory limit.
    pub fn reserve_limbs(
        &mut self,
        limb_count: usize,
        overhead_bytes: usize,
        control: &Control,
    ) -> Result<(), Stop> {
        self.planes.resize_with(limb_count.max(self.planes.len()), OnceLock::new);
        self.overhead_bytes = self.overhead_bytes.max(overhead_bytes);
        self.check_memory_limit(self.planes.iter().filter_map(OnceLock::get).count(), control)
    }

    fn check_memory_limit(&self, plane_count: usize, control: &Control) -> Result<(), Stop> {
        control
            .check_memory_limit(8 * self.state_count as u64 * plane_count as u64 + self.overhead_bytes as u64)
    }

    /// Returns `None` if the plane is not allocated, in which case that limb is 0 in every count.
    pub fn get_plane(&self, limb_index: usize) -> Option<&LimbPlane> {
        self.planes[limb_index].get()?.as_deref().ok()
    }

    pub fn get_or_allocate_plane(&self, limb_index: usize, control: &Control) -> Result<&LimbPlane, Stop> {
        let allocate_plane = || {
            self.check_memory_limit(limb_index + 1, control)?;
            let mut plane = Vec::with_capacity(self.state_count);
            while plane.len() < self.state_count {
                control.check_stop()?;
                plane.resize_with(self.state_count.min(plane.len() + (1 << 20)), AtomicU64::default);
            }
            Ok(plane)
        };
        self.planes[limb_index].get_or_init(allocate_plane).as_deref().map_err(|&stop| stop)
    }

    /// Replaces every count with its remainder modulo `modulus`.
    pub fn reduce_counts(&self, radix: Radix, modulus: u64, control: &Control) -> Result<(), Stop> {
        let planes = (0..self.planes.len()).map(|limb_index| self.get_or_allocate_plane(limb_index, control));
        let planes: Vec<&LimbPlane> = planes.collect::<Result<_, _>>()?;
        let mut limbs = vec![0; planes.len()];
        for rank in 0..self.state_count {
            control.poll_stop(rank as u64)?;
            limbs.iter_mut().zip(&planes).for_each(|(limb, plane)| *limb = plane[rank].load(Relaxed));
            radix.reduce_limbs(&mut limbs, modulus);
            limbs.iter().zip(&planes).for_each(|(&limb, plane)| plane[rank].store(limb, Relaxed));
        }
        Ok(())
    }

    pub fn read_count(&self, rank: usize, radix: Radix) -> BigUint {
        let load_limb = |limb_index| self.get_plane(limb_index).map_or(0, |plane| plane[rank].load(Relaxed));
        radix.decode_limbs((0..self.planes.len()).map(load_limb))
    }
}

//! How far the running query has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A reading of the progress of the running query.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The nodes, or states, processed so far.
    pub node_count: u64,
    /// The estimated fraction that is done, from 0 to 1; 0 while there is no estimate.
    pub fraction: f64,
}

/// Written by the solvers' threads, and read by a front end.
#[derive(Debug, Default)]
pub struct ProgressMeter {
    node_count: AtomicU64,
    /// The bits of an `f64`.
    fraction: AtomicU64,
}

impl ProgressMeter {
    pub fn get_progress(&self) -> Progress {
        Progress {
            node_count: self.node_count.load(Relaxed),
            fraction: f64::from_bits(self.fraction.load(Relaxed)),
        }
    }

    pub fn reset_progress(&self) {
        self.node_count.store(0, Relaxed);
        self.set_fraction(0.0);
    }

    pub fn add_nodes(&self, node_count: u64) {
        self.node_count.fetch_add(node_count, Relaxed);
    }

    pub fn set_fraction(&self, fraction: f64) {
        self.fraction.store(fraction.to_bits(), Relaxed);
    }
}

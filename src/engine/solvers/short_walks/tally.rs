//! The totals that all threads of one search add to.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::runtime::{Control, Stop};

/// Why a search ended early.
pub enum Interruption {
    Stop(Stop),
    BudgetExhausted,
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

pub struct Tally<'a> {
    control: &'a Control,
    node_budget: u64,
    node_count: AtomicU64,
    /// The sum of the goal weights of the paths of each depth.
    weights_by_depth: Mutex<Vec<u128>>,
}

impl<'a> Tally<'a> {
    pub fn new(max_depth: usize, node_budget: u64, control: &'a Control) -> Self {
        let weights_by_depth = Mutex::new(vec![0; max_depth + 1]);
        Self { control, node_budget, node_count: AtomicU64::new(0), weights_by_depth }
    }

    /// Charges `node_count` nodes and polls the stop flag. The nodes of a whole search do not depend on the
    /// threads, so neither does whether it exhausts its budget.
    pub fn charge_nodes(&self, node_count: u64) -> Result<(), Interruption> {
        self.control.report_nodes(node_count);
        if self.node_count.fetch_add(node_count, Relaxed) + node_count > self.node_budget {
            return Err(Interruption::BudgetExhausted);
        }
        Ok(self.control.check_stop()?)
    }

    /// Adds `multiplicity` times `weights`, whose first element is for `first_depth`.
    pub fn add_weights(&self, first_depth: usize, weights: &[u64], multiplicity: u64) {
        let mut totals = self.weights_by_depth.lock().unwrap_or_else(PoisonError::into_inner);
        for (total, &weight) in totals[first_depth..].iter_mut().zip(weights) {
            *total += u128::from(weight) * u128::from(multiplicity);
        }
    }

    pub fn get_node_count(&self) -> u64 {
        self.node_count.load(Relaxed).min(self.node_budget)
    }

    pub fn into_weights_by_depth(self) -> Vec<u128> {
        self.weights_by_depth.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

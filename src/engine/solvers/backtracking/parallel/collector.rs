//! Mergeable accumulators of the paths that a search finds, one for each kind of query.

use std::sync::Arc;

use num_bigint::BigUint;

use super::task::FoundPath;
use crate::engine::problem::undirected::CanonicalPathFilter;
use crate::ir::{Count, Objective, Path, UNREACHED};

pub trait Collector: Send + Sized {
    /// Whether results that are earlier in search order are needed first.
    const IS_ORDERED: bool = false;

    fn add_path(&mut self, path: &FoundPath);

    /// Adds paths that were counted without enumeration. Only a total count receives any.
    fn add_path_count(&mut self, _path_count: BigUint) {}

    /// The cost of [`add_path`](Self::add_path), in search nodes.
    fn estimate_work(_path: &FoundPath) -> i64 {
        0
    }

    /// An empty collector with the same options.
    fn create_empty(&self) -> Self;

    /// Adds the results of the next partition in search order.
    fn merge_next(&mut self, next: Self);

    /// Whether the search must pause until this is drained.
    fn is_full(&self) -> bool {
        false
    }

    /// The cost that further paths must improve on, if there is one.
    fn get_incumbent_cost(&self) -> Option<(Objective, u64)> {
        None
    }
}

/// Counts paths, in total or by length.
#[derive(Default)]
pub struct PathCounter {
    /// Each of these paths takes a search node, so 64 bits suffice.
    enumerated_count: u64,
    /// The paths from [`Collector::add_path_count`].
    bulk_count: BigUint,
    /// Indexed by the number of moves, under `by length`.
    counts_by_length: Option<Vec<u64>>,
    /// Under `undirected`, selects one of the paths that have the same edges.
    canonical_filter: Option<Arc<CanonicalPathFilter>>,
}

impl PathCounter {
    pub fn new(is_by_length: bool, canonical_filter: Option<Arc<CanonicalPathFilter>>) -> Self {
        Self { counts_by_length: is_by_length.then(Vec::new), canonical_filter, ..Self::default() }
    }

    pub fn into_count(self) -> Count {
        match self.counts_by_length {
            Some(counts) => Count::from_counts_by_length((0..).zip(counts.into_iter().map(Into::into))),
            None => Count::from_total(self.bulk_count + self.enumerated_count),
        }
    }
}

impl Collector for PathCounter {
    #[inline]
    fn add_path(&mut self, path: &FoundPath) {
        if self.canonical_filter.as_ref().is_some_and(|filter| !filter.is_canonical(path.cells)) {
            return;
        }
        self.enumerated_count += 1;
        if let Some(counts) = &mut self.counts_by_length {
            counts.resize(counts.len().max(path.cells.len()), 0);
            counts[path.cells.len() - 1] += 1;
        }
    }

    fn add_path_count(&mut self, path_count: BigUint) {
        self.bulk_count += path_count;
    }

    fn create_empty(&self) -> Self {
        Self::new(self.counts_by_length.is_some(), self.canonical_filter.clone())
    }

    fn merge_next(&mut self, next: Self) {
        self.enumerated_count += next.enumerated_count;
        self.bulk_count += next.bulk_count;
        if let (Some(counts), Some(next_counts)) = (&mut self.counts_by_length, next.counts_by_length) {
            counts.resize(counts.len().max(next_counts.len()), 0);
            counts.iter_mut().zip(next_counts).for_each(|(count, next_count)| *count += next_count);
        }
    }
}

/// The best path so far in branch and bound; of several, the first in search order.
pub struct Incumbent {
    objective: Objective,
    pub path: Option<Path>,
}

impl Incumbent {
    pub fn new(objective: Objective) -> Self {
        Self { objective, path: None }
    }
}

impl Collector for Incumbent {
    const IS_ORDERED: bool = true;

    /// The task's cost window admits only improvements, so every `path` replaces the incumbent.
    fn add_path(&mut self, path: &FoundPath) {
        let incumbent = self.path.get_or_insert_default();
        incumbent.cells.truncate(path.common_prefix_length);
        incumbent.cells.extend_from_slice(&path.cells[incumbent.cells.len()..]);
        incumbent.cost = path.cost;
    }

    fn create_empty(&self) -> Self {
        Self::new(self.objective)
    }

    fn merge_next(&mut self, next: Self) {
        if let Some(path) = next.path
            && self
                .path
                .as_ref()
                .is_none_or(|best| self.objective.get_better_costs(best.cost).contains(path.cost))
        {
            self.path = Some(path);
        }
    }

    fn get_incumbent_cost(&self) -> Option<(Objective, u64)> {
        Some((self.objective, self.path.as_ref()?.cost))
    }
}

/// Counts the paths through each cell.
pub struct HeatmapCollector {
    pub path_counts: Vec<u64>,
    /// For each cell, the id of the last path through it, so that a walk that revisits it counts once.
    last_path_ids: Vec<u64>,
    path_id: u64,
}

impl HeatmapCollector {
    pub fn new(cell_count: usize) -> Self {
        Self { path_counts: vec![0; cell_count], last_path_ids: vec![0; cell_count], path_id: 0 }
    }
}

impl Collector for HeatmapCollector {
    fn add_path(&mut self, path: &FoundPath) {
        self.path_id += 1;
        for &cell in path.cells {
            let last_path_id = std::mem::replace(&mut self.last_path_ids[cell as usize], self.path_id);
            self.path_counts[cell as usize] += u64::from(last_path_id != self.path_id);
        }
    }

    fn estimate_work(path: &FoundPath) -> i64 {
        path.cells.len() as i64 / 16
    }

    fn create_empty(&self) -> Self {
        Self::new(self.path_counts.len())
    }

    fn merge_next(&mut self, next: Self) {
        self.path_counts
            .iter_mut()
            .zip(next.path_counts)
            .for_each(|(count, next_count)| *count += next_count);
    }
}

/// Finds, for each cell, the minimum cost of a path that ends there.
pub struct MinCostCollector {
    pub min_costs: Vec<u64>,
}

impl MinCostCollector {
    pub fn new(cell_count: usize) -> Self {
        Self { min_costs: vec![UNREACHED; cell_count] }
    }
}

impl Collector for MinCostCollector {
    fn add_path(&mut self, path: &FoundPath) {
        let min_cost = &mut self.min_costs[path.cells[path.cells.len() - 1] as usize];
        *min_cost = path.cost.min(*min_cost);
    }

    fn create_empty(&self) -> Self {
        Self::new(self.min_costs.len())
    }

    fn merge_next(&mut self, next: Self) {
        self.min_costs
            .iter_mut()
            .zip(next.min_costs)
            .for_each(|(cost, next_cost)| *cost = next_cost.min(*cost));
    }
}

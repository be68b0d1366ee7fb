//! Deterministic parallel depth-first search: the results are the same on any number of threads.
//!
//! The search tree is split into partitions, which are kept in search order. They run in rounds of fixed
//! work, each with its own collector, and collectors are merged only in that order.

use rayon::prelude::*;

use super::collector::Collector;
use super::task::{SearchTask, TaskYield};
use crate::engine::abort::Abort;
use crate::runtime::Control;

/// The work of a partition in a round doubles between these. It starts small, so that the first path
/// arrives early and a small search never starts a thread.
const MIN_WORK_PER_ROUND: i64 = 1 << 8;
const MAX_WORK_PER_ROUND: i64 = 1 << 16;
/// Splitting copies the board, so all partitions together hold at most this many cells.
const MAX_TOTAL_CELL_COUNT: usize = 1 << 22;

pub struct ParallelSearch<C> {
    /// Never empty. The first holds the results of a gapless prefix of the search.
    partitions: Vec<Partition<C>>,
    control: Control,
    work_per_round: i64,
    max_partition_count: usize,
}

/// Why a search ended, other than by an [`Abort`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Termination {
    /// It visited the whole tree, or filled its collector.
    Completed,
    BudgetExhausted,
}

/// A contiguous range of the search order.
struct Partition<C> {
    /// `None` once it has finished or aborted.
    task: Option<Box<dyn SearchTask>>,
    collector: C,
    abort: Option<Abort>,
    node_count: u64,
}

impl<C: Collector> ParallelSearch<C> {
    pub fn new(task: Box<dyn SearchTask>, collector: C, cell_count: usize, control: &Control) -> Self {
        Self {
            partitions: vec![Partition::new(task, collector)],
            control: control.clone(),
            work_per_round: MIN_WORK_PER_ROUND,
            max_partition_count: MAX_TOTAL_CELL_COUNT / cell_count,
        }
    }

    /// The results up to the first unfinished subtree.
    pub fn get_prefix_collector(&mut self) -> &mut C {
        &mut self.partitions[0].collector
    }

    /// The nodes up to the first unfinished subtree.
    pub fn get_prefix_node_count(&self) -> u64 {
        self.partitions[0].node_count
    }

    /// Runs until the search completes or a round ends past `node_budget`. With a budget it runs on one
    /// thread, so that whether it completes is deterministic.
    pub fn run_within_budget(&mut self, node_budget: Option<u64>) -> Result<Termination, Abort> {
        while !self.partitions[0].collector.is_full() && self.has_remaining_work()? {
            match node_budget {
                Some(budget) if self.get_prefix_node_count() > budget => {
                    return Ok(Termination::BudgetExhausted);
                }
                Some(_) => self.run_round_on_threads(1),
                None => self.run_round(),
            }
        }
        Ok(Termination::Completed)
    }

    /// The results and the node count of all partitions, including those after an unfinished one.
    pub fn merge_all_partitions(mut self) -> (C, u64) {
        let mut merged = self.partitions.remove(0);
        self.partitions.into_iter().for_each(|next| merged.merge_next(next));
        (merged.collector, merged.node_count)
    }

    /// Fails if the prefix has aborted, or if work remains after a stop.
    pub fn has_remaining_work(&self) -> Result<bool, Abort> {
        match &self.partitions[0] {
            Partition { abort: Some(abort), .. } => Err(abort.clone()),
            Partition { task: None, .. } => Ok(false),
            _ => Ok(self.control.check_stop().map(|()| true)?),
        }
    }

    pub fn run_round(&mut self) {
        let is_small = self.work_per_round < MAX_WORK_PER_ROUND;
        self.run_round_on_threads(if is_small { 1 } else { self.control.get_thread_count() });
    }

    fn run_round_on_threads(&mut self, thread_count: usize) {
        // Extra partitions balance the load, but would delay the prefix that an ordered collector needs.
        let task_count = if thread_count == 1 || C::IS_ORDERED { thread_count } else { 4 * thread_count };
        self.split_partitions(task_count);
        // Longer rounds amortize the wait for the slowest thread.
        let (work_budget, control) =
            (self.work_per_round * if thread_count > 1 { 4 } else { 1 }, &self.control);
        let mut runnable: Vec<_> =
            self.partitions.iter_mut().filter(|partition| partition.is_runnable()).take(task_count).collect();
        match &mut runnable[..] {
            [partition] => partition.run_task(work_budget, control),
            _ => control.run_in_pool(|| {
                let partitions = runnable.par_iter_mut().with_max_len(1);
                partitions.for_each(|partition| partition.run_task(work_budget, control));
            }),
        }
        self.work_per_round = (2 * self.work_per_round).min(MAX_WORK_PER_ROUND);
        self.merge_finished_partitions();
        self.broadcast_incumbents();
        let remaining_fraction: f64 =
            self.partitions.iter().map(Partition::estimate_remaining_fraction).sum();
        self.control.report_fraction(1.0 - remaining_fraction);
    }

    /// Splits each partition at most once, until `task_count` are runnable.
    fn split_partitions(&mut self, task_count: usize) {
        let mut runnable_indices: Vec<usize> =
            (0..self.partitions.len()).filter(|&index| self.partitions[index].is_runnable()).collect();
        if !C::IS_ORDERED {
            let estimate_size = |index: usize| self.partitions[index].estimate_remaining_fraction();
            runnable_indices.sort_by(|&left, &right| estimate_size(right).total_cmp(&estimate_size(left)));
        }
        let max_partition_count = self.max_partition_count.min(16 * task_count);
        let mut new_partitions = Vec::new();
        for &index in &runnable_indices {
            if runnable_indices.len() + new_partitions.len() >= task_count
                || self.partitions.len() + new_partitions.len() >= max_partition_count
            {
                break;
            }
            let donor = &mut self.partitions[index];
            if let Some(task) = donor.task.as_mut().and_then(|task| task.split_task()) {
                new_partitions.push((index + 1, Partition::new(task, donor.collector.create_empty())));
            }
        }
        new_partitions.sort_by_key(|&(index, _)| index);
        for (index, partition) in new_partitions.into_iter().rev() {
            self.partitions.insert(index, partition);
        }
    }

    /// Merges each finished partition with the next one.
    fn merge_finished_partitions(&mut self) {
        for next in std::mem::take(&mut self.partitions) {
            match self.partitions.last_mut() {
                Some(previous) if previous.task.is_none() && previous.abort.is_none() => {
                    previous.merge_next(next)
                }
                _ => self.partitions.push(next),
            }
        }
    }

    /// Bounds every partition by every incumbent. A tie still wins if it is earlier in search order.
    fn broadcast_incumbents(&mut self) {
        for owner_index in 0..self.partitions.len() {
            let Some((objective, cost)) = self.partitions[owner_index].collector.get_incumbent_cost() else {
                continue;
            };
            for (index, partition) in self.partitions.iter_mut().enumerate() {
                let Some(task) = &mut partition.task else { continue };
                task.narrow_cost_window(if index < owner_index {
                    objective.get_equal_or_better_costs(cost)
                } else {
                    objective.get_better_costs(cost)
                });
            }
        }
    }
}

impl<C: Collector> Partition<C> {
    fn new(task: Box<dyn SearchTask>, collector: C) -> Self {
        Self { task: Some(task), collector, abort: None, node_count: 0 }
    }

    fn is_runnable(&self) -> bool {
        self.task.is_some() && !self.collector.is_full()
    }

    fn estimate_remaining_fraction(&self) -> f64 {
        self.task.as_ref().map_or(0.0, |task| task.estimate_remaining_fraction())
    }

    fn merge_next(&mut self, next: Self) {
        self.collector.merge_next(next.collector);
        (self.task, self.abort) = (next.task, next.abort);
        self.node_count += next.node_count;
    }

    fn run_task(&mut self, mut work_budget: i64, control: &Control) {
        let Some(task) = self.task.as_mut().filter(|_| control.check_stop().is_ok()) else { return };
        let has_ended = loop {
            match task.resume_search(&mut work_budget) {
                Ok(TaskYield::Found(path)) => {
                    work_budget -= C::estimate_work(&path);
                    self.collector.add_path(&path);
                    if let Some((objective, cost)) = self.collector.get_incumbent_cost() {
                        task.narrow_cost_window(objective.get_better_costs(cost));
                    }
                    if self.collector.is_full() {
                        break false;
                    }
                }
                Ok(TaskYield::Counted(path_count)) => self.collector.add_path_count(path_count),
                Ok(TaskYield::Suspended) => break false,
                Ok(TaskYield::Finished) => break true,
                Err(abort) => {
                    self.abort = Some(abort);
                    break true;
                }
            }
        };
        let node_count = task.take_node_count();
        self.node_count += node_count;
        control.report_nodes(node_count);
        if has_ended {
            self.task = None;
        }
    }
}

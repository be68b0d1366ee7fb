//! Selects the specialization of the search: its board, its observer and its fast paths.

use std::sync::{Arc, Mutex};

use super::batch_counter::BatchCounter;
use super::board::{ArrayBoard, BitBoard, Board};
use super::components::MemoTable;
use super::config::SearchConfig;
use super::observer::{NullObserver, Observer, TraceRecorder};
use super::parallel::{Collector, ParallelSearch, PathBuffer, SearchTask};
use super::search::{Search, SingleWordSearch};
use super::suffix_cache::SuffixCache;
use crate::engine::abort::Abort;
use crate::engine::solver::{PathSource, TraceLog};
use crate::ir::Bounds;

/// A shorter listing does not amortize the cost of filling the suffix cache.
const MAX_UNCACHED_PATH_COUNT: u64 = 1000;

/// What a collector needs from a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchOutput {
    Paths,
    /// Only the number of paths, so a subtree may be counted without reporting its paths.
    Count,
}

/// Creates the searches of one query, which share `config`.
pub struct SearchFactory {
    pub config: Arc<SearchConfig>,
    pub trace_log: Option<Arc<Mutex<TraceLog>>>,
    /// The costs of the paths to report; `None` if the query has no objective.
    pub cost_window: Option<Bounds>,
}

impl SearchFactory {
    pub fn create_search<C: Collector>(
        &self,
        collector: C,
        output: SearchOutput,
    ) -> Result<ParallelSearch<C>, Abort> {
        let config = &self.config;
        let cell_count = config.graph.get_cell_count();
        let mut task = if output == SearchOutput::Count
            && config.control.get_config().uses_batch_counter
            && let Some(search) = self.create_single_word_search()
        {
            Box::new(BatchCounter::new(search))
        } else {
            match cell_count {
                ..=64 => self.create_task(BitBoard::<u64>::new(config), output),
                65..=128 => self.create_task(BitBoard::<u128>::new(config), output),
                _ => self.create_task(ArrayBoard::new(config)?, output),
            }
        };
        task.narrow_cost_window(self.cost_window.unwrap_or(Bounds::UNBOUNDED));
        Ok(ParallelSearch::new(task, collector, cell_count, &config.control))
    }

    /// A lazy listing, of which at most `max_path_count` paths will be read. It outlives the solver's
    /// turn, so no node budget applies to it.
    pub fn create_path_source(&self, max_path_count: u64) -> Result<Box<dyn PathSource>, Abort> {
        if !self.config.is_named_variant
            && max_path_count > MAX_UNCACHED_PATH_COUNT
            && let Some(search) = self.create_single_word_search()
        {
            return Ok(Box::new(SuffixCache::new(search)));
        }
        Ok(Box::new(self.create_search(PathBuffer::new(max_path_count), SearchOutput::Paths)?))
    }

    /// `None` unless the search is unconstrained, has a single goal and fits a 64-bit board.
    fn create_single_word_search(&self) -> Option<SingleWordSearch> {
        let config = &self.config;
        (self.is_unconstrained() && config.single_goal.is_some() && config.graph.get_cell_count() <= 64)
            .then(|| Search::new(config.clone(), BitBoard::new(config), NullObserver, None))
    }

    fn is_unconstrained(&self) -> bool {
        self.cost_window.is_none() && self.trace_log.is_none() && self.config.is_unconstrained()
    }

    fn create_task<B: Board>(&self, board: B, output: SearchOutput) -> Box<dyn SearchTask> {
        match &self.trace_log {
            Some(trace_log) => self.create_constrained_task(board, TraceRecorder::new(trace_log), output),
            None if self.is_unconstrained() => {
                Box::new(Search::<B, _, false>::new(self.config.clone(), board, NullObserver, None))
            }
            None => self.create_constrained_task(board, NullObserver, output),
        }
    }

    fn create_constrained_task(
        &self,
        board: impl Board,
        observer: impl Observer,
        output: SearchOutput,
    ) -> Box<dyn SearchTask> {
        let memo_table = self.config.uses_memo_table.then(|| MemoTable::new(output == SearchOutput::Count));
        Box::new(Search::<_, _, true>::new(self.config.clone(), board, observer, memo_table))
    }
}

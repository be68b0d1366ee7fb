//! Solves the rows of a section in parallel batches.

use std::time::Duration;

use rayon::prelude::*;

use super::router::Router;
use super::{ScenarioRow, Section};
use crate::ir::Answer;
use crate::runtime::{Control, Stop};

/// Large enough to keep the threads busy; small enough for steady output and low memory use.
const BATCH_ROWS_PER_THREAD: usize = 32;

/// Solves the rows of one [`Section`], with the preprocessing of its map shared among them.
pub struct SectionSolver<'a> {
    router: Router<'a>,
}

impl<'a> SectionSolver<'a> {
    /// Preprocesses the map of `section`.
    pub fn new(section: &'a Section, control: &Control) -> Result<Self, Stop> {
        Router::new(section, control).map(|router| Self { router })
    }

    /// The number of rows to pass to [`solve_rows`](Self::solve_rows) at a time.
    pub fn get_batch_size(&self, control: &Control) -> usize {
        if self.router.is_parallel() { BATCH_ROWS_PER_THREAD * control.get_thread_count() } else { 1 }
    }

    /// Returns an answer for each of `rows`, which must be in this section. `timeout` applies to each row.
    pub fn solve_rows(
        &self,
        rows: &[ScenarioRow],
        timeout: Option<Duration>,
        control: &Control,
    ) -> Vec<Answer> {
        let solve_row = |row: &ScenarioRow| {
            self.router.answer(row, &timeout.into_iter().fold(control.clone(), Control::with_timeout))
        };
        if !self.router.is_parallel() || control.get_thread_count() == 1 || rows.len() == 1 {
            return rows.iter().map(solve_row).collect();
        }
        control.run_in_pool(|| rows.par_iter().map(solve_row).collect())
    }
}

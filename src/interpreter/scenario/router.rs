//! Answers the rows of a scenario that share a map.

use super::{ScenarioRow, Section};
use crate::engine::ShortestPathBatch;
use crate::ir::Answer;
use crate::runtime::{Control, Stop};

pub struct Router<'a> {
    batch: ShortestPathBatch<'a>,
}

impl<'a> Router<'a> {
    pub fn new(section: &'a Section, control: &Control) -> Result<Self, Stop> {
        let puzzles = section.iterate_jobs().map(|job| &*job.puzzle).collect();
        Ok(Self { batch: ShortestPathBatch::new(puzzles, control)? })
    }

    /// Whether the memory limit allows one row on each thread.
    pub fn is_parallel(&self) -> bool {
        self.batch.is_parallel()
    }

    pub fn answer(&self, row: &ScenarioRow, control: &Control) -> Answer {
        self.batch.answer_query(row.ends, control).expect("the default moves and costs of a map cannot fault")
    }
}

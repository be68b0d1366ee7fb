//! The result of `compare`.

use std::time::Duration;

use crate::ir::{Answer, Stats, Status, Trial};
use crate::runtime::Stop;

/// The results of several variants on one query.
///
/// [`ComparisonFields`](crate::render::ComparisonFields) serializes it.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// One entry for each variant that ran, in order. Never empty.
    pub entries: Vec<ComparisonEntry>,
    /// The timeout of each variant.
    pub timeout: Duration,
}

/// The result of one variant in a [`Comparison`].
#[derive(Clone, Debug)]
pub struct ComparisonEntry {
    /// The name of the variant, or `auto` for the planner.
    pub name: String,
    /// Its answer and search totals.
    pub trial: Trial,
}

impl Comparison {
    /// [`Status::Done`] if any variant finished and none was interrupted.
    pub fn get_status(&self) -> Status {
        let has_status = |&status: &Status| self.iterate_trials().any(|trial| trial.answer.status == status);
        let statuses = [Status::Stopped(Stop::Interrupted), Status::Done];
        statuses.into_iter().find(has_status).unwrap_or(self.entries[0].trial.answer.status)
    }

    /// The answers of the sound variants that finished.
    pub fn iterate_conclusive_answers(&self) -> impl Iterator<Item = &Answer> {
        self.iterate_trials().filter(|trial| trial.is_conclusive()).map(|trial| &trial.answer)
    }

    /// The first conclusive answer, with the summed statistics of all variants.
    pub fn summarize_answer(&self) -> Answer {
        let status = self.get_status();
        let stats = Stats {
            solvers: Vec::new(),
            method: "compare".into(),
            nodes: self.iterate_trials().map(|trial| trial.totals.nodes).sum(),
            seconds: self.iterate_trials().map(|trial| trial.answer.stats.seconds).sum(),
        };
        let answer = self.iterate_conclusive_answers().next().filter(|_| status == Status::Done).cloned();
        Answer { stats, ..answer.unwrap_or(Answer::new_unknown(status)) }
    }

    fn iterate_trials(&self) -> impl Iterator<Item = &Trial> {
        self.entries.iter().map(|entry| &entry.trial)
    }
}

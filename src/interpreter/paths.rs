//! The paths of a query, as an iterator.

use std::iter::FusedIterator;

use super::{Job, RunError};
use crate::ir::{Answer, Fault, Listing, Path, Reply, Status};
use crate::runtime::Control;

/// The iterator that [`Job::paths`] returns.
pub struct Paths {
    job: Job,
    listing: Option<Box<dyn Listing>>,
    /// The path in the answer itself, yielded after the listing and before `error`.
    answer_path: Option<Path>,
    error: Option<RunError>,
}

impl Job {
    /// The paths of any query that gives paths; those of `list` and `sample` are computed
    /// lazily. If the search ends early, the last item is an error.
    ///
    /// ```
    /// use gridwalk::{Control, RunError, Stop};
    ///
    /// let job = &gridwalk::load("grid 9 x 9; list")?.jobs[0];
    /// let control = Control::default();
    /// let mut paths = job.paths(&control);
    /// assert_eq!(paths.next().unwrap()?.moves(), 16);
    ///
    /// control.interrupt();
    /// assert!(matches!(paths.last(), Some(Err(RunError::Stopped(Stop::Interrupted)))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paths(&self, control: &Control) -> Paths {
        let mut paths = Paths { job: self.clone(), listing: None, answer_path: None, error: None };
        match self.run(control) {
            Ok(Reply::Listing(listing)) => paths.listing = Some(listing),
            Ok(Reply::Answer(answer)) => paths.store_result(Ok(answer)),
            Err(fault) => paths.store_result(Err(fault)),
        }
        paths
    }
}

impl Paths {
    fn store_result(&mut self, result: Result<Answer, Fault>) {
        self.answer_path = result.as_ref().ok().and_then(Answer::path).cloned();
        self.error = match result.map(|answer| answer.status) {
            Ok(Status::Done) => None,
            Ok(Status::Stopped(stop)) => Some(RunError::Stopped(stop)),
            Err(fault) => Some(RunError::Bad(self.job.diagnose(&fault))),
        };
    }
}

impl Iterator for Paths {
    type Item = Result<Path, RunError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(path) = self.listing.as_mut().and_then(|listing| listing.next_path()) {
            return Some(Ok(path.clone()));
        }
        if let Some(listing) = self.listing.take() {
            self.store_result(listing.finish());
        }
        self.answer_path.take().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

impl FusedIterator for Paths {}

//! The reply to `list` and `sample`, whose paths are computed on demand.

use super::answer::AnswerBuilder;
use crate::engine::abort::Abort;
use crate::engine::solver::PathSource;
use crate::ir::{Answer, Fault, Finding, Listing, Path, Status};
use crate::runtime::Stop;

pub struct LazyListing {
    source: Box<dyn PathSource>,
    path: Path,
    path_count: u64,
    max_path_count: u64,
    /// How the listing ended, once it has.
    result: Option<Result<(), Abort>>,
    builder: AnswerBuilder,
}

impl LazyListing {
    pub fn new(source: Box<dyn PathSource>, max_path_count: u64, builder: AnswerBuilder) -> Self {
        let result = (max_path_count == 0).then_some(Ok(()));
        Self { source, path: Path::default(), path_count: 0, max_path_count, result, builder }
    }
}

impl Listing for LazyListing {
    fn next_path(&mut self) -> Option<&Path> {
        if self.result.is_some() {
            return None;
        }
        // A consumer may be far slower than the search, so a stop must not wait for the buffer to drain.
        let checked = self.builder.problem.control.poll_stop(self.path_count * 64).map_err(Abort::from);
        match checked.and_then(|()| self.source.advance_path(&mut self.path)) {
            Ok(true) => {
                self.path_count += 1;
                if self.path_count == self.max_path_count {
                    self.result = Some(Ok(()));
                }
                return Some(&self.path);
            }
            result => self.result = Some(result.map(drop)),
        }
        None
    }

    fn finish(mut self: Box<Self>) -> Result<Answer, Fault> {
        let status = match self.result {
            Some(Ok(())) => Status::Done,
            Some(Err(Abort::Stop(stop))) => Status::Stopped(stop),
            Some(Err(Abort::Fault(fault))) => return Err(fault),
            None => Status::Stopped(Stop::Interrupted),
        };
        self.builder.context.add_nodes(self.source.get_node_count());
        Ok(self.builder.build_answer(Finding::Listed(self.path_count), status))
    }
}

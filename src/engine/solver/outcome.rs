//! The result of a solver that answered.

use crate::engine::abort::Abort;
use crate::engine::problem::{Problem, verify};
use crate::grid::Cell;
use crate::ir::{Finding, NoPath, Path, Status};
use crate::runtime::Stop;

pub enum Outcome {
    Finding {
        finding: Finding,
        status: Status,
    },
    /// There is no path at all.
    NoPath(Option<NoPath>),
    /// The listing takes at most `limit` paths from `source`.
    Paths {
        source: Box<dyn PathSource>,
        limit: u64,
    },
}

impl Outcome {
    pub fn from_finding(finding: Finding) -> Self {
        Self::Finding { finding, status: Status::Done }
    }

    /// `finding`, marked as partial if `result` is a stop.
    pub fn from_partial_finding(finding: Finding, result: Result<(), Abort>) -> Result<Self, Abort> {
        match result {
            Ok(()) => Ok(Self::from_finding(finding)),
            Err(Abort::Stop(stop)) => Ok(Self::Finding { finding, status: Status::Stopped(stop) }),
            Err(fault) => Err(fault),
        }
    }

    /// `cells` as the answer to a query for one path, at its true cost; `None` if it is not a path.
    pub fn from_candidate(problem: &Problem, cells: Vec<Cell>) -> Result<Option<Self>, Abort> {
        let verdict = verify::verify_cells(&problem.puzzle, cells, &problem.control)?;
        Ok(verdict.ok().map(|path| Self::from_finding(Finding::Path(Some(path)))))
    }

    pub fn from_stop(stop: Stop) -> Self {
        Self::Finding { finding: Finding::Unknown, status: Status::Stopped(stop) }
    }
}

/// A lazy sequence of paths.
pub trait PathSource: Send {
    /// Overwrites `path`, which holds the previous path, with the next. Returns false at the end.
    fn advance_path(&mut self, path: &mut Path) -> Result<bool, Abort>;

    /// The nodes searched so far.
    fn get_node_count(&self) -> u64 {
        0
    }
}

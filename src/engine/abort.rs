//! The error type of the engine.

use crate::ir::Fault;
use crate::runtime::Stop;

/// Why a computation ended without a result.
#[derive(Clone, Debug)]
pub enum Abort {
    /// An interrupt or a limit.
    Stop(Stop),
    /// An error in the puzzle, such as a division by zero.
    Fault(Fault),
}

impl From<Stop> for Abort {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<Fault> for Abort {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

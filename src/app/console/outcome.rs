//! The outcome of a task, and its exit status.

use gridwalk::Stop;

/// In order of increasing severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Success,
    ExpectationFailed,
    LimitExceeded,
    Error,
    Interrupted,
}

impl Outcome {
    pub fn get_exit_status(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::ExpectationFailed => 1,
            Self::Error => 2,
            Self::LimitExceeded => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Stop> for Outcome {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Interrupted { Self::Interrupted } else { Self::LimitExceeded }
    }
}

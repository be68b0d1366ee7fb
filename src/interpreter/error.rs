//! The errors of loading and of running, and their `Display` implementations.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};

use crate::diagnostic::Diagnostic;
use crate::runtime::Stop;

/// Why a source was not loaded. It prints as the reports that the command line gives.
///
/// ```
/// let error = gridwalk::load("grid 3 x 3\ncuont").unwrap_err();
/// assert!(error.to_string().contains("[spec:2:1]"));
/// assert!(matches!(error, gridwalk::LoadError::Bad(diagnostics) if diagnostics.len() == 1));
/// ```
pub enum LoadError {
    /// Every error and warning, in the order of the text.
    Bad(Vec<Diagnostic>),
    /// A limit was reached while a file was read or a grid was built.
    Stopped(Stop),
}

/// Why [`Job::paths`](crate::Job::paths) or [`Job::explain_query`](crate::Job::explain_query) ended early.
pub enum RunError {
    /// The search found an error in the spec, such as a division by zero.
    Bad(Diagnostic),
    /// A limit was reached, so there may be more paths, or a better one.
    Stopped(Stop),
}

impl Display for LoadError {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Self::Bad(diagnostics) => {
                let reports: Vec<_> = diagnostics.iter().map(Diagnostic::to_string).collect();
                formatter.write_str(&reports.join("\n"))
            }
            Self::Stopped(stop) => write!(formatter, "setting up the grid was {stop}"),
        }
    }
}

impl Display for RunError {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Self::Bad(diagnostic) => write!(formatter, "{diagnostic}"),
            Self::Stopped(stop) => write!(formatter, "the search was {stop}"),
        }
    }
}

impl Display for Stop {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Interrupted => formatter.write_str("stopped by an interrupt"),
            Self::Timeout => formatter.write_str("stopped at the time limit"),
            Self::Memory { needed, limit } => {
                let (limit, needed) =
                    (format_byte_count(limit, f64::floor), format_byte_count(needed, f64::ceil));
                write!(formatter, "stopped at the memory limit of {limit}; it needs {needed} or more")
            }
        }
    }
}

/// Formats `bytes` in the largest binary unit, to one decimal. Opposite `round` functions keep two close values distinct.
fn format_byte_count(bytes: u64, round: fn(f64) -> f64) -> String {
    let exponent = bytes.max(1).ilog(1024);
    let unit = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][exponent as usize];
    format!("{} {unit}", round(bytes as f64 * 10.0 / 1024_u64.pow(exponent) as f64) / 10.0)
}

impl Error for Stop {}

/// `unwrap`, and `?` in `main`, print an error's `Debug` output, so that is the report too, after a newline.
macro_rules! implement_error {
    ($($error:ty),*) => {$(
        impl Error for $error {}

        impl Debug for $error {
            fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
                write!(formatter, "\n{self}")
            }
        }
    )*};
}

implement_error!(Diagnostic, LoadError, RunError);

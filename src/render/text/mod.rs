//! Human-readable output, with boards drawn in characters.

mod board;
mod charts;
mod comparison;
pub mod palette;
mod path_formatter;
mod path_overlay;
mod phrases;
mod plan;
mod preview;
mod printer;
mod report;
mod scenario;
pub mod scene;
mod trace;

pub use phrases::describe_stop;
pub use printer::TextPrinter;
pub(super) use report::format_headline;

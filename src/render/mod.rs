//! Renders answers as text, JSON, YAML or pictures, and traces as HTML pages.

mod data;
pub mod event_description;
mod event_log;
mod grid_file;
mod labels;
mod numbers;
mod page;
mod path_buffer;
pub mod picture;
mod printer;
#[cfg(test)]
mod tests;
pub mod text;
mod text_style;
mod visits;

pub use data::{ComparisonFields, DataFormat, DataPrinter, ResultFields};
pub use grid_file::format_grid_file;
pub use page::{MAX_PAGE_EVENT_COUNT, write_page};
pub use printer::Printer;
pub use text::{TextPrinter, describe_stop};
pub use text_style::TextStyle;

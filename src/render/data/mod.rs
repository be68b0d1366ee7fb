//! Machine-readable output: one JSON line or YAML document for each query.

mod cell_table;
mod paths;
mod printer;
mod record_writer;
mod records;
mod serializer;

pub use printer::DataPrinter;
pub use record_writer::DataFormat;
pub use records::{ComparisonFields, ResultFields};

//! Lowers settings to the IR: defaults, cell sets and semantic checks.
//!
//! [`Settings`] stores the settings as written, because they are checked against the grid in effect at each
//! query. A [`Lowerer`] converts them to a puzzle. Errors go to a [`DiagnosticSink`] and lowering continues,
//! so one run reports all of them.

mod bounds;
mod diagnostic_sink;
mod formatting;
mod grid_origin;
mod grid_setting;
mod labels;
mod mentioned_labels;
mod persistent_list;
mod positions;
mod puzzle;
mod query;
mod search_options;
mod setting_entry;
mod settings;
mod spec;
mod variant;

pub use diagnostic_sink::DiagnosticSink;
pub use formatting::{abbreviate_text, format_cell, format_count};
pub use grid_setting::GridSetting;
pub use mentioned_labels::MentionedLabels;
pub use puzzle::{LoweredPuzzle, Lowerer, Purpose};
pub use query::{QueryMode, lower_query};
pub use setting_entry::SettingEntry;
pub use settings::Settings;
pub use variant::list_variant_names;

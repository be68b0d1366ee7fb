//! The integration tests, as modules of one binary, because linking is slow.

mod bad_specs;
mod cli;
mod docs;
mod frontier_dp;
mod frontier_rules;
mod hard;
mod layers;
mod library;
mod many_settings;
mod moves;
mod oracle;
mod polynomial;
mod properties;
mod repl;
mod sample_files;
mod schedule;
mod searches;
mod settings;
mod short_walks;
mod shortest_paths;
mod specs;
mod tables;
mod terminal;
mod watch;

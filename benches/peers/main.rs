//! Times gridwalk beside its peers, and prints the results as a Markdown table.
//!
//! `cargo bench` runs every group but the slow ones, and `cargo bench -- NAME` those that are named.

mod backtracking;
mod contests;
mod corpus;
mod counting;
mod hard;
mod instances;
mod maps;
mod octile;
mod ours;
mod planner;
mod process;
mod prompt;
mod python;
mod table;
mod timing;
mod tours;

use std::process::ExitCode;

/// A child's peak memory counts that of its parent, so the groups that measure it come while this
/// process is still small.
const GROUPS: [(&str, fn()); 10] = [
    ("counting", counting::run_group),
    ("counting-20", counting::run_largest),
    ("maps", maps::run_group),
    ("planner", planner::run_group),
    ("corpus", corpus::run_group),
    ("backtracking", backtracking::run),
    ("contests", contests::run_group),
    ("prompt", prompt::run_group),
    ("tours", tours::run_group),
    ("hard", hard::run_group),
];

/// These run only when they are named.
const SLOW_GROUPS: [&str; 1] = ["counting-20"];

fn main() -> ExitCode {
    // Cargo passes `--bench` along with the user's arguments.
    let selected: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let names = GROUPS.map(|(name, _)| name);
    if let Some(unknown) = selected.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no group called {unknown}. The groups are: {}.", names.join(", "));
        return ExitCode::FAILURE;
    }
    table::print_header();
    for (name, run) in GROUPS {
        if selected.is_empty() && !SLOW_GROUPS.contains(&name)
            || selected.iter().any(|argument| argument == name)
        {
            table::print_section(name);
            run();
        }
    }
    ExitCode::SUCCESS
}

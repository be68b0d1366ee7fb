//! An interpreter for grid path puzzles: spec text in, typed answers out.
//!
//! [`load`] checks a spec and gives a [`Job`] for each query. A job runs under a [`Control`], which
//! holds the limits. [`Job::answer`] gives its [`Answer`], and [`Job::paths`] its paths one by one.
//!
//! ```
//! use gridwalk::{Control, Finding};
//!
//! let jobs = gridwalk::load("grid 4 x 4; moves king; count; list shortest")?.jobs;
//! let control = Control::default();
//!
//! let Finding::Count(count) = jobs[0].answer(&control)?.finding else { panic!("not a count") };
//! assert_eq!(count.total, 96371u32.into());
//!
//! for path in jobs[1].paths(&control) {
//!     assert_eq!(jobs[1].positions(&path?.cells), [(0, 0), (1, 1), (2, 2), (3, 3)]);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Stopping
//!
//! A clone of a control is a stop handle. The [`Status`] of an answer reports an interrupt, a
//! timeout or a memory limit.
//!
//! ```
//! use gridwalk::{Control, Status, Stop};
//!
//! let job = &gridwalk::load("grid 9 x 9; count using naive")?.jobs[0];
//! let control = Control::default().with_threads(1);
//! let handle = control.clone();
//! std::thread::spawn(move || handle.interrupt());
//! assert_eq!(job.answer(&control)?.status, Status::Stopped(Stop::Interrupted));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Incremental loading
//!
//! An [`Interpreter`] keeps its settings from one [`Source`] to the next, and loads under limits.
//! [`Job::run`] yields each path of a listing by reference, without copying it.
//!
//! ```
//! use gridwalk::{Control, Interpreter, Reply, Source};
//!
//! let control = Control::default().with_memory(1 << 30);
//! let spec = Source::new("small.grid", "grid 2 x 3; list");
//! let jobs = Interpreter::default().load(spec, &control)?.jobs;
//!
//! let Reply::Listing(mut paths) = jobs[0].run(&control)? else { panic!("not a listing") };
//! // A cell is its index in reading order.
//! assert_eq!(paths.next_path().unwrap().cells, [0, 3, 4, 5]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Writing a front end
//!
//! The command line and the REPL use only this API. Without the default `cli` feature, the crate has
//! neither of them, nor their dependencies. A [`Diagnostic`] has spans, [`editor`] completes and
//! tokenizes text, [`render`] draws answers, and a [`FileLoader`] decides which files a spec can read.
//! Diagnostics, traces, plans and the results of [`editor`] implement `serde::Serialize`;
//! [`render::ResultFields`] and [`render::ComparisonFields`] serialize answers and comparisons.
//!
//! ```
//! use std::sync::Arc;
//!
//! use gridwalk::render::picture::{RenderedAnswer, draw_picture, write_svg};
//! use gridwalk::{Control, Interpreter, LoadError, MemoryLoader, Source, editor};
//!
//! let files = MemoryLoader::default().with_file("maze.txt", "S.#\n..G");
//! let control = Control::default().with_file_loader(Arc::new(files));
//! let load = |text| Interpreter::default().load(Source::new("editor", text), &control);
//!
//! let text = "grid file 'maze.txt'\nshortes";
//! let Err(LoadError::Bad(diagnostics)) = load(text) else { panic!("no error") };
//! assert_eq!(diagnostics[0].get_labels()[0].span.get_start().line, 1);
//! assert_eq!(editor::complete_word(text, text.len()).candidates, ["shortest"]);
//!
//! let job = &load("grid file 'maze.txt'\nshortest")?.jobs[0];
//! let trace_json = serde_json::to_string(&job.record_trace(1000, &control)?)?;
//! let answer = RenderedAnswer { answer: job.answer(&control)?.into(), listed_paths: Vec::new() };
//! let mut svg = Vec::new();
//! write_svg(&mut svg, &draw_picture(job, &answer))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs, unnameable_types)]

mod diagnostic;
mod engine;
mod generate;
mod grid;
mod interpreter;
mod ir;
mod lower;
pub mod render;
mod runtime;
mod syntax;

pub use diagnostic::{
    Diagnostic, Label, Position, Severity, Source, Span, escape_control_characters, find_closest_match,
};
pub use grid::{Cell, Shape};
pub use interpreter::{
    Comparison, ComparisonEntry, Interpreter, Job, JobMode, LoadError, Paths, Program, RunError, editor,
    load, scenario,
};
pub use ir::{
    Answer, Breach, Count, Event, Fault, Finding, Listing, NoPath, Origin, Path, Plan, PlanStep, PruneReason,
    RefusalReason, Reply, SearchTotals, SolverStats, Stats, Status, Trace, Trial, UNREACHED,
};
/// An unsigned integer of any size, the type of counts.
#[doc(no_inline)]
pub use num_bigint::BigUint;
pub use runtime::{
    Control, CountingAllocator, EngineConfig, FileLoader, FileSystemLoader, MemoryLoader, Progress, Stop,
};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

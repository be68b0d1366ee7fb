//! Searches for cliffs: runs `auto` beside each solver on seeded random queries, and lists the worst ratios.
//!
//! `GRIDWALK_SEED` selects another corpus.

use std::time::{Duration, Instant};

use gridwalk::{Control, EngineConfig, Job};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::table;

const QUERY_COUNT: usize = 300;
const LISTED_CLIFF_COUNT: usize = 15;
const TIMEOUT: Duration = Duration::from_millis(500);
const ALLOWED_FACTOR: u32 = 3;
const ALLOWED_EXTRA: Duration = Duration::from_millis(5);
const SOLVERS: [&str; 8] =
    ["best-first", "tables", "short walks", "annealing", "circuit", "ranked", "frontier", "backtracking"];

/// A query on which a forced solver beats `auto` by more than the allowance.
struct Cliff {
    spec: String,
    auto_time: Duration,
    solver: &'static str,
    solver_time: Duration,
}

pub fn run_group() {
    let seed = std::env::var("GRIDWALK_SEED").map_or(1, |seed| seed.parse().expect("the seed is a number"));
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let specs = std::iter::repeat_with(|| generate_spec(&mut rng));
    // A spec that is refused, such as a count of infinitely many walks, is skipped.
    let jobs = specs.filter_map(|spec| Some((gridwalk::load(&spec).ok()?.jobs.pop()?, spec)));
    let mut cliffs: Vec<_> =
        jobs.take(QUERY_COUNT).filter_map(|(job, spec)| find_cliff(&job, spec)).collect();
    let get_ratio = |cliff: &Cliff| cliff.auto_time.div_duration_f64(cliff.solver_time + ALLOWED_EXTRA);
    cliffs.sort_by(|left, right| get_ratio(right).total_cmp(&get_ratio(left)));
    let (within_count, result) = (QUERY_COUNT - cliffs.len(), table::format_result(cliffs.is_empty()));
    println!(
        "| queries within {ALLOWED_FACTOR}x of the best solver | {within_count} | | | {QUERY_COUNT} | {result} |"
    );
    for Cliff { spec, auto_time, solver, solver_time } in cliffs.into_iter().take(LISTED_CLIFF_COUNT) {
        let limit = solver_time * ALLOWED_FACTOR + ALLOWED_EXTRA;
        table::print_relative_limit_row(&format!("`{spec}`"), auto_time, (solver, solver_time), limit);
    }
}

/// Each solver gets only the time in which it would have to finish to make the query a cliff.
fn find_cliff(job: &Job, spec: String) -> Option<Cliff> {
    let (auto_answer, auto_time) = measure_job(job, EngineConfig::default(), TIMEOUT);
    let timeout = auto_time.checked_sub(ALLOWED_EXTRA)? / ALLOWED_FACTOR;
    let runs = SOLVERS.into_iter().filter_map(|solver| {
        let (answer, time) = measure_job(job, EngineConfig::default().with_forced_solver(solver), timeout);
        let answer = answer?;
        assert!(auto_answer.as_ref().is_none_or(|expected| *expected == answer), "{spec}: {solver} differs");
        (time < timeout).then_some((solver, time))
    });
    let (solver, solver_time) = runs.min_by_key(|&(_, time)| time)?;
    Some(Cliff { spec, auto_time, solver, solver_time })
}

/// The answer, unless the query was stopped or refused, and the time on one thread.
fn measure_job(job: &Job, config: EngineConfig, timeout: Duration) -> (Option<String>, Duration) {
    let start = Instant::now();
    let answer = job.answer(&Control::default().with_threads(1).with_config(config).with_timeout(timeout));
    let time = start.elapsed();
    (answer.ok().and_then(|answer| job.answer_text(&answer)), time)
}

fn generate_spec(rng: &mut ChaCha8Rng) -> String {
    let side: u32 = choose_item(&[5, 5, 7, 7, 9, 11, 15, 21, 51, 101, 199], rng);
    let [first, second] = [(); 2].map(|()| (rng.random_range(1..side - 1), rng.random_range(1..side - 1)));
    let grid = match rng.random_range(0..4) {
        0 => format!("maze {side} x {side} loops {} seed {}", side / 4, rng.random::<u8>()),
        1 => format!("{side} x {side}; walls ({}, 1..{})", side / 2, side / 2),
        _ => format!("{side} x {side}"),
    };
    let moves =
        ["orthogonal", "orthogonal", "orthogonal", "king", "knight", "down, right", "down, left, right"];
    let ends = ["", "", "", "", "; to any", "; to bottom", "; to start"];
    let slack = rng.random_range(0..=8);
    let rules = [
        String::new(),
        format!("length <= {}", 2 * side - 2 + slack),
        format!("length {}", side + slack),
        format!("turns <= {}", slack + 1),
        format!("straight <= {}", slack / 3 + 2),
        format!("visit {first:?}, {second:?}"),
        format!("pass {first:?} then {second:?}"),
        format!("visit <= {} of row 2", slack + 1),
        "visit all".into(),
        "cost 1 + 3 * turning".into(),
        format!("cost 1 + (going down) budget <= {}", 3 * side + slack),
        format!("revisit visit {first:?}, {second:?}"),
        format!("revisit length {}", 2 * side + slack),
    ];
    let queries = ["find", "count", "count", "shortest", "longest", "count shortest", "heatmap", "sample 3"];
    let (moves, ends) = (choose_item(&moves, rng), choose_item(&ends, rng));
    format!("grid {grid}; moves {moves}{ends}; {} {}", choose_item(&queries, rng), choose_item(&rules, rng))
}

fn choose_item<T: Clone>(items: &[T], rng: &mut ChaCha8Rng) -> T {
    items.choose(rng).expect("there is an item").clone()
}

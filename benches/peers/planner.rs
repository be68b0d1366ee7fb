//! Compares `auto` with the fastest solver that can be forced, through the library on one thread.

use std::time::{Duration, Instant};

use gridwalk::{Control, EngineConfig};

use crate::table;

const ROUND_COUNT: usize = 3;
const SOLVERS: [&str; 4] = ["backtracking", "tables", "frontier", "ranked"];
const TIMEOUT: Duration = Duration::from_secs(2);
const ALLOWED_FACTOR: u32 = 2;
const ALLOWED_EXTRA: Duration = Duration::from_millis(5);

const SPECS: [&str; 22] = [
    "grid 4 x 4; count",
    "grid 6 x 6; count",
    "grid 8 x 8; count",
    "grid 12 x 12; count",
    "grid 3 x 40; count",
    "grid 7 x 7; count from any to any",
    "grid 12 x 12; count moves right, down",
    "grid 4 x 4; count moves king",
    "grid 5 x 5; count moves king",
    "grid 7 x 7; count moves king",
    "grid 4 x 4; count moves knight",
    "grid 5 x 5; count moves knight",
    "grid 5 x 5; count visit all",
    "grid 10 x 10; count visit all to start",
    "grid 5 x 5; count moves knight visit all",
    "grid 6 x 6; count moves knight visit all to start",
    "grid 12 x 12; count length <= 24",
    "grid 12 x 12; count from (6, 6) to any length 8",
    "grid 10 x 10; count moves king length <= 10",
    "grid 8 x 8; count moves knight length <= 8",
    "grid maze 21 x 21 loops 5; count",
    "grid maze 101 x 101 loops 30; count",
];

struct Measurement {
    answer: String,
    /// The solver that answered. Forcing one that does not apply has no effect.
    method: String,
    time: Duration,
}

pub fn run_group() {
    for spec in SPECS {
        let auto = measure_spec(spec, EngineConfig::default()).expect("the query finishes");
        let configs = SOLVERS.map(|id| EngineConfig::default().with_forced_solver(id));
        let forced: Vec<_> = configs.into_iter().filter_map(|config| measure_spec(spec, config)).collect();
        for run in &forced {
            assert_eq!(run.answer, auto.answer, "{spec}: {} differs", run.method);
        }
        let work = format!("`{spec}`, by {}", auto.method);
        match forced.iter().min_by_key(|run| run.time) {
            Some(best) => {
                let limit = best.time * ALLOWED_FACTOR + ALLOWED_EXTRA;
                table::print_relative_limit_row(&work, auto.time, (&best.method, best.time), limit);
            }
            None => table::print_time_row(&work, auto.time),
        }
    }
}

/// The fastest of several runs; `None` if one stops at a limit.
fn measure_spec(spec: &str, config: EngineConfig) -> Option<Measurement> {
    let job = &gridwalk::load(spec).expect("the spec loads").jobs[0];
    let control = Control::default().with_threads(1).with_config(config);
    let runs = (0..ROUND_COUNT).map(|_| {
        let start = Instant::now();
        let answer = job.answer(&control.clone().with_timeout(TIMEOUT)).expect("the query has no fault");
        Some(Measurement {
            time: start.elapsed(),
            answer: job.answer_text(&answer)?,
            method: answer.stats.method,
        })
    });
    runs.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(|run| run.time)
}

//! Counts the answers of forced solvers, since a fallback would otherwise pass in their name.

use std::cell::RefCell;
use std::collections::BTreeMap;

/// For each solver id, the number of queries on which it was forced and answered.
#[derive(Default)]
pub struct SolverCoverage(RefCell<BTreeMap<&'static str, u64>>);

impl SolverCoverage {
    /// `method` is the algorithm that the answer's statistics report.
    pub fn record_answer(&self, forced_solver: &'static str, method: &str) {
        let has_answered = match forced_solver {
            "best-first" => matches!(method, "breadth-first" | "dijkstra" | "a-star"),
            _ => method == forced_solver,
        };
        *self.0.borrow_mut().entry(forced_solver).or_default() += u64::from(has_answered);
    }

    /// Asserts that each solver gave at least its count in `min_counts`, multiplied by `scale`.
    pub fn assert_min_counts(&self, min_counts: &[(&str, u64)], scale: f64) {
        let counts = self.0.borrow();
        println!("answers by forced solver: {counts:?}");
        for &(solver, min_count) in min_counts {
            let (actual, expected) =
                (counts.get(solver).copied().unwrap_or(0), (min_count as f64 * scale) as u64);
            assert!(actual >= expected, "`{solver}` gave {actual} answers, expected at least {expected}");
        }
    }
}

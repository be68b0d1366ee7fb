//! Compares every query, under every variant and solver, with the oracle on seeded random puzzles.
//!
//! A failure prints its spec. `GRIDWALK_TEST_ROUNDS=10` tests ten times as many puzzles.

mod case;
mod checks;
mod coverage;
mod run;
mod search_settings;

use std::rc::Rc;

use crate::oracle::generate::Family;
use case::Case;
use coverage::SolverCoverage;

fn get_round_scale() -> f64 {
    std::env::var("GRIDWALK_TEST_ROUNDS")
        .map_or(1.0, |text| text.parse().expect("GRIDWALK_TEST_ROUNDS is a number"))
}

/// The number of random puzzles to test: `default_count`, scaled by `GRIDWALK_TEST_ROUNDS`.
pub fn scale_round_count(default_count: u64) -> u64 {
    (default_count as f64 * get_round_scale()).ceil() as u64
}

fn run_property(family: Family, puzzle_count: u64, check: fn(Case), min_answer_counts: &[(&str, u64)]) {
    let coverage = Rc::<SolverCoverage>::default();
    (0..scale_round_count(puzzle_count)).for_each(|seed| check(Case::new(family, seed, coverage.clone())));
    coverage.assert_min_counts(min_answer_counts, get_round_scale());
}

/// A module with one test for each check, on `$puzzle_count` puzzles of `$family`. Each check lists the
/// solvers that apply to its queries, with the minimum number of answers that each must give when forced.
/// A minimum is about a quarter of the count that `--nocapture` prints.
macro_rules! define_properties {
    ($module:ident, $family:ident, $puzzle_count:literal:
        $($check:ident { $($solver:literal: $min_count:literal),* })+) => {
        mod $module {
            use super::{Family, checks, run_property};
            $(
                #[test]
                fn $check() {
                    run_property(Family::$family, $puzzle_count, checks::$check, &[$(($solver, $min_count)),*]);
                }
            )+
        }
    };
}

define_properties! { plain, Plain, 150:
    check_count { "backtracking": 500, "tables": 60, "frontier": 500, "ranked": 15 }
    check_count_undirected { "backtracking": 150, "tables": 9, "frontier": 150, "ranked": 4 }
    check_list { "backtracking": 75 }
    check_list_limited { "backtracking": 75 }
    check_list_optimal { "backtracking": 150, "tables": 20 }
    check_find { "backtracking": 75, "frontier": 60, "best-first": 35, "annealing": 30, "circuit": 9 }
    check_optimum {
        "backtracking": 150, "tables": 1, "frontier": 120, "best-first": 35, "annealing": 30, "circuit": 9
    }
    check_threads {
        "backtracking": 150, "frontier": 50, "best-first": 5, "annealing": 5, "circuit": 2
    }
}

define_properties! { large, Large, 30:
    check_count { "backtracking": 100, "tables": 15, "frontier": 100, "ranked": 4 }
    check_count_undirected { "backtracking": 50, "tables": 4, "frontier": 50, "ranked": 1 }
    check_list { "backtracking": 15 }
    check_list_limited { "backtracking": 15 }
    check_list_optimal { "backtracking": 30, "tables": 4 }
    check_find { "backtracking": 15, "frontier": 15, "best-first": 7, "annealing": 6, "circuit": 2 }
    check_optimum {
        "backtracking": 30, "frontier": 25, "best-first": 7, "annealing": 6, "circuit": 2
    }
    check_threads { "backtracking": 30, "frontier": 9 }
}

define_properties! { full, Full, 150:
    check_count { "backtracking": 500, "tables": 150, "frontier": 150, "ranked": 1 }
    check_count_undirected { "backtracking": 9, "tables": 2, "frontier": 9 }
    check_list { "backtracking": 75 }
    check_list_limited { "backtracking": 75 }
    check_list_optimal { "backtracking": 150, "tables": 50 }
    check_find {
        "backtracking": 75, "frontier": 25, "best-first": 35, "annealing": 35, "circuit": 5, "tours": 2
    }
    check_optimum {
        "backtracking": 150, "tables": 15, "frontier": 50, "best-first": 35, "annealing": 35, "circuit": 3
    }
    check_threads {
        "backtracking": 150, "tables": 15, "frontier": 40, "best-first": 15, "annealing": 15, "circuit": 2
    }
    check_heatmap { "backtracking": 225, "tables": 65, "frontier": 75 }
    check_reach { "backtracking": 75, "best-first": 35 }
    check_sample { "backtracking": 225, "tables": 60, "frontier": 75 }
    check_verify {}
}

define_properties! { tours, Tours, 60:
    check_find {
        "backtracking": 30, "frontier": 2, "best-first": 14, "annealing": 9, "circuit": 1, "tours": 12, "warnsdorff": 4
    }
}

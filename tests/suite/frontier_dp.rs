//! Compares the frontier DP solvers with backtracking and with each other, on grids too large for the oracle.
//!
//! Every forced query asserts that the forced solver answered it.

use gridwalk::{Control, EngineConfig, Finding, Interpreter, Path, Reply, Source, Stats};
use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const DEFAULT_LIMB_BITS: u32 = 60;

/// Returns the finding, the statistics and the listed paths of the first query of `spec`.
pub fn run_spec(spec: &str, control: &Control) -> (Finding, Stats, Vec<Path>) {
    let program = Interpreter::default().load(Source::new("test", spec), control).expect(spec);
    let (answer, paths) = match program.jobs[0].run(control).expect(spec) {
        Reply::Answer(answer) => (answer, Vec::new()),
        Reply::Listing(mut listing) => {
            let paths = std::iter::from_fn(|| listing.next_path().cloned()).collect();
            (listing.finish().expect(spec), paths)
        }
    };
    (answer.finding, answer.stats, paths)
}

/// Narrow limbs also select low thresholds, so that small grids use shards, threads, batches and checkpoints.
pub fn solve_with(solver_id: &str, spec: &str, thread_count: usize, limb_bits: u32) -> (Finding, Vec<Path>) {
    let config = EngineConfig::default().with_forced_solver(solver_id);
    let config = if limb_bits < DEFAULT_LIMB_BITS { config.with_low_thresholds(40) } else { config };
    let config = EngineConfig { limb_bits, ..config };
    let (finding, stats, paths) =
        run_spec(spec, &Control::default().with_threads(thread_count).with_config(config));
    assert_eq!(stats.method, solver_id, "{spec}");
    (finding, paths)
}

pub fn solve_serially(solver_id: &str, spec: &str) -> (Finding, Vec<Path>) {
    solve_with(solver_id, spec, 1, DEFAULT_LIMB_BITS)
}

pub fn get_total(finding: Finding) -> BigUint {
    match finding {
        Finding::Count(count) => count.total,
        finding => panic!("expected a count, found {finding:?}"),
    }
}

/// The settings of a square grid with up to `size` random walls, none in the first or last row.
fn generate_walled_grid(size: u32, seed: u64) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let walls =
        (0..size).map(|_| format!("{:?}", (rng.random_range(1..size - 1), rng.random_range(0..size))));
    format!("grid {size} x {size}; walls {}", walls.collect::<Vec<_>>().join(", "))
}

#[test]
fn kernels_agree_for_all_limb_widths_and_thread_counts() {
    for seed in 0..4 {
        for query in [
            "count",
            "count to start",
            "count from any to start undirected",
            "count visit row 0 to top-right",
        ] {
            let spec = format!("{}; {query}", generate_walled_grid(9, seed));
            let expected = solve_serially("ranked", &spec);
            assert_eq!(solve_with("ranked", &spec, 3, 8), expected, "{spec}");
            for (thread_count, limb_bits) in [(1, DEFAULT_LIMB_BITS), (3, 8), (2, 21)] {
                assert_eq!(solve_with("frontier", &spec, thread_count, limb_bits), expected, "{spec}");
            }
        }
    }
}

#[test]
fn contraction_preserves_every_path_of_a_maze() {
    let queries = [
        "count by length",
        "heatmap",
        "heatmap longest",
        "heatmap longest cost 1 + going down",
        "count length <= 70",
        "count from any to start undirected length <= 30",
    ];
    let mut answer_count = 0;
    for (seed, query) in (0..4).flat_map(|seed| queries.map(|query| (seed, query))) {
        for one_way_rule in ["", "step not (going up and here is column 5)"] {
            if one_way_rule.is_empty() || !query.contains("undirected") {
                let spec = format!("grid maze 15 x 21 loops 14 seed {seed}; {query} {one_way_rule}");
                assert_eq!(
                    solve_with("frontier", &spec, 2, 8),
                    solve_serially("backtracking", &spec),
                    "{spec}"
                );
                answer_count += 1;
            }
        }
    }
    assert!(answer_count >= 44, "each solver gave {answer_count} answers");
}

#[test]
fn length_pruning_preserves_every_path_of_a_wide_grid() {
    let grid = generate_walled_grid(15, 1);
    for endpoints in
        ["from (7, 7) to any", "from (7, 7) to start", "from (5, 4) to (9, 8)", "from row 6 to row 9"]
    {
        for clauses in ["length <= 10", "moves king length <= 5"] {
            let spec = format!("{grid}; open all in row 7; count by length {endpoints} {clauses}");
            assert_eq!(solve_serially("frontier", &spec), solve_serially("backtracking", &spec), "{spec}");
        }
    }
}

#[test]
fn unranked_paths_do_not_depend_on_threads_or_checkpoints() {
    for query in ["sample 4", "longest", "sample 2 longest moves king length <= 12", "sample 3 to start"] {
        let spec = format!("{}; {query}", generate_walled_grid(8, 2));
        assert_eq!(solve_serially("frontier", &spec), solve_with("frontier", &spec, 3, 8), "{spec}");
    }
}

#[test]
fn a_tree_has_a_narrow_vertex_ordering() {
    // A maze without loops has one path for each ordered pair of cells.
    let cell_count: u64 = 2 * 60 * 60 + 1;
    let (finding, stats, _) = run_spec("grid maze 121 x 121; count from any to any", &Control::default());
    assert_eq!(get_total(finding), (cell_count * cell_count).into());
    assert_eq!(stats.method, "frontier");
    assert!(stats.nodes < cell_count * cell_count / 10);
}

#[test]
fn modular_counts_agree_with_exact_counts() {
    let cases: [(&str, &str, u32, &[&str]); 3] = [
        ("grid 2 x 300", "", 8, &["frontier", "ranked"]),
        ("grid 4 x 150; walls (1, 7), (2, 90)", "visit (3, 70)", 8, &["frontier", "ranked"]),
        // `ranked` does not support `length`.
        ("grid 3 x 200; to start", "length >= 20", 21, &["frontier"]),
    ];
    for (grid, clauses, limb_bits, solver_ids) in cases {
        let exact_count = get_total(solve_serially("frontier", &format!("{grid}; count {clauses}")).0);
        for solver_id in solver_ids {
            for modulus in [7u64, 1 << 62] {
                let spec = format!("{grid}; count mod {modulus} {clauses}");
                let remainder = get_total(solve_with(solver_id, &spec, 2, limb_bits).0);
                assert_eq!(remainder, &exact_count % modulus, "{spec} with {solver_id}");
            }
        }
    }
}

//! Compares the frontier DP with backtracking under order-dependent rules and under many visit counts.

use gridwalk::{Control, Finding};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::frontier_dp::{get_total, run_spec, solve_serially, solve_with};

/// Each board has 3 or more rows and columns, and whether its moves are reversible.
const BOARDS: [(&str, bool); 12] = [
    ("grid 4 x 4", true),
    ("grid 3 x 6", true),
    ("grid 5 x 4; walls (3, 1)", true),
    ("grid 3 x 3; moves king", true),
    ("grid 4 x 4; moves knight", true),
    ("grid 3 x 3; moves rook", true),
    ("grid 3 x 4; wrap horizontal", true),
    ("grid 3 x 3; wrap both", true),
    ("grid 4 x 4; link (0, 1) <-> (3, 1)", true),
    ("grid 4 x 4; link (2, 2) -> (0, 0); facing down", false),
    ("grid 4 x 4; facing right", false),
    ("grid 4 x 5; moves down, left, right, (-1, 1)", false),
];

const ENDPOINTS: [&str; 6] =
    ["", "to any", "from row 0 to column 1", "from (1, 1) to (0, 2)", "to start", "from row 1 to start"];

fn generate_cell(rng: &mut ChaCha8Rng) -> String {
    format!("({}, {})", rng.random_range(0..3), rng.random_range(0..3))
}

fn generate_range(rng: &mut ChaCha8Rng, max_value: u32) -> String {
    let value = rng.random_range(1..=max_value);
    match rng.random_range(0..5) {
        0 => format!("{value}"),
        1 => format!(">= {value}"),
        2 => format!("{value}..{}", value + 1),
        _ => format!("<= {value}"),
    }
}

/// The rule with index `kind`, and whether it is reversible.
fn generate_rule(rng: &mut ChaCha8Rng, kind: usize) -> (String, bool) {
    match kind {
        0 => (format!("turns {}", generate_range(rng, 6)), true),
        1 => (format!("straight {}", generate_range(rng, 2)), true),
        2 => {
            let stages = (0..rng.random_range(2..4)).map(|_| match rng.random_range(0..4) {
                0 => format!("row {}", rng.random_range(0..3)),
                _ => generate_cell(rng),
            });
            (format!("pass {}", stages.collect::<Vec<_>>().join(" then ")), false)
        }
        3 => (format!("cost 1 + 2 * turning; budget {}", generate_range(rng, 18)), true),
        4 => ("cost 3 - turning + turning * going down".into(), false),
        5 => ("step not (turning and here is column 1)".into(), false),
        6 => {
            let rules = (0..rng.random_range(3..9)).map(|_| {
                let range = ["<= 1", "<= 2", "<= 2", ">= 1", "1..2"].choose(rng).unwrap();
                format!(
                    "visit {range} of {}, {}, {}",
                    generate_cell(rng),
                    generate_cell(rng),
                    generate_cell(rng)
                )
            });
            (rules.collect::<Vec<_>>().join("; "), true)
        }
        7 => ("pass row 2 then row 0 then row 2".into(), false),
        _ => (format!("length <= {}", rng.random_range(6..12)), true),
    }
}

#[test]
fn local_rules_agree_with_backtracking() {
    let mut nonzero_count = 0;
    for seed in 0..240 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (&(board, mut is_reversible), endpoints) =
            (BOARDS.choose(rng).unwrap(), ENDPOINTS.choose(rng).unwrap());
        let mut settings = format!("{board}\n{endpoints}");
        // The rules of one group would replace each other, or be unsupported together.
        let groups: [&[usize]; 7] = [&[0], &[1], &[2, 2, 7], &[3, 4], &[5], &[6], &[8]];
        for (index, group) in groups.into_iter().enumerate() {
            if index as u64 == seed % 6 || rng.random_bool(0.15) {
                let kind = *group.choose(rng).unwrap();
                let (rule, is_rule_reversible) = generate_rule(rng, kind);
                settings += &format!("\n{rule}");
                is_reversible &= is_rule_reversible;
            }
        }
        let mut queries = vec!["count by length", "heatmap", "count shortest", "heatmap longest"];
        if is_reversible && *endpoints != "from row 1 to start" {
            queries.push("count undirected");
        }
        for query in queries {
            let spec = format!("{settings}\n{query}");
            let (expected, ..) =
                run_spec(&format!("{spec} using naive"), &Control::default().with_threads(1));
            assert_eq!(solve_serially("frontier", &spec).0, expected, "{spec}");
        }
        let path_count = get_total(solve_with("frontier", &format!("{settings}\ncount"), 2, 8).0);
        nonzero_count += u32::from(path_count.bits() > 0);
        // The solver verifies each path that it reconstructs.
        let (_, paths) = solve_serially("frontier", &format!("{settings}\nsample 3"));
        assert_eq!(paths.is_empty(), path_count.bits() == 0, "{settings}");
        let [actual_cost, expected_cost] =
            ["frontier", "backtracking"].map(|solver_id| {
                match solve_serially(solver_id, &format!("{settings}\nlongest")).0 {
                    Finding::Path(path) => path.map(|path| path.cost),
                    finding => panic!("expected a path, found {finding:?}"),
                }
            });
        assert_eq!(actual_cost, expected_cost, "{settings}");
    }
    assert!(nonzero_count > 90, "only {nonzero_count} puzzles have a path");
}

#[test]
fn counters_reuse_their_bits() {
    let rules = (0..59).flat_map(|row| {
        (0..2).map(move |column| format!("visit <= 1 of ({row}, {column}), ({}, {})", row + 1, column + 2))
    });
    let spec = format!("grid 60 x 4; {}; count", rules.collect::<Vec<_>>().join("; "));
    assert!(get_total(solve_serially("frontier", &spec).0).bits() > 0);
}

//! The polynomial methods for tight bounds, reversal cycles and rides, compared with `using naive`.

use gridwalk::{Control, Finding, Path};

use crate::oracle::generate::Random;
use crate::properties::scale_round_count;
use crate::searches::{format_total, run_spec};

/// The finding of the query in `spec`, and the method that answered.
fn answer_spec(spec: &str) -> (Finding, String) {
    let control = Control::default().with_threads(1);
    let answer = gridwalk::load(spec).expect(spec).jobs[0].answer(&control).expect(spec);
    (answer.finding, answer.stats.method.to_string())
}

fn get_cost(finding: &Finding) -> Option<u64> {
    let Finding::Path(path) = finding else { panic!("expected a path, got {finding:?}") };
    path.as_ref().map(|path| path.cost)
}

fn list_paths(spec: &str) -> Vec<Path> {
    run_spec(spec, &Control::default().with_threads(1)).2
}

/// A grid of digits and walls with open corners, its ends, and one of `move_settings`.
fn generate_settings(random: &mut Random, side: usize, move_settings: &[&str]) -> String {
    let (row_count, column_count) = (random.generate_integer(3..=side), random.generate_integer(3..=side));
    let labels: Vec<char> = random.choose_item(&["123", "0129", "11223#", "1235789#"]).chars().collect();
    let generate_row =
        |_| format!("\"{}\"", (0..column_count).map(|_| random.choose_item(&labels)).collect::<String>());
    let rows: Vec<String> = (0..row_count).map(generate_row).collect();
    let ends = random.choose_item(&[
        "from top-left; to bottom-right",
        "from top-left; to bottom-right",
        "from top; to bottom",
        "from top-left; to bottom-right, bottom-left",
        "from (1, 1); to right",
    ]);
    let moves = random.choose_item(move_settings);
    format!(
        "grid [{}]; open all; walls '#'; value '#' = 1; open top-left, bottom-right, (1, 1); {ends}; {moves}",
        rows.join(", ")
    )
}

/// Compares each of `queries` with `using naive`. Returns how many the walk DP answered.
fn compare_queries(settings: &str, queries: &[&str]) -> u64 {
    let compare_query = |query: &&&str| {
        let spec = format!("{settings}; {query}");
        let ((actual, method), (expected, _)) =
            (answer_spec(&spec), answer_spec(&format!("{spec} using naive")));
        match actual {
            Finding::Path(_) => assert_eq!(get_cost(&actual), get_cost(&expected), "{spec}"),
            _ => assert_eq!(format!("{actual:?}"), format!("{expected:?}"), "{spec}"),
        }
        method == "tables"
    };
    queries.iter().filter(compare_query).count() as u64
}

const QUERIES: [&str; 6] = ["count", "count by length", "count mod 7", "count longest", "heatmap", "longest"];
const RULES: [&str; 8] = [
    "",
    "",
    "",
    "visit (1, 1)",
    "turns <= 5",
    "visit <= 2 of row 1",
    "straight <= 2",
    "pass row 1 then column 1",
];
const COSTS: [&str; 5] = ["cost 1", "cost next", "cost values", "cost cells", "cost 1 + abs(next - here)"];
const CYCLIC_MOVES: [&str; 7] = [
    "moves orthogonal",
    "moves orthogonal",
    "moves orthogonal and down-right",
    "moves knight",
    "moves down, right, up-left",
    "link (1, 1) -> (0, 0)",
    "wrap horizontal",
];

#[test]
fn tight_bounds_match_naive() {
    let (round_count, mut answer_count) = (scale_round_count(200), 0);
    for seed in 0..round_count {
        let random = &mut Random::new(seed);
        let (keyword, cost) =
            if seed % 2 == 0 { ("length", "cost 1") } else { ("budget", random.choose_item(&COSTS)) };
        let side = if keyword == "length" { 6 } else { 4 };
        let settings = format!("{}; {cost}", generate_settings(random, side, &CYCLIC_MOVES));
        let Some(min_cost) = get_cost(&answer_spec(&format!("{settings}; shortest")).0) else { continue };
        let bound = min_cost + random.generate_integer(0..=min_cost.min(6) as usize) as u64;
        let (operator, rule) = (random.choose_item(&["<=", "<=", "="]), random.choose_item(&RULES));
        let settings = format!("{settings}; {keyword} {operator} {bound}; {rule}");
        answer_count += compare_queries(&settings, &QUERIES);
        let paths = list_paths(&format!("{settings}; list using naive"));
        for path in list_paths(&format!("{settings}; sample 5")) {
            assert!(paths.contains(&path), "{settings}");
        }
    }
    assert!(answer_count >= 4 * round_count, "the walk DP gave {answer_count} answers");
}

#[test]
fn reversal_cycles_match_naive() {
    let moves = [
        "moves down, left, right",
        "moves up, down, right",
        "moves down, down-left, left, right",
        "moves down, right, left; on (1, 1) moves orthogonal",
        "moves down, left, right; wrap horizontal",
    ];
    let (round_count, mut answer_count) = (scale_round_count(100), 0);
    for seed in 0..round_count {
        let random = &mut Random::new(seed);
        let settings = generate_settings(random, 4, &moves);
        let (cost, rule) = (random.choose_item(&COSTS), random.choose_item(&RULES));
        let bound = random.choose_item(&["", "", "length >= 7", "length 9", "visit all", "budget <= 20"]);
        let settings = format!("{settings}; {cost}; {rule}; {bound}");
        answer_count += compare_queries(&settings, &QUERIES);
        compare_queries(&settings, &["count shortest"]);
    }
    assert!(answer_count >= 2 * round_count, "the walk DP gave {answer_count} answers");
}

#[test]
fn shortest_rides_match_naive() {
    let moves = [
        "moves rook",
        "moves bishop",
        "moves slide",
        "moves jump 1..2",
        "moves ride down, right, down-right",
    ];
    for seed in 0..scale_round_count(100) {
        let random = &mut Random::new(seed);
        let cost = random.choose_item(&["cost 1", "cost 3", "cost cells"]);
        let settings = format!("{}; {cost}", generate_settings(random, 3, &moves));
        let queries = ["count shortest", "count shortest by length", "heatmap shortest"];
        assert_eq!(compare_queries(&settings, &queries), 3, "{settings}");
        let spec = format!("{settings}; list shortest");
        assert_eq!(list_paths(&spec), list_paths(&format!("{spec} using naive")), "{spec}");
    }
}

#[test]
fn shortest_under_upper_bounds_matches_naive() {
    for seed in 0..scale_round_count(300) {
        let random = &mut Random::new(seed);
        let (settings, cost) = (generate_settings(random, 6, &CYCLIC_MOVES), random.choose_item(&COSTS));
        let Some(min_length) = get_cost(&answer_spec(&format!("{settings}; shortest")).0) else { continue };
        let max_length = (min_length + random.generate_integer(0..=3) as u64).saturating_sub(1);
        let budget = random.choose_item(&["", "", "budget <= 15"]);
        let settings = format!("{settings}; {cost}; length <= {max_length}; {budget}");
        let expected = get_cost(&answer_spec(&format!("{settings}; shortest using naive")).0);
        let (actual, method) = answer_spec(&format!("{settings}; shortest"));
        assert_eq!(get_cost(&actual), expected, "{settings}");
        assert!(["breadth-first", "dijkstra", "a-star"].contains(&&*method), "{settings}: {method}");
        let found_cost = get_cost(&answer_spec(&format!("{settings}; find")).0);
        assert_eq!(found_cost.is_some(), expected.is_some(), "{settings}");
    }
}

#[test]
fn the_walk_dp_counts_on_large_grids() {
    for (spec, expected) in [
        ("grid 50 x 50; count length <= 98", "25477612258980856902730428600"),
        ("grid 50 x 50; count moves knight length 34", "1004794266060"),
        ("grid 50 x 50; count turns <= 4", "230594"),
        ("grid 20 x 10; count moves down, left, right", "10000000000000000000"),
        ("grid 200 x 200; count shortest moves queen to (199, 100)", "5"),
    ] {
        let (finding, method) = answer_spec(spec);
        assert_eq!((&*format_total(&finding), &*method), (expected, "tables"), "{spec}");
    }
}

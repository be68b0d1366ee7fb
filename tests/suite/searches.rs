//! The backtracker on searches too large for the oracle, where it splits, batches and memoizes.

use gridwalk::{Answer, Control, EngineConfig, Finding, Interpreter, Path, Reply, Source};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The answer to the first query of `spec`, and the paths that it listed.
fn collect_answer(spec: &str, control: &Control) -> (Answer, Vec<Path>) {
    let program = Interpreter::default().load(Source::new("test", spec), control).expect(spec);
    match program.jobs[0].run(control).expect(spec) {
        Reply::Answer(answer) => (answer, Vec::new()),
        Reply::Listing(mut listing) => {
            let paths = std::iter::from_fn(|| listing.next_path().cloned()).collect();
            (listing.finish().expect(spec), paths)
        }
    }
}

/// The finding, the node count and the listed paths of the first query of `spec`.
pub fn run_spec(spec: &str, control: &Control) -> (Finding, u64, Vec<Path>) {
    let (answer, paths) = collect_answer(spec, control);
    (answer.finding, answer.stats.nodes, paths)
}

pub fn run_on_threads(spec: &str, thread_count: usize) -> (Finding, u64, Vec<Path>) {
    run_spec(spec, &Control::default().with_threads(thread_count))
}

pub fn format_total(finding: &Finding) -> String {
    let Finding::Count(count) = finding else { panic!("expected a count, got {finding:?}") };
    count.total.to_string()
}

/// Runs `spec` with `using variant`, and asserts that this variant answered.
fn run_variant(spec: &str, variant: &str, control: &Control) -> (Answer, Vec<Path>) {
    let (answer, paths) = collect_answer(&format!("{spec} using {variant}"), control);
    assert_eq!(answer.stats.method, variant, "{spec}");
    (answer, paths)
}

/// The path count and the node count of the `count` in `spec`.
fn count_with_variant(spec: &str, variant: &str, control: &Control) -> (String, u64) {
    let (answer, _) = run_variant(spec, variant, control);
    (format_total(&answer.finding), answer.stats.nodes)
}

fn create_control(thread_count: usize) -> Control {
    Control::default().with_threads(thread_count)
}

fn disable_batch_counter(control: Control) -> Control {
    control.with_config(EngineConfig { uses_batch_counter: false, ..EngineConfig::default() })
}

/// A corner-to-corner puzzle with at most one wall.
struct RandomGrid {
    row_count: i32,
    column_count: i32,
    walls: Vec<(i32, i32)>,
    moves: Vec<(i32, i32)>,
}

impl RandomGrid {
    fn from_seed(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut moves = vec![(1, 0), (0, 1), (-1, 0), (0, -1)];
        let (row_count, column_count) = [(5, 6), (4, 8), (4, 5)][seed as usize % 3];
        if column_count == 5 {
            moves.extend([(1, 1), (-1, 1), (1, -2)]);
        }
        let walls =
            (0..seed % 2).map(|_| (rng.random_range(1..row_count - 1), rng.random_range(0..column_count)));
        Self { row_count, column_count, walls: walls.collect(), moves }
    }

    fn format_spec(&self, query: &str) -> String {
        let moves: Vec<_> = self.moves.iter().map(|offset| format!("{offset:?}")).collect();
        let walls: String = self.walls.iter().map(|wall| format!("walls {wall:?};")).collect();
        format!(
            "grid {} x {}; {walls} moves {}; {query}",
            self.row_count,
            self.column_count,
            moves.join(", ")
        )
    }

    /// The path count and the call count of the textbook recursion from `cell`.
    fn count_recursively(&self, path: &mut Vec<(i32, i32)>, cell: (i32, i32)) -> (u64, u64) {
        if cell == (self.row_count - 1, self.column_count - 1) {
            return (1, 1);
        }
        path.push(cell);
        let (mut path_count, mut call_count) = (0, 1);
        for next in self.moves.iter().map(|offset| (cell.0 + offset.0, cell.1 + offset.1)) {
            let is_inside = (0..self.row_count).contains(&next.0) && (0..self.column_count).contains(&next.1);
            if is_inside && !self.walls.contains(&next) && !path.contains(&next) {
                let (subtree_path_count, subtree_call_count) = self.count_recursively(path, next);
                path_count += subtree_path_count;
                call_count += subtree_call_count;
            }
        }
        path.pop();
        (path_count, call_count)
    }
}

#[test]
fn naive_node_count_equals_the_call_count_of_the_textbook_recursion() {
    for grid in (0..6).map(RandomGrid::from_seed) {
        let (path_count, call_count) = grid.count_recursively(&mut Vec::new(), (0, 0));
        // Only the first two use the batch counter; the others use the search loop.
        for (query, control) in [
            ("count", create_control(1)),
            ("count", create_control(3)),
            ("count", disable_batch_counter(create_control(1))),
            ("count by length", create_control(1)),
            ("count by length", create_control(3)),
        ] {
            let actual = count_with_variant(&grid.format_spec(query), "naive", &control);
            assert_eq!(actual, (path_count.to_string(), call_count), "{query}");
        }
    }
}

#[test]
fn batch_counter_prunes_the_same_nodes_as_the_search_loop() {
    for grid in (0..6).map(RandomGrid::from_seed) {
        let spec = grid.format_spec("count");
        let expected = count_with_variant(&spec, "pruned", &disable_batch_counter(create_control(1)));
        assert_eq!(count_with_variant(&spec, "pruned", &create_control(3)), expected);
        assert_eq!(
            count_with_variant(&grid.format_spec("count by length"), "pruned", &create_control(1)),
            expected
        );
        assert_eq!(count_with_variant(&spec, "memo", &create_control(1)).0, expected.0);
    }
}

#[test]
fn results_do_not_depend_on_thread_count_or_suffix_cache() {
    let forced_control =
        create_control(1).with_config(EngineConfig::default().with_forced_solver("backtracking"));
    for grid in (0..3).map(RandomGrid::from_seed) {
        let spec = grid.format_spec("list");
        let (_, expected_paths) = run_variant(&spec, "naive", &create_control(1));
        assert!(expected_paths.len() > 1000);
        // Without a named variant, the listing uses the suffix cache.
        let (answer, cached_paths) = collect_answer(&spec, &forced_control);
        assert_eq!(answer.stats.method, "backtracking");
        assert!(cached_paths == expected_paths);
        assert!(run_variant(&spec, "naive", &create_control(3)).1 == expected_paths);
        for query in ["longest", "find visit all to any", "sample 5", "heatmap", "list longest order random"]
        {
            let [sequential, parallel] = [1, 3].map(|thread_count| {
                let (answer, paths) =
                    run_variant(&grid.format_spec(query), "naive", &create_control(thread_count));
                (answer.finding, paths)
            });
            assert!(sequential == parallel, "{query}");
        }
    }
}

#[test]
fn unbounded_walks_agree_with_walks_under_a_loose_length_bound() {
    let grid = "grid ['a.#b', '..A.', '#...']; from (1, 0) to (2, 3); open all; walls '#'; revisit";
    let rules =
        ["visit 'a', 'b'", "enter 'A' after 'a' visit 'A'", "turns 3", "budget 6..7", "to start pass 'b'"];
    // Optimal paths may differ, so only their costs are compared.
    let summarize_answer = |(answer, _): (Answer, Vec<Path>)| match answer.finding {
        Finding::Path(path) => Err(path.map(|path| path.cost)),
        finding => Ok(finding),
    };
    let control = create_control(1);
    for rule in rules {
        for query in ["shortest", "count shortest", "reach"] {
            let spec = format!("{grid}; {query} {rule}");
            let expected = summarize_answer(run_variant(&format!("{spec} length <= 14"), "pruned", &control));
            assert_eq!(summarize_answer(collect_answer(&spec, &control)), expected, "{spec}");
            for variant in ["pruned", "warnsdorff"].into_iter().filter(|_| query != "reach") {
                assert_eq!(
                    summarize_answer(run_variant(&spec, variant, &control)),
                    expected,
                    "{spec} {variant}"
                );
            }
        }
    }
}

#[test]
fn pruning_lesson_quotes_the_actual_node_counts() {
    let control = create_control(2);
    let rows = include_str!("../../docs/teaching.md").lines().filter(|line| line.starts_with("| `prune"));
    let mut checked_count = 0;
    for row in rows {
        let fields: Vec<_> = row.split('|').map(|field| field.trim_matches([' ', '`'])).collect();
        for (size, quoted_count) in [(5, fields[2]), (7, fields[3])] {
            if let Ok(expected) = quoted_count.parse::<u64>() {
                let spec = format!("grid {size} x {size}; count visit all {}", fields[1]);
                assert_eq!(count_with_variant(&spec, "naive", &control).1, expected, "{spec}");
                checked_count += 1;
            }
        }
    }
    assert_eq!(checked_count, 5);
    assert!(count_with_variant("grid 7 x 7; count visit all", "pruned", &control).1 < 4_000_000);
}

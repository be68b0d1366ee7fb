//! The solvers for one path (circuit, tours, annealing), against the frontier DP, backtracking and brute force.

use gridwalk::{Answer, Cell, Control, EngineConfig, Finding, NoPath, Path};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::searches::{run_on_threads, run_spec};

fn generate_cell(row_count: u32, column_count: u32, rng: &mut ChaCha8Rng) -> String {
    format!("{:?}", (rng.random_range(0..row_count), rng.random_range(0..column_count)))
}

fn generate_walled_grid(row_count: u32, column_count: u32, rng: &mut ChaCha8Rng) -> String {
    let wall_count = rng.random_range(1..=row_count * column_count / 4);
    let walls: Vec<_> = (0..wall_count).map(|_| generate_cell(row_count, column_count, rng)).collect();
    format!("grid {row_count} x {column_count}; walls {}; open top-left, bottom-right", walls.join(", "))
}

fn solve_spec(spec: &str, config: EngineConfig) -> Answer {
    gridwalk::load(spec).expect(spec).jobs[0].answer(&Control::default().with_config(config)).expect(spec)
}

/// The path of a query for one path, and the solver that answered when `solver` was forced.
fn try_solver(solver: &str, spec: &str) -> (Option<Path>, String) {
    let answer = solve_spec(spec, EngineConfig::default().with_forced_solver(solver));
    let Finding::Path(path) = answer.finding else { panic!("{spec}: expected a query for one path") };
    (path, answer.stats.method)
}

/// Like `try_solver`, but asserts that `solver` answered.
fn run_solver(solver: &str, spec: &str) -> Option<Path> {
    let (path, method) = try_solver(solver, spec);
    assert_eq!(method, solver, "{spec}");
    path
}

/// Asserts that `path` has the cost that the frontier DP finds; for `find`, only that both or neither exist.
fn assert_matches_frontier_dp(path: &Option<Path>, spec: &str) {
    let get_cost =
        |path: &Option<Path>| path.as_ref().map(|path| if spec.contains("find") { 0 } else { path.cost });
    assert_eq!(get_cost(path), get_cost(&run_solver("frontier", spec)), "{spec}");
}

#[test]
fn circuit_solver_matches_the_frontier_dp() {
    let grids = [
        (9, 10, "orthogonal"),
        (8, 13, "orthogonal"),
        (5, 8, "king"),
        (4, 8, "knight"),
        (6, 8, "orthogonal, up-left, down-right"),
    ];
    let endpoints = [
        "",
        "to start",
        "to any",
        "from any to any",
        "from top to bottom",
        "from left to start visit top-left",
    ];
    let mut path_count = 0;
    // The seed range is fixed: without a node budget, the circuit solver is slow on about one grid in 1,000.
    for seed in 0..300 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (row_count, column_count, moves) = grids[seed as usize % grids.len()];
        let cell_count = row_count * column_count;
        let queries = [
            "longest".into(),
            "longest cost cells".into(),
            format!("longest visit {}, row 2", generate_cell(row_count, column_count, rng)),
            "find visit all".into(),
            "shortest visit all".into(),
            "find visit row 1, column 3".into(),
            format!("find length >= {}", rng.random_range(cell_count / 2..cell_count)),
        ];
        let (query, endpoints) = (queries.choose(rng).unwrap(), endpoints.choose(rng).unwrap());
        let grid = generate_walled_grid(row_count, column_count, rng);
        let spec = format!("{grid}; moves {moves}; {query} {endpoints}");
        let path = run_solver("circuit", &spec);
        assert_matches_frontier_dp(&path, &spec);
        path_count += u64::from(path.is_some());
    }
    assert!(path_count > 100, "path_count = {path_count}");
}

#[test]
fn annealing_matches_the_frontier_dp_whenever_it_answers() {
    let constraints = [
        "length 24",
        "length <= 21",
        "length >= 25",
        "visit 4 of column 3",
        "visit top-right, (3, 1)",
        "budget 31..33",
    ];
    let (round_count, mut find_count, mut optimum_count) =
        (crate::properties::scale_round_count(120).max(120), 0, 0);
    for seed in 0..round_count {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let clause_choices: [&[&str]; 4] = [
            &["find", "shortest", "longest"],
            &constraints,
            &["", "to start", "to any", "from left to right"],
            &["", "", "cost cells", "cost 1 + going down"],
        ];
        let query = clause_choices.map(|clauses| *clauses.choose(rng).unwrap()).join(" ");
        let spec = format!("{}; {query}", generate_walled_grid(6, 7, rng));
        let (path, method) = try_solver("annealing", &spec);
        // If annealing declines, its incumbent still bounds the solver that answers.
        assert_matches_frontier_dp(&path, &spec);
        if method == "annealing" {
            *(if query.starts_with("find") { &mut find_count } else { &mut optimum_count }) += 1;
        }
    }
    assert!(find_count >= round_count / 6, "find_count = {find_count} in {round_count} rounds");
    assert!(optimum_count >= round_count / 8, "optimum_count = {optimum_count} in {round_count} rounds");
}

#[test]
fn backjumping_out_of_dead_regions_loses_no_path() {
    let constraints = [
        "length 16",
        "turns 5",
        "pass (0, 4) then (3, 1)",
        "visit <= 2 of column 2, row 3",
        "cost 1 + turning budget <= 20",
    ];
    let config = EngineConfig::default().with_forced_solver("backtracking").with_low_thresholds(4);
    for seed in 0..crate::properties::scale_round_count(60) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let query = ["list 200", "list 50 shortest", "count"].choose(rng).unwrap();
        let constraint = constraints.choose(rng).unwrap();
        let endpoints = ["", "to start", "to bottom"].choose(rng).unwrap();
        let spec = format!("{}; {query} {constraint} {endpoints}", generate_walled_grid(5, 6, rng));
        assert_eq!(solve_spec(&spec, config.clone()).stats.method, "backtracking", "{spec}");
        let (finding, _, paths) = run_spec(&spec, &Control::default().with_config(config.clone()));
        let (expected_finding, _, expected_paths) = run_on_threads(&format!("{spec} using pruned"), 1);
        assert!((finding, paths) == (expected_finding, expected_paths), "{spec}");
    }
}

#[test]
fn underconstrained_queries_need_few_nodes() {
    let specs = [
        "grid 30 x 30; find length 400",
        "grid 30 x 30; shortest length >= 201",
        "grid 30 x 30; longest length <= 301",
        "grid 30 x 30; find pass (15, 15) then (7, 22) then (22, 7) then (3, 12)",
        "grid 10 x 10; find turns >= 50",
        "grid 8 x 8; find revisit visit all",
        "grid 15 x 15; find numbered",
        "grid 5 x 8; moves king; find visit row 1, column 3, top-left from left to start",
        "grid 60 x 60; list 3 length 240",
        "grid 2000 x 2000; list 3 to (2, 2) length <= 6",
    ];
    for spec in specs {
        let (finding, node_count, _) = run_on_threads(spec, 1);
        assert!(matches!(finding, Finding::Path(Some(_)) | Finding::Listed(3)), "{spec}");
        assert!(node_count < 500_000, "{spec}: node_count = {node_count}");
    }
}

#[test]
fn closed_knight_tour_of_four_rows_is_refuted_in_few_nodes() {
    let (finding, node_count, _) = run_on_threads("grid 4 x 60; moves knight; find visit all to start", 1);
    assert_eq!(finding, Finding::Path(None));
    assert!(node_count < 10_000, "node_count = {node_count}");
}

#[test]
fn large_tours_are_found_in_few_nodes() {
    let cases = [
        ("grid 40 x 40; moves knight; from (17, 5) to any", 1599),
        ("grid 20 x 20; moves knight; to start", 400),
        ("grid 21 x 21", 440),
        ("grid 4 x 50; moves knight; to any", 199),
        ("grid 15 x 15; moves king", 224),
    ];
    for (spec, expected_move_count) in cases {
        let (finding, node_count, _) = run_on_threads(&format!("{spec}; find visit all"), 1);
        assert!(
            matches!(finding, Finding::Path(Some(path)) if path.moves() == expected_move_count),
            "{spec}"
        );
        assert!(node_count < 1000, "{spec}: node_count = {node_count}");
    }
}

/// Asserts that the planner and backtracking agree on whether `spec` has a path, and returns whether it does.
fn compare_with_backtracking(spec: &str) -> bool {
    let has_path = |variant| run_on_threads(&format!("{spec} {variant}"), 1).0 != Finding::Path(None);
    let expected = has_path("using pruned");
    assert_eq!(has_path(""), expected, "{spec}");
    expected
}

#[test]
fn numbered_tours_match_backtracking() {
    let mut tour_count = 0;
    for seed in 0..60 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let query = format!("list 1 visit all order random seed {seed} prune reach");
        let tours = run_on_threads(&format!("grid 4 x 4; moves king; from any to any; {query}"), 1).2;
        let mut labels = vec!["_".to_string(); 16];
        for (&cell, number) in tours[0].cells.iter().zip(1..).filter(|_| rng.random_bool(0.4)) {
            labels[cell as usize] = number.to_string();
        }
        labels.swap(rng.random_range(0..16), rng.random_range(0..16));
        let spec = format!("grid {:?}; moves king; numbered; find", labels.chunks(4).collect::<Vec<_>>());
        tour_count += u32::from(compare_with_backtracking(&spec));
    }
    assert!((10..55).contains(&tour_count), "tour_count = {tour_count}");
}

/// The settings of a tour through `checkpoints`. The start is also a stage, unless `omits_start`.
fn format_checkpoint_query(checkpoints: &[Cell], column_count: Cell, omits_start: bool) -> String {
    let cells: Vec<_> =
        checkpoints.iter().map(|cell| format!("{:?}", (cell / column_count, cell % column_count))).collect();
    let (start, goal) = (&cells[0], &cells[cells.len() - 1]);
    format!(
        "visit all; from {start} to {goal}; pass {}; find",
        cells[usize::from(omits_start)..].join(" then ")
    )
}

fn sample_cells(rng: &mut ChaCha8Rng, cell_count: usize, sample_size: usize) -> Vec<Cell> {
    rand::seq::index::sample(rng, cell_count, sample_size).iter().map(|cell| cell as Cell).collect()
}

#[test]
fn checkpoint_tours_match_backtracking() {
    let mut tour_count = 0;
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let moves = if seed % 4 == 0 { "orthogonal, up-left, down-right" } else { "orthogonal" };
        let checkpoint_count = rng.random_range(3..8);
        let query = format_checkpoint_query(&sample_cells(rng, 20, checkpoint_count), 5, seed % 2 == 1);
        tour_count += u32::from(compare_with_backtracking(&format!("grid 4 x 5; moves {moves}; {query}")));
    }
    assert!((20..180).contains(&tour_count), "tour_count = {tour_count}");
}

/// A grid without walls, with all of its Hamiltonian paths.
struct TourOracle {
    row_count: Cell,
    column_count: Cell,
    moves: &'static str,
    tours: Vec<Vec<Cell>>,
}

impl TourOracle {
    /// `moves` is `orthogonal` or `king`.
    fn new(row_count: Cell, column_count: Cell, moves: &'static str) -> Self {
        let mut oracle = Self { row_count, column_count, moves, tours: Vec::new() };
        oracle.enumerate_tours(&mut Vec::new());
        oracle
    }

    fn is_adjacent(&self, tail: Cell, head: Cell) -> bool {
        let row_distance = (tail / self.column_count).abs_diff(head / self.column_count);
        let column_distance = (tail % self.column_count).abs_diff(head % self.column_count);
        1 == if self.moves == "king" {
            row_distance.max(column_distance)
        } else {
            row_distance + column_distance
        }
    }

    fn enumerate_tours(&mut self, prefix: &mut Vec<Cell>) {
        let cell_count = self.row_count * self.column_count;
        if prefix.len() == cell_count as usize {
            self.tours.push(prefix.clone());
        }
        for head in 0..cell_count {
            if prefix.last().is_none_or(|&tail| self.is_adjacent(tail, head)) && !prefix.contains(&head) {
                prefix.push(head);
                self.enumerate_tours(prefix);
                prefix.pop();
            }
        }
    }

    /// Asserts that the tour solver returns a tour that `is_solution`, or none if there is none. Returns
    /// whether there is one.
    fn check_tour_solver(&self, spec: &str, is_solution: impl Fn(&[Cell]) -> bool) -> bool {
        let path = run_solver("tours", spec);
        match &path {
            Some(path) => assert!(self.tours.contains(&path.cells) && is_solution(&path.cells), "{spec}"),
            None => assert!(!self.tours.iter().any(|tour| is_solution(tour)), "{spec}"),
        }
        path.is_some()
    }
}

#[test]
fn tour_solver_matches_brute_force() {
    let (mut numbered_tour_count, mut checkpoint_tour_count) = (0, 0);
    for oracle in [TourOracle::new(4, 5, "orthogonal"), TourOracle::new(3, 4, "king")] {
        let TourOracle { row_count, column_count, moves, .. } = oracle;
        for seed in 0..150 {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            // The clues come from a tour, and a transposition makes many of them unsatisfiable.
            let mut cells = oracle.tours.choose(rng).unwrap().clone();
            let (cell_count, clue_count) = (cells.len(), rng.random_range(3..8));
            let mut positions: Vec<_> = rand::seq::index::sample(rng, cell_count, clue_count).into_vec();
            positions.sort_unstable();
            cells.swap(*positions.choose(rng).unwrap(), rng.random_range(0..cell_count));

            let mut labels = vec!["_".to_string(); cell_count];
            positions
                .iter()
                .for_each(|&position| labels[cells[position] as usize] = (position + 1).to_string());
            let rows: Vec<_> = labels.chunks(column_count as usize).collect();
            let spec = format!("grid {rows:?}; moves {moves}; numbered; find");
            let has_numbers =
                |tour: &[Cell]| positions.iter().all(|&position| tour[position] == cells[position]);
            numbered_tour_count += u32::from(oracle.check_tour_solver(&spec, has_numbers));

            let checkpoints: Vec<_> = positions.iter().map(|&position| cells[position]).collect();
            let query = format_checkpoint_query(&checkpoints, column_count, seed % 2 == 1);
            let spec = format!("grid {row_count} x {column_count}; moves {moves}; {query}");
            let has_checkpoints = |tour: &[Cell]| {
                (tour.first(), tour.last()) == (checkpoints.first(), checkpoints.last())
                    && tour.iter().filter(|cell| checkpoints.contains(cell)).eq(&checkpoints)
            };
            checkpoint_tour_count += u32::from(oracle.check_tour_solver(&spec, has_checkpoints));
        }
    }
    assert!((50..250).contains(&numbered_tour_count), "numbered_tour_count = {numbered_tour_count}");
    assert!((50..250).contains(&checkpoint_tour_count), "checkpoint_tour_count = {checkpoint_tour_count}");
}

#[test]
fn numbers_only_on_endpoints_list_the_same_paths_as_naive_backtracking() {
    for (grid, clauses) in [
        ("'1..', '...', '..9'", ""),
        ("'...', '.1.', '...'", "to top"),
        ("'9..', '...', '1..'", "from right"),
        ("'1..', '...', '..1'", ""),
    ] {
        let list_paths =
            |variant| run_on_threads(&format!("grid [{grid}]; numbered; list {clauses} {variant}"), 1).2;
        assert_eq!(list_paths(""), list_paths("using naive"), "{grid}");
    }
}

#[test]
fn infeasibility_reason_holds_for_paths_of_any_length() {
    let get_reason = |spec| solve_spec(spec, EngineConfig::default()).no_path;
    // The path that wraps around has an odd number of moves.
    assert_eq!(get_reason("grid 1 x 21; wrap horizontal; to (0, 2); find length 3"), None);
    assert_eq!(
        get_reason("grid 2 x 21; to (0, 2); find length 3"),
        Some(NoPath::LengthParity { even: true })
    );
}

#[test]
fn queries_over_infinitely_many_tours_are_rejected() {
    for (side, query) in [(6, "longest"), (6, "count"), (6, "list"), (5, "longest"), (5, "count")] {
        let spec = format!("grid {side} x {side}; revisit; visit all; {query}");
        let result = gridwalk::load(&spec).expect(&spec).jobs[0].run(&Control::default());
        let message = result.err().expect(&spec).to_string();
        assert!(message.starts_with("infinitely many paths"), "{spec}: {message}");
    }
}

//! Which shortest-path algorithm answers a query, and jump point search compared with Dijkstra's algorithm.

use gridwalk::{Answer, Control, EngineConfig};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const OCTILE_SETTINGS: &str = "moves king; corners avoid; cost distance";

fn answer_spec(spec: &str, control: &Control) -> Answer {
    gridwalk::load(spec).expect(spec).jobs[0].answer(control).expect(spec)
}

fn force_solver(id: &str) -> Control {
    Control::default().with_config(EngineConfig::default().with_forced_solver(id))
}

/// The settings of a random map with open endpoints, which may coincide or be disconnected.
fn generate_map(seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (row_count, column_count) = (random.random_range(2..24), random.random_range(2..24));
    let wall_probability = [0.0, 0.05, 0.2, 0.35][seed as usize % 4];
    let [start, goal] =
        [(); 2].map(|()| (random.random_range(0..row_count), random.random_range(0..column_count)));
    let rows = (0..row_count).map(|row| {
        let labels = (0..column_count).map(|column| {
            let is_wall = ![start, goal].contains(&(row, column)) && random.random_bool(wall_probability);
            if is_wall { '#' } else { '.' }
        });
        format!("'{}'", labels.collect::<String>())
    });
    format!("grid [{}]; {OCTILE_SETTINGS}; from {start:?}; to {goal:?}", rows.collect::<Vec<_>>().join(", "))
}

#[test]
fn jump_point_search_matches_dijkstra_on_random_maps() {
    let (mut path_count, mut disconnected_count) = (0, 0);
    for seed in 0..300 {
        let settings = generate_map(seed);
        let spec = format!("{settings}; shortest");
        let expected = answer_spec(&spec, &force_solver("best-first"));
        let actual = answer_spec(&spec, &force_solver("jump points"));
        assert_eq!(actual.stats.method, "jump points", "{spec}");
        // If no diagonal move is open, costs may be uniform.
        assert!(["dijkstra", "breadth-first"].contains(&&*expected.stats.method), "{spec}");
        assert_eq!(actual.path().map(|path| path.cost), expected.path().map(|path| path.cost), "{spec}");
        assert_eq!(actual.no_path, expected.no_path, "{spec}");
        let Some(path) = actual.path() else {
            disconnected_count += 1;
            continue;
        };
        path_count += 1;
        let shape = gridwalk::load(&spec).unwrap().jobs[0].shape();
        let positions: Vec<_> =
            path.cells.iter().map(|&cell| format!("{:?}", shape.position(cell))).collect();
        let spec = format!("{settings}; verify {}", positions.join(" "));
        assert_eq!(answer_spec(&spec, &Control::default()).path(), Some(path), "{spec}");
    }
    assert!(
        path_count >= 200 && disconnected_count >= 20,
        "{path_count} paths, {disconnected_count} without"
    );
}

#[test]
fn a_jump_may_exceed_the_range_of_the_table() {
    let spec = format!("grid 2 x 70000; {OCTILE_SETTINGS}; shortest");
    let answer = answer_spec(&spec, &Control::default());
    assert_eq!((&*answer.stats.method, answer.path().unwrap().moves()), ("jump points", 69999));
}

#[test]
fn the_planner_uses_jump_points_only_where_they_apply_and_pay() {
    let get_method = |settings: &str, control: &Control| {
        answer_spec(&format!("grid 100 x 100; {OCTILE_SETTINGS}; {settings}"), control).stats.method
    };
    let control = Control::default();
    assert_eq!(get_method("shortest", &control), "jump points");
    assert_eq!(get_method("shortest from (50, 50) to (53, 55)", &control), "dijkstra");
    assert_eq!(get_method("shortest", &Control::default().with_memory(200_000)), "dijkstra");
    let unsupported = [
        "shortest corners cut",
        "shortest wrap both",
        "shortest moves king, knight",
        "shortest moves right, down, (1, 1)",
        "shortest from top",
        "shortest to bottom",
        "shortest length <= 500",
        "link (1, 1) -> (90, 90); shortest",
        "shortest cost 2",
        "find",
    ];
    for settings in unsupported {
        assert_ne!(get_method(settings, &force_solver("jump points")), "jump points", "{settings}");
    }
}

#[test]
fn statistics_name_the_algorithm() {
    let cases = [
        ("shortest", "breadth-first"),
        ("shortest cost distance", "dijkstra"),
        ("reach cost 1 + turning", "dijkstra"),
        ("shortest cost 1 + turning", "a-star"),
        ("shortest cost distance visit (0, 3)", "a-star"),
    ];
    for (query, expected) in cases {
        let answer = answer_spec(&format!("grid 5 x 5; moves king; {query}"), &Control::default());
        assert_eq!(answer.stats.method, expected, "{query}");
    }
}

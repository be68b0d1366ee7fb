//! Compares the `short walks` solver with `using naive`, on symmetric and nearly symmetric boards.

use std::time::Duration;

use gridwalk::{Answer, Control, EngineConfig, Finding, Interpreter, Reply, Source, Status};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::properties::scale_round_count;

const SOLVER_ID: &str = "short walks";

/// Each setting, the maximum length that `using naive` counts quickly, and whether the moves are two-way.
const MOVE_SETTINGS: [(&str, u32, bool); 8] = [
    ("", 9, true),
    ("", 9, true),
    ("wrap both", 7, true),
    ("moves king", 5, true),
    ("moves knight", 6, true),
    ("moves rook", 4, true),
    ("moves down, left, right", 9, false),
    ("moves down, right, (-1, -1)", 9, false),
];

fn run_spec(spec: &str, control: &Control) -> Answer {
    let program = Interpreter::default().load(Source::new("test", spec), control).expect(spec);
    match program.jobs[0].run(control).expect(spec) {
        Reply::Answer(answer) => answer,
        Reply::Listing(_) => panic!("expected a count from {spec}"),
    }
}

fn create_forced_control(thread_count: usize) -> Control {
    let config = EngineConfig::default().with_forced_solver(SOLVER_ID);
    Control::default().with_threads(thread_count).with_config(config)
}

/// A random cell, with its images under one of several subgroups of the symmetries of the board.
fn generate_orbit(rng: &mut ChaCha8Rng, rows: u32, columns: u32, group_index: u32) -> Vec<(u32, u32)> {
    let (row, column) = (rng.random_range(0..rows), rng.random_range(0..columns));
    let (flipped_row, flipped_column) = (rows - 1 - row, columns - 1 - column);
    let mut cells = vec![(row, column), (flipped_row, flipped_column)];
    match group_index {
        0 => cells[1] = (row, flipped_column),
        1 if rows == columns => cells[1] = (column, row),
        2 if rows == columns => cells.extend([(column, flipped_row), (flipped_column, row)]),
        3 => {}
        _ => cells.extend([(row, flipped_column), (flipped_row, column)]),
    }
    cells
}

fn format_cells(cells: &[(u32, u32)]) -> String {
    cells.iter().map(|cell| format!("{cell:?}")).collect::<Vec<_>>().join(", ")
}

fn generate_spec(seed: u64) -> String {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let rows = rng.random_range(5..=9);
    let columns = if rng.random_bool(0.7) { rows } else { rng.random_range(5..=9) };
    let (group_index, center) = (rng.random_range(0..5), (rows / 2, columns / 2));
    let mut endpoints = vec![center];
    let mut generate_endpoints = |rng: &mut ChaCha8Rng| match rng.random_range(0..5) {
        0 | 1 => "any".to_string(),
        2 => format_cells(&[center]),
        _ => {
            let mut cells = generate_orbit(rng, rows, columns, group_index);
            cells.extend(endpoints.iter().filter(|_| rng.random_bool(0.4)));
            endpoints.extend(&cells);
            format_cells(&cells)
        }
    };
    let starts = generate_endpoints(rng);
    let goals = if rng.random_bool(0.3) { "start".into() } else { generate_endpoints(rng) };
    let mut walls: Vec<_> =
        (0..rng.random_range(0..3)).flat_map(|_| generate_orbit(rng, rows, columns, group_index)).collect();
    if rng.random_bool(0.3) {
        walls.push((rng.random_range(0..rows), rng.random_range(0..columns)));
    }
    walls.retain(|wall| !endpoints.contains(wall));
    let walls = if walls.is_empty() { String::new() } else { format!("walls {}", format_cells(&walls)) };
    let &(moves, max_length, is_two_way) = MOVE_SETTINGS.choose(rng).unwrap();
    let min_length = if goals == "start" { 3 } else { 0 };
    let length = rng.random_range(min_length..=max_length).max(rng.random_range(min_length..=max_length));
    let comparison = ["", "<= ", "<= "].choose(rng).unwrap();
    let options = ["", "by length", "by length", "mod 1009"].choose(rng).unwrap();
    let direction = if is_two_way && rng.random_bool(0.4) { "undirected" } else { "" };
    format!(
        "grid {rows} x {columns}\n{moves}\n{walls}\nfrom {starts}\nto {goals}\nlength {comparison}{length}\n\
         count {options} {direction}"
    )
}

#[test]
fn counts_equal_those_of_naive_search() {
    for seed in 0..scale_round_count(400) {
        let spec = generate_spec(seed);
        let expected = run_spec(&format!("{spec} using naive"), &Control::default().with_threads(1));
        let actual = run_spec(&spec, &create_forced_control(1 + seed as usize % 2));
        assert_eq!(actual.stats.method, SOLVER_ID, "{spec}");
        assert_eq!(actual.finding, expected.finding, "{spec}");
    }
}

#[test]
fn planner_selects_it_for_short_walks_on_large_boards() {
    for (spec, expected) in [
        ("grid 41 x 41; count from (20, 20) to any length 16", 17_245_332u64),
        ("grid 50 x 50; count from any to any length 8", 12_936_000),
        ("grid 200 x 200; count undirected from any to start length 4", 39_601),
    ] {
        let [serial, parallel] = [1, 3].map(|count| run_spec(spec, &Control::default().with_threads(count)));
        assert_eq!(serial.stats.method, SOLVER_ID, "{spec}");
        assert!(matches!(&serial.finding, Finding::Count(count) if count.total == expected.into()), "{spec}");
        assert_eq!((serial.finding, serial.stats.nodes), (parallel.finding, parallel.stats.nodes), "{spec}");
    }
}

#[test]
fn planner_prefers_other_solvers_between_fixed_ends() {
    for spec in ["grid 12 x 12; count length <= 40", "grid 12 x 12; count moves king length <= 16"] {
        assert_ne!(run_spec(spec, &Control::default()).stats.method, SOLVER_ID, "{spec}");
    }
}

#[test]
fn timeout_stops_the_search() {
    let control = create_forced_control(2).with_timeout(Duration::from_millis(300));
    let answer = run_spec("grid 99 x 99; count from (49, 49) to any length 40", &control);
    assert!(matches!(answer.status, Status::Stopped(_)));
}

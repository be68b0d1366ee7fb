//! How the planner shares work between solvers.

use gridwalk::{Answer, Control, EngineConfig};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Twelve keys and doors have 2^24 states, of which few are reachable.
const KEYS_AND_DOORS: &str = "
    grid ['###########', '#L#.J.#h.g#', '#.#.#.###.#', '#.#k#H.G.f#', '#l#.#####E#', '#..K#@ab#.#',
          '#####A###.#', '#..B...cCd#', '#D#########', '#e..F..iIj#', '###########']
    from '@' to any revisit visit 'a'..'l' enter 'A'..'L' after 'a'..'l'
    shortest";

fn solve_spec(spec: &str, config: EngineConfig) -> Answer {
    gridwalk::load(spec).expect(spec).jobs[0].answer(&Control::default().with_config(config)).expect(spec)
}

#[test]
fn an_exact_search_gets_a_turn_before_annealing_stalls() {
    let answer = solve_spec(KEYS_AND_DOORS, EngineConfig::default());
    assert_eq!((answer.path().unwrap().cost, answer.stats.method.as_str()), (101, "breadth-first"));
    assert!(answer.stats.nodes < 10_000, "{:?}", answer.stats);
}

#[test]
fn alternating_solvers_are_each_reported_once() {
    let config = EngineConfig { first_round_seconds: 1e-7, ..EngineConfig::default() };
    let answer = solve_spec(KEYS_AND_DOORS, config);
    assert_eq!(answer.path().unwrap().cost, 101);
    let methods: Vec<_> = answer.stats.solvers.iter().map(|solver| solver.method.as_str()).collect();
    assert_eq!(methods, ["breadth-first", "annealing"]);
    assert_eq!(answer.stats.solvers.iter().map(|solver| solver.nodes).sum::<u64>(), answer.stats.nodes);
}

#[test]
fn a_hamiltonian_path_is_as_short_as_any_walk_through_every_cell() {
    let mut answer_count = 0;
    for seed in 0..crate::properties::scale_round_count(100) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let wall = (rng.random_range(0..3), rng.random_range(1..3));
        let ends = ["to any", "to start", "to bottom-right", "from any to any"][rng.random_range(0..4)];
        let moves = ["orthogonal", "king", "rook"][rng.random_range(0..3)];
        let spec = format!("grid 3 x 4; walls {wall:?}; moves {moves}; {ends}; shortest revisit visit all");
        let [actual, expected] = ["hamiltonian", "best-first"]
            .map(|id| solve_spec(&spec, EngineConfig::default().with_forced_solver(id)));
        assert_eq!(actual.path().map(|path| path.cost), expected.path().map(|path| path.cost), "{spec}");
        answer_count += u64::from(actual.stats.method == "hamiltonian");
    }
    assert!(answer_count >= crate::properties::scale_round_count(100) / 3, "{answer_count} answers");
}

#[test]
fn a_small_grid_with_many_required_cells_gets_local_search() {
    let answer = solve_spec("grid 5 x 5; find revisit visit all", EngineConfig::default());
    assert!(answer.path().unwrap().cost >= 24);
    assert!(answer.stats.nodes < 1_000_000, "{:?}", answer.stats);
}

#[test]
fn backtracking_gets_a_trial_under_order_dependent_rules() {
    let spec = "grid 8 x 4; walls (2, 0), (6, 3), (0, 1); moves queen; from (2, 2) to any
                count visit all pass (3, 0) then (2, 2)";
    assert_eq!(solve_spec(spec, EngineConfig::default()).stats.method, "brief backtracking");
}

//! Specs with many settings, or cells with many moves, which select the indexed lookups.

use gridwalk::{Control, Finding};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn count_paths(spec: &str) -> String {
    let answer = gridwalk::load(spec).unwrap().jobs[0].answer(&Control::default()).unwrap();
    let Finding::Count(count) = answer.finding else { panic!("not a count") };
    count.total.to_string()
}

#[test]
fn many_on_lines_equal_the_last_line_of_each_cell() {
    const RULE_LISTS: [&str; 9] =
        ["king", "knight", "orthogonal", "diagonal", "rook", "bishop", "queen", "jump 2", "down, right"];
    for seed in 0..20 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let labels: Vec<usize> = (0..36).map(|_| rng.random_range(0..20)).collect();
        let grid = format!("grid {:?}; open all; from any; to any", labels.chunks(6).collect::<Vec<_>>());
        let (mut overlapping_lines, mut rules_by_cell) = (String::new(), [None; 36]);
        for _ in 0..100 {
            let (label, rules) = (labels[rng.random_range(0..36)], RULE_LISTS[rng.random_range(0..9)]);
            overlapping_lines += &format!("on {label} moves {rules}\n");
            (0..36).filter(|&cell| labels[cell] == label).for_each(|cell| rules_by_cell[cell] = Some(rules));
        }
        let format_line =
            |cell: usize| Some(format!("on ({}, {}) moves {}\n", cell / 6, cell % 6, rules_by_cell[cell]?));
        let disjoint_lines: String = (0..36).filter_map(format_line).collect();
        let [actual, expected] = [overlapping_lines, disjoint_lines]
            .map(|lines| count_paths(&format!("{grid}\n{lines}count length 2 using naive")));
        assert_eq!(actual, expected, "seed {seed}");
    }
}

#[test]
fn reversibility_is_checked_for_cells_with_many_moves() {
    let spec = "grid 12 x 12; moves queen; from any; to any; length 1";
    // Half of the 12 * 11 * (5 * 12 - 1) * 2 / 3 queen moves.
    assert_eq!(count_paths(&format!("{spec}; count undirected")), "2596");
    let error = gridwalk::load(&format!("{spec}; link (0, 0) -> (1, 2); count undirected")).err().unwrap();
    assert!(error.to_string().contains("one-way moves, such as (0, 0) to (1, 2)"), "{error}");
}

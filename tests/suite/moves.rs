//! Tie-breaking between parallel moves, and between shortest paths.

use gridwalk::Control;

#[test]
fn the_minimum_cost_allowed_parallel_move_is_used() {
    let cases = [
        ("grid 8 x 8; wrap both; moves rook; shortest cost span", "2"),
        ("grid 8 x 8; wrap both; moves rook; shortest cost distance", "2"),
        ("grid 8 x 8; wrap both; moves rook; shortest step span = 1", "2"),
        ("grid 1 x 8; wrap horizontal; moves ride left, right; shortest to (0, 1) cost span", "1"),
        ("grid 1 x 4; wrap horizontal; moves jump 1..9 right; shortest step span = 7", "1"),
        ("grid 1 x 3; link (0, 0) -> (0, 1); find step not linked", "path"),
        ("grid 1 x 3; link (0, 0) -> (0, 1); verify 'RR' step not linked", "path"),
        ("grid 1 x 3; link (0, 0) -> (0, 1); count", "1"),
        ("grid ['SaaG']; link 'a' <-> 'a'; shortest cost 1 + 9 * linked", "3"),
        ("grid ['SaaG']; link 'a' <-> 'a'; shortest cost 1 - linked", "2"),
        // A history-dependent cost does not select between parallel moves, so the link is used.
        ("grid ['SaaG']; link 'a' <-> 'a'; shortest cost 1 + 9 * linked + turning", "12"),
    ];
    for (spec, expected) in cases {
        let job = &gridwalk::load(spec).unwrap().jobs[0];
        let answer = job.answer(&Control::default()).unwrap();
        assert_eq!(job.answer_text(&answer).unwrap(), expected, "{spec}");
    }
}

#[test]
fn a_shortest_path_over_open_cells_turns_at_most_once() {
    for settings in ["", "cost distance", "cost 1 + (next is top-left)", "length <= 12"] {
        for (row, column) in (1..10).flat_map(|row| (1..10).map(move |column| (row, column))) {
            let spec =
                format!("grid 10 x 10; moves king; from (5, 0); to ({row}, {column}); shortest {settings}");
            let job = &gridwalk::load(&spec).unwrap().jobs[0];
            let answer = job.answer(&Control::default()).unwrap();
            let mut deltas: Vec<_> = answer
                .path()
                .unwrap()
                .cells
                .array_windows()
                .map(|[from, to]| to.wrapping_sub(*from))
                .collect();
            deltas.dedup();
            assert!(deltas.len() <= if row == 5 { 1 } else { 2 }, "{spec}: {answer:?}");
        }
    }
}

//! The text of answers.

use super::{get_answer_text, run_gridwalk};

#[track_caller]
fn assert_lines(spec: &str, expected: &[&str]) {
    assert_eq!(get_answer_text(spec).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_puzzle_summary_is_repeated_only_when_it_changes() {
    let text = run_gridwalk(&["-e", "grid 3 x 3; count; count; count moves king"]).stdout;
    let line_counts = text.split("\n\n").map(|answer| answer.lines().count());
    assert_eq!(line_counts.collect::<Vec<_>>(), [2, 1, 2]);
}

#[test]
fn orthogonal_steps_are_drawn_as_a_line() {
    assert_lines(
        "grid ['S..', '##.', 'G..']; find",
        &["A path: 6 moves, 7 cells, from (0, 0) to (2, 0)", "S───┐", "███ │", "G───┘", "RRDDLL"],
    );
}

#[test]
fn a_loop_is_drawn_closed() {
    assert_lines(
        "grid 2 x 2; from (0, 0) to start; find using naive",
        &["A path: 4 moves, 4 cells, from (0, 0) and back", "S─┐", "└─┘", "DRUL"],
    );
}

#[test]
fn knight_moves_are_numbered() {
    assert_lines(
        "grid 2 x 3; moves knight; find",
        &[
            "A path: 1 move, 2 cells, from (0, 0) to (1, 2)",
            "1 . .",
            ". . 2",
            "Cells are numbered in the order visited.",
            "(0,0) (1,2)",
        ],
    );
}

#[test]
fn identifying_labels_stay_visible_and_are_listed() {
    let grid = "grid [['a','b','c','d','e'], ['f','g','h','i','日']]; moves right, down";
    assert_lines(
        &format!("{grid}; find using naive"),
        &[
            "A path: 5 moves, 6 cells, from (0, 0) to (1, 4)",
            " a →  b →  c →  d →  e",
            "                     ↓",
            " f    g    h    i   日",
            "RRRRD",
            "Labels: a b c d e 日",
        ],
    );
    assert_lines(&format!("{grid}; list 1"), &["RRRRD  a b c d e 日", "1 path listed; there may be more"]);
}

#[test]
fn a_listing_shows_the_start_if_there_are_several() {
    assert_lines("grid 1 x 3; from any; list", &["(0,0) RR", "(0,1) R", "(0,2)", "3 paths in all"]);
}

#[test]
fn a_large_grid_is_omitted_and_a_long_path_is_truncated() {
    let text = get_answer_text("grid 3000 x 3; shortest");
    assert!(text.contains("3001 moves") && text.contains("too large") && text.contains("first 2000 moves"));
    assert!(text.len() < 2500);
}

#[test]
fn a_simple_reason_is_given_for_no_path() {
    assert_lines("grid 2 x 2; walls (1, 1); to (1, 1); find", &["No path: the goal is a wall"]);
    assert_lines("grid ['S#G']; count", &["0 paths: no moves lead from the start to the goal"]);
}

#[test]
fn explain_names_the_setting_that_makes_a_query_hard() {
    let cases = [
        ("grid 8 x 8; explain count turns 5", "\n  turns 5\n"),
        ("grid 8 x 8; explain shortest revisit visit all", "\n  visit all\n"),
        ("grid 30 x 30; explain reach length 100", "\n  length 100\n"),
        ("grid 30 x 30; explain longest cost 1 + going down", "\n  cost 1 + going down\n"),
        ("grid ['1..', '.5.', '...']; explain find numbered", "\n  numbered\n"),
        ("grid 40 x 40; explain count", "What makes it hard:\n  the `grid`"),
    ];
    for (spec, expected) in cases {
        assert!(get_answer_text(spec).contains(expected), "{spec}: {}", get_answer_text(spec));
    }
    assert!(!get_answer_text("grid 8 x 8; explain count").contains("What "));
}

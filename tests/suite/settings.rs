//! Tests how settings persist, accumulate, replace and default, through the answers of queries.

use gridwalk::{Control, Interpreter, LoadError, Program, Reply, Source};

fn load_spec(interpreter: &mut Interpreter, spec: &str) -> Result<Program, LoadError> {
    interpreter.load(Source::new("test", spec), &Control::default())
}

fn run_program(program: &Program) -> Vec<String> {
    let run_job = |job: &gridwalk::Job| match job.run(&Control::default()).unwrap() {
        Reply::Answer(answer) => job.answer_text(&answer).unwrap(),
        Reply::Listing(_) => panic!("`{}` returned a listing", job.text()),
    };
    program.jobs.iter().map(run_job).collect()
}

fn run_spec(spec: &str) -> Vec<String> {
    run_program(&load_spec(&mut Interpreter::default(), spec).unwrap())
}

#[track_caller]
fn assert_error_contains(spec: &str, expected: &str) {
    let Err(LoadError::Bad(errors)) = load_spec(&mut Interpreter::default(), spec) else {
        panic!("`{spec}` was accepted");
    };
    let rendered: String = errors.iter().map(|error| error.render(false)).collect();
    let normalized = rendered.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(normalized.contains(expected), "{spec}\n{rendered}");
}

#[test]
fn only_opposite_one_sided_bounds_combine() {
    // A 3 x 3 grid has 6 paths of 4 moves, 4 of 6 and 2 of 8.
    let spec = "grid 3x3; length >= 6; count length <= 6; count length <= 7 cells; count length >= 8
                count length 4; length 6; count length <= 6; count length 5 cells; drop length; count";
    assert_eq!(run_spec(spec), ["4", "4", "2", "6", "10", "6", "12"]);
}

#[test]
fn walls_and_open_apply_in_order_and_query_settings_are_local() {
    let spec = "grid ['.#.', '...']; count; count open '#'; count open '#' walls (0, 1); walls (1, 1)
                count; count drop walls; count open any; count; reset; count; grid 2x3; count";
    assert_eq!(run_spec(spec), ["1", "4", "1", "0", "1", "4", "0", "1", "4"]);
}

#[test]
fn cell_sets_are_correct_across_bit_set_word_boundaries() {
    let spec = "grid 5x70; from any; reach walls (1..3, 2..68); reach walls row 1, row 2
                reach walls border except left; reach walls column 64 in (0..2, 0..69)";
    assert_eq!(run_spec(spec), ["149", "210", "209", "347"]);
}

#[test]
fn default_endpoints_require_exactly_two_maximal_gaps() {
    assert_eq!(run_spec("grid ['#..##', '#...#', '###.#']; shortest"), ["3"]);
    assert_eq!(run_spec("grid ['#.#.#']; shortest moves (0, 2)"), ["1"]);
    assert_error_contains("grid ['#.#.#', '#...#', '###.#']; shortest", "`from` and `to`");
}

#[test]
fn a_default_endpoint_on_a_wall_moves_to_the_only_unused_gap() {
    for (rows, expected) in [
        ("'#######', '#S#...#', '#.#.#.#', '#...#..', '#######'", "11"),
        ("'#.###', '#..G#', '#####'", "3"),
        ("'..###', '...##', '##.##'", "4"),
        ("'.####', '.....', '#####'", "5"),
        ("'####.', '#....', '#.###'", "4"),
    ] {
        assert_eq!(run_spec(&format!("grid [{rows}]; shortest")), [expected], "{rows}");
    }
    assert_eq!(run_spec("grid ['###', '#..', '###']; reach; shortest from (1, 1)"), ["2", "1"]);
}

#[test]
fn a_default_endpoint_on_a_wall_is_an_error_without_an_unambiguous_gap() {
    for (rows, expected) in [
        ("'####', '#..#', '####'", "`from` and `to`"),
        ("'####', '#...', '####'", "`from` and `to`"),
        ("'####', '#S.#', '####'", "the default goal, (2, 3), is a wall"),
        ("'#S##', '#..#', '####'", "the goal with `to`"),
        ("'####', '#.G#', '####'", "the start with `from`"),
    ] {
        assert_error_contains(&format!("grid [{rows}]; shortest"), expected);
    }
}

#[test]
fn a_blocked_corner_in_a_mostly_open_border_has_no_path() {
    for rows in ["[1,0,0],[1,1,0],[1,1,0]", "[0,0,0],[0,0,0],[0,0,1]", "[1,1],[1,0]", "[1]"] {
        assert_eq!(run_spec(&format!("grid [{rows}]; shortest walls 1")), ["none"], "{rows}");
    }
    assert_eq!(run_spec("grid ['####', '#..#', '####']; shortest from (1, 1) to (2, 3)"), ["none"]);
}

#[test]
fn block_glyphs_are_walls() {
    for glyph in ["█", "■", "▓", "██", "◼\u{fe0f}"] {
        let spec = format!("grid [['S', '{glyph}', 'G']]; shortest; shortest open '{glyph}'");
        assert_eq!(run_spec(&spec), ["none", "2"], "{glyph}");
    }
    assert_eq!(run_spec("grid ['S█G', '░░░']; shortest"), ["4"]);
}

#[test]
fn many_labels_are_accepted_only_if_uniform() {
    for rows in ["'01234.56789'", "'abcde 12345'", "'абвгд_ежзик'", "[0, 1, 2, 3, 4, 5.5, 6, 7, 8, 9, 10]"]
    {
        assert_eq!(run_spec(&format!("grid [{rows}]; shortest")), ["10"], "{rows}");
    }
    let negative = "grid [[1, 2, 3, 4], [-1, -1, -1, 5], [9, 8, 7, 6]]; to (2, 0)";
    assert_eq!(run_spec(&format!("{negative}; shortest walls -1")), ["8"]);
    assert_eq!(run_spec(&format!("{negative}; shortest open all")), ["2"]);
    assert_eq!(run_spec(&format!("{negative}; shortest walls (1, 0..2)")), ["8"]);
    assert_error_contains(&format!("{negative}; shortest"), "`walls -1`");
    assert_error_contains("grid ['S.a%b.G', '.%%%%%.', '.c.d.e.', 'f%%%%%h']; shortest", "`walls '%'`");
    assert_error_contains("grid ['abcde│fghij']; shortest", "`walls '│'`");
    assert_error_contains("grid ['abcde._fghij']; shortest", "'.' and '_'");
    assert_error_contains("grid [[1, 2, 3, 4, 5, 'inf', 6, 7, 8, 9]]; shortest", "`walls 'inf'`");
}

#[test]
fn the_hint_names_the_border_label_and_the_unique_labels() {
    let pacman = "grid ['%%%%%%', '%P   %', '%   .%', '%%%%%%']; shortest";
    assert_error_contains(pacman, "the walls, as in `walls '%'`, and the endpoints, as in `from 'P' to '.'`");
    assert_error_contains(&format!("{pacman} walls '%'"), "specify the endpoints, as in `from 'P' to '.'`");
    assert_error_contains(
        "grid ['S..', 'xx.', 'q..']; shortest",
        "`walls 'x'`, and the endpoints, as in `to 'q'`",
    );
    assert_error_contains("grid [[0, 0, 0], [0, 1, 0], [0, 0, 0]]; shortest", "`walls 1`, or");
    let inner_rows = format!("'+{}+', ", "a".repeat(10)).repeat(10);
    assert_error_contains(
        &format!("grid ['{0}', {inner_rows}'{0}']; shortest", "+".repeat(12)),
        "`walls '+'`",
    );
}

#[test]
fn ranges_of_equal_length_map_element_by_element() {
    assert_eq!(run_spec("grid ['Sa#BG', 'b##A#']; shortest link 'a'..'b' -> 'A'..'B'"), ["3"]);
    assert_eq!(run_spec("grid ['SaBG']; find enter 'A'..'B' after 'a'..'b'"), ["none"]);
    assert_eq!(
        run_spec("grid ['abc']; value 'a'..'c' = 3..1; cost next; shortest; shortest value (0, 2) = 7"),
        ["3", "9"]
    );
}

#[test]
fn a_budget_is_in_the_units_of_the_cost() {
    let spec = "grid 2x2; moves king; cost distance; shortest; count budget < 1.41; count budget <= 1.42; count budget <= 2";
    assert_eq!(run_spec(spec), ["1.41421356", "0", "1", "3"]);
}

#[test]
fn a_label_mentioned_anywhere_is_explained() {
    assert_eq!(run_spec("grid [[0, 1], [0, 0]]; count; count walls 1"), ["2", "1"]);
}

#[test]
fn reach_and_show_do_not_fail_on_irrelevant_ambiguities() {
    assert_eq!(run_spec("grid 2x2; reach from bottom-right"), ["4"]);
    let program = load_spec(&mut Interpreter::default(), "grid [[0, 1], [0, 0]]; show").unwrap();
    assert_eq!((program.jobs.len(), program.warnings.len()), (1, 1));
}

#[test]
fn an_invalid_source_leaves_the_settings_unchanged() {
    let mut interpreter = Interpreter::default();
    load_spec(&mut interpreter, "grid 3x3").unwrap();
    assert!(load_spec(&mut interpreter, "moves king; count from 'A'").is_err());
    assert_eq!(run_program(&load_spec(&mut interpreter, "count").unwrap()), ["12"]);
}

#[test]
fn range_errors_name_the_values() {
    for (setting, expected) in [
        ("budget 3.05..1.5", "empty range: start 3.05 exceeds end 1.5"),
        ("budget 1.2..1.8", "`1.2..1.8` contains no attainable value"),
        ("walls 'z'..'a'", "empty range: start 'z' exceeds end 'a'"),
        ("walls row -9223372036854775809", "is below the minimum -9223372036854775808"),
        ("walls row 9223372036854775808", "exceeds the maximum 9223372036854775807"),
    ] {
        assert_error_contains(&format!("grid 2x2; count {setting}"), expected);
    }
}

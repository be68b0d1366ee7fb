//! The cells that each text format yields, and the span of each error.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::test_support::{assert_well_formed, format_labels};
use super::*;
use crate::grid::{Grid, ReadError};
use crate::runtime::{Control, Stop};

fn read_grid(text: &str, format: TextFormat) -> Result<Grid, ReadError> {
    read_text(text, format, TextOrigin::Literal, &Control::default())
}

/// The labels, with `|` between cells and `/` between rows.
#[track_caller]
fn format_cells(text: &str, format: TextFormat) -> String {
    let grid = read_grid(text, format).unwrap_or_else(|error| panic!("{text:?}: {error:?}"));
    format_labels(&grid, "|")
}

#[track_caller]
fn assert_cells(expected: &str, texts: &[&str]) {
    for text in texts {
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(
                format_cells(&text.replace('\n', line_end), TextFormat::Any),
                expected,
                "{text:?} {line_end:?}"
            );
        }
    }
}

#[track_caller]
fn assert_error(text: &str, expected_message: &str, cause: &str) {
    let Err(ReadError::Invalid { message, spans, .. }) = read_grid(text, TextFormat::Any) else {
        panic!("{text:?} was read")
    };
    assert!(message.contains(expected_message), "{message}");
    assert_eq!(spans.first().map_or("", |(span, _)| &text[span.clone()]), cause, "{message}");
}

#[test]
fn reads_pictures() {
    assert_cells(
        "S|.|#/.|.|G",
        &["S.#\n..G", "\n\n  S.#  \n  ..G\t\n  ", "\tS.#\n\t..G\n", "S.#\n\n..G\n\n"],
    );
    assert_cells("⬜|e\u{301}/🇳🇴|a", &["⬜e\u{301}\n🇳🇴a"]);
    assert_cells("1|2/3|4", &["12\n34"]);
    assert_cells("(|(|)/)|(|)", &["(()\n)()"]);
    assert_cells("#|#/[|]", &["##\n[]"]);
}

#[test]
fn a_picture_with_blanks_is_padded_between_full_rows() {
    assert_cells("S| | |#/ |#| | / | | |G", &["\n  S  #\n   #\n     G"]);
    assert_error("S  #\n #\n  G", "second row has 2", " #");
    assert_error("S  #\n.....\n#  G", "second row has 5", ".....");
    assert_error("S..#\n    \n#..G", "row of blank cells", "    ");
}

#[test]
fn reads_tables() {
    assert_cells("S|.|#/.|.|G", &["S . #\n. . G", "S,.,#\n.,.,G", "S, ., #,\n., ., G", "S\t.\t#\n.\t.\tG"]);
    assert_cells("100|-1/2.5|ab", &["100  -1\n2.5  ab", "100;-1\n\n2.5;ab", "100\t\t-1\n2.5\t\tab"]);
    assert_cells("#|10/7|#", &[" # 10\n 7  #"]);
}

#[test]
fn a_maze_of_hashes_and_blanks_is_a_picture() {
    assert_cells("#|#| |#/#| | |#", &["## #\n#  #"]);
}

#[test]
fn declared_format_overrides_detection() {
    assert_eq!(format_cells("a b\nc d", TextFormat::Picture), "a| |b/c| |d");
    assert_eq!(format_cells("[]\n..", TextFormat::Picture), "[|]/.|.");
    assert_eq!(format_cells("wall road\nroad road", TextFormat::Table), "wall|road/road|road");
    assert_eq!(format_cells("10\n20", TextFormat::Table), "10/20");
}

#[test]
fn skips_a_size_line() {
    assert_cells("S|.|#/.|.|G", &["2 3\nS.#\n..G", "3,2\n\nS.#\n..G", "2 x 3\n  S . #\n  . . G"]);
    assert_cells("5|5/1|2/3|4", &["5 5\n1 2\n3 4"]);
    assert_cells("1|2/3|4", &["2x2\n1 2\n3 4", "2 2\n12\n34"]);
    assert_error("2 2\n1 2\n3 4", "size of the grid, or its first row", "2 2");
    assert_eq!(format_cells("2 2\n1 2\n3 4", TextFormat::Table), "2|2/1|2/3|4");
    assert_error("3 4\nS..#\n...G", "3 x 4, but the grid below it is 2 x 4", "3 4");
    assert_error("3 4\nS..#\n...\n...G", "second row", "...");
}

#[test]
fn reads_lists() {
    let lists = [
        "[[0,-1],[2,3]]",
        "maze = [\n  [0, -1],  # it's the top\n  [2, 3,],\n]",
        "// A maze\nstatic int maze[2][2] = {{0, -1}, /* low */ {2, 3}};",
        "# A maze\n[(0, -1), (2, 3)]",
        "((0, -1), (2, 3))",
        "[[ 0 -1]\n [ 2  3]]",
        "@maze = [['0', \"-1\"], ['2', '3']]",
    ];
    assert_cells("0|-1/2|3", &lists);
    assert_cells("S|#/ |G", &[r#"["S#", " G"]"#, "['S#', [' ', 'G']]"]);
    assert_cells(r"\|'|A|é|😀|😀", &[r"[['\\', '\'', '\x41', '\u00e9', '\ud83d\ude00', '\u{1F600}']]"]);
}

#[test]
fn reads_lists_from_programs() {
    let lists = [
        "array([[0, 1, 0],\n       [0, 0, 1]], dtype=uint8)",
        "array([[0., 1., 0.],\n       [0., 0., 1.]], dtype=float32)",
        "array([['0', '1', '0'], ['0', '0', '1']], dtype='<U1')",
        "[[0. 1. 0.]\n [0. 0. 1.]]",
        "[array([0, 1, 0]), array([0, 0, 1])]",
        "[[np.int64(0), np.float64(1.0), 0], [0, 0, np.uint8(1)]]",
        "import numpy as np\n\nmaze = np.array([[0, 1, 0], [0, 0, 1]])",
        "let maze: Vec<Vec<u8>> = vec![vec![0, 1, 0], vec![0, 0, 1]];",
        "const MAZE: [[u8; 3]; 2] = [[0, 1, 0], [0, 0, 1]];",
        "int[][] maze = new int[][] {{0, 1, 0}, {0, 0, 1}};",
        "maze := [][]int{{0, 1, 0}, {0, 0, 1}}",
        "listOf(listOf(0, 1, 0), listOf(0, 0, 1))",
        "[0, 1, 0]\n[0, 0, 1]",
        "[0, 1, 0],\n[0, 0, 1],",
        "[0 1 0]\n[0 0 1]",
        "(0, 1, 0)\n(0, 0, 1)",
        "{\n  \"maze\": [[0, 1, 0], [0, 0, 1]]\n}",
        "// level 1\n{\"rows\": [\"010\", \"001\"]}",
    ];
    assert_cells("0|1|0/0|0|1", &lists);
    assert_cells("S|#/.|G", &["['S', '#']\n['.', 'G']"]);
    assert_cells("True|None/false|null", &["[[True, None], [false, null]]", "True None\nfalse null"]);
    assert_error("[[0 0 ... 0]\n ...\n [0 0 ... 0]]", "truncated", "...");
    assert_error("{\"maze\": [[0, 1]], \"start\": [0, 0]}", "exactly one key", "\"");
    assert_error("{\"0\": {\"0\": 1}}", "exactly one key", "{");
    assert_error("np.flipud([[0, 1], [0, 0]])", "unsupported function", "np.flipud");
    assert_error("np.array([[0, 1], [0, 0]]).T", "more text", ".T");
    assert_error("[0][1]\n[0][0]", "brackets of its own", "0");
}

#[test]
fn reads_integers_in_float_notation() {
    let texts =
        ["0.0 -1.00\n1e1 2.5", "[[-0., -1e0], [10.0, 2.5]]", "# saved maze\n0.0e+00 -1.0e+00\n1.0e+01 2.5"];
    assert_cells("0|-1/10|2.5", &texts);
    assert_cells("9007199254740993|1.0", &["[[9007199254740993.0, '1.0']]"]);
}

#[test]
fn strips_the_header_and_index_of_a_data_frame() {
    let frames = [
        "   0  1  2\n0  0  1  0\n1  0  0  1",
        "   a  b  c\n0  0  1  0\n1  0  0  1",
        "0  1  2\n0  0  1  0\n1  0  0  1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n\n[2 rows x 3 columns]\n",
        "   a  b  c\n0  0  1  0\n1  0  0  1\n[2 rows x 3 columns]",
        ",0,1,2\n0,0,1,0\n1,0,0,1",
    ];
    assert_cells("0|1|0/0|0|1", &frames);
    assert_error("0 1 2\n0 1 0\n0 0 1", "numbered header", "0 1 2");
    assert_error("0 1 1\n1 1 0\n2 0 1", "numbered index", "0 1 1");
    assert_error("   0 ... 9\n0  0 ... 0\n\n[1 rows x 10 columns]", "truncated", "1 rows x 10 columns]");
    assert_error("   0  1\n0  0  1\n\n[2 rows x 2 columns]", "truncated", "2 rows x 2 columns]");
    assert_error("   0 ... 2\n0  0 ... 0\n\n[1 rows x 3 columns]", "truncated", "1 rows x 3 columns]");
    assert_error(
        "   0  1\n0  0  1\n1 .. ..\n2  0  0\n\n[9 rows x 2 columns]",
        "truncated",
        "9 rows x 2 columns]",
    );
    assert_cells(
        "0|1|2/0|1|0",
        &["2 x 3\n0 1 2\n0 1 0", "2 x 3\n| 0 | 1 | 2 |\n|---|---|---|\n| 0 | 1 | 0 |"],
    );
    assert_eq!(format_cells("0 1 2\n0 1 0", TextFormat::Table), "0|1|2/0|1|0");
}

#[test]
fn reads_ruled_tables() {
    let tables = [
        "| 0 | 1 | 2 |\n|--:|--:|--:|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |",
        "|   | 0 | 1 | 2 |\n|---|---|---|---|\n| 0 | 0 | 1 | 0 |\n| 1 | 0 | 0 | 1 |",
        "A | B | C\n--- | --- | ---\n0 | 1 | 0\n0 | 0 | 1",
        "|   |   |   |\n| - | - | - |\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |",
        "| 0 | 1 | 0 |\n|---|---|---|\n| 0 | 0 | 1 |",
        "| 0 | 1 | 0 |\n| 0 | 0 | 1 |",
        "+---+---+---+\n| 0 | 1 | 0 |\n+---+---+---+\n| 0 | 0 | 1 |\n+---+---+---+",
        "+-+-+-+\n|0|1|2|\n+=+=+=+\n|0|1|0|\n+-+-+-+\n|0|0|1|\n+-+-+-+",
        "┌───┬───┬───┐\n│ 0 │ 1 │ 0 │\n│ 0 │ 0 │1.0│\n└───┴───┴───┘",
        "   | 0 | 1 | 2\n---+---+---+---\n 0 | 0 | 1 | 0\n 1 | 0 | 0 | 1",
        "-  -  -\n0  1  0\n0  0  1\n-  -  -",
        "     0   1   2\n--  --  --  --\n 0   0   1   0\n 1   0   0   1",
    ];
    assert_cells("0|1|0/0|0|1", &tables);
    assert_cells("S|./#|G", &["| A | B |\n|---|---|\n| S | |\n| # | G |"]);
    assert_cells("-|-/S|G", &["- -\nS G", "| - | - |\n| S | G |"]);
    assert_cells("0|1", &["| x | y |\n|---|---|\n| 0 | 1 |"]);
    assert_error("| 5 | 3 |\n|---|---|\n| 0 | 1 |", "could be a header", "| 5 | 3 |");
    assert_error("| |0|1|\n|-|-|-|\n|5|0|1|\n|6|0|0|", "could be an index", "| |0|1|");
    assert_error("| A | B |\n|---|---|\n| 0 | 1 |\n| 0 |", "third row has 1 cell", "| 0 |");
    assert_error("+-+-+\n|S| |\n+-+-+\n|#|G|\n+-+-+", "ruled table, or a drawing", "|S| |");
    assert_error("-  -\nS  #\n.  G\n-  -", "rule of the table, or a row", "-  -");
}

#[test]
fn rejects_malformed_lists() {
    assert_error("[[1, 2], [3], [4, 5]]", "second row has 1 cell,", "[3]");
    assert_error("[[1, 2], [3, 4]", "no `]`", "[");
    assert_error("{{1, 2], {3, 4}}", "no `}`", "{");
    assert_error("[[wall, 0]]", "quoted text or a number", "wall");
    assert_error("[[1,,2]]", "quoted text or a number", ",");
    assert_error("[[‘a’]]", "quoted text or a number", "‘");
    assert_error("[['a]]", "never closed", "'");
    assert_error(r"['.\.']", "printable characters", r"\.");
    assert_error("[10, 20]", "brackets of its own", "10");
    assert_error("[[1]] [[2]]", "more text", "[");
    assert_error("[[], []]", "no cells", "");
    assert_error(&"[".repeat(64), "quoted text or a number", "[");
    assert_error(&"[".repeat(65), "limit of 64", "[");
}

#[test]
fn reports_the_row_with_a_different_width() {
    assert_error("S...\n...\n...G", "the second row has 3 cells, but the first has 4", "...");
    assert_error("My maze\nS.#\n..G", "the first row has 7 cells, but the second has 3", "My maze");
    assert_error("1 2 3\n4 5\n6 7 8", "second row has 2", "4 5");
    assert_error(&format!("{}.", "..\n".repeat(21)), "22nd row", ".");
    assert_error(&format!("{}.", "..\n".repeat(11)), "12th row", ".");
}

#[test]
fn rejects_ambiguous_text() {
    assert_error(" \n", "empty", " \n");
    assert_error("S.\n..\n \n..\n.G", "empty line", " ");
    assert_error("S.\n\n..\n\n \n..\n\n.G", "empty line", " ");
    assert_error("Level\n1,2,3\n4,5,6", "table of numbers", "Level");
    assert_error("  1 N/A\n  3   4", "looks like a table", "N/A");
    assert_error("'a','b'\n'b','a'", "looks like a table", "'a'");
    assert_error(",2,3\n4,5,6\n7,8,9", "is empty", ",");
    assert_error("1,,3\n4,,6", "is empty", ",,");
    assert_error("1\t\t3\t4\n5\t6\t\t8", "is empty", "\t\t");
    assert_error("1,5;2,5\n3,5;4,5", "belong to a number", ",");
    assert_error("S..\n\t...G", "a tab", "\t");
    assert_error("S.\r.G\n.....", "carriage return", "\r");
}

#[test]
fn padding_counts_towards_the_limit_on_cells() {
    let full = format!("# {}\n", "#".repeat(20_000));
    assert_error(&format!("{full}{}{full}", "#\n".repeat(5_000)), "100 million cells", "");
}

#[test]
fn reads_more_than_256_labels() {
    let row: String = ('\u{4e00}'..).take(200).collect();
    let ascii: String = ('!'..='~').cycle().take(200).collect();
    let grid = read_grid(&format!("{row}\n{ascii}"), TextFormat::Any).unwrap();
    assert_eq!(grid.get_labels().len(), 294);
    assert_eq!(grid.get_shape().cells().map(|cell| grid.get_label(cell)).collect::<String>(), row + &ascii);
}

#[test]
fn reading_can_be_interrupted() {
    let control = Control::default();
    control.interrupt();
    for text in ["..\n..".into(), format!("[[{}]]", "1,".repeat(5_000))] {
        assert!(matches!(
            read_text(&text, TextFormat::Any, TextOrigin::File, &control),
            Err(ReadError::Stopped(Stop::Interrupted))
        ));
    }
}

#[test]
fn random_text_returns_a_grid_or_an_error_with_valid_spans() {
    let pieces: Vec<_> =
        "[|[[|]|]]|(|{|'|\"|\\|\\u|,|;| |\t|\n|\n|\r|1|2|#|.|a=|é|\u{301}|\u{a0}|/*|*/".split('|').collect();
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..50_000 {
        let text: String =
            (0..random.random_range(0..12)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        let formats = [TextFormat::Any, TextFormat::Any, TextFormat::Picture, TextFormat::Table];
        assert_well_formed(&text, read_grid(&text, *formats.choose(&mut random).unwrap()));
    }
}

//! The cells that each spreadsheet yields, and the span of each error.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::grid::read::sheet;
use crate::grid::read::test_support::*;
use crate::grid::{TextFormat, TextOrigin, read_text};
use crate::runtime::Control;

#[test]
fn reads_any_separator_and_quoting() {
    for text in [
        "S,.,#\n.,.,G",
        "S,,#\n,,G\n\n \n",
        "\u{feff}\"S\";\"\";\"#\"\n.;.;G\n",
        "SEP=|\nS|.|#\n.|.|G",
        " S , \".\" , #\n\n., ., G",
        "S\t\t#\n\t\tG\n",
        "S,.,#\n.,.,G\n,,\n,,\n",
        ",,,,\n,S,.,#,\n,.,.,G,\n",
    ] {
        assert_eq!(read_labels("a.csv", text), "S.#/..G", "{text:?}");
        assert_eq!(read_labels("a.TSV", text.replace('\n', "\r\n")), "S.#/..G", "{text:?}");
    }
    assert_eq!(read_labels("a.csv", "1e3,2.5E+03\n3,4"), "10002500/34");
    assert_eq!(read_labels("a.csv", "2\n1e3"), "2/1000");
    assert_eq!(read_labels("a.csv", "1,2,3\n4,5,6"), "123/456");
    assert_eq!(read_labels("a.csv", "\"a,b\",;\n\"\"\"\",wall"), "a,b;/\"wall");
}

#[track_caller]
fn assert_labels(expected: &str, texts: &[&str]) {
    for text in texts {
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(read_labels("a.csv", text.replace('\n', line_end)), expected, "{text:?} {line_end:?}");
        }
    }
}

#[test]
fn reads_program_output() {
    let texts = [
        "0.0,1.0,0.0\n-0.0,0.0,1.00",
        "# exported maze\n0.00e+00,1.00e+00,0.00e+00\n0.00e+00,0.00e+00,1.00e+00\n",
        "0,1,0,\n0,0,1\n",
        "0,1,0,\n0,0,1,\n",
        ",0,1,2\n0,0,1,0\n1,0,0,1",
        ",a,b,c\n0,0,1,0\n1,0,0,1",
    ];
    assert_labels("010/001", &texts);
    assert_labels("TrueFalse/FalseFalse", &["True,False\nFalse,False"]);
    assert_refused("a.csv", "950;1.000\n20;30", "thousands separator", "950;1.000");
}

#[test]
fn rejects_a_numbered_header_or_index_unless_a_size_row_precedes_it() {
    assert_refused("a.csv", "0,1,2\n3,1,2\n0,2,2", "numbered header", "0,1,2");
    assert_refused("a.csv", "0,1\n5,7\n8,9", "numbered header", "0,1");
    assert_refused("a.csv", "0,1,1\n1,0,1\n2,0,0", "numbered index", "0,1,1");
    assert_refused("a.csv", "row,0,1,2\n0,1,1,1\n1,0,0,0", "numbered header", "row,0,1,2");
    assert_labels("012/312", &["2 x 3\n0,1,2\n3,1,2"]);
    assert_labels("012/345", &["0,1,2\n3,4,5"]);
    assert_labels("01/00/10", &["0,1\n0,0\n1,0"]);
}

#[test]
fn crops_a_margin_around_a_complete_grid() {
    assert_labels("#.#/#.#/###", &[",,,\n,#,,#\n,#,,#\n,#,#,#", "#,,#,\n#,,#,\n#,#,#,\n,,,"]);
    assert_labels("ab/cd", &[",,\n,a,b\n,c,d"]);
}

#[test]
fn keeps_open_cells_around_obstacles() {
    assert_labels("..../.11./....", &[",,,\n,1,1,\n,,,"]);
    assert_labels("...../.###./.#.#./.#.#./.....", &[",,,,\n,#,#,#,\n,#,,#,\n,#,,#,\n,,,,"]);
    assert_labels("..#/.##/...", &[",,#\n,#,#\n,,"]);
    assert_labels(".../#S#/G.#", &[",,\n#,S,#\nG,,#"]);
    assert_labels("S.#/..G/...", &["S,,#\n,,G\n,.,"]);
}

#[test]
fn rejects_an_ambiguous_empty_edge() {
    assert_refused("a.csv", "S,,#\n,,G\n,,\n", "last row", ",,");
    assert_refused("a.csv", "S,,#,\n#,,G,\n", "last column", "#,,G,");
    assert_refused("a.csv", ",,,\n,S,,#\n,,,G", "first row", ",,,");
    assert_refused("a.csv", ",,\n,#,#\n,#,", "first row", ",,");
    assert_refused("a.csv", ",,\n,1,1\n,1,1", "first row", ",,");
}

#[test]
fn skips_a_size_row() {
    assert_labels("594/381", &["2,3,\n5,9,4\n3,8,1", "3,2\n5,9,4\n3,8,1", "2,3,\n5,9,4\n3,8,1\n,,"]);
    assert_labels("S.#/..G", &["2,3,\nS,,#\n,,G"]);
    assert_labels("594/381/111", &["3,,\n5,9,4\n3,8,1\n1,1,1"]);
    assert_labels("12/34", &["1,2\n3,4", "2 x 2\n1,2\n3,4"]);
    assert_labels("1../.../..1", &["1,,\n,,\n,,1"]);
    assert_refused("a.csv", "3,3,\n5,9,4\n3,8,1", "3 x 3, but the grid below it is 2 x 3", "3,3,");
    assert_refused("a.csv", "2,2\n1,2\n3,4", "size of the grid, or cells", "2,2");
    assert_refused("a.csv", "2,3,\n,,\n2,,3", "size of the grid, or cells", "2,3,");
}

#[test]
fn rejects_rows_with_no_separator_unless_one_is_declared() {
    assert_refused("a.csv", "131\n151", "no comma", "131");
    assert_refused("a.csv", "110\n1\n10", "no comma", "110");
    assert_labels("131/151", &["sep=,\n131\n151"]);
}

#[test]
fn parses_quotes_and_embedded_commas() {
    assert_labels("Sa,b/c;dG", &["S, \"a,b\"\n \"c;d\" , G", "S\ta,b\nc;d\tG"]);
    assert_labels("S,G/..#", &["S\t,\tG\n.\t.\t#"]);
    assert_refused("a.csv", "S,\".\n.,G", "unclosed quote", "\"");
    assert_refused("a.csv", "S,.\n.,\"G", "unclosed quote", "\"");
    assert_refused("a.csv", "\"S,\".\"\n.,G", "after a quoted field", ".\"");
}

#[test]
fn rejects_ambiguous_sheets() {
    assert_refused("a.csv", "1,2\n3\n4,5", "second row has 1 cell", "3");
    assert_refused("a.csv", "My maze,,\nS,.,#\n.,.,G", "title", "My maze,,");
    assert_refused("a.csv", "A,B,C\nS,.,#\n.,.,G", "first row could be", "A,B,C");
    assert_refused("a.csv", "x,y\n0,1\n0,0", "first row could be", "x,y");
    assert_refused("a.csv", "1,S,.\n2,.,.\n3,.,G", "first column", "1,S,.");
    assert_refused("a.csv", ",1,2\n1,5,6\n2,7,8", "row and the first column", ",1,2");
    assert_refused("a.csv", "1,2\n3,4\nTotal,", "last row", "Total,");
    assert_refused("a.csv", "1,2\n,\n3,4", "empty fields", "3,4");
    assert_refused("a.csv", "1,2\n3,4\n\n5,6", "empty line", "5,6");
    assert_refused("a.csv", "1,5;2,5\n3,5;4,5", "separator", "1,5");
    assert_refused("a.csv", "S.#\n..G", "no comma", "S.#");
    assert_refused("a.csv", "\n", "empty", "");
}

#[test]
fn mutated_text_returns_a_grid_or_an_error_with_valid_spans() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let pieces = ["+", "-", "|", " ", "\n", "\n\n", "\r", "é", "\"", ",", ";", "\t", "\u{feff}", ""];
    for original in
        ["+ +-+\n|S| |\n+ + +\n\n+-+-+", "1,2\n,\"3\"", "|a|b|\n|-|-|\n|1|2|", "2,2,\n,1,\n,,"].repeat(10_000)
    {
        let mut text: Vec<_> = original.split("").collect();
        for _ in 0..random.random_range(1..5) {
            let index = random.random_range(0..text.len());
            text[index] = pieces.choose(&mut random).unwrap();
        }
        let (text, control) = (text.concat(), Control::default());
        for result in [
            read_text(&text, TextFormat::Any, TextOrigin::File, &control),
            sheet::read_sheet(&text, &control),
        ] {
            assert_well_formed(&text, result);
        }
    }
}

//! Moving AI maps and scenarios.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use tempfile::TempDir;

use super::{ProcessOutput, run_gridwalk};

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..G.\n.@TS\nOW..\n";

/// A temporary directory that contains `a.map`.
struct MapDirectory(TempDir);

impl MapDirectory {
    fn with_map(text: &str) -> Self {
        let directory = Self(tempfile::tempdir().unwrap());
        directory.write_file("a.map", text);
        directory
    }

    fn write_file(&self, name: &str, text: &str) -> String {
        let path = self.0.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().into()
    }

    fn run_on_map(&self, lines: &str, format: &str) -> ProcessOutput {
        run_gridwalk(&[self.0.path().join("a.map").to_str().unwrap(), "--format", format, "-e", lines])
    }

    fn run_scenario(&self, rows: &str, options: &[&str]) -> ProcessOutput {
        run_gridwalk(
            &[&[self.write_file("a.map.scen", &format!("version 1\n{rows}")).as_str()], options].concat(),
        )
    }
}

fn parse_records(output: &ProcessOutput) -> Vec<Value> {
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_map_has_defaults_that_settings_override() {
    let lines = "shortest expect 5; corners cut; shortest expect 4.41421356; cost 2; shortest expect 8
        drop cost; shortest expect 4.41421356; moves orthogonal; reset; shortest expect 5";
    for text in [MAP.into(), MAP.replace('\n', " \r\n\r\n").replace("height", "Height")] {
        let output = MapDirectory::with_map(&text).run_on_map(lines, "text");
        assert_eq!((output.status, output.stderr.as_str()), (0, ""));
        let header = output.stdout.lines().next().unwrap();
        assert_eq!(header, "3 x 4, 4 walls; moves king; from (0, 0) to (2, 3); corners avoid; cost distance");
    }
}

#[test]
fn an_invalid_map_is_rejected_with_its_cause() {
    for (original, replacement, expected_message) in [
        ("octile", "hex", "type is not"),
        ("height 3\n", "", "without a height"),
        ("width 4", "width -4", "not a positive integer"),
        ("width 4", "height 4", "twice"),
        ("width 4", "width 99999999999", "limit"),
        ("map\n", "", "not a line of"),
        ("OW..\n", "", "2 of its 3 rows"),
        ("OW..\n", "OW..\n....", "more rows"),
        ("OW..", "OW.", "3 wide"),
        ("OW..", "OWé.", "'é' is not a valid label"),
    ] {
        let output =
            MapDirectory::with_map(&MAP.replace(original, replacement)).run_on_map("shortest", "text");
        assert_eq!(output.status, 2, "{expected_message}");
        assert!(
            output.stderr.contains(expected_message) && output.stderr.contains("a.map:"),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn each_row_is_answered_and_checked() {
    let directory = MapDirectory::with_map(MAP);
    let rows =
        "0\tmaps/a.map\t4\t3\t0\t0\t3\t2\t5.00004\r\n\n0 a.map 4 3 0 0 3 0 3.0001\n0 a.map 4 3 0 0 1 1 1\n";
    let output = directory.run_scenario(rows, &[]);
    let lines: Vec<_> = output.stdout.lines().collect();
    assert_eq!(output.status, 1);
    assert_eq!(lines[1], "cost 5, 5 moves, 6 cells, from (0, 0) to (2, 3)");
    assert!(lines[3].starts_with("no path from (0, 0) to (1, 1)"), "{}", lines[3]);
    assert_eq!(lines[4], "3 rows: 1 matched, 2 missed");
    assert!(
        output.stderr.contains("expected 3.0001, but the answer is 3") && output.stderr.contains("scen:4:")
    );
    let checked = directory.run_scenario(rows, &["--check"]);
    assert_eq!((checked.status, checked.stdout.as_str()), (0, ""));
    assert_eq!(directory.run_scenario(rows, &["--timeout", "0.000000001"]).status, 3);
    assert_eq!(directory.run_scenario(rows, &["-e", "count"]).status, 2);
}

#[test]
fn a_length_matches_to_its_decimal_places_and_zero_denotes_no_path() {
    let directory = MapDirectory::with_map("type octile\nheight 3\nwidth 5\nmap\n...@.\n...@.\n...@.\n");
    for (goal, lengths, expected_status) in [
        ("2 2", "2.8 2.83 2.828 2.82843 2.82842712", 0),
        ("2 2", "3 2.82 2.84 2.830 0 0.00", 1),
        ("4 0", "0 0.00000000", 0),
        ("4 0", "4", 1),
        ("0 0", "0 0.00", 0),
    ] {
        for length in lengths.split(' ') {
            let output = directory.run_scenario(&format!("0 a.map 5 3 0 0 {goal} {length}"), &[]);
            assert_eq!(output.status, expected_status, "{goal} {length}: {}", output.stderr);
        }
    }
}

const WATER_MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.WWW.\n.WW..\n.....\n";

#[test]
fn water_is_traversable_only_from_water() {
    let directory = MapDirectory::with_map(WATER_MAP);
    let output = directory.run_on_map(
        "shortest from (1, 1) to (0, 3) expect 2.41421356
         shortest from (1, 2) to (0, 3) expect 2
         shortest from (0, 0) to (0, 4) expect 7.41421356
         shortest from (0, 0) to (0, 1) expect none
         shortest from (0, 1) to (0, 0) expect none
         reach from 'W' expect 5
         reach from top except 'W' expect 10
         reach from (0, 1) walls (0, 3) expect 4
         reach from (0, 1) walls 'W' expect 0
         reach from top walls 'W' expect 10
         reach from (0, 1) open 'W' expect 15
         from (0, 1); reach expect 5; reach open 'W' expect 15; from (0, 0); reach expect 10",
        "text",
    );
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
    let mixed = directory.run_on_map("reach from top", "text");
    assert!(mixed.status == 2 && mixed.stderr.contains("both water and ground"), "{}", mixed.stderr);
}

#[test]
fn scenario_rows_may_start_on_either_terrain() {
    let mut rows = ["1 1 3 0 2.41", "2 1 3 0 2", "0 0 1 0 0", "1 0 0 0 0", "0 0 4 0 7.41"]
        .map(|row| format!("0 a.map 5 3 {row}\n"));
    for _ in 0..2 {
        let output = MapDirectory::with_map(WATER_MAP).run_scenario(&rows.concat(), &[]);
        assert!(output.status == 0 && output.stdout.ends_with("5 rows: 5 matched\n"), "{}", output.stderr);
        rows.reverse();
    }
}

#[test]
fn the_last_row_is_drawn() {
    let directory = MapDirectory::with_map(MAP);
    let picture_path = directory.write_file("a.svg", "");
    let output =
        directory.run_scenario("0 a.map 4 3 0 0 1 0 1\n0 a.map 4 3 0 0 3 2 5\n", &["--out", &picture_path]);
    assert_eq!(output.status, 0, "{}", output.stderr);
    assert!(std::fs::read_to_string(picture_path).unwrap().contains("<svg"));
}

#[test]
fn an_invalid_row_is_rejected_before_any_row_runs() {
    for (row, expected_message) in [
        ("0 a.map 4 3 0 0 3 3 5", "the goal is outside"),
        ("0 a.map 3 4 0 0 1 0 1", "is 4 wide and 3 high"),
        ("0 a.map 4 3 0 0 1 0", "8 of its 9 fields"),
        ("0 a.map 4 3 -1 0 1 0 1", "not an integer"),
        ("0 a.map 4 3 0 0 1 0 NaN", "the length is not"),
        ("0 b.map 4 3 0 0 1 0 1", "there is no map"),
    ] {
        let output = MapDirectory::with_map(MAP).run_scenario(&format!("0 a.map 4 3 0 0 1 0 1\n{row}"), &[]);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{row}");
        assert!(
            output.stderr.contains(expected_message) && output.stderr.contains("scen:3:"),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn a_jump_may_exceed_the_range_of_a_jump_table_entry() {
    let row = ".".repeat(70_000);
    let directory =
        MapDirectory::with_map(&format!("type octile\nheight 2\nwidth 70000\nmap\n{row}\n{row}\n"));
    let rows = "0 a.map 70000 2 0 0 69999 0 69999\n0 a.map 70000 2 69999 1 0 0 69999.414\n";
    assert_eq!(directory.run_scenario(rows, &[]).status, 0);
}

#[test]
fn rows_agree_with_shortest_on_random_maps() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for round in 0..30 {
        let (height, width) = (rng.random_range(1..30), rng.random_range(1..30));
        let mut map = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
        for _ in 0..height {
            let [common_terrain, rare_terrain] = [['.', '@'], ['.', 'W'], ['W', '.']][round as usize / 10];
            map.extend(
                (0..width)
                    .map(|_| if rng.random_ratio(round % 10, 25) { rare_terrain } else { common_terrain }),
            );
            map.push('\n');
        }
        let directory = MapDirectory::with_map(&map);
        let endpoints: Vec<[u32; 4]> =
            (0..100).map(|_| [height, width, height, width].map(|size| rng.random_range(0..size))).collect();
        let rows: String = endpoints
            .iter()
            .map(|[start_row, start_column, goal_row, goal_column]| {
                format!("0 a.map {width} {height} {start_column} {start_row} {goal_column} {goal_row} 0\n")
            })
            .collect();
        let [single_threaded, multi_threaded] = ["1", "3"].map(|threads| {
            parse_records(&directory.run_scenario(&rows, &["--format", "json", "--threads", threads]))
        });
        assert_eq!((single_threaded.len(), multi_threaded.len()), (endpoints.len(), endpoints.len()));
        let mut spec = String::new();
        for (([start_row, start_column, goal_row, goal_column], record), parallel_record) in
            endpoints.iter().zip(&single_threaded).zip(&multi_threaded)
        {
            assert_eq!(record["paths"], parallel_record["paths"]);
            let answer = record["answer"].as_str().unwrap();
            spec += &format!("from ({start_row}, {start_column}); to ({goal_row}, {goal_column})\n");
            spec += &format!("shortest expect {answer}\n");
            if let Some(cells) = record["paths"][0]["cells"].as_array() {
                let path: Vec<_> = cells.iter().map(|cell| format!("({}, {})", cell[0], cell[1])).collect();
                spec += &format!("verify {} expect path\n", path.join(", "));
                let get_squared_distance = |pair: &[Value]| {
                    f64::from((0..2).map(|axis| u8::from(pair[0][axis] != pair[1][axis])).sum::<u8>())
                };
                let length: f64 = cells.windows(2).map(|pair| get_squared_distance(pair).sqrt()).sum();
                assert!((length - answer.parse::<f64>().unwrap()).abs() < 1e-6, "{map}{record}");
            }
        }
        let output = directory.run_on_map(&spec, "json");
        assert_eq!(output.status, 0, "{map}{}", output.stderr);
    }
}

#[test]
fn a_scenario_uses_at_most_16_bytes_per_cell() {
    let rows = format!("..@{}\n", ".".repeat(497)) + &format!("{}\n", ".".repeat(500)).repeat(499);
    let directory = MapDirectory::with_map(&format!("type octile\nheight 500\nwidth 500\nmap\n{rows}"));
    let output = directory.run_scenario(
        "0 a.map 500 500 0 0 3 0 4.41421356\n0 a.map 500 500 9 9 9 9 0\n0 a.map 500 500 2 0 0 0 2\n",
        &["--memory", "4000000", "--format", "json"],
    );
    let answers: Vec<_> = parse_records(&output).iter().map(|record| record["answer"].clone()).collect();
    assert_eq!(answers, ["4.41421356", "0", "none"], "{}", output.stderr);
}

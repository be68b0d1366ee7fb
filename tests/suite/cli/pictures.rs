//! `--out` with `.svg`, `.png` and `.txt`.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use super::{INTRACTABLE_SPEC, get_answer_text, run_in_directory};

const WHITE: [u8; 3] = [255; 3];
const PATH_COLOR: [u8; 3] = [0x00, 0x66, 0xb8];
const WALL_COLOR: [u8; 3] = [0x37, 0x3d, 0x48];
const START_COLOR: [u8; 3] = [0xb8, 0xea, 0xd8];
const GOAL_COLOR: [u8; 3] = [0xff, 0xd9, 0xa8];
const ERROR_COLOR: [u8; 3] = [0xd0, 0x1c, 0x1c];
const PARTIAL_COLOR: [u8; 3] = [0xe6, 0x9f, 0x00];

fn save_file(arguments: &[&str], name: &str, expected_status: i32) -> Vec<u8> {
    let directory = tempfile::tempdir().unwrap();
    let output = run_in_directory(directory.path(), &[arguments, &["--out", name]].concat());
    assert_eq!(output.status, expected_status, "{arguments:?}: {}", output.stderr);
    fs::read(directory.path().join(name)).unwrap()
}

fn save_text(spec: &str, name: &str) -> String {
    String::from_utf8(save_file(&["-e", spec], name, 0)).unwrap()
}

fn render_svg(spec: &str) -> String {
    save_text(spec, "a.svg")
}

struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn render_spec(spec: &str) -> Self {
        Self::decode_png(save_file(&["-e", spec], "a.PNG", 0))
    }

    fn decode_png(bytes: Vec<u8>) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut data).unwrap().width as usize;
        Self { width, pixels: data.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect() }
    }

    /// The color of a cell, sampled beside its text.
    fn get_cell_color(&self, row: f32, column: f32) -> [u8; 3] {
        self.get_color(row, column + 0.25)
    }

    /// The color at a position in cell units. Assumes 64-pixel cells and at least four columns.
    fn get_color(&self, row: f32, column: f32) -> [u8; 3] {
        let to_pixels = |cells: f32| (24.0 + (cells + 0.5) * 64.0) as usize;
        self.pixels[to_pixels(row) * self.width + to_pixels(column)]
    }
}

#[test]
fn the_documented_commands_reproduce_the_committed_pictures() {
    let (page, readme) = (include_str!("../../../docs/command-line.md"), include_str!("../../../README.md"));
    let commands = page.lines().filter_map(|line| line.strip_prefix("gridwalk -e '")?.split_once("' --out "));
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut picture_count = 0;
    for (spec, file) in commands {
        assert!(render_svg(spec) == fs::read_to_string(root.join(file)).unwrap(), "{file} is out of date");
        assert!(readme.contains(file), "{file} is not shown");
        picture_count += 1;
    }
    assert_eq!(picture_count, fs::read_dir(root.join("docs/pictures")).unwrap().count());
}

#[test]
fn a_path_picture_shows_endpoints_line_and_walls() {
    let image = Image::render_spec(r##"grid ["S.#.", "#..G"]; shortest"##);
    assert_eq!([image.get_cell_color(0.0, 0.0), image.get_cell_color(1.0, 3.0)], [START_COLOR, GOAL_COLOR]);
    assert_eq!([1.0, 2.0, 3.0].map(|column| image.get_color(0.0, column)), [PATH_COLOR, WALL_COLOR, WHITE]);
    assert_eq!(
        [0.0, 1.0, 2.0].map(|column| image.get_color(1.0, column)),
        [WALL_COLOR, PATH_COLOR, PATH_COLOR]
    );
}

#[test]
fn an_answer_without_a_path_shows_only_the_puzzle() {
    for query in ["show", "count", "explain count", "length 1; find", "length 1; list", "length 1; heatmap"] {
        let image = Image::render_spec(&format!("grid 4 x 4; fence (1,1)|(1,2); {query}"));
        assert_eq!(
            [image.get_cell_color(0.0, 0.0), image.get_cell_color(3.0, 3.0)],
            [START_COLOR, GOAL_COLOR],
            "{query}"
        );
        assert_eq!(image.get_color(1.0, 1.5), [0x22, 0x27, 0x30], "{query}");
        assert!(!image.pixels.contains(&PATH_COLOR), "{query}");
    }
}

#[test]
fn a_wrapped_move_leaves_the_board_and_a_link_is_an_arc() {
    let image = Image::render_spec("grid 3 x 5; wrap horizontal; from (1,0) to (1,4); shortest");
    assert_eq!([-0.6, 2.0, 4.6].map(|column| image.get_color(1.0, column)), [PATH_COLOR, WHITE, PATH_COLOR]);
    let image = Image::render_spec("grid 3 x 5; link (1,0) -> (1,4); from (1,0) to (1,4); shortest");
    assert_eq!([image.get_color(1.0, 2.0), image.get_color(0.3, 2.0)], [WHITE, [0xb0, 0x4f, 0x8c]]);
}

#[test]
fn two_visits_to_a_cell_do_not_overlap() {
    let image = Image::render_spec(r#"grid 1 x 4; revisit; to (0,1); verify "RRRLL""#);
    assert_eq!([-0.15, 0.0, 0.15].map(|row| image.get_color(row, 1.6)), [PATH_COLOR, WHITE, PATH_COLOR]);
}

#[test]
fn an_invalid_path_ends_in_a_cross() {
    let spec = r#"grid 4 x 4; verify "RDLU""#;
    assert_eq!(Image::render_spec(spec).get_color(0.0, 0.0), ERROR_COLOR);
    assert!(render_svg(spec).contains("comes to (0, 0) a second time"));
}

#[test]
fn heatmap_color_darkens_with_the_value() {
    let spec = "grid 1 x 6; walls (0,4); reach";
    let image = Image::render_spec(spec);
    let get_lightness = |column| image.get_cell_color(0.0, column).map(u32::from).iter().sum::<u32>();
    assert!([0.0, 1.0, 2.0, 3.0].map(get_lightness).is_sorted_by(|a, b| a > b));
    assert_eq!([image.get_color(0.0, 4.0), image.get_color(0.0, 5.0)], [WALL_COLOR, WHITE]);
    assert!(render_svg(spec).contains(">least cost<") && render_svg("grid 4 x 4; heatmap").contains(">184<"));
}

#[test]
fn a_sheet_has_a_board_for_each_of_the_first_paths() {
    let (small_sheet, large_sheet) = (render_svg("grid 4 x 4; sample 3"), render_svg("grid 4 x 4; list"));
    assert_eq!([&small_sheet, &large_sheet].map(|sheet| sheet.matches(">S<").count()), [3, 60]);
    assert!(
        !small_sheet.contains("first")
            && large_sheet.contains("184 paths in all. The picture shows the first 60.")
    );
}

#[test]
fn a_partial_answer_is_marked() {
    let spec = format!("{INTRACTABLE_SPEC}; count");
    let save_stopped = |name| save_file(&["-e", &spec, "--timeout", "0.05"], name, 3);
    assert!(String::from_utf8(save_stopped("a.svg")).unwrap().contains("stopped at the time limit"));
    assert!(Image::decode_png(save_stopped("a.png")).pixels.contains(&PARTIAL_COLOR));
    assert!(!Image::render_spec("grid 4 x 4; count").pixels.contains(&PARTIAL_COLOR));
}

#[test]
fn a_png_has_its_labels_and_its_caption() {
    let render_pixels =
        |label, query| Image::render_spec(&format!("grid ['S.{label}G']; open all; {query}")).pixels;
    assert!(
        render_pixels("a", "find") != render_pixels("b", "find")
            && render_pixels("a", "find") != render_pixels("a", "shortest")
    );
}

#[test]
fn a_huge_count_is_elided_in_the_caption() {
    let picture = render_svg("grid 2 x 2; revisit; count length 5000");
    assert!(picture.contains('…') && picture.matches("<text").count() < 20);
}

#[test]
fn labels_are_escaped_in_svg() {
    let picture = render_svg("grid [[\"<b>\", \"&lt;\"], [\"]]>\", \"a\u{202e}\u{ffff}\"]]; open all; find");
    assert!([">&lt;b&gt;<", ">&amp;lt;<", ">]]&gt;<"].iter().all(|label| picture.contains(label)));
    assert!(!picture.contains(['\u{202e}', '\u{ffff}']));
}

#[test]
fn grids_of_any_aspect_ratio_are_drawn() {
    for spec in ["grid 1 x 1", "grid 1 x 3000", "grid 3000 x 1", "grid maze 301 x 301"] {
        for query in ["shortest", "reach", "list shortest"] {
            let spec = format!("{spec}; {query}");
            assert!(Image::render_spec(&spec).pixels.iter().any(|&pixel| pixel != WHITE), "{spec}");
            assert!(render_svg(&spec).len() < 200_000, "{spec}");
        }
    }
}

#[test]
fn an_oversized_picture_is_rejected_before_the_search() {
    let directory = tempfile::tempdir().unwrap();
    for (spec, name, expected_message) in
        [("grid 6000 x 6000; count", "a.png", "25 million"), ("grid 1 x 40000; count", "a.svg", "30000")]
    {
        let output = run_in_directory(directory.path(), &["-e", spec, "--out", name]);
        assert!(
            output.status == 2 && output.stdout.is_empty() && output.stderr.contains(expected_message),
            "{}",
            output.stderr
        );
        assert!(!directory.path().join(name).exists());
    }
}

#[test]
fn a_saved_grid_round_trips() {
    for (grid, expected) in [
        ("grid 2 x 3; walls (0,1)", ".#.\n...\n"),
        ("grid 1 x 3; walls (0,2); fence (0,0)|(0,1)", "+---+---+---+\n| . | .   # |\n+---+---+---+\n"),
        (
            "grid '''\n+--+  +\n      |\n+--+  +\n|     |\n+--+--+\n'''",
            "+   +   +\n| .   . |\n+---+   +\n| .   . |\n+---+---+\n",
        ),
        ("grid [[0, 1], [0, 0]]; walls 1", "0#\n00\n"),
        ("grid [[10, 2], [3, 400]]; open all", "10 2\n3 400\n"),
        (r#"grid [["a b", 'x"\\']]; open all"#, "[\n  [\"a b\", \"x\\\"\\\\\"],\n]\n"),
        (r#"grid ["[.", ".."]; open all"#, "[\n  [\"[\", \".\"],\n  [\".\", \".\"],\n]\n"),
    ] {
        assert_eq!(save_text(&format!("{grid}; show"), "a.txt"), expected);
    }
    let maze = save_text("grid maze 9 x 13 seed 4; show", "a.txt");
    assert_eq!(
        get_answer_text(&format!("grid '''\n{maze}'''\nshortest")),
        get_answer_text("grid maze 9 x 13 seed 4; shortest")
    );
}

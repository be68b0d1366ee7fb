//! Seeded mazes in each style read as the maze that was generated.

use crate::grid::read::test_support::{assert_well_formed, format_labels};
use crate::grid::{Cell, Grid, ReadError, Shape, TextFormat, TextOrigin, read_text};
use crate::runtime::Control;

fn parse_grid(text: &str) -> Result<Grid, ReadError> {
    read_text(text, TextFormat::Any, TextOrigin::File, &Control::default())
}

/// Also asserts that line ends make no difference.
#[track_caller]
fn expect_grid(text: &str) -> Grid {
    let grid = parse_grid(text).unwrap_or_else(|error| panic!("{error:?}\n{text}"));
    for terminator in ["\r\n", "\r"] {
        assert_eq!(parse_grid(&text.replace('\n', terminator)).ok().as_ref(), Some(&grid), "{text}");
    }
    grid
}

#[track_caller]
fn assert_labels(text: &str, expected: &str) {
    assert_eq!(format_labels(&expect_grid(text), ""), expected, "\n{text}");
}

#[track_caller]
fn assert_error(text: &str, expected_message: &str, expected_cause: &str) {
    let Err(ReadError::Invalid { message, spans, .. }) = parse_grid(text) else {
        panic!("no error:\n{text}")
    };
    assert!(message.contains(expected_message), "{message}");
    assert_eq!(&text[spans[0].0.clone()], expected_cause, "{message}");
}

/// A linear congruential generator.
struct Random(u64);

impl Random {
    fn generate_below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

/// A perfect maze with a gap above its first square and below its last.
struct Maze {
    row_count: usize,
    column_count: usize,
    /// Squares have two odd indices, and posts two even ones.
    walls: Vec<Vec<bool>>,
}

impl Maze {
    /// Runs a randomised depth-first search.
    fn generate_from_seed(seed: u64) -> Self {
        let mut random = Random(seed);
        let [row_count, column_count] = [(); 2].map(|()| 4 + random.generate_below(6));
        let mut walls = vec![vec![true; 2 * column_count + 1]; 2 * row_count + 1];
        let mut stack = vec![(1_usize, 1_usize)];
        while let Some(&(y, x)) = stack.last() {
            walls[y][x] = false;
            let mut neighbors = vec![(y + 2, x), (y, x + 2), (y.wrapping_sub(2), x), (y, x.wrapping_sub(2))];
            neighbors.retain(|&(y, x)| y < 2 * row_count && x < 2 * column_count && walls[y][x]);
            if neighbors.is_empty() {
                stack.pop();
                continue;
            }
            let next = neighbors[random.generate_below(neighbors.len())];
            walls[y.midpoint(next.0)][x.midpoint(next.1)] = false;
            stack.push(next);
        }
        walls[0][1] = false;
        walls[2 * row_count][2 * column_count - 1] = false;
        Self { row_count, column_count, walls }
    }

    /// `glyphs` is indexed by the bit mask of arms: up, down, left, right.
    fn draw_lattice(
        &self,
        glyphs: &str,
        [horizontal, vertical]: [char; 2],
        width: usize,
        height: usize,
    ) -> String {
        let is_wall = |y: usize, x: usize| self.walls.get(y).and_then(|row| row.get(x)) == Some(&true);
        let mut text = String::new();
        for (y, row) in self.walls.iter().enumerate() {
            let mut line = String::new();
            for (x, &has_wall) in row.iter().enumerate() {
                let arms = [(y.wrapping_sub(1), x), (y + 1, x), (y, x.wrapping_sub(1)), (y, x + 1)];
                let mask = arms.iter().rfold(0, |mask, &(y, x)| mask << 1 | usize::from(is_wall(y, x)));
                let character = match (y % 2, x % 2) {
                    (0, 0) => glyphs.chars().nth(mask).unwrap(),
                    _ if !has_wall => ' ',
                    (0, _) => horizontal,
                    _ => vertical,
                };
                line.extend(std::iter::repeat_n(character, if x % 2 == 1 { width } else { 1 }));
            }
            text += &(line + "\n").repeat(if y % 2 == 1 { height } else { 1 });
        }
        text
    }

    fn draw_underscores(&self, post: &str, width: usize, height: usize) -> String {
        let draw_line = |y: usize, has_floor: bool| {
            let draw_part = |x: usize| match x % 2 {
                0 if y > 0 && self.walls[y - 1][x] => "|".into(),
                0 => if has_floor { post } else { " " }.into(),
                _ => if has_floor && self.walls[y][x] { "_" } else { " " }.repeat(width),
            };
            (0..=2 * self.column_count).map(draw_part).collect::<String>() + "\n"
        };
        let draw_row = |row: usize| draw_line(2 * row, false).repeat(height - 1) + &draw_line(2 * row, true);
        draw_line(0, true) + &(1..=self.row_count).map(draw_row).collect::<String>()
    }

    fn draw_blocks(&self, wall: &str, floor: &str, separator: &str, terminator: &str) -> String {
        let draw_row = |row: &Vec<bool>| {
            row.iter().map(|&is_wall| if is_wall { wall } else { floor }).collect::<Vec<_>>().join(separator)
        };
        self.walls.iter().map(draw_row).collect::<Vec<_>>().join(terminator)
    }

    #[track_caller]
    fn assert_fences(&self, text: &str) {
        let shape = Shape { rows: self.row_count as u32, columns: self.column_count as u32 };
        let mut expected: Vec<(Cell, Cell)> = Vec::new();
        for cell in shape.cells() {
            let (row, column) = shape.position(cell);
            let (y, x) = (2 * row as usize + 1, 2 * column as usize + 1);
            expected.extend((column + 1 < shape.columns && self.walls[y][x + 1]).then_some((cell, cell + 1)));
            expected.extend(
                (row + 1 < shape.rows && self.walls[y + 1][x]).then_some((cell, cell + shape.columns)),
            );
        }
        let grid = expect_grid(text);
        let fences = grid.get_drawn_fences().unwrap_or_else(|| panic!("not a drawing:\n{text}"));
        let mut actual: Vec<_> = fences.iter_pairs().collect();
        actual.sort_unstable();
        assert_eq!((grid.get_shape(), actual), (shape, expected), "\n{text}");
        assert_eq!(fences.get_two_gaps(), Some([vec![0], vec![shape.cells().end - 1]]), "\n{text}");
    }
}

fn generate_mazes() -> impl Iterator<Item = Maze> {
    (0..40).map(Maze::generate_from_seed)
}

const LIGHT: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";

#[test]
fn lattice_styles_keep_their_fences() {
    let styles = [
        (LIGHT, ['─', '│']),
        (" ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋", ['━', '┃']),
        (" ║║║═╝╗╣═╚╔╠═╩╦╬", ['═', '║']),
        (" ╵╷│╴╯╮┤╶╰╭├─┴┬┼", ['─', '│']),
        ("++++++++++++++++", ['─', '│']),
        ("++++++++++++++++", ['-', '|']),
    ];
    for maze in generate_mazes() {
        for (glyphs, strokes) in styles {
            for (width, height) in [(1, 1), (2, 1), (3, 1), (4, 2), (7, 3)] {
                maze.assert_fences(&maze.draw_lattice(glyphs, strokes, width, height));
            }
        }
        for width in 0..3 {
            maze.assert_fences(&maze.draw_lattice(LIGHT, ['─', '│'], width, 0));
        }
    }
}

#[test]
fn underscore_styles_keep_their_fences() {
    for maze in generate_mazes() {
        for post in [" ", "_", "."] {
            for (width, height) in [(1, 1), (2, 1), (3, 1), (3, 2), (5, 3)] {
                maze.assert_fences(&maze.draw_underscores(post, width, height));
            }
        }
    }
}

#[test]
fn wide_styles_keep_their_cells() {
    let styles = [
        (["##", "  ", ""], ["#", " "]),
        (["██", "  ", ""], ["█", " "]),
        (["##", "..", ""], ["#", "."]),
        (["XX", "  ", ""], ["X", " "]),
        (["🧱", "  ", ""], ["🧱", " "]),
        (["⬛\u{fe0f}", "  ", ""], ["⬛\u{fe0f}", " "]),
        (["#", " ", " "], ["#", " "]),
        (["X", " ", " "], ["X", " "]),
        (["█", " ", " "], ["█", " "]),
        (["🧱", " ", ""], ["🧱", " "]),
        (["#", " ", ""], ["#", " "]),
    ];
    for maze in generate_mazes() {
        for ([wall, floor, separator], [wall_label, floor_label]) in styles {
            let expected = maze.draw_blocks(wall_label, floor_label, "", "/");
            assert_labels(&maze.draw_blocks(wall, floor, separator, "\n"), &expected);
            assert_labels(
                &format!("  {}  \n", maze.draw_blocks(wall, floor, separator, "  \n  ")),
                &expected,
            );
        }
    }
}

#[test]
fn markers_label_the_adjacent_square() {
    for text in [
        "+--+--+\nS  |  |\n+  +  +\n|     E\n+--+--+",
        "+S +--+\n|  |  |\n+  +  +\n|     |\n+--+-E+",
        "+---+---+\n|   |   |\nS   |   |\n+   +   +\n|       |\n|     E |\n+---+---+",
        "┌ S ┬───┐\n│   │   │\n│   ╵   │\n│       E\n└───────┘",
        " S _\n| | |\n|_ _E",
        " _ _\nS | |\n|_ E|",
    ] {
        assert_labels(text, "S./.E");
        assert_eq!(
            expect_grid(text).get_drawn_fences().unwrap().iter_pairs().collect::<Vec<_>>(),
            [(0, 1)],
            "\n{text}"
        );
    }
    assert_error("+--+--+\nS a|  |\n+--+--+", "one label", "a");
    assert_labels("########\n##S   ##\n####  ##\n## G  ##\n########", "####/#S #/## #/#G #/####");
    assert_labels("🧱🧱🧱🧱\n🧱S   🧱\n🧱🧱🏁🧱", "🧱🧱🧱🧱/🧱S 🧱/🧱🧱🏁🧱");
}

#[test]
fn plain_pictures_stay_plain() {
    for text in [
        "┌────┐\n│S..#│\n│#..G│\n└────┘",
        "┌───┐\n│S #│\n│# G│\n└───┘",
        " ____ \n|S..#|\n|#..G|\n|____|",
        "+---+\n| S |\n|   |\n+---+",
        "##..\n..##",
        "####\n#  #\n####",
        "######\n######\n##  ##\n##  ##\n######\n######",
        "🧱🧱🧱🧱\n🧱  🧱\n🧱🧱🧱🧱",
        "S #\n  G",
    ] {
        assert_labels(text, &text.replace('\n', "/"));
    }
}

#[test]
fn ambiguous_text_names_both_formats() {
    assert_error("S # #\n    #\n#   G", "between cells, or a picture with a character", "S # #");
    assert_error("S #\n   \n# G", "between cells, or a picture with a character", "S #");
    assert_error("🧱🧱  🧱\n🧱  🧱🧱", "double-width cells, or a picture with a character", "🧱🧱  🧱");
    assert_error("S   ##  \n##  ##  \n  ##  G ", "double-width cells, or a picture with a", "S   ##");
    let dotted = "##########\n##S.##..##\n##..##..##\n##.....G##\n##########";
    assert_error(dotted, "double-width cells, or a picture with a character", "##########");
}

#[test]
fn errors_point_at_their_cause() {
    assert_error("┌──┬──┐\n│  │  │\n├─ ┤  │\n│  │  │\n└──┴──┘", "neither a wall", "─ ");
    assert_error(" __ __\n|_ |  |\n|__|__|", "neither a wall", "_ ");
    assert_error("+--+--+\n|  |  |\n|     |\n+--+--+", "part of a square", " ");
}

#[test]
fn open_rows_and_columns_are_cells() {
    assert_labels("#S###\n     \n###G#\n", "#S###/     /###G#");
    assert_labels("#S###\n     \n### #\n###G#\n", "#S###/     /### #/###G#");
    assert_labels("     \n#S#G#\n## ##\n     \n", "     /#S#G#/## ##/     ");
    let literal =
        read_text("\n  S#G\n     \n  # #\n     ", TextFormat::Any, TextOrigin::Literal, &Control::default());
    assert_eq!(format_labels(&literal.unwrap(), ""), "S#G/   /# #");
    assert_error("\n #S#\n # #\n   #\n ###\n   G\n", "column of open cells, or indentation", " ");
    assert_labels("S#  \n##G#\n#   ", "S#  /##G#/#   ");
    assert_labels("S#G \n #  \n    \n", "S#G / #  /    ");
    assert_labels("S # # #\n       \n# # # G", "S###/    /###G");
    assert_error(" #S#\n # #\n   #\n ###\n   G\n", "column of open cells, or indentation", " ");
    assert_error("# #S \n#### \n# #G \n", "column of open cells, or trailing whitespace", " ");
    assert_error("12 3\n45 6\n    \n78 9", "empty line", "    ");
}

#[test]
fn margins_outside_the_outer_wall_are_ignored() {
    assert_labels("       \n ## ## \n #   # \n #   G \n ##### \n       \n", "## ##/#   #/#   G/#####");
    let literal = read_text(
        "\n   #S#\n   # #\n     #\n   ##G\n",
        TextFormat::Any,
        TextOrigin::Literal,
        &Control::default(),
    );
    assert_eq!(format_labels(&literal.unwrap(), ""), "#S#/# #/  #/##G");
}

#[test]
fn mutated_drawings_give_a_grid_or_an_error_in_range() {
    let mut random = Random(0);
    let maze = Maze::generate_from_seed(1);
    let originals = [
        maze.draw_lattice(LIGHT, ['─', '│'], 2, 2),
        maze.draw_underscores(" ", 1, 1),
        "┌┬┐\n│╵│\n└─┘".into(),
        "+ +-+\nS | |\n| | |\n+-+-+".into(),
        " _ _\n| | |\n|_ _|".into(),
        "######\n##  ##\n######".into(),
        "# # #\n#   #\n# # #".into(),
        "🧱🧱🧱\n🧱  🧱\n   \n🧱🧱🧱".into(),
        "   \nS# \n   \n #G\n   ".into(),
    ];
    let pieces = [
        "", " ", "  ", "\n", "\n\n", "\r", "\t", "S", "_", "|", "+", "│", "┼", "#", "🧱", "\u{301}",
        "\u{3000}",
    ];
    for original in originals.iter().cycle().take(45_000) {
        let mut parts: Vec<_> = original.split("").collect();
        for _ in 0..=random.generate_below(4) {
            let index = random.generate_below(parts.len());
            parts[index] = pieces[random.generate_below(pieces.len())];
        }
        let text = parts.concat();
        assert_well_formed(&text, parse_grid(&text));
    }
}

//! The grid that each kind of image gives, and the error for a damaged one.

use std::io::Cursor;

use image::imageops::{FilterType, resize};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use png::{BitDepth, ColorType, Encoder, Info};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{ImageMode, read_image};
use crate::grid::ReadError;
use crate::grid::read::test_support::*;
use crate::runtime::{Control, Stop};

const MAZE: &str = "#.###########/#.#...#.....#/#.#.#.#.###.#/#.#.#.#.#...#/#.###.#.#.#.#/#...#...#.#.#/\
                    ###.#####.#.#/#.#.......#.#/#.#########.#/#...........#/###########.#";
const FORMATS: [(&str, ImageFormat); 5] = [
    ("a.png", ImageFormat::Png),
    ("a.JPG", ImageFormat::Jpeg),
    ("a.gif", ImageFormat::Gif),
    ("a.bmp", ImageFormat::Bmp),
    ("a.webp", ImageFormat::WebP),
];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

/// Sizes are in pixels.
#[derive(Clone, Copy, Debug)]
struct Style {
    wall_width: usize,
    corridor_width: usize,
    margin: usize,
    wall: [u8; 4],
    floor: [u8; 4],
}

impl Style {
    fn new(wall_width: usize, corridor_width: usize, margin: usize) -> Self {
        Self { wall_width, corridor_width, margin, wall: BLACK, floor: WHITE }
    }

    /// Draws rows separated by `/`. `S` is green, `G` red, `b` blue and `g` grey.
    fn draw_grid(self, text: &str) -> RgbaImage {
        let rows: Vec<_> = text.split('/').map(str::as_bytes).collect();
        let [xs, ys] = [rows[0].len(), rows.len()].map(|count| {
            let widths = [self.wall_width, self.corridor_width];
            let cells = (0..count).flat_map(|index| vec![Some(index); widths[index % 2]]).collect();
            [vec![None; self.margin], cells, vec![None; self.margin]].concat()
        });
        RgbaImage::from_fn(xs.len() as u32, ys.len() as u32, |x, y| {
            Rgba(match xs[x as usize].zip(ys[y as usize]).map(|(column, row)| rows[row][column]) {
                Some(b'#') => self.wall,
                Some(b'S') => [0, 160, 0, 255],
                Some(b'G') => [255, 0, 0, 255],
                Some(b'b') => [0, 0, 255, 255],
                Some(b'g') => [128, 128, 128, 255],
                _ => self.floor,
            })
        })
    }
}

fn encode_image(image: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(image).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[track_caller]
fn read_drawing(image: RgbaImage) -> String {
    read_labels("a.png", encode_image(image, ImageFormat::Png))
}

fn encode_png(info: Info, rows: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap().write_image_data(rows).unwrap();
    bytes
}

fn build_header(width: u32, height: u32, color_type: ColorType, depth: BitDepth) -> Info<'static> {
    let mut info = Info::with_size(width, height);
    (info.color_type, info.bit_depth) = (color_type, depth);
    info
}

#[test]
fn line_widths_and_margins_do_not_change_the_grid() {
    for (wall_width, corridor_width) in [(1, 1), (2, 2), (10, 10), (2, 14), (1, 9), (8, 16), (12, 4)] {
        for margin in [0, 1, 2, 10, 25] {
            let style = Style::new(wall_width, corridor_width, margin);
            assert_eq!(read_drawing(style.draw_grid(MAZE)), MAZE, "{style:?}");
        }
    }
}

#[test]
fn scaling_and_compression_do_not_change_the_grid() {
    for style in [Style::new(10, 10, 0), Style::new(2, 14, 9)] {
        for filter in [FilterType::Nearest, FilterType::Triangle, FilterType::Lanczos3] {
            for (name, format) in FORMATS {
                let image = style.draw_grid(MAZE);
                let scaled = resize(&image, image.width() * 137 / 100, image.height() * 137 / 100, filter);
                assert_eq!(
                    read_labels(name, encode_image(scaled, format)),
                    MAZE,
                    "{name} {filter:?} {style:?}"
                );
            }
        }
    }
}

#[test]
fn the_color_of_the_outline_is_the_walls() {
    let (orange, pale, transparent) = ([255, 165, 0, 255], [230, 230, 230, 255], [0; 4]);
    let pairs = [
        (orange, WHITE),
        (pale, WHITE),
        (WHITE, BLACK),
        (orange, BLACK),
        (BLACK, transparent),
        (WHITE, transparent),
    ];
    for (wall, floor) in pairs {
        for style in [Style::new(1, 1, 0), Style::new(5, 5, 12), Style::new(2, 14, 1)] {
            let style = Style { wall, floor, ..style };
            assert_eq!(read_drawing(style.draw_grid(MAZE)), MAZE, "{style:?}");
        }
    }
}

#[test]
fn a_margin_that_could_be_a_wall_leaves_the_walls_unnamed() {
    let style = Style { wall: WHITE, floor: BLACK, ..Style::new(1, 1, 1) };
    assert_eq!(read_drawing(style.draw_grid(MAZE)), MAZE.replace('#', "light").replace('.', "dark"));
}

#[test]
fn two_markers_are_the_ends() {
    let in_gaps = MAZE.replacen("#.#", "#G#", 1).replace("###########.#", "###########S#");
    let enclosed = MAZE
        .replacen("#.###########/#.", "#############/#S", 1)
        .replace(".#/###########.#", "G#/#############");
    for text in [&in_gaps, &enclosed, "S..../...../....G", "S..../..#../....G"] {
        assert_eq!(read_drawing(Style::new(1, 1, 0).draw_grid(text)), text);
    }
    for text in [in_gaps, enclosed] {
        for style in [Style::new(8, 8, 20), Style::new(2, 14, 0)] {
            assert_eq!(read_drawing(style.draw_grid(&text)), text, "{style:?}");
        }
    }
    assert_eq!(read_drawing(Style::new(1, 1, 0).draw_grid("b.##./.##../#.#.b")), "S.##./.##../#.#.G");
}

#[test]
fn other_colors_are_labels() {
    let style = Style::new(1, 1, 0);
    assert_eq!(read_drawing(style.draw_grid("#.#../..G.#/#...g")), "#.#../..red.#/#...grey");
    assert_eq!(read_drawing(style.draw_grid("S.#.b/.###./#...G")), "green.#.blue/.###./#...red");
}

#[test]
fn a_grid_without_an_outer_wall_keeps_its_cells() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..200 {
        let mut generate_row = |_| (0..15).map(|_| if random.random_bool(0.2) { '#' } else { '.' }).collect();
        let text = (0..12).map(&mut generate_row).collect::<Vec<String>>().join("/");
        for size in [1, 6] {
            assert_eq!(read_drawing(Style::new(size, size, 0).draw_grid(&text)), text);
        }
    }
    for text in
        ["......./..###../..###../.......", "......./.#...#./.#...#./.#####./.......", "..../..../...."]
    {
        assert_eq!(read_drawing(Style::new(1, 1, 0).draw_grid(text)), text);
    }
}

#[test]
fn grid_lines_are_not_walls() {
    let text = "#######/#.###.#/#######/#.#.#.#/#######/###.#.#/#######";
    assert_eq!(read_drawing(Style::new(1, 12, 4).draw_grid(text)), ".#./.../#..");
    for gray_level in [0, 150, 220, 255] {
        let mut image = Style::new(12, 12, 0).draw_grid(MAZE);
        let on_lines = image.enumerate_pixels_mut().filter(|(x, y, _)| x % 12 == 0 || y % 12 == 0);
        on_lines.for_each(|(.., pixel)| *pixel = Rgba([gray_level, gray_level, gray_level, 255]));
        assert_eq!(read_drawing(image), MAZE, "grey level {gray_level}");
    }
}

#[test]
fn a_round_maze_is_refused() {
    let image = RgbaImage::from_fn(200, 200, |x, y| {
        let radius = (x as f32 - 100.0).hypot(y as f32 - 100.0) as u32;
        Rgba(if radius < 90 && radius % 14 < 3 { BLACK } else { WHITE })
    });
    assert_refused("a.png", encode_image(image, ImageFormat::Png), "cannot find the cell size", "");
}

#[test]
fn each_png_color_type_is_read() {
    use {BitDepth::*, ColorType::*};
    let cases: [(_, _, &[u8]); 7] = [
        (Grayscale, One, &[0b0110_0000]),
        (Grayscale, Four, &[0x7f, 0xf0]),
        (Grayscale, Sixteen, &[0, 255, 255, 0, 255, 0]),
        (GrayscaleAlpha, Eight, &[0, 200, 0, 0, 255, 255]),
        (Rgb, Eight, &[0, 0, 255, 255, 255, 0, 255, 255, 0]),
        (Rgba, Eight, &[9, 9, 9, 255, 0, 0, 0, 0, 0, 0, 0, 9]),
        (Indexed, Two, &[0b0100_1000]),
    ];
    for (color_type, depth, row) in cases {
        let mut info = build_header(3, 1, color_type, depth);
        if color_type == Indexed {
            info.palette = Some(vec![0, 0, 0, 0, 0, 0, 255, 255, 255].into());
            info.trns = Some(vec![0].into());
        }
        assert_eq!(read_labels("a.PNG", encode_png(info, row)), "#..", "{color_type:?} {depth:?}");
    }
    assert_eq!(read_labels("a.png", encode_png(build_header(1, 2, Grayscale, Eight), &[0, 0])), "#/#");
}

#[test]
fn a_palette_of_invalid_length_is_refused() {
    for length in [4, 5, 7, 767, 771] {
        let mut info = build_header(1, 1, ColorType::Indexed, BitDepth::Eight);
        info.palette = Some(vec![0; length].into());
        assert_refused("a.png", encode_png(info, &[0]), "damaged", "");
    }
}

#[test]
fn a_damaged_image_gives_an_error_and_never_a_panic() {
    let (mut random, control) = (ChaCha8Rng::seed_from_u64(0), Control::default().with_memory(1 << 20));
    for (name, format) in FORMATS {
        let bytes = encode_image(Style::new(3, 3, 2).draw_grid(MAZE), format);
        assert_refused("a.txt", &bytes, "image, not text", "");
        for length in (16..bytes.len() * 3 / 4).step_by(13) {
            assert_refused(name, &bytes[..length], "image is damaged", "");
        }
        for _ in 0..300 {
            let mut mutated = bytes.clone();
            mutated[random.random_range(0..bytes.len().min(700))] = random.random();
            if let Ok(loaded) = read_image(&mutated, ImageMode::Cells, &control) {
                assert_eq!(loaded.grid.select_cells_by_label(|_| true).len(), loaded.grid.get_shape().area());
            }
        }
    }
    assert_refused("a.png", "S.G", "is not a PNG", "");
}

#[test]
fn limits_are_checked_before_decoding() {
    let mut oversized = Vec::new();
    drop(Encoder::new(&mut oversized, 20_000, 20_000).write_header());
    assert_refused("a.png", oversized, "100 million cells", "");
    for (_, format) in FORMATS {
        let bytes = encode_image(Style::new(10, 10, 0).draw_grid(MAZE), format);
        let result = read_image(&bytes, ImageMode::Cells, &Control::default().with_memory(5_000));
        assert!(matches!(result, Err(ReadError::Stopped(Stop::Memory { .. }))), "{format:?}");
    }
}

#[test]
fn low_contrast_walls_with_markers_are_refused_only_if_blurred() {
    let maze = MAZE.replacen("/#.", "/#S", 1).replace(".#/###########.#", "G#/###########.#");
    let image = Style { wall: [204, 204, 204, 255], ..Style::new(10, 10, 0) }.draw_grid(&maze);
    let blurred = resize(&image, image.width() * 2, image.height() * 2, FilterType::Triangle);
    assert_eq!(read_drawing(image), maze);
    assert_refused("a.png", encode_image(blurred, ImageFormat::Png), "contrast is too low", "");
}

#[test]
fn a_blurred_marker_that_covers_a_wall_is_refused() {
    let maze = MAZE.replacen("/#.#", "/#SS", 1).replace(".#/###########.#", "G#/###########.#");
    let image = Style::new(10, 10, 0).draw_grid(&maze);
    let blurred = resize(&image, image.width() * 2, image.height() * 2, FilterType::Triangle);
    assert_refused("a.png", encode_image(blurred, ImageFormat::Png), "covers another cell", "");
}

#[test]
fn a_blurred_marker_with_the_hue_of_thin_walls_is_refused() {
    let maze = MAZE.replacen("/#.", "/#S", 1).replace(".#/###########.#", "G#/###########.#");
    let image = Style { wall: [255, 165, 0, 255], ..Style::new(2, 6, 1) }.draw_grid(&maze);
    let blurred = resize(&image, image.width() * 4 / 5, image.height() * 4 / 5, FilterType::Lanczos3);
    assert_eq!(read_drawing(image), maze);
    assert_refused("a.png", encode_image(blurred, ImageFormat::Png), "hue of the walls", "");
}

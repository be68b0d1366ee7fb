//! Images on the command line: the header line, `grid pixels file`, and ambiguous wall colors.

use image::{Rgb, RgbImage};
use tempfile::TempDir;

use super::{run_in_directory, run_with_stdin};

const MAZE: [&str; 5] = ["#S#####", "#...#.#", "#.#.#.#", "#.#...#", "#####G#"];

/// Writes `maze.png` with 4 pixels per cell, orange walls and a margin of 3 pixels.
fn write_maze() -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    let image = RgbImage::from_fn(34, 26, |x, y| {
        let [column, row] = [x, y].map(|coordinate| coordinate.wrapping_sub(3) as usize / 4);
        Rgb(match MAZE.get(row).and_then(|line| line.as_bytes().get(column)) {
            Some(b'#') => [255, 140, 0],
            Some(b'S') => [0, 200, 0],
            Some(b'G') => [0, 0, 255],
            _ => [255; 3],
        })
    });
    image.save(directory.path().join("maze.png")).unwrap();
    directory
}

#[test]
fn the_header_line_describes_the_detected_image_layout() {
    let output = run_in_directory(write_maze().path(), &["maze.png", "-e", "shortest expect 8"]);
    let expected =
        "5 x 7, 22 walls (image: 4 pixels per cell, margin cropped, orange walls, green start, blue goal);";
    assert!(output.status == 0 && output.stdout.starts_with(expected), "{}{}", output.stdout, output.stderr);
}

#[test]
fn grid_pixels_keeps_one_pixel_per_cell() {
    let output =
        run_in_directory(write_maze().path(), &["-e", "grid pixels file 'maze.png'; shortest expect 32"]);
    let expected = "26 x 34, 352 walls (image: one pixel per cell, orange walls, green start, blue goal);";
    assert!(output.status == 0 && output.stdout.starts_with(expected), "{}{}", output.stdout, output.stderr);
}

#[test]
fn save_writes_grid_pixels() {
    let directory = write_maze();
    let [image_path, spec_path] = ["maze.png", "saved.grid"].map(|name| directory.path().join(name));
    let input = format!("grid pixels file '{}'\n:save {}\n", image_path.display(), spec_path.display());
    let output = run_with_stdin(&["-i"], input.as_bytes());
    let saved = std::fs::read_to_string(spec_path).expect(&output.stderr);
    assert!(saved.contains("grid pixels file \"maze.png\"\n"), "{saved}");
}

#[test]
fn an_ambiguous_wall_color_requires_a_walls_setting() {
    let directory = tempfile::tempdir().unwrap();
    let rows = ["#.#####", "#.#...#", "#.###.#", "#.....#", "#####.#"];
    let image = RgbImage::from_fn(9, 7, |x, y| {
        let cell = rows
            .get((y as usize).wrapping_sub(1))
            .and_then(|row| row.as_bytes().get((x as usize).wrapping_sub(1)));
        Rgb([if cell == Some(&b'#') { 255 } else { 0 }; 3])
    });
    image.save(directory.path().join("maze.png")).unwrap();
    let output = run_in_directory(directory.path(), &["maze.png", "-e", "shortest from (1, 1) to (1, 3)"]);
    assert!(
        output.status == 2
            && output.stderr.contains("'dark' and 'light'")
            && output.stderr.contains("walls '"),
        "{}",
        output.stderr
    );
    let output = run_in_directory(
        directory.path(),
        &["maze.png", "-e", "walls 'light'; shortest from (1, 1) to (1, 3) expect 10"],
    );
    assert_eq!(output.status, 0, "{}", output.stderr);
}

//! Moving AI scenarios beside the `pathfinding` crate's A*, a large PNG maze, and very large grids.
//!
//! The scenarios are those in the directory that `GRIDWALK_MAPS` names, or else generated ones.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::octile::{Map, Route};
use crate::{process, table, timing};

const ROUND_COUNT: usize = 3;
const TARGET_SPEEDUP: f64 = 5.0;
const SIDES: [u64; 4] = [1_000, 2_000, 5_000, 10_000];
const BYTES_PER_CELL: u64 = 16;

pub fn run_group() {
    let scratch = tempfile::tempdir().expect("there is a temporary directory");
    benchmark_large_grids();
    benchmark_png_maze(scratch.path());
    let directory =
        std::env::var_os("GRIDWALK_MAPS").map_or_else(|| generate_maps(scratch.path()), PathBuf::from);
    let files = fs::read_dir(directory).expect("the directory of maps can be read");
    let mut files: Vec<_> = files.flatten().map(|file| file.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "scen"));
    files.sort();
    files.iter().for_each(|file| benchmark_scenario(file));
}

/// Runs gridwalk on one thread, and drops what it prints.
fn run_gridwalk(arguments: &[&Path]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwalk"));
    let status = command.args(["--threads", "1"]).args(arguments).stdout(Stdio::null()).status();
    assert!(status.expect("gridwalk starts").success(), "{command:?}");
}

fn benchmark_large_grids() {
    for side in SIDES {
        let spec = format!("grid {side} x {side}; shortest");
        let run = process::measure_best(ROUND_COUNT, &mut process::create_command(&spec, 1))
            .expect("the query finishes");
        let per_cell = run.cpu.as_secs_f64() * 1e9 / (side * side) as f64;
        table::print_time_row(&format!("`{spec}`, {per_cell:.1} ns a cell"), run.cpu);
        table::print_memory_row(&format!("`{spec}`"), run.peak_bytes, None, BYTES_PER_CELL * side * side);
    }
}

fn benchmark_png_maze(directory: &Path) {
    const SIDE: u32 = 2001;
    let [text, maze, solved] = ["maze.txt", "maze.png", "solved.png"].map(|name| directory.join(name));
    let spec = format!("grid maze {SIDE} x {SIDE}; show");
    run_gridwalk(&["-e".as_ref(), spec.as_ref(), "--out".as_ref(), &text]);
    let picture = fs::read_to_string(text).expect("the maze was saved");
    let pixels: Vec<u8> =
        picture.lines().flat_map(str::bytes).map(|label| if label == b'#' { 0 } else { u8::MAX }).collect();
    let encoder = png::Encoder::new(fs::File::create(&maze).expect("the file can be made"), SIDE, SIDE);
    encoder.write_header().and_then(|mut png| png.write_image_data(&pixels)).expect("the PNG is written");
    let solve = || run_gridwalk(&[&maze, "--out".as_ref(), &solved]);
    let [time] = timing::measure_interleaved(ROUND_COUNT, [&solve]);
    table::print_limit_row("a 2001 x 2001 PNG maze, read, solved and drawn", time, Duration::from_secs(1));
}

/// Ours is a whole process, which reads, prepares, checks and prints; the peer's time is its searches alone.
fn benchmark_scenario(file: &Path) {
    let text = fs::read_to_string(file).expect("the scenario can be read");
    let rows: Vec<Vec<&str>> =
        text.lines().map(|line| line.split('\t').collect()).filter(|row: &Vec<_>| row.len() == 9).collect();
    let name = rows[0][1].rsplit('/').next().expect("a split has a last part");
    let map = Map::parse(&fs::read_to_string(file.with_file_name(name)).expect("the map can be read"));
    let routes: Vec<Route> = rows.iter().map(|row| Route::parse(row)).collect();
    let [ours] = timing::measure_interleaved(ROUND_COUNT, [&|| run_gridwalk(&[file])]);
    let start = Instant::now();
    for route in &routes {
        let length = map.find_shortest_length(route.start, route.goal).expect("every row has a route");
        assert!((length - route.length).abs() <= route.length * 1e-5, "{name}: the peer's length differs");
    }
    let work = format!("{name}, {} rows", routes.len());
    table::print_speedup_row(&work, ours, ("pathfinding", start.elapsed()), TARGET_SPEEDUP);
}

fn generate_maps(directory: &Path) -> PathBuf {
    const ROUTES: usize = 1_000;
    for (name, map) in
        [("rooms.map", Map::generate_rooms(512, 32)), ("random.map", Map::generate_random(512, 0.1))]
    {
        fs::write(directory.join(name), map.format_map()).expect("the map is written");
        fs::write(directory.join(format!("{name}.scen")), map.format_scenario(name, ROUTES))
            .expect("the rows are written");
    }
    directory.into()
}

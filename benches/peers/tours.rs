//! Knight's tours, and the longest way through a maze of corridors, each as a whole process.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{process, table};

const SEED: u64 = 1;
const START_COUNT: usize = 50;
/// The maze has this many junctions a side, so far apart, and the first so far from the edge.
const JUNCTIONS_PER_SIDE: usize = 6;
const SPACING: usize = 23;
const MARGIN: usize = 13;
const SIDE: usize = 141;

pub fn run_group() {
    let mut rng = ChaCha8Rng::seed_from_u64(SEED);
    let starts = [(); START_COUNT].map(|()| (rng.random_range(0..100), rng.random_range(0..100)));
    let open = starts.map(|start| format!("grid 100 x 100; from {start:?} to any"));
    benchmark_slowest_tour(&format!("knight 100 x 100, the slowest from {START_COUNT} random cells"), open);
    let sizes = (5..=30).flat_map(|rows| (6..=30).step_by(2).map(move |columns| (rows, columns)));
    let closed = sizes.map(|(rows, columns)| format!("grid {rows} x {columns}; to start"));
    benchmark_slowest_tour("closed knight's tours, the slowest from 5 x 6 to 30 x 30", closed);

    let maze = generate_corridor_maze(&mut rng);
    for (kind, slopes) in
        [("two-way", "open '>', 'v'"), ("with slopes", "on '>' moves right; on 'v' moves down")]
    {
        let spec = format!("grid \"\"\"\n{maze}\n\"\"\"; {slopes}; longest");
        let run =
            process::measure_best(20, &mut process::create_command(&spec, 1)).expect("the query finishes");
        let work = format!(
            "{SIDE} x {SIDE} corridors, {} junctions, {kind}, `longest`",
            JUNCTIONS_PER_SIDE * JUNCTIONS_PER_SIDE
        );
        table::print_limit_row(&work, run.wall, Duration::from_millis(20));
    }
}

fn benchmark_slowest_tour(work: &str, boards: impl IntoIterator<Item = String>) {
    let times = boards.into_iter().map(|board| {
        let spec = format!("{board}; moves knight; visit all; find expect path");
        process::measure_process(&mut process::create_command(&spec, 1)).expect("the query finishes").wall
    });
    table::print_limit_row(work, times.fold(Duration::ZERO, Duration::max), Duration::from_secs(1));
}

/// A lattice of junctions, joined by zigzags of random depth that have a slope at each end.
fn generate_corridor_maze(rng: &mut ChaCha8Rng) -> String {
    let mut rows = vec![vec![b'#'; SIDE]; SIDE];
    let last = MARGIN + (JUNCTIONS_PER_SIDE - 1) * SPACING;
    (0..MARGIN).for_each(|row| rows[row][MARGIN] = b'.');
    (last..SIDE).for_each(|row| rows[row][last] = b'.');
    let lines = (MARGIN..=last).step_by(SPACING);
    for (line, first) in
        lines.flat_map(|line| (MARGIN..last).step_by(SPACING).map(move |first| (line, first)))
    {
        for slope in *b">v" {
            let mut across = line;
            for along in 0..=SPACING {
                // Each zigzag keeps within its own diamond, clear of the others.
                let max_depth = along.min(SPACING - along).saturating_sub(4);
                let depth = rng.random_range(max_depth / 2..=max_depth);
                let next = [line + depth, across, line - depth, across][along % 4];
                for coordinate in across.min(next)..=across.max(next) {
                    let (row, column) =
                        if slope == b'>' { (coordinate, first + along) } else { (first + along, coordinate) };
                    rows[row][column] = if along == 1 || along == SPACING - 1 { slope } else { b'.' };
                }
                across = next;
            }
        }
    }
    String::from_utf8(rows.join(&b'\n')).expect("the maze is ASCII")
}

//! Puzzles at the size of programming contests' inputs, each a whole process that reads its grid from a file.
//!
//! Each spec `expect`s the answer of a plain solver, so a wrong answer stops the benchmark.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::Hash;
use std::process::Stdio;
use std::time::Duration;

use num_bigint::BigUint;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::NamedTempFile;

use crate::timing::measure_interleaved;
use crate::{ours, table};

const ROUND_COUNT: usize = 30;
const SEED: u64 = 1;

/// A row and a column, or an offset in both.
type Point = (i32, i32);

const RIGHT: Point = (0, 1);
const DOWN: Point = (1, 0);
const HEADINGS: [Point; 4] = [RIGHT, DOWN, (0, -1), (-1, 0)];

pub fn run_group() {
    benchmark_straight_runs();
    benchmark_min_sum();
    benchmark_turn_costs();
    benchmark_keys_and_doors();
    benchmark_knight_walks();
}

fn benchmark_straight_runs() {
    let board = TestGrid::from_random_digits(141);
    let costs = run_dijkstra([((0, 0), RIGHT), ((0, 0), DOWN)], |(cell, (down, right))| {
        let (mut runs, mut cost) = (Vec::new(), 0);
        for length in 1..=10 {
            let Some(end) = board.find_target(cell, (down * length, right * length)) else { break };
            cost += board.get_digit(end);
            if length >= 4 {
                runs.extend([((end, (right, down)), cost), ((end, (-right, -down)), cost)]);
            }
        }
        runs
    });
    let best = find_min_goal_cost(&costs, |(cell, _)| cell == board.get_last_cell());

    let path =
        board.format_spec(&format!("cost next; straight 4..10; step not reversing; shortest expect {best}"));
    let walk = format!("revisit; {path}");
    let [walk, path] = measure_interleaved(ROUND_COUNT, [&|| solve_spec(&walk), &|| solve_spec(&path)]);
    let work = "141 x 141 digits, `straight 4..10`";
    table::print_limit_row(&format!("{work}, `revisit`"), walk, Duration::from_millis(50));
    // The two do the same search, so "no slower" allows for the noise of the timing.
    table::print_speedup_row(&format!("{work}, no `revisit`"), path, ("with `revisit`", walk), 0.95);
}

fn benchmark_min_sum() {
    let board = TestGrid::from_random_digits(500);
    let costs = run_dijkstra([(0, 0)], |cell| {
        board.iter_neighbors(cell).map(|(next, _)| (next, board.get_digit(next))).collect()
    });
    let spec = board.format_spec(&format!("cost next; shortest expect {}", costs[&board.get_last_cell()]));
    benchmark_process("500 x 500 digits, `cost next`", &spec, 30);
}

fn benchmark_turn_costs() {
    let board = TestGrid::new(141, |(row, column), rng| match (row % 2, column % 2) {
        (0, 0) => b'.',
        (1, 1) => b'#',
        _ if rng.random_bool(0.3) => b'#',
        _ => b'.',
    });
    // The dot product of two headings is 1, 0 or -1 for none, one or two quarter turns.
    let turn_cost = |old: Point, new: Point| 1 + 1000 * (1 - old.0 * new.0 - old.1 * new.1) as u32;
    let from_start = run_dijkstra([((0, 0), RIGHT)], |(cell, old)| {
        board.iter_neighbors(cell).map(|(next, new)| ((next, new), turn_cost(old, new))).collect()
    });
    let to_goal = run_dijkstra(HEADINGS.map(|heading| (board.get_last_cell(), heading)), |(cell, new)| {
        let before = board.find_target(cell, (-new.0, -new.1)).into_iter();
        before.flat_map(|before| HEADINGS.map(|old| ((before, old), turn_cost(old, new)))).collect()
    });
    let best = find_min_goal_cost(&from_start, |(cell, _)| cell == board.get_last_cell());
    let on_a_best_path = from_start.iter().filter(|&(state, cost)| cost + to_goal[state] == best);
    let cells: HashSet<Point> = on_a_best_path.map(|(&(cell, _), _)| cell).collect();

    let rules = "facing right; cost 1 + 1000 * (turning + reversing)";
    let spec = board.format_spec(&format!("{rules}; heatmap shortest expect {}", cells.len()));
    benchmark_process("141 x 141 maze, turn costs, `heatmap shortest`", &spec, 20);
}

fn benchmark_keys_and_doors() {
    let cells: Vec<Point> = (1..30 * 30).map(|index| (index / 30, index % 30)).collect();
    let positions = cells.sample(&mut ChaCha8Rng::seed_from_u64(SEED), 12).copied();
    let mut marks: HashMap<Point, u8> = positions.zip(*b"abcdefABCDEF").collect();
    marks.insert((0, 0), b'@');
    let board = TestGrid::new(30, |cell, rng| match marks.get(&cell) {
        Some(&mark) => mark,
        None if rng.random_bool(0.2) => b'#',
        None => b'.',
    });
    let costs = run_dijkstra([((0, 0), 0_u8)], |(cell, keys)| {
        let enter = |(next, _)| match board.get_label(next) {
            key @ b'a'..=b'f' => Some(((next, keys | 1 << (key - b'a')), 1)),
            door @ b'A'..=b'F' if keys & 1 << (door - b'A') == 0 => None,
            _ => Some(((next, keys), 1)),
        };
        board.iter_neighbors(cell).filter_map(enter).collect()
    });
    let best = find_min_goal_cost(&costs, |(_, keys)| keys.count_ones() == 6);

    let rules = "from '@' to any; revisit; visit 'a'..'f'; enter 'A'..'F' after 'a'..'f'";
    benchmark_process(
        "30 x 30, 6 keys and doors",
        &board.format_spec(&format!("{rules}; shortest expect {best}")),
        20,
    );
}

fn benchmark_knight_walks() {
    let cells: Vec<Point> = (0..4 * 3).map(|index| (index / 3, index % 3)).collect();
    let mut walks = vec![BigUint::from(1_u8); cells.len()];
    for _ in 0..5000 {
        let arriving = |to: &Point| {
            let leaps = |from: &Point| ((from.0 - to.0) * (from.1 - to.1)).abs() == 2;
            cells.iter().zip(&walks).filter(|(from, _)| leaps(from)).map(|(_, count)| count).sum()
        };
        walks = cells.iter().map(arriving).collect();
    }
    let total: BigUint = walks.iter().sum();
    let spec =
        format!("grid 4 x 3; moves knight; from any to any; revisit; count length 5000 expect {total}");
    benchmark_process("4 x 3, knight walks of 5000 moves, `count`", &spec, 50);
}

fn solve_spec(spec: &str) {
    ours::solve_in_process(spec, Stdio::null());
}

fn benchmark_process(work: &str, spec: &str, limit_in_ms: u64) {
    let [time] = measure_interleaved(ROUND_COUNT, [&|| solve_spec(spec)]);
    table::print_limit_row(work, time, Duration::from_millis(limit_in_ms));
}

/// The least cost of every state that `moves` can reach.
fn run_dijkstra<S: Copy + Ord + Hash>(
    starts: impl IntoIterator<Item = S>,
    moves: impl Fn(S) -> Vec<(S, u32)>,
) -> HashMap<S, u32> {
    let mut queue: BinaryHeap<_> = starts.into_iter().map(|start| Reverse((0, start))).collect();
    let mut costs = HashMap::new();
    while let Some(Reverse((cost, state))) = queue.pop() {
        costs.entry(state).or_insert_with(|| {
            queue.extend(moves(state).into_iter().map(|(next, move_cost)| Reverse((cost + move_cost, next))));
            cost
        });
    }
    costs
}

fn find_min_goal_cost<S: Copy>(costs: &HashMap<S, u32>, is_goal: impl Fn(S) -> bool) -> u32 {
    let at_goals = costs.iter().filter(|&(&state, _)| is_goal(state));
    at_goals.map(|(_, &cost)| cost).min().expect("the seed gives a puzzle with a solution")
}

/// A square picture, in memory and in a file that lasts as long as it does.
struct TestGrid {
    size: i32,
    rows: Vec<Vec<u8>>,
    file: NamedTempFile,
}

impl TestGrid {
    fn new(size: i32, label: impl Fn(Point, &mut ChaCha8Rng) -> u8) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(SEED);
        let row = |row| (0..size).map(|column| label((row, column), &mut rng)).collect();
        let rows: Vec<Vec<u8>> = (0..size).map(row).collect();
        let file = NamedTempFile::new().expect("a temporary file opens");
        std::fs::write(&file, rows.join(&b'\n')).expect("the grid is written");
        Self { size, rows, file }
    }

    fn from_random_digits(size: i32) -> Self {
        Self::new(size, |_, rng| rng.random_range(b'1'..=b'9'))
    }

    fn format_spec(&self, lines: &str) -> String {
        format!("grid file \"{}\"; {lines}", self.file.path().display())
    }

    fn get_last_cell(&self) -> Point {
        (self.size - 1, self.size - 1)
    }

    fn get_label(&self, (row, column): Point) -> u8 {
        self.rows[row as usize][column as usize]
    }

    fn get_digit(&self, cell: Point) -> u32 {
        u32::from(self.get_label(cell) - b'0')
    }

    /// The cell at this offset, if it is on the board and open.
    fn find_target(&self, (row, column): Point, (down, right): Point) -> Option<Point> {
        let next = (row + down, column + right);
        let inside = (0..self.size).contains(&next.0) && (0..self.size).contains(&next.1);
        (inside && self.get_label(next) != b'#').then_some(next)
    }

    /// Each open neighbor, with the heading that leads to it.
    fn iter_neighbors(&self, cell: Point) -> impl Iterator<Item = (Point, Point)> {
        HEADINGS.into_iter().filter_map(move |heading| Some((self.find_target(cell, heading)?, heading)))
    }
}

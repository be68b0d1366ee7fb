//! Counts paths without walking them, beside Graphillion. Times are CPU times unless a row says otherwise.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::process::{self, Measurement};
use crate::python::Peer;
use crate::table;

const ROUND_COUNT: usize = 5;
const PEER: &str = "Graphillion";
const WALLS_SEED: u64 = 1;
const TWO_THREADS_TARGET: f64 = 1.7;

pub fn run_group() {
    let peer = Peer::find_or_install("graphillion", "graphillion_peer.py");
    let orthogonal = |side| Workload::new(side, side, "orthogonal");
    let king = || Workload::new(8, 8, "king");
    orthogonal(13).compare_with_peer(&peer, 200.0);
    orthogonal(14).compare_with_peer(&peer, 270.0);
    Workload { visits_all: true, ..orthogonal(13) }.compare_with_peer(&peer, 50.0);
    Workload { visits_all: true, is_closed: true, ..orthogonal(14) }.compare_with_peer(&peer, 100.0);
    Workload { compares_memory: true, ..king() }.compare_with_peer(&peer, 50.0);
    Workload { compares_memory: true, ..orthogonal(16) }.with_random_walls().compare_with_peer(&peer, 25.0);
    Workload { max_moves: Some(40), ..orthogonal(12) }.compare_with_peer(&peer, 25.0);
    Workload { max_moves: Some(14), ..king() }.compare_with_peer(&peer, 140.0);
    Workload { visits_all: true, is_closed: true, ..Workload::new(6, 7, "knight") }
        .compare_with_peer(&peer, 70.0);

    benchmark_large_square(16, 3, Duration::from_millis(1100), None);
    benchmark_large_square(18, 1, Duration::from_secs(16), Some(500_000_000));

    let maze = measure_spec("grid maze 1001 x 1001 loops 36; count", 1, ROUND_COUNT);
    table::print_limit_row("maze 1001 x 1001 with 36 loops", maze.cpu, Duration::from_secs(1));
}

pub fn run_largest() {
    let run = measure_spec("grid 20 x 20; count", 2, 1);
    let work = format!("orthogonal 20 x 20, two threads, wall clock, {} MB", run.peak_bytes / 1_000_000);
    table::print_time_row(&work, run.wall);
}

fn measure_spec(spec: &str, threads: usize, round_count: usize) -> Measurement {
    process::measure_best(round_count, &mut process::create_command(spec, threads))
        .unwrap_or_else(|| panic!("{spec} does not fit in half of this machine's memory"))
}

/// A board that is beyond the peer.
fn benchmark_large_square(side: usize, round_count: usize, time_limit: Duration, memory_limit: Option<u64>) {
    let work = format!("orthogonal {side} x {side}");
    let [one, two] =
        [1, 2].map(|threads| measure_spec(&format!("grid {side} x {side}; count"), threads, round_count));
    assert_eq!(one.get_answer(), two.get_answer(), "{work}: the answers differ");
    table::print_limit_row(&work, one.cpu, time_limit);
    if let Some(limit) = memory_limit {
        table::print_memory_row(&format!("{work}, memory"), one.peak_bytes, None, limit);
    }
    let work = format!("{work}, two threads, wall clock");
    table::print_speedup_row(&work, two.wall, ("one thread", one.wall), TWO_THREADS_TARGET);
}

/// A count that both programs make: of paths from corner to corner, or of undirected loops.
struct Workload {
    /// Of `.` and `#`.
    rows: Vec<String>,
    moves: &'static str,
    visits_all: bool,
    is_closed: bool,
    max_moves: Option<u32>,
    /// Whether we should take a tenth of the peer's memory.
    compares_memory: bool,
}

impl Workload {
    fn new(rows: usize, columns: usize, moves: &'static str) -> Self {
        let rows = vec![".".repeat(columns); rows];
        Self { rows, moves, visits_all: false, is_closed: false, max_moves: None, compares_memory: false }
    }

    /// Makes a tenth of the cells walls, away from the two ends so that neither is enclosed.
    fn with_random_walls(mut self) -> Self {
        let (rows, columns) = (self.rows.len(), self.rows[0].len());
        let positions: Vec<_> = (0..rows * columns)
            .map(|cell| (cell / columns, cell % columns))
            .filter(|(row, column)| (3..rows + columns - 4).contains(&(row + column)))
            .collect();
        let mut rng = ChaCha8Rng::seed_from_u64(WALLS_SEED);
        for &(row, column) in positions.sample(&mut rng, (rows * columns).div_ceil(10)) {
            self.rows[row].replace_range(column..=column, "#");
        }
        self
    }

    fn compare_with_peer(&self, peer: &Peer, target: f64) {
        let (rules, options) = self.format_query();
        let board = self.rows.join("\n");
        let ours = measure_spec(
            &format!("grid \"\"\"\n{board}\n\"\"\"\nmoves {}; {rules}", self.moves),
            1,
            ROUND_COUNT,
        );
        let peer_result = peer.run_script(&options, &self.rows);

        let walls = if board.contains('#') { " with a tenth walls" } else { "" };
        let work = format!("{} {} x {}{walls}, `{rules}`", self.moves, self.rows.len(), self.rows[0].len());
        assert_eq!(ours.get_answer(), peer_result.get_answer(), "{work}: the answers differ");
        assert_ne!(ours.get_answer(), "0", "{work}: there is nothing to count");
        table::print_speedup_row(&work, ours.cpu, (PEER, peer_result.get_reported_time()), target);
        if self.compares_memory {
            let (work, bytes) = (format!("{work}, memory"), peer_result.peak_bytes);
            table::print_memory_row(&work, ours.peak_bytes, Some((PEER, bytes)), bytes / 10);
        }
    }

    /// Our query, and the peer's options that mean the same.
    fn format_query(&self) -> (String, Vec<String>) {
        let (mut query, mut options) = ("count".to_owned(), vec![format!("--moves={}", self.moves)]);
        if self.is_closed {
            query += " undirected to start";
            options.push("--closed".into());
        }
        if self.visits_all {
            query += " visit all";
            options.push("--visit-all".into());
        }
        if let Some(max_moves) = self.max_moves {
            query += &format!(" length <= {max_moves}");
            options.push(format!("--max-moves={max_moves}"));
        }
        (query, options)
    }
}

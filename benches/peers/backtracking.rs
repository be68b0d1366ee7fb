//! Enumerates every corner-to-corner path, and compares the time with `petgraph::algo::all_simple_paths`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::process::Stdio;
use std::time::Duration;

use gridwalk::{Control, EngineConfig};
use hashbrown::DefaultHashBuilder;
use petgraph::algo::all_simple_paths;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::timing::measure_interleaved;
use crate::{ours, table};

const ROUND_COUNT: usize = 5;
/// A process that takes milliseconds needs more rounds for its minimum time to be free of noise.
const SHORT_PROCESS_ROUND_COUNT: usize = 30;

pub fn run() {
    for board in [Board::with_king_moves(4, 5), Board::with_orthogonal_moves(6, 6)] {
        measure_count(&board);
        measure_list(&board);
    }
    for board in [Board::with_king_moves(4, 4), Board::with_king_moves(3, 6)] {
        let spec = board.format_spec(&format!("count expect {}", board.iter_paths().count()));
        measure_process(&format!("{board}, `count`, whole process"), &spec, Duration::from_millis(20));
    }
    measure_parallel_speedup(&Board::with_king_moves(5, 5));
    measure_process("start-up", "grid 2 x 2; count expect 2", Duration::from_millis(5));
}

fn measure_count(board: &Board) {
    let count_with =
        |variant| ours::solve_in_library(&board.format_spec(&format!("count using {variant}")), 1);
    let count_with_peer = || board.iter_paths().count().to_string();
    let [peer_time, naive_time, loop_time, pruned_time] = measure_interleaved(
        ROUND_COUNT,
        [&count_with_peer, &|| count_with("naive"), &|| count_with_search_loop(board), &|| {
            count_with("pruned")
        }],
    );
    for (label, time, target) in [
        ("`count using naive`", naive_time, 15.0),
        ("`count using naive`, batch counter off", loop_time, 1.5),
        ("`count using pruned`", pruned_time, 30.0),
    ] {
        table::print_speedup_row(&format!("{board}, {label}"), time, ("petgraph", peer_time), target);
    }
}

/// Runs `count using naive` one node at a time, in the loop that `trace` shows.
fn count_with_search_loop(board: &Board) -> String {
    let config = EngineConfig { uses_batch_counter: false, ..EngineConfig::default() };
    let control = Control::default().with_threads(1).with_config(config);
    let job = &gridwalk::load(&board.format_spec("count using naive")).expect("the spec loads").jobs[0];
    job.answer_text(&job.answer(&control).expect("the query runs")).expect("the query finishes")
}

fn measure_list(board: &Board) {
    let spec = board.format_spec("list");
    let mut expected = Vec::new();
    board.write_paths(&mut expected).expect("the paths fit in memory");
    let expected = String::from_utf8(expected).expect("the paths are UTF-8");
    assert!(
        ours::solve_in_process(&spec, Stdio::piped()).contains(&expected),
        "{board}: the listings differ"
    );

    let list_with_peer =
        || File::create("/dev/null").and_then(|null| board.write_paths(null)).expect("/dev/null opens");
    let [peer_time, our_time] = measure_interleaved(
        ROUND_COUNT,
        [&list_with_peer, &|| drop(ours::solve_in_process(&spec, Stdio::null()))],
    );
    table::print_speedup_row(
        &format!("{board}, `list`, whole process"),
        our_time,
        ("petgraph", peer_time),
        8.0,
    );
}

fn measure_parallel_speedup(board: &Board) {
    let spec = board.format_spec("count using pruned");
    let [sequential_time, parallel_time] =
        measure_interleaved(3, [&|| ours::solve_in_library(&spec, 1), &|| ours::solve_in_library(&spec, 2)]);
    table::print_speedup_row(
        &format!("{board}, `count using pruned`, two threads"),
        parallel_time,
        ("one thread", sequential_time),
        1.8,
    );
}

fn measure_process(label: &str, spec: &str, limit: Duration) {
    let [time] =
        measure_interleaved(SHORT_PROCESS_ROUND_COUNT, [&|| ours::solve_in_process(spec, Stdio::null())]);
    table::print_limit_row(label, time, limit);
}

/// An empty board, as a spec and as the peer's graph.
struct Board {
    row_count: i32,
    column_count: i32,
    moves: &'static str,
    graph: DiGraph<(), ()>,
}

impl Board {
    fn with_orthogonal_moves(row_count: i32, column_count: i32) -> Self {
        Self::new(row_count, column_count, "orthogonal", &[(1, 0), (0, 1), (-1, 0), (0, -1)])
    }

    fn with_king_moves(row_count: i32, column_count: i32) -> Self {
        let offsets = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        Self::new(row_count, column_count, "king", &offsets)
    }

    fn new(row_count: i32, column_count: i32, moves: &'static str, offsets: &[(i32, i32)]) -> Self {
        let mut edges = Vec::new();
        for cell in 0..row_count * column_count {
            // petgraph tries the newest edge first.
            for (row_offset, column_offset) in offsets.iter().rev() {
                let (row, column) = (cell / column_count + row_offset, cell % column_count + column_offset);
                if (0..row_count).contains(&row) && (0..column_count).contains(&column) {
                    edges.push((cell as u32, (row * column_count + column) as u32));
                }
            }
        }
        Self { row_count, column_count, moves, graph: DiGraph::from_edges(edges) }
    }

    fn format_spec(&self, query: &str) -> String {
        format!("grid {} x {}; moves {}; {query}", self.row_count, self.column_count, self.moves)
    }

    /// The peer gets a fast hasher instead of the standard one.
    fn iter_paths(&self) -> impl Iterator<Item = Vec<NodeIndex>> {
        let goal = NodeIndex::new(self.graph.node_count() - 1);
        all_simple_paths::<_, _, DefaultHashBuilder>(&self.graph, NodeIndex::new(0), goal, 0, None)
    }

    /// Writes the peer's paths as `list` does, from text that is prepared once for each cell.
    fn write_paths(&self, writer: impl Write) -> io::Result<()> {
        let mut writer = BufWriter::with_capacity(1 << 16, writer);
        let format_cell = |cell| format!("({},{}) ", cell / self.column_count, cell % self.column_count);
        let cell_texts: Vec<String> = (0..self.row_count * self.column_count).map(format_cell).collect();
        let get_move_letter = |step: &[NodeIndex]| match step[1].index() as isize - step[0].index() as isize {
            1 => b'R',
            -1 => b'L',
            2.. => b'D',
            _ => b'U',
        };
        let mut line = Vec::new();
        for path in self.iter_paths() {
            line.clear();
            if self.moves == "orthogonal" {
                line.extend(path.windows(2).map(get_move_letter));
            } else {
                path.iter().for_each(|cell| line.extend_from_slice(cell_texts[cell.index()].as_bytes()));
                line.pop();
            }
            line.push(b'\n');
            writer.write_all(&line)?;
        }
        writer.flush()
    }
}

impl std::fmt::Display for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} x {}", self.moves, self.row_count, self.column_count)
    }
}

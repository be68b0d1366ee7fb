//! The documented input limits, tested under `ulimit` limits on memory and CPU time.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{BINARY_PATH, ProcessOutput, send_sigint};

const MAX_FILE_BYTES: u64 = 256 << 20;
/// Enough for the process itself, but not for the allocation that a limit check must precede.
const BASELINE_MIB: u64 = 64;
const LARGE_LIMIT_MIB: u64 = 1024;
/// Linear-time work takes a few seconds, whereas quadratic-time work takes hours.
const MAX_CPU_SECONDS: u64 = 60;

/// A temporary working directory for the binary.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_file(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        fs::write(sandbox.0.path().join(name), bytes).unwrap();
        sandbox
    }

    /// Creates a sparse file of `byte_count` bytes: `text`, followed by zeros.
    fn with_sparse_file(name: &str, text: &str, byte_count: u64) -> Self {
        let sandbox = Self::with_file(name, text);
        File::options().write(true).open(sandbox.0.path().join(name)).unwrap().set_len(byte_count).unwrap();
        sandbox
    }

    /// Limits the data segment of the process to `memory_mib`, and its CPU time to `MAX_CPU_SECONDS`.
    fn build_command(&self, memory_mib: u64, arguments: &[&str]) -> Command {
        // The default memory limit is half of the rlimit, and would stop the work that is being measured.
        let memory_option: &[&str] = if arguments.contains(&"--memory") { &[] } else { &["--memory", "64G"] };
        let script =
            format!("ulimit -d {} && ulimit -t {MAX_CPU_SECONDS} && exec \"$0\" \"$@\"", memory_mib << 10);
        let mut command = Command::new("sh");
        command
            .args(["-c", &script, BINARY_PATH, "--threads", "1"])
            .args(memory_option)
            .args(arguments)
            .current_dir(self.0.path());
        // `ulimit -d` would count the arena that mimalloc reserves in advance.
        command.env("MIMALLOC_ARENA_RESERVE", "0");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run_gridwalk(&self, memory_mib: u64, arguments: &[&str]) -> ProcessOutput {
        self.build_command(memory_mib, arguments).output().unwrap().into()
    }
}

fn run_spec(memory_mib: u64, text: &str) -> ProcessOutput {
    Sandbox::with_file("a.grid", text).run_gridwalk(memory_mib, &["a.grid"])
}

#[track_caller]
fn assert_success(output: ProcessOutput) {
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
}

#[track_caller]
fn assert_failure(output: ProcessOutput, expected_status: i32, expected_message: &str) {
    assert!(
        output.status == expected_status && output.stderr.contains(expected_message),
        "{}: {:.2000}",
        output.status,
        output.stderr
    );
}

#[track_caller]
fn assert_rejected(output: ProcessOutput, expected_message: &str) {
    assert_failure(output, 2, expected_message);
}

#[test]
fn a_file_may_have_256_mib() {
    let sandbox = Sandbox::with_sparse_file("a.grid", "grid 2 x 2; count expect 2 #", MAX_FILE_BYTES);
    assert_success(sandbox.run_gridwalk(256 + BASELINE_MIB, &["a.grid"]));
    for name in ["a.grid", "a.txt", "a.csv", "a.png", "a.map", "a.scen"] {
        assert_rejected(
            Sandbox::with_sparse_file(name, "", MAX_FILE_BYTES + 1).run_gridwalk(BASELINE_MIB, &[name]),
            "limit of 256 MiB",
        );
    }
}

#[test]
fn infinite_input_hits_the_file_size_limit() {
    let sandbox = Sandbox::new();
    let run_with_infinite_stdin = |memory_mib, arguments| -> ProcessOutput {
        sandbox
            .build_command(memory_mib, arguments)
            .stdin(File::open("/dev/zero").unwrap())
            .output()
            .unwrap()
            .into()
    };
    assert_rejected(sandbox.run_gridwalk(256 + BASELINE_MIB, &["/dev/zero"]), "limit of 256 MiB");
    assert_rejected(run_with_infinite_stdin(256 + BASELINE_MIB, &[]), "limit of 256 MiB");
    assert_failure(run_with_infinite_stdin(BASELINE_MIB, &["--memory", "4M"]), 3, "memory limit");
    assert_rejected(run_spec(BASELINE_MIB, "using '/dev/zero'"), "limit of 16 KiB");
}

#[test]
fn a_variant_may_have_16_kib() {
    let run_with_variant_size = |size: usize| {
        let text = format!("{:size$}", "memo: true #");
        Sandbox::with_file("a.yaml", text)
            .run_gridwalk(BASELINE_MIB, &["-e", "grid 2 x 2; count using 'a.yaml' expect 2"])
    };
    assert_success(run_with_variant_size(16 << 10));
    assert_rejected(run_with_variant_size((16 << 10) + 1), "limit of 16 KiB");
}

const CELL_LIMIT_MESSAGE: &str = "limit of 100 million cells";

#[test]
fn a_declared_size_may_have_100_million_cells() {
    assert_success(run_spec(LARGE_LIMIT_MIB, "grid 10000 x 10000; verify 'R' to (0, 1) expect path"));
    for size in ["1 x 100000001", "maze 10001 x 10001", "4294967296 x 4294967296"] {
        assert_rejected(run_spec(BASELINE_MIB, &format!("grid {size}; find")), CELL_LIMIT_MESSAGE);
    }
    let write_map =
        |height| Sandbox::with_file("a.map", format!("type octile\nheight {height}\nwidth 10000\nmap\n"));
    assert_rejected(
        write_map(10_000).run_gridwalk(BASELINE_MIB, &["a.map"]),
        "ends after 0 of its 10000 rows",
    );
    assert_rejected(write_map(10_001).run_gridwalk(BASELINE_MIB, &["a.map"]), CELL_LIMIT_MESSAGE);
    let write_png = |height| {
        let mut bytes = Vec::new();
        png::Encoder::new(&mut bytes, 10_000, height).write_header().unwrap();
        Sandbox::with_file("a.png", bytes)
    };
    assert_rejected(write_png(10_000).run_gridwalk(LARGE_LIMIT_MIB, &["a.png"]), "the PNG image is");
    assert_rejected(write_png(10_001).run_gridwalk(BASELINE_MIB, &["a.png"]), CELL_LIMIT_MESSAGE);
}

#[test]
fn text_with_too_many_cells_is_rejected_before_the_grid_is_allocated() {
    let picture = (".".repeat(10_000) + "\n").repeat(10_001);
    for (name, text) in [("a.txt", picture), ("a.csv", ",".repeat(100_000_000))] {
        assert_rejected(
            Sandbox::with_file(name, text).run_gridwalk(96 + BASELINE_MIB, &[name]),
            CELL_LIMIT_MESSAGE,
        );
    }
}

#[test]
fn brackets_may_be_64_deep() {
    let format_nested =
        |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    assert_success(run_spec(
        BASELINE_MIB,
        &format!("grid 2 x 2; shortest cost {} expect 2", format_nested("abs(", ")", 64)),
    ));
    for (open, close) in [("(", ")"), ("[", "]"), ("{", "}")] {
        for depth in [65, 1_000_000] {
            for setting in ["cost", "grid", "walls"] {
                assert_rejected(
                    run_spec(BASELINE_MIB, &format!("{setting} {}", format_nested(open, close, depth))),
                    "limit of 64",
                );
            }
            let list = format!("[{}]", format_nested(open, close, depth - 1));
            assert_rejected(
                Sandbox::with_file("a.txt", list).run_gridwalk(BASELINE_MIB, &["a.txt"]),
                "limit of 64",
            );
        }
    }
    let run_with_variant_depth = |depth| {
        let sandbox = Sandbox::with_file("a.yaml", format!("prune: {}", format_nested("[", "]", depth)));
        sandbox.run_gridwalk(BASELINE_MIB, &["-e", "using 'a.yaml'"])
    };
    assert_rejected(run_with_variant_depth(64), "not a variant");
    assert_rejected(run_with_variant_depth(65), "limit of 64");
}

#[test]
fn an_expression_may_have_1000_operators() {
    for operator in ["not ", "-", "1 * ", "1 and ", "0 or "] {
        let format_spec =
            |count| format!("grid 2 x 2; count step ({}1) + 2 expect 2", operator.repeat(count));
        assert_success(run_spec(BASELINE_MIB, &format_spec(999)));
        for count in [1000, 1_000_000] {
            assert_rejected(run_spec(BASELINE_MIB, &format_spec(count)), "limit of 1000 operators");
        }
    }
    assert_success(run_spec(
        BASELINE_MIB,
        &format!("grid 2 x 2; longest cost {}move expect 3", "-".repeat(1000)),
    ));
}

#[test]
fn an_offset_or_a_jump_may_reach_a_million_cells() {
    for moves in ["jump N", "jump N..N", "(0, N)", "(0, -N), (0, N)", "leaper(N, 0)", "ride (0, N)"] {
        let format_spec =
            |distance| format!("grid 1 x 1000001; shortest expect 1 moves {}", moves.replace('N', distance));
        assert_success(run_spec(LARGE_LIMIT_MIB, &format_spec("1000000")));
        assert_rejected(
            run_spec(BASELINE_MIB, &format_spec("1000001")),
            "limit of 1000000 for an offset or jump",
        );
    }
}

#[test]
fn a_bound_may_be_u64_max() {
    for rule in ["budget", "length", "turns", "straight"] {
        let max_bound = u64::MAX;
        assert_success(run_spec(
            BASELINE_MIB,
            &format!("grid 2 x 2; count {rule} > {max_bound} expect 0; count {rule} <= {max_bound} expect 2"),
        ));
    }
}

#[test]
fn links_may_make_10_million_moves() {
    let spec_at_limit = "grid 110 x 100; link (0..9, 0..99) -> (10..109, 0..99)";
    assert_success(run_spec(
        96 + BASELINE_MIB,
        &format!("{spec_at_limit}; verify (0, 0) (109, 99) expect path"),
    ));
    let specs_over_limit = [
        format!("{spec_at_limit}; link (20, 0) -> (0, 0)"),
        spec_at_limit.replace("->", "<->"),
        "grid 2000 x 2000; link all -> all".into(),
    ];
    for text in specs_over_limit {
        assert_rejected(run_spec(BASELINE_MIB, &(text + "; find")), "limit of 10 million moves");
    }
}

#[test]
fn long_lists_cause_no_stack_overflow_or_quadratic_time() {
    let repeat_fragment = |fragment: &str| fragment.repeat(30_000);
    let settings = [
        format!("walls (1, 1){}", repeat_fragment(", (1, 1)")),
        format!("walls (1, 1){}", repeat_fragment(" except top in all")),
        format!("walls (1, 1); pass top{}; drop pass", repeat_fragment(" then left")),
        format!("walls (1, 1); moves orthogonal{}", repeat_fragment(", up")),
        repeat_fragment("walls (1, 1)\n"),
        repeat_fragment("fence (0, 1)|(1, 1); drop length\n") + "walls (1, 1)",
    ];
    for setting in settings {
        assert_success(run_spec(LARGE_LIMIT_MIB, &format!("grid 3 x 3; {setting}; count expect 2")));
    }
    let waypoint_spec =
        format!("grid 3 x 3; verify 'RRDD' expect none pass top{}", repeat_fragment(" then left"));
    assert_success(run_spec(LARGE_LIMIT_MIB, &waypoint_spec));
}

#[test]
fn queries_share_their_fences_and_links() {
    let format_line =
        |column| format!("fence (0, {column})|(1, {column}); link (0, {column}) -> (2, {column})\n");
    let lines: String = (0..3000).map(format_line).collect();
    let text = format!("grid 3 x 3000\n{lines}{}", "find to (1, 1)\n".repeat(3000));
    assert_success(Sandbox::with_file("a.grid", text).run_gridwalk(2 * BASELINE_MIB, &["--check", "a.grid"]));
    let changes = "grid 3 x 3; link (0, 0) -> (1, 1); fence (0, 1)|(0, 2); shortest expect 3
        shortest walls (1, 1) expect 4; shortest to (0, 2) expect 3; shortest to (0, 2) drop fence expect 2
        grid 3 x 4; shortest expect 4";
    assert_success(run_spec(BASELINE_MIB, changes));
}

#[test]
fn diagnostics_are_truncated_after_1000_errors() {
    for text in ["lenght 3\n".repeat(1_000_000), format!("grid 2 x 2; walls {}top", "(9, 9), ".repeat(2000))]
    {
        let output = run_spec(2 * BASELINE_MIB, &text);
        assert_eq!(output.stderr.matches('×').count(), 1001);
        assert_rejected(output, "only the first 1000 errors");
    }
    assert_rejected(
        Sandbox::with_file("a.txt", "\n".repeat(8 << 20) + "..\n.").run_gridwalk(BASELINE_MIB, &["a.txt"]),
        "a.txt:8388610:1",
    );
}

#[test]
fn the_limits_apply_to_parsing_and_lowering() {
    let one_line = format!("grid 2 x 2; find walls {}top", "(1, 1), ".repeat(300_000));
    let many_lines = "walls (1, 1)\n".repeat(1_000_000);
    let many_mazes = "grid maze 2001 x 2001; find\n".repeat(1000);
    for text in [one_line, many_lines, many_mazes] {
        let sandbox = Sandbox::with_file("a.grid", text);
        assert_failure(sandbox.run_gridwalk(BASELINE_MIB, &["--memory", "16M", "a.grid"]), 3, "memory limit");
        assert_failure(
            sandbox.run_gridwalk(2 * LARGE_LIMIT_MIB, &["--timeout", "0.01", "a.grid"]),
            3,
            "time limit",
        );
    }
    let sandbox = Sandbox::with_sparse_file("a.grid", "#", MAX_FILE_BYTES);
    assert_failure(sandbox.run_gridwalk(BASELINE_MIB, &["--memory", "16M", "a.grid"]), 3, "memory limit");
}

#[test]
fn a_blocking_read_can_be_cancelled() {
    let sandbox = Sandbox::new();
    let fifo_path = sandbox.0.path().join("a.txt");
    assert!(Command::new("mkfifo").arg(&fifo_path).status().unwrap().success());
    assert_failure(sandbox.run_gridwalk(BASELINE_MIB, &["--timeout", "0.01", "a.txt"]), 3, "time limit");

    let child = sandbox.build_command(BASELINE_MIB, &["a.txt"]).spawn().unwrap();
    // Opening a FIFO for writing blocks until the child has opened it for reading.
    let mut writer = File::options().write(true).open(fifo_path).unwrap();
    writer.write_all(b"S.").unwrap();
    send_sigint(&child);
    assert_failure(child.wait_with_output().unwrap().into(), 130, "Ctrl-C");
}

/// The memory limit for a grid of 3,000 x 3,000: 16 bytes per cell, plus 32 MiB for the process itself.
const LARGE_GRID_LIMIT_MIB: u64 = ((16 * 3000 * 3000) >> 20) + 32;

#[test]
fn an_unconstrained_search_uses_16_bytes_per_cell() {
    for query in ["find", "shortest moves king", "reach", "shortest grid maze 3001 x 2999"] {
        assert_success(run_spec(LARGE_GRID_LIMIT_MIB, &format!("grid 3000 x 3000; {query}")));
    }
}

#[test]
fn a_drawn_maze_uses_16_bytes_per_cell() {
    let (walls, cells) = ("+-".repeat(2999), format!("|{}|\n", " ".repeat(5999)));
    let two_rows = format!("+ {walls}+\n{cells}{walls}+ +\n{cells}");
    let sandbox = Sandbox::with_file("a.txt", two_rows.repeat(1500) + &format!("+ {walls}+\n"));
    assert_success(
        sandbox.run_gridwalk(LARGE_GRID_LIMIT_MIB, &["a.txt", "-e", "shortest to (99, 0) expect 299999"]),
    );
}

#[test]
fn a_path_may_have_millions_of_cells() {
    let queries = "shortest expect 1999999; count expect 1; find using naive expect path; list expect 1";
    assert_success(run_spec(
        LARGE_LIMIT_MIB,
        &format!("grid 1 x 2000000; {queries}; verify '{}' expect path", "R".repeat(1_999_999)),
    ));
}

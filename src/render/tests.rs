//! Renders hand-built answers, which a search produces rarely or not on demand.

use num_bigint::BigUint;
use serde_json::{Value, json};

use super::{DataFormat, DataPrinter, Printer, TextPrinter, TextStyle};
use crate::diagnostic::Source;
use crate::grid::{CompactIds, Grid};
use crate::interpreter::{Interpreter, Job};
use crate::ir::{
    Answer, Breach, BreachKind, Count, Fault, FaultKind, Finding, Listing, Path, Stats, Status, UNREACHED,
};
use crate::runtime::{Control, Stop};

fn load_job(spec: &str) -> Job {
    Interpreter::default().load(Source::new("test", spec), &Control::default()).unwrap().jobs.remove(0)
}

fn create_text_printer() -> TextPrinter {
    TextPrinter::new(TextStyle { has_color: false, width: 30 }, Control::default())
}

fn render_answer(mut printer: impl Printer, job: &Job, finding: Finding, status: Status) -> String {
    let mut out = Vec::new();
    printer
        .write_answer(&mut out, job, &Answer { finding, status, no_path: None, stats: Stats::default() })
        .unwrap();
    String::from_utf8(out).unwrap()
}

fn create_data_printer(format: DataFormat) -> DataPrinter {
    DataPrinter { format, control: Control::default() }
}

fn render_lines(job: &Job, finding: Finding) -> Vec<String> {
    render_answer(create_text_printer(), job, finding, Status::Done).lines().map(String::from).collect()
}

fn build_path(cells: &[u32]) -> Path {
    Path { cells: cells.into(), cost: cells.len() as u64 - 1 }
}

/// Yields `path` once, and then ends with a fault.
struct FailingListing {
    path: Path,
    is_pending: bool,
}

impl Listing for FailingListing {
    fn next_path(&mut self) -> Option<&Path> {
        std::mem::take(&mut self.is_pending).then_some(&self.path)
    }

    fn finish(self: Box<Self>) -> Result<Answer, Fault> {
        Err(FaultKind::CostOverflow.with_origin(None))
    }
}

#[test]
fn a_fault_during_a_listing_leaves_well_formed_output() {
    let render_listing = |printer: &mut dyn Printer| {
        let mut out = Vec::new();
        let listing = Box::new(FailingListing { path: build_path(&[0, 1]), is_pending: true });
        assert!(printer.write_listing(&mut out, &load_job("grid 1 x 2; list"), listing).unwrap().is_err());
        String::from_utf8(out).unwrap()
    };
    let record: Value =
        serde_json::from_str(&render_listing(&mut create_data_printer(DataFormat::Json))).unwrap();
    assert_eq!(record["paths"], json!([{"cells": [[0, 0], [0, 1]], "moves": 1, "cost": 1}]));
    assert!(record["status"] == "stopped" && record["answer"].is_null() && record["error"].is_string());
    assert_eq!(
        serde_yaml::from_str::<Value>(&render_listing(&mut create_data_printer(DataFormat::Yaml))).unwrap(),
        record
    );
    assert_eq!(
        render_listing(&mut create_text_printer()),
        "R\nThe listing is incomplete (stopped by an error)\n"
    );
}

#[test]
fn a_huge_count_stays_a_string_in_yaml() {
    let total = BigUint::from(10_u8).pow(400);
    let finding = Finding::Count(Count { total: total.clone(), by_length: None });
    let yaml = render_answer(
        create_data_printer(DataFormat::Yaml),
        &load_job("grid 2 x 2; count"),
        finding,
        Status::Done,
    );
    assert!(yaml.contains(&format!("answer: \"{total}\"\n")));
}

#[test]
fn a_stopped_best_path_is_unproven() {
    let (job, stopped) = (load_job("grid 1 x 2; longest"), Status::Stopped(Stop::Timeout));
    let text = render_answer(create_text_printer(), &job, Finding::Path(Some(build_path(&[0, 1]))), stopped);
    assert!(text.starts_with("Best so far, unproven: 1 move, 2 cells"));
    assert_eq!(
        render_answer(create_text_printer(), &job, Finding::Path(None), stopped),
        "No answer yet (stopped at the time limit)\n"
    );
}

#[test]
fn cell_values_are_laid_out_as_the_grid() {
    let job = load_job("grid ['..', '#.']; count");
    let heatmap = Finding::Heatmap([120_u8, 0, 0, 7].map(BigUint::from).into());
    assert_eq!(
        render_lines(&job, heatmap),
        ["Paths use 2 cells; the busiest is on 120 paths", "120   0", "███   7"]
    );
    let reach = Finding::Reach(vec![0, 1, UNREACHED, UNREACHED]);
    assert_eq!(
        render_lines(&job, reach.clone()),
        ["2 cells reached; the furthest costs 1", " 0  1", "██  ."]
    );
    assert!(
        render_answer(create_data_printer(DataFormat::Json), &job, reach, Status::Done)
            .contains(r#""cells":[["0","1"],[null,null]]"#)
    );
}

#[test]
fn a_breach_is_described_and_its_visits_are_numbered() {
    let breach = Breach { cells: vec![0, 1, 0], kind: BreachKind::Repeated };
    let lines = render_lines(&load_job("grid 1 x 3; find"), Finding::Verdict(Err(breach)));
    assert_eq!(lines[..2], ["Not a path: move 2 comes to (0, 0) a second time", "1,3   2   ."]);
}

#[test]
fn fences_are_drawn_between_cells() {
    let job = load_job("grid 2 x 3; fence (0, 1)|(0, 2), (0, 2)|(1, 2); find");
    let lines = render_lines(&job, Finding::Path(Some(build_path(&[0, 1, 4, 5]))));
    assert_eq!(lines[1..4], ["S───┐ ║ .", "    │ ╚══", ".   └───G"]);
}

#[test]
fn a_board_drops_its_gaps_to_fit_and_is_omitted_if_too_wide() {
    let render_first_line =
        |columns| render_lines(&load_job(&format!("grid 1 x {columns}; show")), Finding::Unknown).remove(0);
    assert_eq!(render_first_line(15), ["."; 15].join(" "));
    assert_eq!(render_first_line(30), ".".repeat(30));
    assert!(render_first_line(31).contains("too large"));
}

#[test]
fn control_characters_in_labels_are_escaped() {
    let mut job = load_job("grid 1 x 10; find");
    let labels = ('a'..='j').map(|letter| format!("\u{1b}{letter}\u{9b}")).collect();
    let grid = Grid::new(job.puzzle.get_shape(), labels, CompactIds::Narrow((0..10).collect()));
    std::sync::Arc::make_mut(&mut job.puzzle).grid = grid.into();
    let finding = Finding::Path(Some(build_path(&[0, 1])));
    let text = render_answer(
        TextPrinter::new(TextStyle { has_color: false, width: 240 }, Control::default()),
        &job,
        finding.clone(),
        Status::Done,
    );
    for text in [text, render_answer(create_data_printer(DataFormat::Yaml), &job, finding, Status::Done)] {
        assert!(text.contains("abels: ") && !text.contains(['\u{1b}', '\u{9b}']), "{text}");
    }
}

#[test]
fn an_interrupt_truncates_only_a_huge_table_and_is_reported() {
    for (rows, columns, is_truncated) in
        [(128, 128, false), (300, 300, true), (1, 90_000, true), (90_000, 1, true)]
    {
        let job = load_job(&format!("grid {rows} x {columns}; reach"));
        for format in [DataFormat::Json, DataFormat::Yaml] {
            let printer = create_data_printer(format);
            printer.control.interrupt();
            let text = render_answer(printer, &job, Finding::Reach(vec![7; rows * columns]), Status::Done);
            let record: Value = serde_yaml::from_str(&text).unwrap();
            let cells: usize =
                record["cells"].as_array().unwrap().iter().map(|row| row.as_array().unwrap().len()).sum();
            let truncation_indicators =
                [cells < rows * columns, record["status"] == "stopped", record["answer"].is_null()];
            assert_eq!(truncation_indicators, [is_truncated; 3], "{rows} x {columns}");
        }
    }
}

#[test]
fn an_interrupt_omits_only_huge_counts_and_is_reported() {
    let job = load_job("grid 2 x 2; count by length");
    let count =
        Finding::Count(Count::from_counts_by_length([(2, 7_u8.into()), (4, BigUint::from(10_u8).pow(400))]));
    let printer = create_data_printer(DataFormat::Json);
    printer.control.interrupt();
    let text_printer = TextPrinter::new(TextStyle { has_color: false, width: 30 }, printer.control.clone());
    assert!(
        render_answer(text_printer, &job, count.clone(), Status::Done)
            .ends_with(" 7\nThe table is incomplete (stopped by Ctrl-C)\n")
    );
    let record: Value = serde_json::from_str(&render_answer(printer, &job, count, Status::Done)).unwrap();
    assert_eq!((&record["by_length"], &record["status"]), (&json!({"2": "7"}), &json!("stopped")));
}

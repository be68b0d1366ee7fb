//! The public API, as a program or a headless front end uses it.

use std::error::Error;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use gridwalk::editor::{self, CompletionKind, TokenKind};
use gridwalk::render::picture::{RenderedAnswer, draw_picture, write_svg};
use gridwalk::render::{ComparisonFields, Printer, ResultFields, TextPrinter, TextStyle};
use gridwalk::scenario::{Scenario, SectionSolver};
use gridwalk::{
    Control, Diagnostic, FileLoader, Interpreter, Job, JobMode, LoadError, MemoryLoader, Paths, Program,
    RunError, Severity, Source, Stop,
};
use serde_json::{json, to_value};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n";
const SCENARIO: &str = "version 1\n0 a.map 3 2 0 1 2 1 4\n0 a.map 3 2 0 0 2 0 5\n";

/// Its third move divides by zero, which only a search finds.
const FAULTY_SPEC: &str = "grid 3 x 3; step 1 / (3 - move) >= 0; list using naive";

fn load_job(spec: &str) -> Job {
    gridwalk::load(spec).unwrap().jobs.remove(0)
}

fn load_spec(spec: &str, control: &Control) -> Result<Program, LoadError> {
    Interpreter::default().load(Source::new("editor", spec), control)
}

fn load_diagnostics(spec: &str, control: &Control) -> Vec<Diagnostic> {
    match load_spec(spec, control) {
        Err(LoadError::Bad(diagnostics)) => diagnostics,
        other => panic!("expected diagnostics for {spec}, got {other:?}"),
    }
}

fn build_control(loader: impl FileLoader + 'static) -> Control {
    Control::default().with_file_loader(Arc::new(loader))
}

/// A loader that implements only the required method, with a closure.
struct ClosureLoader<F>(F);

impl<F: Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync> FileLoader for ClosureLoader<F> {
    fn read_file(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        self.0(path)
    }
}

#[test]
fn each_query_yields_the_paths_that_it_finds() {
    let queries = [
        ("list", 12),
        ("list 5", 5),
        ("sample 3", 3),
        ("find", 1),
        ("longest", 1),
        ("verify 'DDRR'", 1),
        ("verify 'DD'", 0),
        ("find length 5", 0),
        ("count", 0),
    ];
    for (query, expected_count) in queries {
        let paths = load_job(&format!("grid 3 x 3; {query}")).paths(&Control::default());
        assert_eq!(paths.collect::<Result<Vec<_>, _>>().unwrap().len(), expected_count, "{query}");
    }
}

#[test]
fn paths_that_end_early_end_with_one_error() {
    let mut paths = load_job(FAULTY_SPEC).paths(&Control::default());
    assert!(matches!(paths.next(), Some(Err(RunError::Bad(_)))) && paths.next().is_none());

    let mut paths = load_job("grid 1000 x 1000; shortest").paths(&Control::default().with_memory(1000));
    assert!(
        matches!(paths.next(), Some(Err(RunError::Stopped(Stop::Memory { .. })))) && paths.next().is_none()
    );
}

#[test]
fn errors_print_their_cause_in_either_format() {
    let (faulty_job, control) = (load_job(FAULTY_SPEC), Control::default());
    let errors: [(Box<dyn Error + Send + Sync>, &str); 4] = [
        (gridwalk::load("grid 3 x 3; from (7, 7); find").unwrap_err().into(), "from (7, 7)"),
        (faulty_job.answer(&control).unwrap_err().into(), "step 1 / (3 - move)"),
        (faulty_job.paths(&control).next().unwrap().unwrap_err().into(), "divides by zero"),
        (LoadError::Stopped(Stop::Timeout).into(), "stopped at the time limit"),
    ];
    for (error, cause) in errors {
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(format!("{error:?}"), format!("\n{error}"));
    }
}

#[test]
fn an_expectation_is_checked_only_against_a_final_answer() {
    let check_expectation = |query: &str, control: &Control| {
        let job = load_job(&format!("grid 3 x 3; {query}"));
        job.meets_expectation(&job.answer(control).unwrap())
    };
    let control = Control::default();
    assert_eq!(check_expectation("list expect 12", &control), Some(true));
    assert_eq!(check_expectation("find expect none", &control), Some(false));
    assert_eq!(check_expectation("count", &control), None);
    control.interrupt();
    assert_eq!(check_expectation("list expect 12", &control), None);
}

#[test]
fn paths_can_be_read_on_another_thread() {
    let paths: Paths = load_job("grid 3 x 3; list").paths(&Control::default());
    assert_eq!(std::thread::spawn(|| paths.count()).join().unwrap(), 12);
}

#[test]
fn a_diagnostic_has_spans_in_bytes_characters_and_utf16() {
    let diagnostics = load_diagnostics("grid ['S🧱', '.G']\nwalls '🧱'; cuont", &Control::default());
    let [diagnostic] = &diagnostics[..] else { panic!("{diagnostics:?}") };
    let label = &diagnostic.get_labels()[0];
    assert_eq!((diagnostic.get_severity(), label.span.get_text()), (Severity::Error, "cuont"));
    assert!(diagnostic.get_help().unwrap().contains("count"));
    let span = json!({
        "source": "editor",
        "start": { "offset": 35, "line": 1, "column": 11, "utf16_column": 12 },
        "end": { "offset": 40, "line": 1, "column": 16, "utf16_column": 17 },
    });
    let expected = json!({
        "severity": "error",
        "message": diagnostic.message(),
        "labels": [{ "span": span, "message": label.message }],
        "help": diagnostic.get_help(),
    });
    assert_eq!(to_value(diagnostic).unwrap(), expected);
}

#[test]
fn a_label_may_be_in_a_grid_file() {
    let control = build_control(MemoryLoader::default().with_file("ragged.txt", "S..\n.\n..G\n"));
    let diagnostics = load_diagnostics("grid file 'ragged.txt'; find", &control);
    let span = &diagnostics[0].get_labels()[0].span;
    assert_eq!((span.source.get_name(), span.get_start().line), ("ragged.txt", 1));
}

#[test]
fn completion_follows_the_grammar_at_the_cursor() {
    for (before, expected_start, expected_kind, expected_candidates) in [
        ("grid 3 x 3\nmoves K", 17, CompletionKind::Keyword, &["king", "knight"][..]),
        ("find using wa", 11, CompletionKind::Variant, &["warnsdorff"]),
        ("grid file 'ma", 11, CompletionKind::File, &[]),
        ("find # sho", 7, CompletionKind::None, &[]),
    ] {
        let completion = editor::complete_word(&format!("{before}\ncount"), before.len());
        assert_eq!((completion.start, completion.kind), (expected_start, expected_kind), "{before}");
        assert_eq!(completion.candidates, expected_candidates);
    }
}

#[test]
fn editor_services_accept_any_offset() {
    let source = Source::new("editor", "grid ['İ🧱',\r\n'é.'] # “a”\nİ");
    let text = source.get_text();
    for offset in 0..text.len() + 2 {
        let position = source.get_position(offset);
        assert!(editor::complete_word(text, offset).start <= position.offset && position.offset <= offset);
    }
}

#[test]
fn tokens_and_help_describe_a_spec() {
    let text = "grid 12 x 3; walls '#' # note";
    let tokens: Vec<_> =
        editor::tokenize_spec(text).into_iter().map(|token| (&text[token.range], token.kind)).collect();
    let expected = [
        ("grid", TokenKind::Clause),
        ("12", TokenKind::Number),
        ("x", TokenKind::Keyword),
        ("3", TokenKind::Number),
        ("walls", TokenKind::Clause),
        ("'#'", TokenKind::String),
        ("# note", TokenKind::Comment),
    ];
    assert_eq!(tokens, expected);
    assert!(editor::find_keyword_help("WALLS").iter().any(|entry| entry.form.starts_with("walls")));
    assert!(editor::find_keyword_help("").is_empty() && editor::find_keyword_help("banana").is_empty());
}

#[test]
fn a_query_needs_no_prefix_to_be_traced_or_explained() {
    let (job, control) = (load_job("grid 2 x 2; count"), Control::default());
    assert_eq!(job.get_mode(), JobMode::Answer);
    let trace = to_value(job.record_trace(1000, &control).unwrap()).unwrap();
    assert_eq!(trace["events"][0], json!({ "event": "step", "cell": 0, "exits": [2, 1], "closing": false }));
    assert_eq!(trace["is_truncated"], false);
    assert!(job.record_trace(2, &control).unwrap().is_truncated);
    assert_eq!(job.run_trial(&control).unwrap().totals.solutions, 2);
    let plan = to_value(job.explain_query(&control).unwrap()).unwrap();
    assert_eq!(plan["steps"][0]["method"], job.answer(&control).unwrap().stats.method);
}

#[test]
fn a_comparison_has_an_entry_for_each_variant() {
    let job = load_job("grid 3 x 3; compare count using naive, pruned");
    let comparison = job.compare_variants(Duration::from_secs(60), &Control::default()).unwrap();
    let record = to_value(ComparisonFields::new(&job, &comparison)).unwrap();
    let entries = record["variants"].as_array().unwrap().iter();
    let results: Vec<_> = entries.map(|entry| json!([entry["name"], entry["answer"]])).collect();
    assert_eq!(results, [json!(["naive", "12"]), json!(["pruned", "12"])]);
    assert_eq!(to_value(ResultFields::new(&job, &comparison.summarize_answer())).unwrap()["answer"], "12");
}

#[test]
fn instrumenting_an_unsuitable_query_is_an_error() {
    let control = Control::default();
    for query in ["show", "verify 'DR'"] {
        let job = load_job(&format!("grid 2 x 2; {query}"));
        assert!(
            !job.has_search() && job.record_trace(1, &control).is_err() && job.run_trial(&control).is_err()
        );
        assert_eq!(job.explain_query(&control).is_err(), query == "show");
    }
    assert!(load_job("grid 2 x 2; count").compare_variants(Duration::MAX, &control).is_err());
}

#[test]
fn an_answer_renders_as_text_and_as_svg() {
    let (job, control) = (load_job("grid 2 x 3; shortest"), Control::default());
    let answer = job.answer(&control).unwrap();
    let (mut text, mut svg) = (Vec::new(), Vec::new());
    let mut printer = TextPrinter::new(TextStyle { has_color: false, width: 80 }, control);
    printer.write_answer(&mut text, &job, &answer).unwrap();
    let drawing = draw_picture(&job, &RenderedAnswer { answer: answer.into(), listed_paths: Vec::new() });
    write_svg(&mut svg, &drawing).unwrap();
    let [text, svg] = [text, svg].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(text.contains("3 moves"), "{text}");
    assert!(svg.contains("3 moves") && svg.trim_end().ends_with("</svg>"), "{svg}");
}

#[test]
fn every_kind_of_file_is_served_from_memory() {
    let mut png = io::Cursor::new(Vec::new());
    let pixels = image::GrayImage::from_fn(2, 2, |x, y| [if (x, y) == (1, 0) { 0 } else { 255 }].into());
    pixels.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let spec = "grid file 'a.txt'; count using 'mine.yaml'
        grid pixels file 'a.png'; count from (0, 0) to (1, 1)";
    let control = build_control(
        MemoryLoader::default()
            .with_file("lesson/a.grid", spec)
            .with_file("lesson/a.txt", "S..\n..G")
            .with_file("lesson/mine.yaml", include_str!("../../variants/pruned.yaml"))
            .with_file("lesson/a.png", png.into_inner())
            .with_file("lesson/a.map", MAP)
            .with_file("lesson/a.scen", SCENARIO),
    );
    let load_source = |path| Source::from_file(Path::new(path), &control).unwrap();

    let mut interpreter = Interpreter::default();
    let jobs = interpreter.load(load_source("lesson/a.grid"), &control).unwrap().jobs;
    let counts = jobs.iter().map(|job| job.answer_text(&job.answer(&control).unwrap()).unwrap());
    assert_eq!(counts.collect::<Vec<_>>(), ["4", "1"]);
    assert_eq!(
        interpreter.format_spec(Path::new("lesson"), &control).unwrap(),
        "grid pixels file \"a.png\"\n"
    );

    let section = &Scenario::from_source(load_source("lesson/a.scen"), &control).unwrap().sections[0];
    let answers = SectionSolver::new(section, &control).unwrap().solve_rows(&section.rows, None, &control);
    let mismatches =
        section.rows.iter().zip(&answers).map(|(row, answer)| section.diagnose_mismatch(row, answer));
    assert_eq!(mismatches.map(|mismatch| mismatch.is_some()).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_loader_can_deny_files_that_exist_on_disk() {
    let directory = tempfile::tempdir().unwrap();
    let variant = include_str!("../../variants/naive.yaml");
    for (name, contents) in [("a.txt", "S.\n.G"), ("a.yaml", variant), ("a.map", MAP)] {
        std::fs::write(directory.path().join(name), contents).unwrap();
    }
    let build_source = |text: &str| Source::new("editor", text).in_folder(directory.path());
    let load_all = |control: &Control| {
        let load = |spec| Interpreter::default().load(build_source(spec), control).map(drop);
        [
            load("grid file 'a.txt'; find"),
            load("grid 2 x 2; find using 'a.yaml'"),
            Scenario::from_source(build_source(SCENARIO), control).map(drop),
            Source::from_file(&directory.path().join("a.txt"), control).map(drop),
        ]
    };
    load_all(&Control::default()).into_iter().for_each(Result::unwrap);
    for result in load_all(&build_control(MemoryLoader::default())) {
        assert!(matches!(result, Err(LoadError::Bad(_))), "{result:?}");
    }
    for result in load_all(&build_control(ClosureLoader(|_: &Path| Err(io::Error::other("access denied"))))) {
        assert!(result.unwrap_err().to_string().contains("access denied"));
    }
}

#[test]
fn a_timeout_cancels_a_blocked_loader() {
    let (_sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let loader = ClosureLoader(move |_: &Path| receiver.lock().unwrap().recv().map_err(io::Error::other));
    let control = build_control(loader).with_timeout(Duration::from_millis(50));
    assert!(matches!(load_spec("grid file 'a.txt'", &control), Err(LoadError::Stopped(Stop::Timeout))));
}

//! What the targets share: a headless front end that loads, runs and prints files from memory.

use std::error::Error;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use gridwalk::render::{Printer, TextPrinter, TextStyle};
use gridwalk::scenario::{Scenario, SectionSolver};
use gridwalk::{Control, Interpreter, Job, JobMode, MemoryLoader, Program, Reply, Source};

// These limits abort any search, so a run that takes seconds has ignored one.
const TIMEOUT: Duration = Duration::from_millis(10);
const MEMORY_BYTES: u64 = 8 << 20;

/// Uses a grid's labels, endpoints and fences, and draws it.
const QUERIES: &str = "show; shortest open all";

const STYLE: TextStyle = TextStyle { has_color: false, width: 240 };

type RunResult = Result<(), Box<dyn Error>>;

/// Runs the first of `files` as its extension says. It can read the other files, and no more.
pub fn run_files(files: &[(&str, &[u8])]) {
    let loader =
        files.iter().fold(MemoryLoader::default(), |loader, &(name, bytes)| loader.with_file(name, bytes));
    let control =
        Control::default().with_threads(1).with_memory(MEMORY_BYTES).with_file_loader(Arc::new(loader));
    report_error(run_file(Path::new(files[0].0), &control));
}

/// Runs a grid file, whose `name` selects its reader.
pub fn run_grid(name: &str, bytes: &[u8]) {
    run_files(&[(name, bytes)]);
}

/// Runs a spec.
pub fn run_spec(text: &str) {
    run_files(&[("input.grid", text.as_bytes())]);
}

/// Runs a grid literal whose `format` is `picture` or `table`.
pub fn run_literal(format: &str, text: &str) {
    run_spec(&format!("grid {format} \"\"\"{text}\"\"\"\n{QUERIES}"));
}

fn run_file(path: &Path, control: &Control) -> RunResult {
    let load_control = control.clone().with_timeout(TIMEOUT);
    let mut interpreter = Interpreter::default();
    let Program { warnings, jobs } = match path.extension().and_then(|extension| extension.to_str()) {
        Some("scen") => {
            let scenario = Scenario::from_source(Source::from_file(path, &load_control)?, &load_control)?;
            return run_scenario(&scenario, control);
        }
        Some("grid") => interpreter.load(Source::from_file(path, &load_control)?, &load_control)?,
        _ => {
            interpreter.load_grid_file(path, &load_control)?;
            interpreter.load(Source::new("queries", QUERIES), &load_control)?
        }
    };
    warnings.iter().for_each(|warning| eprintln!("{warning}"));
    jobs.iter().for_each(|job| report_error(run_job(job, &control.clone().with_timeout(TIMEOUT))));
    Ok(())
}

fn run_job(job: &Job, control: &Control) -> RunResult {
    let (mut printer, out) = (TextPrinter::new(STYLE, control.clone()), &mut io::stdout());
    printer.write_header(out, job)?;
    match job.get_mode() {
        JobMode::Answer => {
            let answer = match job.run(control).map_err(|fault| job.diagnose(&fault))? {
                Reply::Listing(listing) => {
                    printer.write_listing(out, job, listing)?.map_err(|fault| job.diagnose(&fault))?
                }
                Reply::Answer(answer) => printer.write_answer(out, job, &answer).map(|()| answer)?,
            };
            job.failed_expectation(&answer).map_or(Ok(()), Err)?;
        }
        JobMode::Explain => printer.write_plan(out, job, &job.explain_query(control)?)?,
        JobMode::Trace => {
            let trace = job.record_trace(printer.get_max_event_count(), control)?;
            printer.write_trace_events(out, job, &trace)?;
            printer.write_trace_totals(out, job, &trace, &job.run_trial(control)?)?;
        }
        JobMode::Compare => printer.write_comparison(out, job, &job.compare_variants(TIMEOUT, control)?)?,
    }
    Ok(())
}

fn run_scenario(scenario: &Scenario, control: &Control) -> RunResult {
    let mut printer = TextPrinter::new(STYLE, control.clone());
    for section in &scenario.sections {
        let answers = SectionSolver::new(section, control)?.solve_rows(&section.rows, Some(TIMEOUT), control);
        for (row, answer) in section.rows.iter().zip(&answers) {
            printer.write_scenario_row(&mut io::stdout(), &section.job, row, answer)?;
            section.diagnose_mismatch(row, answer).inspect(|mismatch| eprintln!("{mismatch}"));
        }
    }
    Ok(())
}

/// Printing an error renders its diagnostics, which is also under test.
fn report_error(result: RunResult) {
    if let Err(error) = result {
        eprintln!("{error}");
    }
}

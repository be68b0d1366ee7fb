//! Every spec under `specs/` runs, and meets its `expect`s.

use std::fs;
use std::path::{Path, PathBuf};

use gridwalk::{Control, Diagnostic, Interpreter, Job, LoadError, Source};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files with `extension` in `directory` and its subdirectories.
pub fn find_files(directory: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            paths.extend(find_files(&path, extension));
        } else if path.extension().is_some_and(|actual| actual == extension) {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

/// Runs each source on its own, and fails with every error, warning and unmet `expect`.
pub fn assert_all_pass(sources: Vec<Source>) {
    assert!(!sources.is_empty(), "`sources` is empty");
    let reports: Vec<String> = sources.into_iter().flat_map(collect_diagnostics).collect();
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

fn collect_diagnostics(source: Source) -> Vec<String> {
    let control = Control::default();
    let diagnostics = match Interpreter::default().load(source, &control) {
        Ok(program) => {
            let failures = program.jobs.iter().filter_map(|job| find_failure(job, &control));
            program.warnings.into_iter().chain(failures).collect()
        }
        Err(LoadError::Bad(diagnostics)) => diagnostics,
        Err(LoadError::Stopped(stop)) => panic!("stopped without a limit: {stop:?}"),
    };
    diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect()
}

fn find_failure(job: &Job, control: &Control) -> Option<Diagnostic> {
    job.answer(control).map_or_else(Some, |answer| job.failed_expectation(&answer))
}

#[test]
fn every_spec_meets_its_expectations() {
    let load_source = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(" expect "), "{} has no `expect`", path.display());
        Source::new(path.display().to_string(), text).in_folder(path.parent().unwrap())
    };
    assert_all_pass(
        find_files(&Path::new(ROOT).join("specs"), "grid").into_iter().map(load_source).collect(),
    );
}

//! Compares the diagnostics of each spec in `tests/bad_specs` with its snapshot.

use std::fs;
use std::path::Path;

use gridwalk::{Control, Diagnostic, Interpreter, LoadError, Reply, Source};

/// Relative to the package root, where tests run, so that file names in diagnostics are the same on every
/// machine.
const SPEC_DIRECTORY: &str = "tests/bad_specs";

/// The load errors of the spec at `path` or, if it loads, the errors of its queries.
fn collect_diagnostics(path: &Path) -> Vec<Diagnostic> {
    let name = path.file_name().unwrap().to_string_lossy();
    let source = Source::new(name, fs::read_to_string(path).unwrap()).in_folder(SPEC_DIRECTORY);
    let control = Control::default();
    let program = match Interpreter::default().load(source, &control) {
        Ok(program) => program,
        Err(LoadError::Bad(diagnostics)) => return diagnostics,
        Err(LoadError::Stopped(stop)) => panic!("{} stopped: {stop:?}", path.display()),
    };
    let faults = program.jobs.iter().filter_map(|job| {
        let fault = match job.run(&control) {
            Ok(Reply::Answer(_)) => None,
            Ok(Reply::Listing(mut listing)) => {
                while listing.next_path().is_some() {}
                listing.finish().err()
            }
            Err(fault) => Some(fault),
        };
        fault.map(|fault| job.diagnose(&fault))
    });
    faults.collect()
}

#[test]
fn each_invalid_spec_matches_its_snapshot() {
    let mut specs: Vec<_> =
        fs::read_dir(SPEC_DIRECTORY).unwrap().map(|entry| entry.unwrap().path()).collect();
    specs.retain(|path| path.extension().is_some_and(|extension| extension == "grid"));
    specs.sort();
    assert!(!specs.is_empty());
    for path in specs {
        let diagnostics = collect_diagnostics(&path);
        assert!(diagnostics.iter().any(Diagnostic::is_error), "{} was accepted", path.display());
        let reports: Vec<String> = diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        insta::with_settings!({
            snapshot_path => "../bad_specs/snapshots",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(name, reports.join("\n"));
        });
    }
}

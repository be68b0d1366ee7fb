//! Each sample in `tests/files/index.tsv` gives its answer or, if it is ambiguous, an error that names the cause.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::specs::ROOT;

/// The `may_refuse` samples that are refused, with the expected words of each error.
const EXPECTED_ERRORS: [(&str, &str); 7] = [
    ("pandas-header.csv", "the first row could be a numbered header"),
    ("many-labels.csv", "the first row could be a numbered header"),
    ("csv-digits.csv", "no comma, semicolon or tab separates the fields"),
    ("bad-hint.lay", "specify the walls, as in `walls '%'`"),
    ("open-column.txt", "could be a column of open cells, or indentation"),
    ("many-symbols.txt", "whether the label '%' is a wall"),
    ("csv-sizes-row.csv", "the labels 1, 2, 3, 4, 5, 6, 7, 8 and 9 are walls"),
];

#[test]
fn every_sample_gives_its_answer_or_expected_error() {
    let directory = Path::new(ROOT).join("tests/files");
    let index = fs::read_to_string(directory.join("index.tsv")).unwrap();
    let rows: Vec<_> = index.lines().skip(1).collect();
    assert_eq!(rows.len(), fs::read_dir(&directory).unwrap().count() - 1, "each sample needs an index row");
    for row in rows {
        let [file, spec, answer, may_refuse] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("expected 4 fields: {row}")
        };
        let output = Command::new(env!("CARGO_BIN_EXE_gridwalk"))
            .args([file, "--color", "never", "-e", &format!("{spec} expect {answer}")])
            .current_dir(&directory)
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        match EXPECTED_ERRORS.iter().find(|(name, _)| *name == file) {
            Some((_, expected_error)) => {
                assert_eq!((may_refuse, output.status.code()), ("yes", Some(2)), "{file}: {stderr}");
                assert!(stderr.contains(expected_error), "{file}: {stderr}");
            }
            None => assert_eq!(output.status.code(), Some(0), "{file}: {stderr}"),
        }
    }
}

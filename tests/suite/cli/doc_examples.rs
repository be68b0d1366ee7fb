//! The examples in the README and in `docs/command-line.md` print their documented output.

use std::path::Path;
use std::process::Command;

use super::{BINARY_PATH, ProcessOutput, run_with_stdin};

/// Returns the fenced code blocks of `page` that are tagged with `language`.
fn extract_code_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Removes the `stats` of a JSON record, which vary between runs.
fn strip_stats(text: &str) -> &str {
    text.split_once("\"stats\":").map_or(text, |(prefix, _)| prefix)
}

#[test]
fn the_readme_spec_prints_its_documented_output() {
    let page = include_str!("../../../README.md");
    assert_eq!(
        run_with_stdin(&[], extract_code_blocks(page, "grid")[0].as_bytes()).stdout,
        extract_code_blocks(page, "text")[0]
    );
}

#[test]
fn each_console_example_prints_its_documented_output() {
    let examples = extract_code_blocks(include_str!("../../../docs/command-line.md"), "console");
    assert!(!examples.is_empty());
    let path =
        format!("{}:{}", Path::new(BINARY_PATH).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for example in examples {
        let (command_line, expected) = example.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let mut shell = Command::new("sh");
        let output = ProcessOutput::from(
            shell.args(["-c", command_line]).env("PATH", &path).env("NO_COLOR", "1").output().unwrap(),
        );
        assert_eq!(strip_stats(&output.stdout), strip_stats(expected), "{command_line}: {}", output.stderr);
    }
}

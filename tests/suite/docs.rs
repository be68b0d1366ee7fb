//! Every example in the README and under `docs/` runs, and meets its `expect`s.

use std::fs;
use std::path::Path;

use gridwalk::Source;

use crate::specs::{ROOT, assert_all_pass, find_files};

/// An example's line number and its text.
type Example = (usize, String);

/// What `parse_page` extracts from each page, with the repository root as its directory.
fn collect_examples(parse_page: fn(&str) -> Vec<Example>) -> Vec<Source> {
    let root = Path::new(ROOT);
    let mut sources = Vec::new();
    for page in find_files(&root.join("docs"), "md").into_iter().chain([root.join("README.md")]) {
        for (line, text) in parse_page(&fs::read_to_string(&page).unwrap()) {
            sources.push(Source::new(format!("{}, line {line}", page.display()), text).in_folder(root));
        }
    }
    sources
}

fn parse_grid_blocks(page: &str) -> Vec<Example> {
    let mut lines = page.lines().zip(1..);
    let mut blocks = Vec::new();
    while let Some((_, number)) = lines.find(|&(line, _)| line.trim() == "```grid") {
        let block = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
        blocks.push((number, block.collect::<Vec<_>>().join("\n")));
    }
    blocks
}

/// The last cell of each row of a keyword table. A row of any other shape fails the test.
fn parse_keyword_rows(page: &str) -> Vec<Example> {
    let mut lines = page.lines().zip(1..);
    let mut rows = Vec::new();
    while lines.any(|(line, _)| line == "| form | meaning | example |") {
        for (row, number) in lines.by_ref().skip(1).take_while(|(line, _)| line.starts_with('|')) {
            let inner = row.strip_prefix("| `").and_then(|row| row.strip_suffix("` |"));
            let cells: Vec<_> = inner.unwrap_or_default().split(" | ").collect();
            let [_, _, example] = cells[..] else { panic!("not a form, a meaning and an example: {row}") };
            rows.push((number, example.trim_start_matches('`').replace(r"\|", "|")));
        }
    }
    rows
}

#[test]
fn every_grid_block_runs() {
    assert_all_pass(collect_examples(parse_grid_blocks));
}

#[test]
fn every_keyword_example_runs() {
    assert_all_pass(collect_examples(parse_keyword_rows));
}

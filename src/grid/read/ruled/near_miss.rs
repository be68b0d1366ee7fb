//! Refuses text that is nearly a ruled table, which another reader would misread.

use super::syntax::{BARS, Delimiter, Syntax};
use crate::grid::ReadError;
use crate::grid::read::lines::Lines;
use crate::grid::read::table;

/// Refuses a table whose first row has `||` between its fields.
pub fn check_wiki_markup(lines: Lines, syntax: Syntax) -> Result<(), ReadError> {
    let first = lines.get_first_row().trim_start();
    let is_field = |field: &str| !field.is_empty() && !field.contains('|');
    let content = first.trim_matches('|');
    let is_wiki_row = first.starts_with('|')
        && content.contains("||")
        && content.split("||").all(is_field)
        && content.contains(|character| !matches!(character, '|' | ' ' | '_'));
    let is_markdown = syntax.markdown_rule.is_some_and(|rule| syntax.split_cells(rule).count() > 1);
    if is_markdown || !is_wiki_row {
        return Ok(());
    }
    Err(ReadError::new("this could be a table in wiki markup, or a picture")
        .with_span(lines.get_span(first), "wiki markup is not supported")
        .with_help(
            "write a line for each row, with one `|` between fields; `grid picture` reads one character per cell",
        ))
}

/// Refuses a table in which every row has a word for each column, but up to half of the rows lack a bar.
pub fn check_missing_bar(lines: Lines, syntax: Syntax) -> Result<(), ReadError> {
    let head = lines.iterate_rows().map_while(Result::ok).take(4);
    let column_count = head.map(|line| syntax.split_cells(line).count()).max().unwrap_or(0);
    if syntax.delimiter != Delimiter::Bar || column_count < 2 {
        return Ok(());
    }
    let is_drawn_wall =
        |character| matches!(character, '_' | '\u{2500}'..='\u{257f}') && !BARS.contains(&character);
    let (mut complete_count, mut incomplete_count, mut first_incomplete) = (0, 0, None);
    for line in lines.iterate_rows() {
        let line = line?;
        if syntax.is_rule(line) {
            continue;
        }
        if line.contains(is_drawn_wall) {
            return Ok(());
        }
        let is_header = complete_count + incomplete_count == 0;
        let words = || syntax.split_cells(line).flat_map(str::split_whitespace);
        let has_all_words = words().count() == column_count && words().all(table::is_cell);
        if syntax.split_cells(line).count() == column_count && (is_header || has_all_words) {
            complete_count += 1;
        } else if has_all_words {
            incomplete_count += 1;
            first_incomplete.get_or_insert(line);
        } else {
            return Ok(());
        }
    }
    let Some(row) = first_incomplete.filter(|_| complete_count >= incomplete_count) else { return Ok(()) };
    Err(ReadError::new("this could be a ruled table with a missing bar, or a drawing")
        .with_span(lines.get_span(row), format!("{column_count} labels, but not a bar between each two"))
        .with_help("for a table, add the bar; for a drawing, write the posts as `o`; `grid picture` reads one character per cell"))
}

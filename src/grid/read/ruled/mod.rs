//! Tables with rules: Markdown, and the ASCII and box-drawing tables that programs print.

mod near_miss;
mod syntax;

use super::builder::GridBuilder;
use super::headings;
use super::lines::Lines;
use super::literal::{is_literal, is_numeric, normalize_label};
use super::widths::RowWidths;
use crate::grid::{Grid, ReadError, is_wall_label};
use syntax::{Delimiter, Syntax, is_rule_segment};

/// `None` unless every line is a complete rule or a row with all of its delimiters. A maze omits some
/// of them. With `keeps_headings`, no row or column is taken for a header or an index.
pub fn read_ruled_table(lines: Lines, keeps_headings: bool) -> Result<Option<Grid>, ReadError> {
    let Some(syntax) = Syntax::from_lines(lines) else { return Ok(None) };
    near_miss::check_wiki_markup(lines, syntax)?;
    let Some(summary) = summarize_table(lines, syntax)? else {
        return near_miss::check_missing_bar(lines, syntax).map(|()| None);
    };
    if !summary.is_table(lines, syntax)? {
        return Ok(None);
    }
    let iterate_rows =
        || lines.iterate_rows().filter(|line| !line.as_ref().is_ok_and(|line| syntax.is_rule(line)));
    let header = iterate_rows().next().unwrap_or(Ok(lines.get_first_row()))?;
    let mut rows = iterate_rows().peekable();
    // Markdown requires a header, so a table without one has an empty header.
    let has_empty_header = summary.has_header && syntax.split_cells(header).all(str::is_empty);
    rows.next_if(|_| has_empty_header);
    // Between blanks, the empty field above an index leaves no trace.
    let omits_corner = syntax.delimiter == Delimiter::Blank
        && summary.has_header
        && syntax.split_cells(header).count() + 1 == summary.column_count;
    let (mut widths, mut spans) = (RowWidths::default(), [0..0, 0..0]);
    for (index, row) in rows.enumerate() {
        let row = row?;
        spans[index.min(1)] = lines.get_span(row);
        widths.add_row(
            syntax.split_cells(row).count() + usize::from(omits_corner && index == 0),
            lines.get_span(row),
        )?;
    }
    let mut builder = GridBuilder::new(widths.compute_shape()?, lines.control)?;
    if omits_corner {
        builder.push_cell(".")?;
    }
    for row in iterate_rows().skip(has_empty_header.into()) {
        for cell in syntax.split_cells(row?) {
            lines.check_visible(cell)?;
            // reStructuredText writes the empty field above an index as `..`.
            let is_empty = cell.is_empty() || cell == ".." && cell.as_ptr() == header.trim_start().as_ptr();
            builder.push_cell(&normalize_label(if is_empty { "." } else { cell }))?;
        }
    }
    let grid = builder.into_grid();
    match (keeps_headings, summary.has_header && !has_empty_header) {
        (true, _) => Ok(grid),
        (false, true) => headings::strip_marked(grid, spans, lines.control),
        (false, false) => headings::strip_inferred(grid, spans, lines.control),
    }
    .map(Some)
}

/// The properties that distinguish a table from a drawing or a picture.
#[derive(Default)]
struct Summary<'a> {
    row_count: usize,
    column_count: usize,
    rule_count: usize,
    /// Whether a rule separates the first row from the others, and no equal rule follows the second.
    has_header: bool,
    /// The first row that has an empty cell other than the top left corner.
    row_with_empty_cell: Option<&'a str>,
    has_number: bool,
    has_wall: bool,
    has_non_literal: bool,
    has_dash_label: bool,
    has_unpadded_row: bool,
}

/// `None` if a rule or a delimiter is missing.
fn summarize_table<'a>(lines: Lines<'a>, syntax: Syntax) -> Result<Option<Summary<'a>>, ReadError> {
    let mut summary = Summary::default();
    let (mut header_rule, mut second_rule) = (None, None);
    let is_markdown = syntax.markdown_rule.is_some();
    for line in lines.iterate_rows() {
        let line = line?;
        let rule_width = syntax.measure_rule(line);
        let width = rule_width.unwrap_or_else(|| syntax.split_cells(line).count());
        let is_first_row = rule_width.is_none() && summary.row_count == 0;
        let may_differ = rule_width == Some(1) || is_first_row && syntax.delimiter == Delimiter::Blank;
        if !may_differ {
            // A ragged Markdown table is no other format, so it gets an error later.
            if !is_markdown && (width < 2 || ![0, width].contains(&summary.column_count)) {
                return Ok(None);
            }
            summary.column_count = summary.column_count.max(width);
        }
        if rule_width.is_some() {
            summary.rule_count += 1;
            match summary.row_count {
                1 => header_rule = Some(line),
                2 => second_rule = Some(line),
                _ => {}
            }
            continue;
        }
        summary.row_count += 1;
        summary.has_unpadded_row |= !line.contains(' ');
        for (column, cell) in syntax.split_cells(line).enumerate() {
            if !is_markdown && !is_first_row && cell.contains(' ') {
                return Ok(None);
            }
            if cell.is_empty() && !(is_first_row && column == 0) {
                summary.row_with_empty_cell.get_or_insert(line);
            }
            summary.has_number = summary.has_number || is_numeric(cell);
            summary.has_wall |= is_wall_label(cell);
            summary.has_non_literal = summary.has_non_literal || !is_first_row && !is_literal(cell);
            summary.has_dash_label |= is_rule_segment(cell);
        }
    }
    // In a table of two rows, the rule below the second is the bottom border.
    let is_bordered = syntax.is_rule(lines.get_first_row());
    summary.has_header = header_rule.is_some()
        && summary.row_count > 1 + usize::from(is_bordered)
        && header_rule != second_rule;
    Ok(Some(summary))
}

impl Summary<'_> {
    fn is_table(&self, lines: Lines, syntax: Syntax) -> Result<bool, ReadError> {
        if syntax.markdown_rule.is_some() {
            return Ok(self.column_count > 1 && self.row_count > 1);
        }
        if self.row_count == 0 || self.column_count < 2 || self.row_count == 1 && !self.has_number {
            return Ok(false);
        }
        if syntax.delimiter == Delimiter::Blank {
            let has_long_dashes = lines.get_body().contains("--") || lines.get_body().contains("==");
            if self.has_dash_label || has_long_dashes || !self.has_non_literal {
                return Ok(!self.has_dash_label);
            }
            return Err(ReadError::new("a line of dashes could be a rule of the table, or a row of cells")
                .with_span(lines.get_span(lines.get_first_row()), "the table starts here")
                .with_help("delete the lines that are rules; `grid table` keeps them as cells"));
        }
        let Some(row) = self.row_with_empty_cell else {
            return Ok(self.rule_count > 0 || !self.has_unpadded_row || !self.has_non_literal);
        };
        let has_table_labels = self.has_number || self.has_wall;
        if has_table_labels && syntax.is_rule(lines.get_first_row()) {
            return Err(ReadError::new("this could be a ruled table, or a drawing with every wall closed")
                .with_span(lines.get_span(row), "this row has an empty cell")
                .with_help(
                    "for a table, write `.` in each empty cell; for a drawing, open at least one wall",
                ));
        }
        Ok(has_table_labels)
    }
}

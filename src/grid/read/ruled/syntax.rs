//! The delimiters and horizontal rules of a ruled table.

use crate::grid::read::lines::Lines;

pub const BARS: [char; 4] = ['|', '│', '┃', '║'];
const DASHES: [char; 5] = ['-', '=', '─', '━', '═'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    Bar,
    /// As in tabulate's default format, whose rules are runs of dashes two blanks apart.
    Blank,
}

#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    pub delimiter: Delimiter,
    /// False if a leading bar follows an empty field, as above the rule `---+---`.
    has_border: bool,
    /// The second line, if it is Markdown's delimiter row.
    pub markdown_rule: Option<&'a str>,
}

impl<'a> Syntax<'a> {
    /// Examines only the first two lines, so that other formats are not slowed.
    pub fn from_lines(lines: Lines<'a>) -> Option<Self> {
        let mut head = lines.iterate_rows().map_while(Result::ok);
        let (first, second) = (head.next()?, head.next()?);
        let has_border = !(second.starts_with('-') && second.contains('+'));
        let mut syntax = Self { delimiter: Delimiter::Bar, has_border, markdown_rule: None };
        if !first.contains(BARS) && !second.contains(BARS) {
            syntax.delimiter = Delimiter::Blank;
            return (syntax.is_rule(first) || syntax.is_rule(second)).then_some(syntax);
        }
        // `| - | - |` is a row if `-` is a label elsewhere.
        let has_dash_label = |row| syntax.split_cells(row).any(|cell| cell == "-");
        let is_markdown = second.contains('|')
            && !second.contains('+')
            && !syntax.is_rule(first)
            && syntax.split_cells(second).all(is_rule_segment)
            && (syntax.is_rule(second) || !head.chain([first]).any(has_dash_label));
        syntax.markdown_rule = is_markdown.then_some(second);
        Some(syntax)
    }

    pub fn split_cells(self, row: &str) -> impl Iterator<Item = &str> {
        let has_bars = self.delimiter == Delimiter::Bar;
        strip_border(row, |character| has_bars && self.has_border && BARS.contains(&character))
            .split(move |character| if has_bars { BARS.contains(&character) } else { character == ' ' })
            .map(str::trim)
            .filter(move |cell| has_bars || !cell.is_empty())
    }

    /// The number of columns that `line` spans, if it is a complete horizontal rule.
    pub fn measure_rule(self, line: &str) -> Option<usize> {
        let count_segments = |count, segment: &str| is_rule_segment(segment.trim()).then_some(count + 1);
        if self.delimiter == Delimiter::Blank {
            return line.trim_start().split("  ").try_fold(0, count_segments).filter(|&count| count > 1);
        }
        let is_junction = |character| {
            matches!(character, '+' | '|' | '\u{2500}'..='\u{257f}') && !DASHES.contains(&character)
        };
        let is_dash_row = line.contains(' ') && self.split_cells(line).all(|cell| cell == "-");
        if is_dash_row && !self.markdown_rule.is_some_and(|rule| std::ptr::eq(rule, line)) {
            return None;
        }
        strip_border(line, is_junction).split(is_junction).try_fold(0, count_segments)
    }

    pub fn is_rule(self, line: &str) -> bool {
        self.measure_rule(line).is_some()
    }
}

fn strip_border(line: &str, is_border: impl Fn(char) -> bool + Copy) -> &str {
    let line = line.trim_start();
    let line = line.strip_prefix(is_border).unwrap_or(line);
    line.strip_suffix(is_border).unwrap_or(line)
}

pub fn is_rule_segment(segment: &str) -> bool {
    let dashes = segment.trim_matches(':');
    !dashes.is_empty() && dashes.chars().all(|character| DASHES.contains(&character))
}

//! Parses one row of a scenario file.

use std::str::FromStr;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Source, Span};
use crate::grid::{Cell, Shape, get_subslice_range};

/// The error that the generators of the official files accumulate, as a fraction of the length.
const RELATIVE_TOLERANCE: f64 = 1e-5;

const ROW_HELP: &str =
    "a row has a bucket, a map, its width and height, the start's x and y, the goal's x and y, and a length";

/// One shortest-path query, with its expected length.
#[derive(Debug)]
pub struct ScenarioRow {
    pub(super) span: Span,
    /// The size of the map, according to this row.
    pub(super) map_shape: Shape,
    /// The start and the goal.
    pub(crate) ends: [Cell; 2],
    length: f64,
    /// The maximum absolute difference between `length` and a matching cost.
    tolerance: f64,
}

/// The spans of the non-blank lines, other than the version line.
pub(super) fn iterate_row_spans(source: &Arc<Source>) -> impl Iterator<Item = Span> {
    let source_span = Span { source: source.clone(), range: 0..source.text.len() };
    let is_version = |line: &str| line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"));
    let lines = source.text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.filter(move |line| !is_version(line)).map(move |line| get_subspan(&source_span, line))
}

impl ScenarioRow {
    pub(super) fn parse_line(span: Span) -> Result<Self, Diagnostic> {
        let Some(([bucket, _], [width, height, start_x, start_y, goal_x, goal_y, length])) =
            split_fields(&span)
        else {
            let message =
                format!("this row has {} of its 9 fields", span.get_text().split_whitespace().count());
            return Err(Diagnostic::new_error(message).with_label(&span, "too short").with_help(ROW_HELP));
        };
        let build_error = |field, message: String| {
            Diagnostic::new_error(message)
                .with_label(&get_subspan(&span, field), "this field")
                .with_help(ROW_HELP)
        };
        let parse_integer = |field, name: &str| {
            u32::from_str(field).map_err(|_| {
                build_error(field, format!("the {name} is not an integer from 0 to {}", u32::MAX))
            })
        };
        parse_integer(bucket, "bucket")?;
        let (column_count, row_count) = (parse_integer(width, "width")?, parse_integer(height, "height")?);
        let map_shape = Shape::new(row_count.into(), column_count.into()).ok_or_else(|| {
            build_error(width, format!("no map is {column_count} wide and {row_count} high"))
        })?;
        let parse_cell = |x_field, y_field, endpoint_name: &str| {
            let (x, y) = (parse_integer(x_field, "x")?, parse_integer(y_field, "y")?);
            map_shape.cell(y.into(), x.into()).ok_or_else(|| {
                Diagnostic::new_error(format!(
                    "the {endpoint_name} is outside the map, which is {column_count} wide and {row_count} high"
                ))
                .with_label(&get_subspan(&span, if x >= column_count { x_field } else { y_field }), "too large")
                .with_help("x is the column and y is the row, and both count from 0")
            })
        };
        let ends = [parse_cell(start_x, start_y, "start")?, parse_cell(goal_x, goal_y, "goal")?];
        // Half a unit in the last decimal place. An integer is exact, since the files omit trailing zeros.
        let decimals = length.split_once('.').map_or("", |(_, decimals)| decimals);
        let is_rounded = !decimals.is_empty() && decimals.bytes().all(|byte| byte.is_ascii_digit());
        let rounding_error = if is_rounded { 0.5 * 0.1f64.powf(decimals.len() as f64) } else { 0.0 };
        let length: f64 = (length.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length)))
            .ok_or_else(|| build_error(length, "the length is not a finite, non-negative number".into()))?;
        Ok(Self { span, map_shape, ends, length, tolerance: rounding_error.max(length * RELATIVE_TOLERANCE) })
    }

    /// The file name of the map, without its directory.
    pub(super) fn get_map_name(&self) -> &str {
        let path = split_fields(&self.span).map_or("", |([_, map], _)| map);
        path.rsplit(['/', '\\']).next().unwrap_or(path)
    }

    pub(super) fn get_length_span(&self) -> Span {
        let text = self.span.get_text();
        get_subspan(&self.span, text.split_whitespace().next_back().unwrap_or(text))
    }

    /// A length of 0 between different cells denotes that there is no path.
    pub(super) fn expects_path(&self) -> bool {
        self.length > 0.0 || self.ends[0] == self.ends[1]
    }

    /// `cost` is `None` if there is no path.
    pub(super) fn matches_cost(&self, cost: Option<f64>) -> bool {
        cost.map_or(!self.expects_path(), |cost| (cost - self.length).abs() <= self.tolerance)
    }
}

/// Returns the bucket and the map's path, which may contain spaces, and the seven numbers after them.
fn split_fields(line: &Span) -> Option<([&str; 2], [&str; 7])> {
    let (bucket, mut rest) = line.get_text().split_once(char::is_whitespace)?;
    let mut numbers = [""; 7];
    for number in numbers.iter_mut().rev() {
        (rest, *number) = rest.trim().rsplit_once(char::is_whitespace)?;
    }
    Some(([bucket, rest.trim()], numbers))
}

/// The span of `text`, which is a slice of the same source as `span`.
pub(super) fn get_subspan(span: &Span, text: &str) -> Span {
    Span { source: span.source.clone(), range: get_subslice_range(&span.source.text, text) }
}

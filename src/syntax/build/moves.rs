//! Expands move types and directions to offsets.

use super::node::{BuildResult, Node};
use crate::diagnostic::Diagnostic;
use crate::grid::Offset;
use crate::ir::{Mode, MoveRule};
use crate::syntax::formatting::truncate_line;
use crate::syntax::grammar::Rule;

/// The maximum magnitude of an offset component or of a jump length.
const MAX_OFFSET: u32 = 1_000_000;

pub fn build_moves(node: &Node) -> BuildResult<Vec<MoveRule>> {
    Ok(node.build_all(Rule::move_group, build_move_group)?.concat())
}

fn build_move_group(node: &Node) -> BuildResult<Vec<MoveRule>> {
    let (mode, offsets) = match node.get_child(0).get_rule() {
        Rule::kw_rook => (Mode::Ride, Offset::ORTHOGONAL.into()),
        Rule::kw_bishop => (Mode::Ride, expand_symmetries(&[(1, 1)])),
        Rule::kw_queen => (Mode::Ride, list_king_offsets()),
        _ => (
            node.build_optional(Rule::move_mode, build_mode)?.unwrap_or(Mode::Step),
            node.build_optional(Rule::directions, build_directions)?.unwrap_or(Offset::ORTHOGONAL.into()),
        ),
    };
    Ok(offsets.into_iter().map(|direction| MoveRule { mode, direction }).collect())
}

fn build_mode(node: &Node) -> BuildResult<Mode> {
    match node.get_child(0).get_rule() {
        Rule::kw_ride => Ok(Mode::Ride),
        Rule::kw_slide => Ok(Mode::Slide),
        _ => build_jump(node),
    }
}

fn build_jump(node: &Node) -> BuildResult<Mode> {
    let build_length = |length: &Node| {
        length
            .build_optional(Rule::unsigned_integer, |steps| Ok(build_offset_component(steps)?.unsigned_abs()))
    };
    match node.build_pair(Rule::jump_length, build_length)? {
        (Some(min), Some(max)) if min > max => Err(node
            .make_error(format!("empty jump range: start {min} exceeds end {max}"), "descending range")
            .with_help(format!("write `jump {max}..{min}`"))),
        (_, Some(0)) => {
            Err(node.make_error("invalid jump length 0: the minimum is 1", "a move must end on another cell"))
        }
        (min, max) => Ok(Mode::Jump { min_span: min.map(|steps| steps.max(1)), max_span: max }),
    }
}

pub fn build_directions(node: &Node) -> BuildResult<Vec<Offset>> {
    Ok(node.build_all(Rule::direction_set, build_direction_set)?.concat())
}

fn build_direction_set(node: &Node) -> BuildResult<Vec<Offset>> {
    let first = node.get_child(0);
    Ok(match first.get_rule() {
        Rule::kw_orthogonal => Offset::ORTHOGONAL.into(),
        Rule::kw_diagonal => expand_symmetries(&[(1, 1)]),
        Rule::kw_king => list_king_offsets(),
        Rule::kw_knight => expand_symmetries(&[(1, 2)]),
        Rule::kw_leaper => expand_symmetries(&[build_offset(&node.get_child(1))?]),
        _ => vec![build_direction(&first)?],
    })
}

fn list_king_offsets() -> Vec<Offset> {
    expand_symmetries(&[(0, 1), (1, 1)])
}

/// The distinct rotations and reflections of `base_offsets`, in row-major order.
fn expand_symmetries(base_offsets: &[(i32, i32)]) -> Vec<Offset> {
    let mut offsets: Vec<_> = base_offsets
        .iter()
        .flat_map(|&(rows, columns)| [(rows, columns), (columns, rows)])
        .flat_map(|(rows, columns)| [(rows, columns), (rows, -columns), (-rows, columns), (-rows, -columns)])
        .map(|(rows, columns)| Offset::new(rows, columns))
        .collect();
    offsets.sort();
    offsets.dedup();
    offsets
}

pub fn build_direction(node: &Node) -> BuildResult<Offset> {
    let first = node.get_child(0);
    Ok(match first.get_rule() {
        Rule::kw_up => Offset::UP,
        Rule::kw_down => Offset::DOWN,
        Rule::kw_left => Offset::LEFT,
        Rule::kw_right => Offset::RIGHT,
        Rule::kw_up_left => Offset::new(-1, -1),
        Rule::kw_up_right => Offset::new(-1, 1),
        Rule::kw_down_left => Offset::new(1, -1),
        Rule::kw_down_right => Offset::new(1, 1),
        _ => build_offset(&first).map(|(rows, columns)| Offset::new(rows, columns))?,
    })
}

fn build_offset(node: &Node) -> BuildResult<(i32, i32)> {
    match node.build_pair(Rule::integer, build_offset_component)? {
        (0, 0) => Err(node
            .make_error("(0, 0) is not a direction", "a move must end on another cell")
            .with_help("an offset is (rows down, columns right), such as `(1, -2)`")),
        components => Ok(components),
    }
}

fn build_offset_component(node: &Node) -> BuildResult<i32> {
    node.get_text().parse().ok().filter(|steps: &i32| steps.unsigned_abs() <= MAX_OFFSET).ok_or_else(|| {
        let text = truncate_line(node.get_text());
        let message = format!("{text} exceeds the limit of {MAX_OFFSET} for an offset or jump");
        node.make_error(message, "out of range")
    })
}

/// Parses a string of directions such as `"DDRR"`. `wildcard` is the value of `?`, or `None` to reject it.
pub fn build_direction_string<T: From<Offset> + Copy>(
    node: &Node,
    wildcard: Option<T>,
) -> BuildResult<Vec<T>> {
    let parse_letter = |(index, letter): (usize, char)| match (letter.to_ascii_uppercase(), wildcard) {
        ('U', _) => Ok(Offset::UP.into()),
        ('D', _) => Ok(Offset::DOWN.into()),
        ('L', _) => Ok(Offset::LEFT.into()),
        ('R', _) => Ok(Offset::RIGHT.into()),
        ('?', Some(wildcard)) => Ok(wildcard),
        _ => {
            let mut span = node.get_span();
            let start = span.range.start + 1 + index;
            span.range = start..start + letter.len_utf8();
            let wildcard_help = if wildcard.is_some() { ", or ? for any" } else { "" };
            Err(Diagnostic::new_error(format!("invalid direction letter '{letter}'"))
                .with_label(&span, "unknown letter")
                .with_help(format!("write U, D, L or R for up, down, left or right{wildcard_help}")))
        }
    };
    node.get_string_contents()
        .char_indices()
        .filter(|(_, letter)| !letter.is_whitespace())
        .map(parse_letter)
        .collect()
}

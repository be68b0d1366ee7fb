//! Builds cell sets and positions.

use super::node::{BuildResult, Node};
use super::number::{build_integer, build_integer_range};
use crate::syntax::ast::{CellAtom, CellTerm, Cells, Filter, Position, Spanned};
use crate::syntax::grammar::Rule;

pub fn build_cells(node: &Node) -> BuildResult<Cells> {
    for (term, comma) in node.filter_children(Rule::cell_term).zip(node.filter_children(Rule::comma)) {
        if term.filter_children(Rule::filter).any(|filter| filter.has_child(Rule::kw_except)) {
            return Err(comma
                .make_error("ambiguous comma after `except`", "the next term could be excluded or included")
                .with_help(
                    "to exclude it too, replace the comma with `except`; to include it, put it first",
                ));
        }
    }
    Ok(node.attach_span(node.build_all(Rule::cell_term, build_term)?))
}

pub fn build_position(node: &Node) -> BuildResult<Spanned<Position>> {
    let (row, column) = build_integer_range(node)?;
    Ok(node.attach_span(Position { row, column }))
}

fn build_term(node: &Node) -> BuildResult<CellTerm> {
    let build_filter = |node: &Node| {
        let kind = if node.has_child(Rule::kw_in) { Filter::In } else { Filter::Except };
        Ok((kind, build_atom(&node.get_child(1))?))
    };
    Ok(CellTerm {
        base: build_atom(&node.get_child(0))?,
        filters: node.build_all(Rule::filter, build_filter)?,
    })
}

fn build_atom(node: &Node) -> BuildResult<Spanned<CellAtom>> {
    let first = node.get_child(0);
    Ok(node.attach_span(match first.get_rule() {
        Rule::rectangle => build_rectangle(&first)?,
        Rule::label_range => {
            let (low, high) =
                first.build_pair(Rule::string, |text| Ok(text.get_string_contents().to_owned()))?;
            if first.has_child(Rule::dot_dot) {
                CellAtom::LabelRange(low, high)
            } else {
                CellAtom::Label(low)
            }
        }
        Rule::integer_range => {
            let (low, high) = build_integer_range(&first)?;
            CellAtom::NumberRange(low, high)
        }
        Rule::kw_row => CellAtom::Row(build_integer(&node.get_child(1))?),
        Rule::kw_column => CellAtom::Column(build_integer(&node.get_child(1))?),
        Rule::kw_top => CellAtom::Top,
        Rule::kw_bottom => CellAtom::Bottom,
        Rule::kw_left => CellAtom::Left,
        Rule::kw_right => CellAtom::Right,
        Rule::kw_border => CellAtom::Border,
        Rule::kw_top_left => CellAtom::TopLeft,
        Rule::kw_top_right => CellAtom::TopRight,
        Rule::kw_bottom_left => CellAtom::BottomLeft,
        Rule::kw_bottom_right => CellAtom::BottomRight,
        Rule::kw_any | Rule::kw_all => CellAtom::All,
        _ => first.panic_unexpected(),
    }))
}

fn build_rectangle(node: &Node) -> BuildResult<CellAtom> {
    let ((top, bottom), (left, right)) =
        node.build_pair(Rule::integer_range, |axis| match build_integer_range(axis)? {
            (low, high) if low > high => Err(axis
                .make_error(
                    format!("empty range: start {low} exceeds end {high}"),
                    "the rectangle contains no cells",
                )
                .with_help(format!("write `{high}..{low}`"))),
            bounds => Ok(bounds),
        })?;
    Ok(CellAtom::Rectangle(Position { row: top, column: left }, Position { row: bottom, column: right }))
}

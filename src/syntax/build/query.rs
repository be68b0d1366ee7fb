//! Builds queries and their modifiers.

use super::cells::build_position;
use super::moves::build_direction_string;
use super::node::{BuildResult, Node};
use super::number::build_unsigned_integer;
use crate::diagnostic::Diagnostic;
use crate::ir::Objective;
use crate::syntax::ast::{ExpectedAnswer, Prefix, Query, QueryKind, Spanned};
use crate::syntax::formatting::quote_code;
use crate::syntax::grammar::Rule;
use crate::syntax::keywords::get_first_word;

pub fn build_query(node: &Node) -> BuildResult<Query> {
    let prefix = node.find_child(Rule::prefix).map(|prefix| {
        prefix.attach_span(match prefix.get_child(0).get_rule() {
            Rule::kw_explain => Prefix::Explain,
            Rule::kw_trace => Prefix::Trace,
            _ => Prefix::Compare,
        })
    });
    let kind_node = node.get_child(usize::from(prefix.is_some()));
    let mut query =
        Query { prefix, kind: kind_node.attach_span(build_query_kind(&kind_node)?), expect: None };
    // A leading `shortest` is the query itself, but in `list shortest 3` it is a modifier.
    let mut seen: Vec<_> =
        kind_node.iterate_children().skip(1).filter(|child| child.get_rule() == Rule::objective).collect();
    for modifier in node.filter_children(Rule::modifier) {
        let keyword = modifier.get_child(0);
        if let Some(previous) = seen.iter().find(|previous| previous.get_rule() == keyword.get_rule()) {
            let text = keyword.get_text().trim_end();
            return Err(keyword
                .make_error(format!("duplicate modifier `{text}`"), "second occurrence")
                .with_label(&previous.get_span(), "first occurrence")
                .with_help("keep one, or write two queries"));
        }
        apply_modifier(&mut query, &modifier)?;
        seen.push(keyword);
    }
    Ok(query)
}

fn build_objective(node: &Node) -> Objective {
    if node.has_child(Rule::kw_shortest) { Objective::Shortest } else { Objective::Longest }
}

fn build_query_kind(node: &Node) -> BuildResult<QueryKind> {
    let keyword = node.get_child(0);
    let objective = node.find_child(Rule::objective).as_ref().map(build_objective);
    Ok(match keyword.get_rule() {
        Rule::kw_find => QueryKind::Find,
        Rule::kw_list => QueryKind::List {
            limit: node.build_optional(Rule::unsigned_integer, build_unsigned_integer)?,
            objective,
        },
        Rule::kw_count => QueryKind::Count { objective, by_length: false, modulus: None, undirected: None },
        Rule::objective => QueryKind::Optimum(build_objective(&keyword)),
        Rule::kw_sample => QueryKind::Sample {
            sample_count: node.build_optional(Rule::unsigned_integer, build_unsigned_integer)?,
            objective,
        },
        Rule::kw_heatmap => QueryKind::Heatmap { objective },
        Rule::kw_reach => QueryKind::Reach,
        Rule::kw_verify => match node.find_child(Rule::string) {
            Some(text) => QueryKind::VerifyMoves(build_direction_string(&text, None)?),
            None => QueryKind::VerifyCells(node.build_all(Rule::position, build_position)?),
        },
        Rule::kw_show => QueryKind::Show,
        _ => keyword.panic_unexpected(),
    })
}

fn apply_modifier(query: &mut Query, modifier: &Node) -> BuildResult<()> {
    use QueryKind::{Count, Heatmap, List, Sample};
    let keyword = modifier.get_child(0);
    match (keyword.get_rule(), &mut query.kind.item) {
        (Rule::kw_expect, _) => {
            query.expect = Some(build_expected_answer(&modifier.get_child(1), &query.kind)?)
        }
        (
            Rule::objective,
            List { objective, .. }
            | Count { objective, .. }
            | Sample { objective, .. }
            | Heatmap { objective },
        ) => {
            *objective = Some(build_objective(&keyword));
        }
        (Rule::kw_by, Count { by_length, .. }) => *by_length = true,
        (Rule::kw_mod, Count { modulus, .. }) => *modulus = Some(build_modulus(&modifier.get_child(1))?),
        (Rule::kw_undirected, Count { undirected, .. }) => *undirected = Some(modifier.get_span()),
        _ => return Err(diagnose_invalid_modifier(modifier, &query.kind)),
    }
    Ok(())
}

fn diagnose_invalid_modifier(modifier: &Node, query: &Spanned<QueryKind>) -> Diagnostic {
    let modifier_text = modifier.get_text().trim_end();
    let help = if modifier.has_child(Rule::objective) {
        format!(
            "`{modifier_text}` is a query of its own; it also follows `list`, `count`, `sample` or `heatmap`"
        )
    } else {
        format!("only `count` accepts it: `count {modifier_text}`")
    };
    let keyword = get_first_word(query.span.get_text());
    modifier
        .make_error(format!("modifier `{modifier_text}` does not apply to `{keyword}`"), "invalid modifier")
        .with_label(&query.span, "the query")
        .with_help(help)
}

fn build_modulus(node: &Node) -> BuildResult<Spanned<u64>> {
    match build_unsigned_integer(node)? {
        0 => Err(node.make_error("`mod 0` would divide by zero", "the modulus must be at least 1")),
        modulus => Ok(node.attach_span(modulus)),
    }
}

/// Builds the argument of `expect`, rejecting a type of answer that `query` cannot return.
fn build_expected_answer(node: &Node, query: &Spanned<QueryKind>) -> BuildResult<Spanned<ExpectedAnswer>> {
    let answer = match node.get_child(0).get_rule() {
        Rule::kw_path => ExpectedAnswer::Path,
        Rule::kw_none => ExpectedAnswer::None,
        _ => ExpectedAnswer::Number(node.get_text().to_owned()),
    };
    let is_number = matches!(answer, ExpectedAnswer::Number(_));
    let (is_possible, help) = match query.item {
        QueryKind::Find | QueryKind::VerifyMoves(_) | QueryKind::VerifyCells(_) => {
            (!is_number, "write `expect path` or `expect none`")
        }
        QueryKind::Optimum(_) => {
            (answer != ExpectedAnswer::Path, "write its cost, as in `expect 12`, or `expect none`")
        }
        QueryKind::Show => (false, "`show` has no answer to check"),
        _ => (is_number, "its answer is a number, as in `expect 12` or `expect 0`"),
    };
    if is_possible {
        return Ok(node.attach_span(answer));
    }
    let (keyword, text) = (get_first_word(query.span.get_text()), quote_code(node.get_text()));
    Err(node
        .make_error(format!("`{keyword}` cannot return the expected answer {text}"), "wrong type of answer")
        .with_label(&query.span, "the query")
        .with_help(help))
}

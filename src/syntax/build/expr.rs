//! Builds expression trees.

use super::cells::build_cells;
use super::moves::build_directions;
use super::node::{BuildResult, Node};
use super::number::build_integer;
use crate::diagnostic::Span;
use crate::ir::Operator;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::grammar::Rule;

/// Bounds the depth of the tree, so that recursive traversals cannot overflow the stack.
const MAX_OPERATORS: usize = 1000;

pub fn build_expression(node: &Node) -> BuildResult<Expr> {
    check_operator_count(node)?;
    build_subtree(node)
}

pub fn check_operator_count(node: &Node) -> BuildResult<()> {
    let is_operator = |node: &Node| {
        to_operator(node.get_rule()).is_some() || matches!(node.get_rule(), Rule::kw_not | Rule::kw_abs)
    };
    match node.iterate_descendants().filter(is_operator).nth(MAX_OPERATORS) {
        Some(excess) => Err(excess.make_error(
            format!("expression exceeds the limit of {MAX_OPERATORS} operators"),
            format!("operator number {}", MAX_OPERATORS + 1),
        )),
        None => Ok(()),
    }
}

fn to_operator(rule: Rule) -> Option<Operator> {
    Some(match rule {
        Rule::multiply => Operator::Multiply,
        Rule::divide => Operator::Divide,
        Rule::remainder => Operator::Remainder,
        Rule::plus => Operator::Add,
        Rule::minus => Operator::Subtract,
        Rule::equal => Operator::Equal,
        Rule::not_equal => Operator::NotEqual,
        Rule::less => Operator::Less,
        Rule::less_or_equal => Operator::LessOrEqual,
        Rule::greater => Operator::Greater,
        Rule::greater_or_equal => Operator::GreaterOrEqual,
        Rule::kw_and => Operator::And,
        Rule::kw_or => Operator::Or,
        _ => return None,
    })
}

fn build_subtree(node: &Node) -> BuildResult<Expr> {
    match node.get_rule() {
        Rule::operand => build_operand(node),
        Rule::logical_not => build_unary(node, ExprKind::Not),
        Rule::unary => build_unary(node, ExprKind::Negate),
        _ => build_binary(node),
    }
}

fn join_spans(first: &Span, last: &Span) -> Span {
    Span { range: first.range.start..last.range.end, ..first.clone() }
}

/// Builds an operand under zero or more repetitions of one prefix operator.
fn build_unary(node: &Node, apply: fn(Box<Expr>) -> ExprKind) -> BuildResult<Expr> {
    let mut children = node.iterate_children().rev();
    let inner = build_subtree(&children.next().expect("the grammar requires an operand"))?;
    Ok(children.fold(inner, |inner, operator_node| Expr {
        span: join_spans(&operator_node.get_span(), &inner.span),
        item: apply(Box::new(inner)),
    }))
}

/// Builds a left-associative chain of operators of equal precedence.
fn build_binary(node: &Node) -> BuildResult<Expr> {
    let mut left = build_subtree(&node.get_child(0))?;
    let mut children = node.iterate_children().skip(1);
    while let (Some(operator_node), Some(right)) = (children.next(), children.next()) {
        let operator =
            to_operator(operator_node.get_rule()).unwrap_or_else(|| operator_node.panic_unexpected());
        let right = build_subtree(&right)?;
        let span = join_spans(&left.span, &right.span);
        left = Expr { span, item: ExprKind::Binary(operator, Box::new(left), Box::new(right)) };
    }
    Ok(left)
}

fn build_operand(node: &Node) -> BuildResult<Expr> {
    let first = node.get_child(0);
    Ok(node.attach_span(match first.get_rule() {
        Rule::unsigned_integer => ExprKind::Number(build_integer(&first)?),
        Rule::left_paren => build_subtree(&node.get_child(1))?.item,
        Rule::kw_abs => ExprKind::Abs(Box::new(build_subtree(&node.get_child(2))?)),
        Rule::kw_here => {
            node.build_optional(Rule::cells, build_cells)?.map_or(ExprKind::Here, ExprKind::HereIs)
        }
        Rule::kw_next => {
            node.build_optional(Rule::cells, build_cells)?.map_or(ExprKind::Next, ExprKind::NextIs)
        }
        Rule::kw_going => ExprKind::Going(build_directions(&node.get_child(1))?),
        Rule::kw_move => ExprKind::Move,
        Rule::kw_span => ExprKind::Span,
        Rule::kw_linked => ExprKind::Linked,
        Rule::kw_turning => ExprKind::Turning,
        Rule::kw_reversing => ExprKind::Reversing,
        _ => first.panic_unexpected(),
    }))
}

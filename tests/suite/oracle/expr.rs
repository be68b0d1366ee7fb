//! Expressions over one move of a walk.

use std::fmt;

use super::moves::Direction;
use super::set::Set;
use super::walk::Walk;

#[derive(Clone)]
pub enum Expr {
    Number(i64),
    Here,
    Next,
    Move,
    Span,
    Linked,
    Turning,
    Reversing,
    HereIs(Set),
    NextIs(Set),
    Going(Direction),
    Abs(Box<Expr>),
    Not(Box<Expr>),
    /// The operator is kept as it is written.
    Binary(Box<Expr>, &'static str, Box<Expr>),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

impl Expr {
    /// The value for the move of `walk` at `index`.
    pub fn evaluate_move(&self, walk: &Walk, index: usize) -> i64 {
        let current_move = walk.moves[index];
        match self {
            Self::Number(number) => *number,
            Self::Here => walk.puzzle.get_value(current_move.from),
            Self::Next => walk.puzzle.get_value(current_move.to),
            Self::Move => index as i64 + 1,
            Self::Span => current_move.span,
            Self::Linked => current_move.is_link.into(),
            Self::Turning => walk.is_turn(index).into(),
            Self::Reversing => walk.is_reversal(index).into(),
            Self::HereIs(set) => set.contains(current_move.from).into(),
            Self::NextIs(set) => set.contains(current_move.to).into(),
            Self::Going(direction) => direction.list_offsets().contains(&current_move.direction).into(),
            Self::Abs(inner) => inner.evaluate_move(walk, index).abs(),
            Self::Not(inner) => (inner.evaluate_move(walk, index) == 0).into(),
            Self::Binary(left, operator, right) => {
                apply_operator(left.evaluate_move(walk, index), operator, right.evaluate_move(walk, index))
            }
        }
    }

    pub fn reads_history(&self) -> bool {
        match self {
            Self::Move | Self::Turning | Self::Reversing => true,
            Self::Abs(inner) | Self::Not(inner) => inner.reads_history(),
            Self::Binary(left, _, right) => left.reads_history() || right.reads_history(),
            _ => false,
        }
    }

    fn get_precedence(&self) -> Precedence {
        match self {
            Self::Binary(_, "or", _) => Precedence::Or,
            Self::Binary(_, "and", _) => Precedence::And,
            Self::Not(_) => Precedence::Not,
            Self::Binary(_, "+" | "-", _) => Precedence::Sum,
            Self::Binary(_, "*" | "/" | "%", _) => Precedence::Product,
            Self::Binary(..) | Self::HereIs(_) | Self::NextIs(_) | Self::Going(_) => Precedence::Comparison,
            _ => Precedence::Atom,
        }
    }

    fn format_operand(&self, needs_parentheses: bool) -> String {
        if needs_parentheses { format!("({self})") } else { self.to_string() }
    }
}

fn apply_operator(left: i64, operator: &str, right: i64) -> i64 {
    let quotient = || (left as f64 / right as f64).floor() as i64;
    match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => quotient(),
        "%" => left - right * quotient(),
        "=" | "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "and" => (left != 0 && right != 0).into(),
        "or" => (left != 0 || right != 0).into(),
        _ => unreachable!("{operator} is not an operator"),
    }
}

/// Prints minimal parentheses, which tests the parser's operator precedence.
impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let precedence = self.get_precedence();
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Here => f.write_str("here"),
            Self::Next => f.write_str("next"),
            Self::Move => f.write_str("move"),
            Self::Span => f.write_str("span"),
            Self::Linked => f.write_str("linked"),
            Self::Turning => f.write_str("turning"),
            Self::Reversing => f.write_str("reversing"),
            Self::HereIs(set) => write!(f, "here is {set}"),
            Self::NextIs(set) => write!(f, "next is {set}"),
            Self::Going(direction) => write!(f, "going {direction}"),
            Self::Abs(inner) => write!(f, "abs({inner})"),
            Self::Not(inner) => {
                write!(f, "not {}", inner.format_operand(inner.get_precedence() < precedence))
            }
            Self::Binary(left, operator, right) => {
                let is_chained = precedence == Precedence::Comparison && left.get_precedence() == precedence;
                let left = left.format_operand(left.get_precedence() < precedence || is_chained);
                write!(f, "{left} {operator} {}", right.format_operand(right.get_precedence() <= precedence))
            }
        }
    }
}

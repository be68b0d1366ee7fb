//! Evaluates an expression on one move.

use super::ast::{Expr, Operator};
use crate::grid::Grid;
use crate::ir::fault::FaultKind;
use crate::ir::step::{History, Move};
use crate::ir::values::Values;

impl Expr {
    pub fn evaluate(
        &self,
        grid: &Grid,
        values: &Values,
        step: &Move,
        history: History,
    ) -> Result<i64, FaultKind> {
        let Move { from, to, stride } = *step;
        let evaluate = |expr: &Self| expr.evaluate(grid, values, step, history);
        let checked = match self {
            Self::Number(number) => Some(*number),
            Self::Here => Some(values.get_value(grid, from)),
            Self::Next => Some(values.get_value(grid, to)),
            Self::HereIn(cells) => Some(cells.contains(from).into()),
            Self::NextIn(cells) => Some(cells.contains(to).into()),
            Self::Move => Some(history.move_count as i64 + 1),
            Self::Span => Some(stride.span.into()),
            Self::Going(directions) => Some(directions.contains(&stride.direction).into()),
            Self::Linked => Some(stride.is_link.into()),
            Self::Turning => Some(history.is_turning(stride.direction).into()),
            Self::Reversing => Some((history.heading == Some(-stride.direction)).into()),
            Self::Negate(inner) => evaluate(inner)?.checked_neg(),
            Self::Abs(inner) => evaluate(inner)?.checked_abs(),
            Self::Not(inner) => Some((evaluate(inner)? == 0).into()),
            Self::Binary(operator, left, right) => match (operator, evaluate(left)?) {
                // The left side may guard the right, as in `next > 0 and here % next = 0`.
                (Operator::And, 0) => Some(0),
                (Operator::Or, left) if left != 0 => Some(1),
                (_, left) => match (operator, evaluate(right)?) {
                    (Operator::Divide | Operator::Remainder, 0) => {
                        return Err(FaultKind::DivisionByZero { from, to });
                    }
                    (_, right) => operator.apply(left, right),
                },
            },
        };
        checked.ok_or(FaultKind::Overflow { from, to })
    }
}

impl Operator {
    /// `None` on overflow. A divisor is not 0.
    pub(super) fn apply(self, left: i64, right: i64) -> Option<i64> {
        let is_rounded_up = || left.wrapping_rem(right) != 0 && (left < 0) != (right < 0);
        Some(match self {
            Self::Multiply => left.checked_mul(right)?,
            Self::Divide => left.checked_div(right)? - i64::from(is_rounded_up()),
            Self::Remainder => left.wrapping_rem(right) + if is_rounded_up() { right } else { 0 },
            Self::Add => left.checked_add(right)?,
            Self::Subtract => left.checked_sub(right)?,
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_rounds_down() {
        assert_eq!(Operator::Divide.apply(-7, 2), Some(-4));
        assert_eq!(Operator::Remainder.apply(-7, 2), Some(1));
        assert_eq!(Operator::Remainder.apply(7, -2), Some(-1));
        assert_eq!(Operator::Divide.apply(i64::MIN, -1), None);
        assert_eq!(Operator::Remainder.apply(i64::MIN, -1), Some(0));
    }
}

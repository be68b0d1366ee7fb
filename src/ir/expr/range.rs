//! Interval arithmetic, which often proves that an expression cannot fault.

use super::ast::{Expr, Operator};
use crate::ir::values::Values;

impl Expr {
    /// A lower and an upper bound on its value. `None` if it might overflow or divide by zero.
    pub fn compute_range(&self, values: &Values) -> Option<[i64; 2]> {
        let values = if self.contains_node(&mut |node| matches!(node, Self::Here | Self::Next)) {
            values.get_range()
        } else {
            [0, 0]
        };
        self.compute_range_from(values)
    }

    fn compute_range_from(&self, values: [i64; 2]) -> Option<[i64; 2]> {
        match self {
            Self::Number(number) => Some([*number; 2]),
            Self::Here | Self::Next => Some(values),
            Self::Move => Some([1, i64::MAX]),
            Self::Span => Some([1, u32::MAX.into()]),
            Self::HereIn(_)
            | Self::NextIn(_)
            | Self::Going(_)
            | Self::Linked
            | Self::Turning
            | Self::Reversing => Some([0, 1]),
            Self::Not(inner) => inner.compute_range_from(values).and(Some([0, 1])),
            Self::Negate(inner) => {
                Operator::Subtract.compute_range([0, 0], inner.compute_range_from(values)?)
            }
            Self::Abs(inner) => {
                let [min, max] = inner.compute_range_from(values)?;
                Some([0, min.checked_abs()?.max(max.checked_abs()?)])
            }
            Self::Binary(operator, left, right) => {
                operator.compute_range(left.compute_range_from(values)?, right.compute_range_from(values)?)
            }
        }
    }
}

impl Operator {
    fn compute_range(self, left: [i64; 2], right: [i64; 2]) -> Option<[i64; 2]> {
        match self {
            Self::Divide | Self::Remainder if right[0] <= 0 && right[1] >= 0 => None,
            Self::Remainder => Some([right[0].min(0), right[1].max(0)]),
            // These are monotone in each operand, so their extremes are at the corners.
            Self::Multiply | Self::Divide | Self::Add | Self::Subtract => {
                let mut corners =
                    left.into_iter().flat_map(|left| right.map(|right| self.apply(left, right)));
                corners.try_fold([i64::MAX, i64::MIN], |[min, max], corner| {
                    Some([min.min(corner?), max.max(corner?)])
                })
            }
            _ => Some([0, 1]),
        }
    }
}

//! The cost model. Costs are integers, so paths of equal cost tie exactly.

use super::expr::Expr;
use super::fault::Origin;

/// The `cost` setting.
#[derive(Clone, Debug)]
pub struct CostModel {
    pub cost: Cost,
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cost {
    /// Each move costs this.
    PerMove(Expr),
    /// Each cell costs 1, the first too.
    Cells,
    /// Each cell costs its value, the first too.
    Values,
    /// Each move costs its straight-line length, in fixed point.
    Distance,
}

/// A distance of 1.
const DISTANCE_UNIT: u64 = 1 << 32;

impl Default for CostModel {
    fn default() -> Self {
        Self { cost: Cost::PerMove(Expr::Number(1)), origin: None }
    }
}

impl CostModel {
    pub fn get_expr(&self) -> Option<&Expr> {
        match &self.cost {
            Cost::PerMove(expr) => Some(expr),
            _ => None,
        }
    }

    /// Whether a path costs its number of moves.
    pub fn is_move_count(&self) -> bool {
        self.cost == Self::default().cost
    }

    /// Whether a move's cost depends on the moves before it.
    pub fn reads_history(&self) -> bool {
        self.get_expr().is_some_and(Expr::reads_history)
    }

    /// The cost that the user reads as 1.
    #[inline]
    pub fn get_unit(&self) -> u64 {
        if matches!(self.cost, Cost::Distance) { DISTANCE_UNIT } else { 1 }
    }
}

//! The cost of a start, of a move and of a path.

use super::cost::Cost;
use super::fault::{Fault, FaultKind};
use super::puzzle::Puzzle;
use super::step::{History, Move};
use crate::grid::Cell;

impl Puzzle {
    #[inline]
    pub fn get_value(&self, cell: Cell) -> i64 {
        self.values.get_value(&self.grid, cell)
    }

    /// The cost of a path of no moves. A loop pays for its first cell when it closes.
    pub fn get_start_cost(&self, start: Cell) -> Result<u64, Fault> {
        match self.cost_model.cost {
            Cost::Cells if !self.is_loop() => Ok(1),
            Cost::Values if !self.is_loop() => self.check_cost(start, self.get_value(start)),
            _ => Ok(0),
        }
    }

    pub fn get_move_cost(&self, step: &Move, history: History) -> Result<u64, Fault> {
        match &self.cost_model.cost {
            Cost::PerMove(expr) => {
                let cost = expr
                    .evaluate(&self.grid, &self.values, step, history)
                    .map_err(|kind| kind.with_origin(self.cost_model.origin))?;
                self.check_cost(step.to, cost)
            }
            Cost::Cells => Ok(1),
            Cost::Values => self.check_cost(step.to, self.get_value(step.to)),
            Cost::Distance => {
                let squared_length = self.get_topology().get_squared_distance(step.stride.direction);
                let length = compute_fixed_point_root(squared_length, self.cost_model.get_unit());
                length.checked_mul(step.stride.span.into()).ok_or_else(|| self.create_overflow_fault())
            }
        }
    }

    /// The sum of two costs. The top bit stays clear, so that tables can reserve a sentinel.
    #[inline]
    pub fn add_costs(&self, left: u64, right: u64) -> Result<u64, Fault> {
        left.checked_add(right)
            .filter(|&sum| sum <= i64::MAX as u64)
            .ok_or_else(|| self.create_overflow_fault())
    }

    fn create_overflow_fault(&self) -> Fault {
        FaultKind::CostOverflow.with_origin(self.cost_model.origin)
    }

    fn check_cost(&self, cell: Cell, cost: i64) -> Result<u64, Fault> {
        u64::try_from(cost)
            .map_err(|_| FaultKind::NegativeCost { cell, cost }.with_origin(self.cost_model.origin))
    }
}

/// The root k√m of `square`, with m square-free, as k times the fixed-point √m. Paths of the same exact
/// length therefore have the same cost.
fn compute_fixed_point_root(square: u64, unit: u64) -> u64 {
    let (mut coefficient, mut radicand, mut cofactor) = (1, 1, square);
    let mut factor = 2;
    while factor * factor * factor <= cofactor {
        while cofactor % (factor * factor) == 0 {
            cofactor /= factor * factor;
            coefficient *= factor;
        }
        if cofactor % factor == 0 {
            cofactor /= factor;
            radicand *= factor;
        }
        factor += 1;
    }
    // The cofactor has at most two prime factors, so it is a square or square-free.
    if cofactor.isqrt().pow(2) == cofactor {
        coefficient *= cofactor.isqrt();
    } else {
        radicand *= cofactor;
    }
    let twice_the_root = (4 * u128::from(radicand) * u128::from(unit).pow(2)).isqrt();
    coefficient * twice_the_root.div_ceil(2) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_with_one_root_are_exact_multiples() {
        let length = |rows: i64, columns: i64| {
            compute_fixed_point_root((rows * rows + columns * columns) as u64, 1 << 32)
        };
        assert_eq!(length(3, 4), 5 << 32);
        assert_eq!(length(1, 7), 5 * length(1, 1));
        assert_eq!(length(-997, 1994), 997 * length(1, 2));
        assert_eq!(length(1, 1), (2f64.sqrt() * 2f64.powi(32)).round() as u64);
    }
}

//! Converts costs, which are fixed-point integers under `cost distance`, to numbers and text.

use core::fmt::NumBuffer;

use super::Job;

/// Distances are printed to eight decimals.
const SCALE: u128 = 100_000_000;

impl Job {
    /// A cost, from a path or from `reach`, as a number.
    ///
    /// ```
    /// let job = &gridwalk::load("grid 2 x 3; moves king; cost distance; shortest")?.jobs[0];
    /// let cost = job.answer(&Default::default())?.path().unwrap().cost;
    /// assert!((job.cost(cost) - (1.0 + 2f64.sqrt())).abs() < 1e-9);
    /// assert_eq!(job.cost_text(cost), "2.41421356");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost(&self, cost: u64) -> f64 {
        cost as f64 / self.puzzle.cost_model.get_unit() as f64
    }

    /// A cost as it is printed.
    pub fn cost_text(&self, cost: u64) -> String {
        let mut text = String::new();
        self.push_cost(&mut text, cost);
        text
    }

    /// Appends [`cost_text`](Self::cost_text) to `text`, without allocating.
    pub(crate) fn push_cost(&self, text: &mut String, cost: u64) {
        let (unit, mut buffer) = (self.puzzle.cost_model.get_unit(), NumBuffer::new());
        if unit == 1 {
            return text.push_str(cost.format_into(&mut buffer));
        }
        let scaled = (u128::from(cost) * SCALE + u128::from(unit / 2)) / u128::from(unit);
        text.push_str(((scaled / SCALE) as u64).format_into(&mut buffer));
        // A leading 1 preserves the zeros after the decimal point.
        let decimals = ((SCALE + scaled % SCALE) as u64).format_into(&mut buffer)[1..].trim_end_matches('0');
        if !decimals.is_empty() {
            text.extend([".", decimals]);
        }
    }
}

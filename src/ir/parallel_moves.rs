//! Parallel moves, which join the same two cells, count as one. This chooses that one.

use hashbrown::HashMap;

use super::{Constraint, Expr, Fault, History, Move, Puzzle};
use crate::grid::Cell;

/// The lowest priority is kept; of equal ones, the first written.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// Evaluating the move is an error, which the caller must get to report.
    Faulty,
    Allowed {
        cost: u64,
        is_unlinked: bool,
    },
    /// Kept only if every parallel move is forbidden, so that `verify` can name the rule.
    Forbidden,
}

impl Puzzle {
    /// Whether `step` satisfies every history-free `step` rule.
    pub fn passes_filters(&self, step: &Move) -> Result<bool, Fault> {
        for constraint in &self.constraints {
            if let Some(filter) = constraint.get_move_filter()
                && filter
                    .evaluate(&self.grid, &self.values, step, History::default())
                    .map_err(|kind| kind.with_origin(constraint.origin))?
                    == 0
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a longer jump between two cells can be preferable to a shorter one in the same direction.
    pub(super) fn can_prefer_longer_span(&self) -> bool {
        let cost = self.cost_model.get_expr().filter(|&cost| *cost != Expr::Span && !cost.reads_history());
        let mut exprs = self.constraints.iter().filter_map(Constraint::get_move_filter).chain(cost);
        exprs.any(|expr| expr.contains_node(&mut |node| *node == Expr::Span))
    }

    /// Keeps one of `moves` to each cell, at its own index in the order.
    pub(super) fn merge_parallel_moves(&self, moves: &mut Vec<Move>) {
        // Most cells have a few moves to distinct cells, and a hash map would cost more than generating them.
        let is_repeat = |index: usize| moves[..index].iter().any(|earlier| earlier.to == moves[index].to);
        if moves.len() <= 16 && !(0..moves.len()).any(is_repeat) {
            return;
        }
        let mut kept_indices =
            HashMap::<Cell, usize>::with_capacity(moves.len().min(self.get_shape().area()));
        for (index, step) in moves.iter().enumerate() {
            let kept_index = kept_indices.entry(step.to).or_insert(index);
            if *kept_index != index && self.get_priority(step) < self.get_priority(&moves[*kept_index]) {
                *kept_index = index;
            }
        }
        if kept_indices.len() < moves.len() {
            let mut indices = 0..;
            moves.retain(|step| indices.next() == Some(kept_indices[&step.to]));
        }
    }

    fn get_priority(&self, step: &Move) -> Priority {
        let cost = match self.passes_filters(step) {
            Ok(false) => return Priority::Forbidden,
            Ok(true) if self.cost_model.reads_history() => Ok(0),
            Ok(true) => self.get_move_cost(step, History::default()),
            Err(fault) => Err(fault),
        };
        cost.map_or(Priority::Faulty, |cost| Priority::Allowed { cost, is_unlinked: !step.stride.is_link })
    }
}

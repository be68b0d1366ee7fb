//! Generates the moves that leave a cell.

use super::moves::{Corners, Mode, MoveRule, may_overlap};
use super::puzzle::Puzzle;
use super::step::{Move, Stride};
use crate::grid::{Cell, Offset, Wrap};

/// The limit on a written jump. A range that ends at `here` is followed around a wrapped grid this far.
const MAX_JUMP: u32 = 1_000_000;

impl Puzzle {
    /// Fills `moves` with the moves from the open cell `from`, in search order, before any `step` rule.
    pub fn generate_moves(&self, from: Cell, moves: &mut Vec<Move>) {
        moves.clear();
        let rules = self.moves.overrides.get_rules(from).unwrap_or(&self.moves.default_rules);
        let position = self.get_shape().position(from);
        for &rule in rules {
            self.visit_rule_targets(from, position, rule, |to, span| {
                moves.push(Move {
                    from,
                    to,
                    stride: Stride { direction: rule.direction, span, is_link: false },
                });
            });
        }
        let links = self.moves.links.get_outgoing(from);
        moves.extend(links.iter().map(|&(_, to)| {
            let direction = self.get_shape().get_offset(from, to);
            Move { from, to, stride: Stride { direction, span: 1, is_link: true } }
        }));
        moves.retain(|step| step.to != from);
        // For a few moves, the merge costs less than the test for overlap.
        if self.moves.wrap != Wrap::default() || !links.is_empty() || moves.len() <= 16 || may_overlap(rules)
        {
            self.merge_parallel_moves(moves);
        }
    }

    /// The target of one step, unless an edge, a wall, a fence or a corner blocks it.
    pub fn find_step_target(&self, from: Cell, direction: Offset) -> Option<Cell> {
        self.find_step_target_at(from, self.get_shape().position(from), direction)
    }

    /// Calls `visit` with each target of `rule` and its span.
    #[inline]
    fn visit_rule_targets(
        &self,
        from: Cell,
        position: (u32, u32),
        rule: MoveRule,
        mut visit: impl FnMut(Cell, u32),
    ) {
        let first = self.find_step_target_at(from, position, rule.direction);
        let ray = std::iter::successors(first, |&cell| self.find_step_target(cell, rule.direction)).zip(1..);
        match rule.mode {
            Mode::Step => first.into_iter().for_each(|to| visit(to, 1)),
            Mode::Ride => ray.take_while(|&(to, _)| to != from).for_each(|(to, span)| visit(to, span)),
            Mode::Slide => {
                let is_stop = |cell| self.moves.stops.as_ref().is_some_and(|stops| stops.contains(cell));
                let mut end = None;
                for (to, span) in ray {
                    end = Some((to, span));
                    // A slide that returns to its source never ends. The caller drops it as a self-loop.
                    if to == from || is_stop(to) {
                        break;
                    }
                }
                end.into_iter().for_each(|(to, span)| visit(to, span));
            }
            Mode::Jump { min_span, max_span } => {
                let get_here = || self.get_value(from).clamp(0, u32::MAX.into()) as u32;
                let (topology, min_span) = (self.get_topology(), min_span.unwrap_or_else(get_here).max(1));
                let mut first_target = None;
                for span in min_span..=max_span.unwrap_or_else(get_here) {
                    let Some(to) = topology.translate_position(position, rule.direction, span.into()) else {
                        break;
                    };
                    // Past one lap of a wrapped grid, each jump is parallel to a shorter one.
                    if first_target == Some(to)
                        && (span - min_span > MAX_JUMP || !self.can_prefer_longer_span())
                    {
                        break;
                    }
                    first_target.get_or_insert(to);
                    if self.open.contains(to) {
                        visit(to, span);
                    }
                }
            }
        }
    }

    /// Computing `position` takes a division, so all steps from a cell share it.
    #[inline(always)]
    fn find_step_target_at(&self, from: Cell, position: (u32, u32), direction: Offset) -> Option<Cell> {
        let to = self
            .get_topology()
            .translate_position(position, direction, 1)
            .filter(|&to| self.open.contains(to))?;
        let has_no_obstacles = self.moves.fences.is_empty() && self.moves.corners == Corners::Squeeze;
        (has_no_obstacles || self.is_unobstructed(from, to, direction)).then_some(to)
    }

    fn is_unobstructed(&self, from: Cell, to: Cell, direction: Offset) -> bool {
        let (topology, fences) = (self.get_topology(), &self.moves.fences);
        if topology.is_adjacent(direction) && fences.separates(from, to) {
            return false;
        }
        let min_clear_count = match self.moves.corners {
            Corners::Squeeze => return true,
            Corners::Cut => 1,
            Corners::Avoid => 2,
        };
        let is_clear =
            |side: &Offset| self.find_step_target(from, *side).is_some_and(|via| !fences.separates(via, to));
        topology
            .get_corner_sides(direction)
            .is_none_or(|sides| sides.into_iter().filter(is_clear).count() >= min_clear_count)
    }
}

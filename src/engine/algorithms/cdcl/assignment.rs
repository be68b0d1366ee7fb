//! The partial assignment: the trail, with the decision level and the reason of each literal.

use std::ops::{Not, Range};

use super::literal::Literal;
use crate::runtime::Stop;

pub enum PropagationError {
    /// These literals are all true, and their conjunction violates a constraint.
    Conflict(Vec<Literal>),
    Stop(Stop),
}

impl From<Stop> for PropagationError {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

pub type PropagationResult = Result<(), PropagationError>;

/// A vertex of the implication graph. It is stale while its variable is unassigned.
#[derive(Clone, Default)]
struct Implication {
    level: u32,
    /// A range of `Assignment::reasons`.
    reason: Range<u32>,
}

/// The lengths of the trail and of the reason arena before a decision.
#[derive(Clone, Copy)]
struct LevelStart {
    trail_length: usize,
    reasons_length: usize,
}

#[derive(Default)]
pub struct Assignment {
    /// Indexed by literal.
    is_true: Vec<bool>,
    /// Indexed by variable.
    implications: Vec<Implication>,
    /// The arena of reasons. A reason is a copy, so deleting a clause never invalidates one.
    reasons: Vec<Literal>,
    /// The true literals, in assignment order.
    pub(super) trail: Vec<Literal>,
    level_starts: Vec<LevelStart>,
    /// The VSIDS activity of each variable.
    pub(super) activities: Vec<f64>,
}

impl Assignment {
    pub fn get_variable_count(&self) -> usize {
        self.implications.len()
    }

    pub fn get_assigned_count(&self) -> usize {
        self.trail.len()
    }

    /// The number of decisions on the trail. Level 0 is the root level.
    #[inline]
    pub fn get_decision_level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.get_index()]
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    #[inline]
    pub fn is_unassigned(&self, literal: Literal) -> bool {
        !(self.is_true(literal) | self.is_false(literal))
    }

    /// Whether `literal` is true at a level above 0. A reason may omit the literals of level 0.
    #[inline]
    pub fn is_true_above_root(&self, literal: Literal) -> bool {
        self.is_true(literal) && self.get_level(literal) > 0
    }

    /// The participation of the variable of `literal` in conflicts, weighted toward recent ones.
    #[inline]
    pub fn get_activity(&self, literal: Literal) -> f64 {
        self.activities[literal.get_variable()]
    }

    /// Assigns `literal`, which is implied by the conjunction of the true literals in `reason`.
    #[inline]
    pub fn imply_literal(
        &mut self,
        literal: Literal,
        reason: impl IntoIterator<Item = Literal>,
    ) -> PropagationResult {
        if self.is_false(literal) {
            return Err(PropagationError::Conflict(reason.into_iter().chain([!literal]).collect()));
        }
        if !self.is_true(literal) {
            let reason_start = self.reasons.len() as u32;
            if !self.level_starts.is_empty() {
                self.reasons.extend(reason);
            }
            self.push_literal(literal, reason_start);
        }
        Ok(())
    }

    /// Unit propagation of a clause that is not stored: the disjunction of `literals`, which is required
    /// only if `condition` is true or `None`.
    #[inline]
    pub fn propagate_clause(
        &mut self,
        literals: impl Iterator<Item = Literal> + Clone,
        condition: Option<Literal>,
    ) -> PropagationResult {
        let mut candidates = literals.clone().filter(|&literal| !self.is_false(literal));
        let negations = literals.map(Not::not);
        match (candidates.next(), condition) {
            (None, None) => Err(PropagationError::Conflict(negations.collect())),
            (None, Some(condition)) => self.imply_literal(!condition, negations),
            (Some(unit), _)
                if condition.is_none_or(|condition| self.is_true(condition))
                    && candidates.next().is_none() =>
            {
                self.imply_literal(unit, negations.filter(|&negation| negation != !unit).chain(condition))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn resize_variables(&mut self, variable_count: usize) {
        self.is_true.resize(2 * variable_count, false);
        self.implications.resize(variable_count, Implication::default());
        self.activities.resize(variable_count, 0.0);
    }

    /// Opens a decision level with `literal`.
    pub(super) fn decide_literal(&mut self, literal: Literal) {
        debug_assert!(self.is_unassigned(literal), "decision {literal:?} is already assigned");
        let reasons_length = self.reasons.len();
        self.level_starts.push(LevelStart { trail_length: self.trail.len(), reasons_length });
        self.push_literal(literal, reasons_length as u32);
    }

    #[inline]
    fn push_literal(&mut self, literal: Literal, reason_start: u32) {
        self.is_true[literal.get_index()] = true;
        self.implications[literal.get_variable()] =
            Implication { level: self.get_decision_level(), reason: reason_start..self.reasons.len() as u32 };
        self.trail.push(literal);
    }

    /// Unassigns the literals of all levels above `level`.
    pub(super) fn backtrack_to(&mut self, level: u32) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        self.trail.drain(start.trail_length..).for_each(|literal| self.is_true[literal.get_index()] = false);
        self.reasons.truncate(start.reasons_length);
        self.level_starts.truncate(level as usize);
    }

    /// The decision level at which the variable of `literal` was assigned.
    #[inline]
    pub(super) fn get_level(&self, literal: Literal) -> u32 {
        self.implications[literal.get_variable()].level
    }

    /// The true literals that imply `literal`; empty for a decision.
    #[inline]
    pub(super) fn get_reason(&self, literal: Literal) -> &[Literal] {
        let range = &self.implications[literal.get_variable()].reason;
        &self.reasons[range.start as usize..range.end as usize]
    }

    pub(super) fn is_decision(&self, literal: Literal) -> bool {
        let start = self.get_level(literal).checked_sub(1).map(|index| self.level_starts[index as usize]);
        start.is_some_and(|start| self.trail[start.trail_length] == literal)
    }
}

//! Conflict analysis: first-UIP learning, recursive clause minimization and VSIDS activity updates.

use std::cmp::Reverse;

use super::assignment::Assignment;
use super::clause_database::Clause;
use super::config::CdclConfig;
use super::literal::Literal;

/// Above this increment, all activities are rescaled to avoid overflow.
const MAX_ACTIVITY_INCREMENT: f64 = 1e100;
const ACTIVITY_RESCALE_FACTOR: f64 = 1e-100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the learned clause, or implied by literals that are.
    Covered,
    NotCovered,
}

pub struct ConflictAnalyzer {
    config: CdclConfig,
    /// Indexed by variable.
    marks: Vec<Mark>,
    marked_variables: Vec<usize>,
    activity_increment: f64,
}

impl ConflictAnalyzer {
    pub fn new(config: CdclConfig) -> Self {
        Self { config, marks: Vec::new(), marked_variables: Vec::new(), activity_increment: 1.0 }
    }

    /// Derives the first-UIP clause from `conflict`, which must have a literal at the current decision
    /// level. The literals of the clause are sorted by descending level, so the first is the asserting one.
    pub fn analyze_conflict(&mut self, assignment: &mut Assignment, conflict: &[Literal]) -> Clause {
        self.marks.resize(assignment.get_variable_count(), Mark::Unseen);
        let (uip, mut literals) = self.find_first_uip(assignment, conflict);
        self.bump_activities(&mut assignment.activities);
        literals.retain(|&literal| !self.is_redundant(assignment, literal, 0));
        self.marked_variables.drain(..).for_each(|variable| self.marks[variable] = Mark::Unseen);

        literals.sort_by_key(|&literal| Reverse(assignment.get_level(literal)));
        literals.insert(0, uip);
        literals.iter_mut().for_each(|literal| *literal = !*literal);
        let levels =
            literals.chunk_by(|&left, &right| assignment.get_level(left) == assignment.get_level(right));
        Clause { lbd: Some(levels.count() as u32), literals }
    }

    /// Returns the first unique implication point, and the true literals of lower levels in its cut.
    fn find_first_uip(&mut self, assignment: &Assignment, conflict: &[Literal]) -> (Literal, Vec<Literal>) {
        let (mut lower_literals, mut unresolved_count, mut reason) = (Vec::new(), 0, conflict);
        let mut trail = assignment.trail.iter().rev();
        loop {
            for &literal in reason {
                let level = assignment.get_level(literal);
                if level > 0 && self.marks[literal.get_variable()] == Mark::Unseen {
                    self.set_mark(literal, Mark::Covered);
                    if level == assignment.get_decision_level() {
                        unresolved_count += 1;
                    } else {
                        lower_literals.push(literal);
                    }
                }
            }
            let pivot = *trail
                .find(|literal| self.marks[literal.get_variable()] != Mark::Unseen)
                .expect("each unresolved literal is on the trail");
            unresolved_count -= 1;
            if unresolved_count == 0 {
                return (pivot, lower_literals);
            }
            reason = assignment.get_reason(pivot);
        }
    }

    /// Raises the activity of each marked variable, and decays all activities by growing the increment.
    fn bump_activities(&mut self, activities: &mut [f64]) {
        self.marked_variables.iter().for_each(|&variable| activities[variable] += self.activity_increment);
        self.activity_increment *= self.config.activity_growth;
        if self.activity_increment > MAX_ACTIVITY_INCREMENT {
            activities.iter_mut().for_each(|activity| *activity *= ACTIVITY_RESCALE_FACTOR);
            self.activity_increment *= ACTIVITY_RESCALE_FACTOR;
        }
    }

    fn set_mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.get_variable()] = mark;
        self.marked_variables.push(literal.get_variable());
    }

    /// Whether the other literals of the cut imply `literal`.
    fn is_redundant(&mut self, assignment: &Assignment, literal: Literal, depth: u32) -> bool {
        if depth >= self.config.max_minimization_depth || assignment.is_decision(literal) {
            return false;
        }
        assignment.get_reason(literal).iter().all(|&antecedent| match self.marks[antecedent.get_variable()] {
            _ if assignment.get_level(antecedent) == 0 => true,
            Mark::Unseen => {
                let is_redundant = self.is_redundant(assignment, antecedent, depth + 1);
                self.set_mark(antecedent, if is_redundant { Mark::Covered } else { Mark::NotCovered });
                is_redundant
            }
            mark => mark == Mark::Covered,
        })
    }
}

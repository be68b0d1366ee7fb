//! The clause database, with unit propagation by two watched literals.

use super::assignment::{Assignment, PropagationResult};
use super::literal::Literal;

/// The bytes of a clause besides its literals: the header and two watches.
const CLAUSE_OVERHEAD_BYTES: usize = 64;

/// A disjunction, whose first two literals are watched.
pub struct Clause {
    pub literals: Vec<Literal>,
    /// The literal block distance of a learned clause: its number of distinct decision levels. A clause
    /// with a low LBD propagates more often. `None` for a clause of the formula, which is never deleted.
    pub lbd: Option<u32>,
}

#[derive(Clone, Copy)]
struct Watch {
    clause_index: u32,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Default)]
pub struct ClauseDatabase {
    clauses: Vec<Clause>,
    learned_count: usize,
    /// The clauses that watch each literal, up to the maximum literal of any clause.
    watch_lists: Vec<Vec<Watch>>,
}

impl ClauseDatabase {
    pub fn get_learned_count(&self) -> usize {
        self.learned_count
    }

    pub fn estimate_bytes(&self) -> usize {
        self.clauses.iter().map(|clause| size_of_val(&clause.literals[..]) + CLAUSE_OVERHEAD_BYTES).sum()
    }

    /// The first two literals of `clause` must be unassigned or the last to be assigned. A unit clause is
    /// not stored, since its literal stays true at level 0.
    pub fn add_clause(&mut self, clause: Clause) {
        let [first, second, ..] = clause.literals[..] else { return };
        let max_index = clause.literals.iter().map(|literal| literal.get_index()).fold(0, usize::max);
        self.watch_lists.resize(self.watch_lists.len().max(max_index + 1), Vec::new());
        let clause_index = self.clauses.len() as u32;
        self.watch_lists[first.get_index()].push(Watch { clause_index, blocker: second });
        self.watch_lists[second.get_index()].push(Watch { clause_index, blocker: first });
        self.learned_count += usize::from(clause.lbd.is_some());
        self.clauses.push(clause);
    }

    /// Deletes the half of the learned clauses with the highest LBD; among equals, the oldest.
    pub fn reduce_learned_clauses(&mut self) {
        let mut clauses = std::mem::take(&mut self.clauses);
        let deleted_count = std::mem::take(&mut self.learned_count).div_ceil(2);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.lbd);
        clauses.truncate(clauses.len() - deleted_count);
        self.watch_lists.iter_mut().for_each(Vec::clear);
        clauses.into_iter().rev().for_each(|clause| self.add_clause(clause));
    }

    /// Propagates each clause that has become unit now that `literal` is true.
    pub fn propagate_literal(&mut self, assignment: &mut Assignment, literal: Literal) -> PropagationResult {
        let false_literal = !literal;
        let Some(mut watches) = self.watch_lists.get_mut(false_literal.get_index()).map(std::mem::take)
        else {
            return Ok(());
        };
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if result.is_err() || assignment.is_true(watch.blocker) {
                return true;
            }
            let literals = &mut self.clauses[watch.clause_index as usize].literals;
            if literals[0] == false_literal {
                literals.swap(0, 1);
            }
            watch.blocker = literals[0];
            if assignment.is_true(watch.blocker) {
                return true;
            }
            let Some(offset) = literals[2..].iter().position(|&other| !assignment.is_false(other)) else {
                result = assignment.imply_literal(literals[0], literals[1..].iter().map(|&other| !other));
                return true;
            };
            literals.swap(1, offset + 2);
            self.watch_lists[literals[1].get_index()].push(*watch);
            false
        });
        self.watch_lists[false_literal.get_index()] = watches;
        result
    }
}

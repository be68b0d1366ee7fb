//! The CDCL loop: propagation, decisions, backjumping, restarts and clause database reduction.

use std::ops::Range;

use super::analyze_conflict::ConflictAnalyzer;
use super::assignment::{Assignment, PropagationError, PropagationResult};
use super::brancher::Brancher;
use super::clause_database::{Clause, ClauseDatabase};
use super::config::CdclConfig;
use super::literal::Literal;
use super::propagator::PropagatorList;
use crate::runtime::{Control, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveResult<T = ()> {
    Satisfiable(T),
    /// No solution satisfies the assumptions of the call.
    Unsatisfiable,
    /// The call needed more decisions than its budget.
    BudgetExhausted,
}

impl<T> SolveResult<T> {
    pub fn map_solution<U>(self, convert: impl FnOnce(T) -> U) -> SolveResult<U> {
        match self {
            Self::Satisfiable(solution) => SolveResult::Satisfiable(convert(solution)),
            Self::Unsatisfiable => SolveResult::Unsatisfiable,
            Self::BudgetExhausted => SolveResult::BudgetExhausted,
        }
    }
}

/// Variables and clauses may be added between calls of [`solve_formula`](Self::solve_formula). Learned
/// clauses and activities persist across calls.
pub struct CdclSolver<'a, P> {
    config: CdclConfig,
    control: &'a Control,
    propagators: &'a mut P,
    assignment: Assignment,
    clauses: ClauseDatabase,
    analyzer: ConflictAnalyzer,
    /// The length of the prefix of the trail that has been propagated.
    propagated_count: usize,
    /// The length of a prefix of the assumptions that is known to be true.
    assumed_count: usize,
    learned_clause_limit: usize,
    conflict_count: u64,
    decision_count: u64,
    is_root_propagated: bool,
    /// Whether there was a conflict at level 0, which no later call can resolve.
    is_unsatisfiable: bool,
}

impl<'a, P: PropagatorList> CdclSolver<'a, P> {
    pub fn new(propagators: &'a mut P, config: CdclConfig, control: &'a Control) -> Self {
        Self {
            config,
            control,
            propagators,
            assignment: Assignment::default(),
            clauses: ClauseDatabase::default(),
            analyzer: ConflictAnalyzer::new(config),
            propagated_count: 0,
            assumed_count: 0,
            learned_clause_limit: config.initial_learned_clause_limit,
            conflict_count: 0,
            decision_count: 0,
            is_root_propagated: false,
            is_unsatisfiable: false,
        }
    }

    /// Adds `count` variables and returns their indices.
    pub fn add_variables(&mut self, count: usize) -> Range<usize> {
        let start = self.assignment.get_variable_count();
        self.assignment.resize_variables(start + count);
        start..start + count
    }

    /// Adds the disjunction of `literals` to the formula, and discards the last solution.
    #[cfg_attr(not(test), expect(dead_code, reason = "the path encodings consist of propagators alone"))]
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.backtrack_to(0);
        let mut literals: Vec<_> =
            literals.into_iter().filter(|&literal| !self.assignment.is_false(literal)).collect();
        literals.sort_unstable();
        literals.dedup();
        let is_tautology = literals.array_windows().any(|&[left, right]| left == !right);
        if is_tautology || literals.iter().any(|&literal| self.assignment.is_true(literal)) {
            return;
        }
        match literals[..] {
            [] => self.is_unsatisfiable = true,
            [unit] => self.is_unsatisfiable |= self.assignment.imply_literal(unit, []).is_err(),
            _ => self.clauses.add_clause(Clause { literals, lbd: None }),
        }
    }

    /// After a satisfiable call this is the solution, until a clause is added or the next call starts.
    pub fn get_assignment(&self) -> &Assignment {
        &self.assignment
    }

    /// The decisions of the brancher in all calls. Assumptions do not count.
    pub fn get_decision_count(&self) -> u64 {
        self.decision_count
    }

    /// Searches for a solution in which all `assumptions` are true, with at most `decision_budget` decisions.
    /// The solver remains usable after any result, and after a stop.
    pub fn solve_formula(
        &mut self,
        brancher: &mut impl Brancher<P>,
        assumptions: &[Literal],
        decision_budget: Option<u64>,
    ) -> Result<SolveResult, Stop> {
        let decision_limit = decision_budget.map(|budget| self.decision_count.saturating_add(budget));
        self.backtrack_to(0);
        while !self.is_unsatisfiable {
            match self.propagate_to_fixpoint() {
                Ok(()) => {}
                Err(PropagationError::Stop(stop)) => return Err(stop),
                Err(PropagationError::Conflict(conflict)) => {
                    self.resolve_conflict(&conflict)?;
                    continue;
                }
            }
            if let Some(assumption) = self.find_pending_assumption(assumptions) {
                if self.assignment.is_false(assumption) {
                    break;
                }
                self.assignment.decide_literal(assumption);
                continue;
            }
            let Some(decision) = brancher.select_decision(&self.assignment, self.propagators)? else {
                return Ok(SolveResult::Satisfiable(()));
            };
            if Some(self.decision_count) == decision_limit {
                return Ok(SolveResult::BudgetExhausted);
            }
            self.decision_count += 1;
            self.control.report_nodes(1);
            self.assignment.decide_literal(decision);
        }
        Ok(SolveResult::Unsatisfiable)
    }

    /// The first of `assumptions` that is not true.
    fn find_pending_assumption(&mut self, assumptions: &[Literal]) -> Option<Literal> {
        let pending = &assumptions[self.assumed_count..];
        self.assumed_count += pending.iter().take_while(|&&literal| self.assignment.is_true(literal)).count();
        assumptions.get(self.assumed_count).copied()
    }

    /// Alternates local and global propagation until neither implies a literal.
    fn propagate_to_fixpoint(&mut self) -> PropagationResult {
        let assignment = &mut self.assignment;
        if !self.is_root_propagated {
            self.propagators.visit_propagators(|propagator| propagator.propagate_root(assignment))?;
            self.is_root_propagated = true;
        }
        loop {
            self.control.check_stop()?;
            while let Some(&literal) = assignment.trail.get(self.propagated_count) {
                self.control.poll_stop(self.propagated_count as u64 + 1)?;
                self.propagators
                    .visit_propagators(|propagator| propagator.propagate_literal(assignment, literal))?;
                self.clauses.propagate_literal(assignment, literal)?;
                self.propagated_count += 1;
            }
            let is_fixpoint = |assignment: &Assignment| assignment.trail.len() == self.propagated_count;
            self.propagators.visit_propagators(|propagator| {
                if is_fixpoint(assignment) { propagator.check_assignment(assignment) } else { Ok(()) }
            })?;
            if is_fixpoint(assignment) {
                return Ok(());
            }
        }
    }

    /// Learns a clause from `conflict` and backjumps, or records that the formula is unsatisfiable.
    fn resolve_conflict(&mut self, conflict: &[Literal]) -> Result<(), Stop> {
        // A global check can report a conflict whose literals are all below the current level.
        let conflict_level =
            conflict.iter().map(|&literal| self.assignment.get_level(literal)).fold(0, u32::max);
        if conflict_level == 0 {
            self.is_unsatisfiable = true;
            return Ok(());
        }
        self.backtrack_to(conflict_level);
        let clause = self.analyzer.analyze_conflict(&mut self.assignment, conflict);
        self.backtrack_to(clause.literals.get(1).map_or(0, |&literal| self.assignment.get_level(literal)));
        let reason = clause.literals[1..].iter().map(|&literal| !literal);
        let result = self.assignment.imply_literal(clause.literals[0], reason);
        debug_assert!(result.is_ok(), "the asserting literal is unassigned after the backjump");
        self.clauses.add_clause(clause);

        self.conflict_count += 1;
        if self.conflict_count.is_multiple_of(self.config.restart_interval) {
            self.backtrack_to(0);
        }
        if self.clauses.get_learned_count() > self.learned_clause_limit {
            self.control.check_memory_limit(2 * self.clauses.estimate_bytes() as u64)?;
            self.clauses.reduce_learned_clauses();
            self.learned_clause_limit += self.config.learned_clause_limit_increment;
        }
        Ok(())
    }

    fn backtrack_to(&mut self, level: u32) {
        self.assumed_count = 0;
        if level < self.assignment.get_decision_level() {
            self.assignment.backtrack_to(level);
            self.propagated_count = self.propagated_count.min(self.assignment.trail.len());
            _ = self.propagators.visit_propagators(|propagator| {
                propagator.backtrack_to(level);
                Ok(())
            });
        }
    }
}

//! Seeded property tests of the CDCL solver against the enumeration of all assignments.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Assignment, Brancher, CdclConfig, CdclSolver, Literal, PropagationError, PropagationResult, Propagator,
    PropagatorList, SolveResult,
};
use crate::runtime::{Control, Stop};

const VARIABLE_COUNT: usize = 10;

/// Bit `v` is the value of variable `v`.
type Model = u32;
type Formula = Vec<Vec<Literal>>;
type Propagators = Vec<Box<dyn Propagator>>;

/// Selects the unassigned variable with the maximum activity, with a random polarity.
struct ActivityBrancher(ChaCha8Rng);

impl<P> Brancher<P> for ActivityBrancher {
    fn select_decision(&mut self, assignment: &Assignment, _: &P) -> Result<Option<Literal>, Stop> {
        let decision = (0..assignment.get_variable_count())
            .map(Literal::from_variable)
            .filter(|&literal| assignment.is_unassigned(literal))
            .max_by(|&left, &right| assignment.get_activity(left).total_cmp(&assignment.get_activity(right)));
        Ok(decision.map(|literal| if self.0.random() { literal } else { !literal }))
    }
}

/// At most `max_count` of `literals` are true. It is incremental, so it depends on `backtrack_to`.
struct CardinalityPropagator {
    literals: Vec<Literal>,
    max_count: usize,
    /// The propagated elements of `literals`, each with its decision level.
    true_literals: Vec<(Literal, u32)>,
}

impl Propagator for CardinalityPropagator {
    fn propagate_literal(&mut self, assignment: &mut Assignment, literal: Literal) -> PropagationResult {
        if !self.literals.contains(&literal) {
            return Ok(());
        }
        self.true_literals.push((literal, assignment.get_decision_level()));
        if self.true_literals.len() < self.max_count {
            return Ok(());
        }
        let reason: Vec<_> = self.true_literals.iter().map(|&(literal, _)| literal).collect();
        let mut others = self.literals.iter().filter(|other| !reason.contains(other));
        others.try_for_each(|&other| assignment.imply_literal(!other, reason.iter().copied()))
    }

    fn backtrack_to(&mut self, level: u32) {
        self.true_literals.retain(|&(_, literal_level)| literal_level <= level);
    }
}

/// An odd number of `literals` are true. It checks only complete assignments, so its conflicts can be
/// below the current decision level.
struct ParityPropagator {
    literals: Vec<Literal>,
}

impl Propagator for ParityPropagator {
    fn check_assignment(&mut self, assignment: &mut Assignment) -> PropagationResult {
        let true_count = self.literals.iter().filter(|&&literal| assignment.is_true(literal)).count();
        if assignment.get_assigned_count() < assignment.get_variable_count() || true_count % 2 == 1 {
            return Ok(());
        }
        let get_true_literal =
            |&literal: &Literal| if assignment.is_true(literal) { literal } else { !literal };
        Err(PropagationError::Conflict(self.literals.iter().map(get_true_literal).collect()))
    }
}

/// Clauses that are propagated only by global checks.
struct LazyClausePropagator(Formula);

impl Propagator for LazyClausePropagator {
    fn check_assignment(&mut self, assignment: &mut Assignment) -> PropagationResult {
        self.0
            .iter()
            .try_for_each(|clause| assignment.propagate_clause(clause[1..].iter().copied(), Some(!clause[0])))
    }
}

/// Odd seeds restart and reduce the database often enough for small formulas to reach that code.
fn create_config(seed: u64) -> CdclConfig {
    let stress_config = CdclConfig {
        restart_interval: 3,
        activity_growth: 1e20,
        initial_learned_clause_limit: 2,
        learned_clause_limit_increment: 1,
        ..CdclConfig::default()
    };
    if seed % 2 == 1 { stress_config } else { CdclConfig::default() }
}

fn create_brancher(seed: u64) -> ActivityBrancher {
    ActivityBrancher(ChaCha8Rng::seed_from_u64(seed))
}

fn generate_polarity(rng: &mut ChaCha8Rng, variable: usize) -> Literal {
    if rng.random() { Literal::from_variable(variable) } else { !Literal::from_variable(variable) }
}

/// The literals can repeat and can be complementary.
fn generate_literals(rng: &mut ChaCha8Rng, variable_count: usize, lengths: Range<usize>) -> Vec<Literal> {
    let variables: Vec<_> =
        (0..rng.random_range(lengths)).map(|_| rng.random_range(0..variable_count)).collect();
    variables.into_iter().map(|variable| generate_polarity(rng, variable)).collect()
}

fn generate_distinct_literals(rng: &mut ChaCha8Rng, count: usize) -> Vec<Literal> {
    let variables = rand::seq::index::sample(rng, VARIABLE_COUNT, count);
    variables.iter().map(|variable| generate_polarity(rng, variable)).collect()
}

fn generate_formula(rng: &mut ChaCha8Rng, variable_count: usize, clause_count: usize) -> Formula {
    let generate_clause = |_| {
        let lengths = if rng.random_bool(0.05) { 1..6 } else { 3..4 };
        generate_literals(rng, variable_count, lengths)
    };
    (0..clause_count).map(generate_clause).collect()
}

fn count_true_literals(model: Model, literals: &[Literal]) -> usize {
    literals
        .iter()
        .filter(|literal| (model >> literal.get_variable() & 1 == 1) == literal.is_positive())
        .count()
}

fn is_model(model: Model, formula: &Formula) -> bool {
    formula.iter().all(|clause| count_true_literals(model, clause) > 0)
}

fn list_models_by_brute_force(formula: &Formula, variable_count: usize) -> Vec<Model> {
    (0..1 << variable_count).filter(|&model| is_model(model, formula)).collect()
}

fn create_solver<'a, P: PropagatorList>(
    propagators: &'a mut P,
    control: &'a Control,
    formula: &Formula,
    seed: u64,
) -> CdclSolver<'a, P> {
    let mut solver = CdclSolver::new(propagators, create_config(seed), control);
    solver.add_variables(VARIABLE_COUNT);
    formula.iter().for_each(|clause| solver.add_clause(clause.iter().copied()));
    solver
}

fn find_model(
    solver: &mut CdclSolver<impl PropagatorList>,
    brancher: &mut ActivityBrancher,
    assumptions: &[Literal],
) -> Option<Model> {
    let result = solver.solve_formula(brancher, assumptions, None).unwrap();
    assert_ne!(result, SolveResult::BudgetExhausted);
    let assignment = solver.get_assignment();
    let get_bit = |variable| Model::from(assignment.is_true(Literal::from_variable(variable))) << variable;
    (result == SolveResult::Satisfiable(())).then(|| (0..assignment.get_variable_count()).map(get_bit).sum())
}

/// Enumerates the models by blocking clauses, and returns them sorted.
fn list_models(solver: &mut CdclSolver<impl PropagatorList>, seed: u64) -> Vec<Model> {
    let (mut brancher, mut models) = (create_brancher(seed), Vec::new());
    while let Some(model) = find_model(solver, &mut brancher, &[]) {
        assert!(!models.contains(&model), "seed {seed}: blocked model {model:b} was found again");
        models.push(model);
        let blocking_clause: Vec<_> = solver.get_assignment().trail.iter().map(|&literal| !literal).collect();
        solver.add_clause(blocking_clause);
    }
    models.sort_unstable();
    models
}

/// Asserts that `actual` is one of `expected_models`, or is `None` if there are none.
fn assert_is_expected(actual: Option<Model>, expected_models: &[Model], seed: u64) {
    let is_expected = actual.map_or(expected_models.is_empty(), |model| expected_models.contains(&model));
    assert!(is_expected, "seed {seed}: found {actual:?}, expected one of {expected_models:?}");
}

/// Adds the unsatisfiable formula that assigns `hole_count + 1` pigeons to distinct holes.
fn add_pigeonhole_formula(solver: &mut CdclSolver<Propagators>, hole_count: usize) {
    let start = solver.add_variables((hole_count + 1) * hole_count).start;
    let get_literal = |pigeon, hole| Literal::from_variable(start + pigeon * hole_count + hole);
    for pigeon in 0..=hole_count {
        solver.add_clause((0..hole_count).map(|hole| get_literal(pigeon, hole)));
        for (other, hole) in (0..pigeon).flat_map(|other| (0..hole_count).map(move |hole| (other, hole))) {
            solver.add_clause([!get_literal(pigeon, hole), !get_literal(other, hole)]);
        }
    }
}

#[test]
fn random_formulas_match_brute_force() {
    let (control, mut propagators, mut satisfiable_count) = (Control::default(), Propagators::new(), 0);
    for seed in 0..300 {
        let formula = generate_formula(&mut ChaCha8Rng::seed_from_u64(seed), VARIABLE_COUNT, 45);
        let mut solver = create_solver(&mut propagators, &control, &formula, seed);
        let model = find_model(&mut solver, &mut create_brancher(seed), &[]);
        assert_is_expected(model, &list_models_by_brute_force(&formula, VARIABLE_COUNT), seed);
        satisfiable_count += usize::from(model.is_some());
    }
    assert!((60..240).contains(&satisfiable_count), "satisfiable_count = {satisfiable_count}");
}

#[test]
fn assumptions_apply_to_one_call_only() {
    let (control, mut propagators, mut satisfiable_count) = (Control::default(), Propagators::new(), 0);
    for seed in 0..100 {
        let (rng, brancher) = (&mut ChaCha8Rng::seed_from_u64(seed), &mut create_brancher(seed));
        let formula = generate_formula(rng, VARIABLE_COUNT, 30);
        let all_models = list_models_by_brute_force(&formula, VARIABLE_COUNT);
        let mut solver = create_solver(&mut propagators, &control, &formula, seed);
        for _ in 0..20 {
            let assumptions = generate_literals(rng, VARIABLE_COUNT, 0..6);
            let mut expected_models = all_models.clone();
            expected_models.retain(|&model| count_true_literals(model, &assumptions) == assumptions.len());
            let model = find_model(&mut solver, brancher, &assumptions);
            assert_is_expected(model, &expected_models, seed);
            satisfiable_count += usize::from(model.is_some());
        }
    }
    assert!((400..1600).contains(&satisfiable_count), "satisfiable_count = {satisfiable_count}");
}

#[test]
fn blocking_clauses_enumerate_all_models() {
    let (control, mut propagators, mut model_count) = (Control::default(), Propagators::new(), 0);
    for seed in 0..100 {
        let formula = generate_formula(&mut ChaCha8Rng::seed_from_u64(seed), VARIABLE_COUNT, 25);
        let models = list_models(&mut create_solver(&mut propagators, &control, &formula, seed), seed);
        assert_eq!(models, list_models_by_brute_force(&formula, VARIABLE_COUNT), "seed {seed}");
        model_count += models.len();
    }
    assert!(model_count > 1000, "model_count = {model_count}");
}

#[test]
fn variables_and_clauses_can_be_added_between_calls() {
    let (control, mut propagators) = (Control::default(), Propagators::new());
    for seed in 0..100 {
        let (rng, brancher) = (&mut ChaCha8Rng::seed_from_u64(seed), &mut create_brancher(seed));
        let mut solver = CdclSolver::new(&mut propagators, create_config(seed), &control);
        let mut formula = Formula::new();
        for added_count in [4, 2, 0, 3, 1, 0] {
            let variable_count = solver.add_variables(added_count).end;
            for clause in generate_formula(rng, variable_count, 7) {
                solver.add_clause(clause.iter().copied());
                formula.push(clause);
            }
            let expected_models = list_models_by_brute_force(&formula, variable_count);
            assert_is_expected(find_model(&mut solver, brancher, &[]), &expected_models, seed);
        }
    }
}

#[test]
fn custom_propagators_match_brute_force() {
    let (control, mut model_count) = (Control::default(), 0);
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let formula = generate_formula(rng, VARIABLE_COUNT, 10);
        let lazy_clauses = LazyClausePropagator((0..8).map(|_| generate_distinct_literals(rng, 3)).collect());
        let parity = ParityPropagator { literals: generate_distinct_literals(rng, 4) };
        let (literals, max_count) = (generate_distinct_literals(rng, 7), rng.random_range(1..4));
        let cardinality = CardinalityPropagator { literals, max_count, true_literals: Vec::new() };
        let mut expected_models = list_models_by_brute_force(&formula, VARIABLE_COUNT);
        expected_models.retain(|&model| {
            is_model(model, &lazy_clauses.0)
                && count_true_literals(model, &parity.literals) % 2 == 1
                && count_true_literals(model, &cardinality.literals) <= max_count
        });
        let models = if seed % 4 < 2 {
            let mut propagators = (cardinality, lazy_clauses, parity);
            list_models(&mut create_solver(&mut propagators, &control, &formula, seed), seed)
        } else {
            let mut propagators: Propagators =
                vec![Box::new(parity), Box::new(lazy_clauses), Box::new(cardinality)];
            list_models(&mut create_solver(&mut propagators, &control, &formula, seed), seed)
        };
        assert_eq!(models, expected_models, "seed {seed}");
        model_count += models.len();
    }
    assert!(model_count > 1000, "model_count = {model_count}");
}

#[test]
fn solver_resumes_after_an_exhausted_budget_and_after_an_interrupt() {
    let (control, mut propagators, mut brancher) =
        (Control::default(), Propagators::new(), create_brancher(0));
    let mut solver = CdclSolver::new(&mut propagators, CdclConfig::default(), &control);
    add_pigeonhole_formula(&mut solver, 6);
    for (budget, expected_decision_count) in [(0, 0), (10, 10), (25, 35)] {
        assert_eq!(solver.solve_formula(&mut brancher, &[], Some(budget)), Ok(SolveResult::BudgetExhausted));
        assert_eq!(solver.get_decision_count(), expected_decision_count);
    }
    control.interrupt();
    assert_eq!(solver.solve_formula(&mut brancher, &[], None), Err(Stop::Interrupted));
    control.resume();
    assert_eq!(solver.solve_formula(&mut brancher, &[], None), Ok(SolveResult::Unsatisfiable));
}

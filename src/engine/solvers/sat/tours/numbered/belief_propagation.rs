//! A brancher that estimates the marginal probability of each variable by loopy belief propagation.
//!
//! The forward-backward algorithm sums the weighted walks through the domains. The weights are then adjusted
//! so that each cell is used once in expectation: they fall for overused cells and rise for underused ones.

use super::encoding::{PREDECESSORS, PositionEncoding, SUCCESSORS};
use crate::engine::algorithms::cdcl::{Assignment, Brancher, Literal};
use crate::runtime::{Control, Stop};

/// The iterations before the first decision, and before each later one.
const INITIAL_ITERATION_COUNT: usize = 20;
const ITERATIONS_PER_DECISION: usize = 2;
/// Prevents a division by a sum that has underflowed to zero.
const EPSILON: f32 = 1e-12;
const MIN_WEIGHT: f32 = 1e-5;
const MAX_WEIGHT: f32 = 1e5;

pub struct BeliefBrancher<'a> {
    encoding: &'a PositionEncoding,
    control: &'a Control,
    iteration_count: usize,
    /// For each position, the variables that are not false.
    domains: Vec<Vec<usize>>,
    /// Indexed by variable, as are `weights`, `messages` and `odds`.
    marginals: Vec<f32>,
    weights: Vec<f32>,
    /// The normalized weight of the walks from the first position, and of those to the last.
    messages: [Vec<f32>; 2],
    /// The odds of a variable if its weight were 1.
    odds: Vec<f32>,
    /// For each cell, the sum of the `odds` of its variables.
    cell_odds: Vec<f32>,
}

impl<P> Brancher<P> for BeliefBrancher<'_> {
    /// Selects the most probable variable of the most active position. The marginals break ties.
    fn select_decision(&mut self, assignment: &Assignment, _: &P) -> Result<Option<Literal>, Stop> {
        self.update_domains(assignment);
        if self.domains.iter().all(|domain| domain.len() == 1) {
            return Ok(None);
        }
        for _ in 0..std::mem::replace(&mut self.iteration_count, ITERATIONS_PER_DECISION) {
            self.control.check_stop()?;
            self.update_beliefs();
        }
        let marginals = &self.marginals;
        let candidates = self.domains.iter().filter(|domain| domain.len() > 1).filter_map(|domain| {
            let activities =
                domain.iter().map(|&variable| assignment.get_activity(Literal::from_variable(variable)));
            let &variable =
                domain.iter().max_by(|&&left, &&right| marginals[left].total_cmp(&marginals[right]))?;
            Some((activities.fold(0.0, f64::max) + 1e-9 * f64::from(marginals[variable]), variable))
        });
        let best_candidate = candidates.max_by(|left, right| left.0.total_cmp(&right.0));
        Ok(best_candidate.map(|(_, variable)| Literal::from_variable(variable)))
    }
}

impl<'a> BeliefBrancher<'a> {
    pub fn new(encoding: &'a PositionEncoding, cell_count: usize, control: &'a Control) -> Self {
        let create_table = |value| vec![value; encoding.get_variable_count()];
        Self {
            encoding,
            control,
            iteration_count: INITIAL_ITERATION_COUNT,
            domains: vec![Vec::new(); encoding.get_position_count()],
            marginals: create_table(0.0),
            weights: create_table(1.0),
            messages: [create_table(0.0), create_table(0.0)],
            odds: create_table(0.0),
            cell_odds: vec![0.0; cell_count],
        }
    }

    fn update_domains(&mut self, assignment: &Assignment) {
        self.messages.iter_mut().for_each(|messages| messages.fill(0.0));
        for (position, domain) in self.domains.iter_mut().enumerate() {
            let variables = self.encoding.get_position_variables(position).map(|variable| variable as usize);
            domain.clear();
            domain
                .extend(variables.filter(|&variable| !assignment.is_false(Literal::from_variable(variable))));
        }
    }

    /// One iteration: a forward pass, a backward pass and an update of the weights.
    fn update_beliefs(&mut self) {
        let positions = 0..self.domains.len();
        positions.clone().for_each(|position| self.update_messages(PREDECESSORS, position));
        positions.rev().for_each(|position| self.update_messages(SUCCESSORS, position));
        self.cell_odds.fill(0.0);
        let [forward, backward] = &self.messages;
        for domain in &self.domains {
            let get_belief = |variable: usize| {
                forward[variable] * backward[variable] / self.weights[variable] + EPSILON * EPSILON
            };
            let belief_sum: f32 = domain.iter().map(|&variable| get_belief(variable)).sum();
            for &variable in domain {
                let marginal = get_belief(variable) / belief_sum;
                self.marginals[variable] = marginal;
                self.odds[variable] = marginal / ((1.0001 - marginal) * self.weights[variable]);
                self.cell_odds[self.encoding.cells[variable] as usize] += self.odds[variable];
            }
        }
        for &variable in self.domains.iter().flatten() {
            let cell_odds = self.cell_odds[self.encoding.cells[variable] as usize];
            let other_odds = (cell_odds - self.odds[variable]).max(1e-4 * cell_odds) + EPSILON;
            // The geometric mean with the previous weight damps oscillation.
            let target_weight = other_odds.recip().clamp(MIN_WEIGHT, MAX_WEIGHT);
            self.weights[variable] = (self.weights[variable] * target_weight).sqrt();
        }
    }

    /// Computes the messages of `position` from those of its neighbors in `direction`.
    #[inline]
    fn update_messages(&mut self, direction: usize, position: usize) {
        let (messages, domain) = (&mut self.messages[direction], &self.domains[position]);
        let mut message_sum = 0.0;
        for &variable in domain {
            let neighbors = self.encoding.transitions[direction].get_successors(variable as u32);
            let incoming_sum: f32 = match neighbors {
                [] => 1.0,
                _ => neighbors.iter().map(|&neighbor| messages[neighbor as usize]).sum(),
            };
            messages[variable] = incoming_sum * self.weights[variable] + EPSILON;
            message_sum += messages[variable];
        }
        domain.iter().for_each(|&variable| messages[variable] /= message_sum);
    }
}

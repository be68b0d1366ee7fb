//! The list of solvers.

use crate::engine::solver::Solver;
use crate::engine::solvers::{
    annealing, backtracking, frontier_dp, hamiltonian, inspection, jump_point, replay, sat, short_walks,
    shortest_path, walk_dp,
};

/// The lowest cost that a solver ever estimates. An assessment can itself be expensive, so a solver is
/// assessed only once all turns of the lower tiers have failed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Trivial,
    Linear,
    Polynomial,
    Exponential,
}

/// Between solvers with the same kind of estimate, the earlier one runs first.
pub const REGISTRY: &[(Tier, &dyn Solver)] = &[
    (Tier::Trivial, &inspection::BlockedEndSolver),
    (Tier::Trivial, &replay::ReplaySolver),
    (Tier::Linear, &jump_point::JumpPointSolver),
    (Tier::Linear, &shortest_path::ShortestPathSolver),
    (Tier::Linear, &walk_dp::WalkDpSolver),
    (Tier::Linear, &inspection::InfeasibilitySolver),
    (Tier::Linear, &short_walks::ShortWalkSolver),
    (Tier::Polynomial, &hamiltonian::HamiltonianSolver),
    (Tier::Polynomial, &annealing::AnnealingSolver),
    (Tier::Exponential, &backtracking::WarnsdorffSolver),
    (Tier::Exponential, &sat::TourSolver),
    (Tier::Exponential, &sat::CircuitSolver),
    (Tier::Exponential, &frontier_dp::RankedSolver),
    (Tier::Exponential, &frontier_dp::FrontierSolver),
    (Tier::Exponential, &backtracking::BacktrackingSolver),
];

//! Frontier-based search: dynamic programming over a vertex ordering, which merges the partial paths
//! that have the same state on the frontier.
//!
//! Two kernels share one `plan` and one representation of counts. `motzkin_rank` is the faster, but only
//! counts orthogonal paths. `mate_hash` accepts any moves and more kinds of query.

mod frontier_solver;
mod limbs;
mod mate_hash;
mod motzkin_rank;
mod order_rules;
mod plan;
mod ranked_solver;
mod subgraph;
mod vertex_ordering;

pub use frontier_solver::FrontierSolver;
pub use ranked_solver::RankedSolver;

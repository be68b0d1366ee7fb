//! Decides which solvers run on a problem. Running and explaining a query read the same schedule.

mod batch;
mod cost_model;
mod execute;
mod explain;
mod finiteness;
mod registry;
mod schedule;

pub use batch::{BatchPlan, plan_batch};
pub use execute::{create_context, execute_schedule};
pub use explain::explain_schedule;
pub use finiteness::check_small_problem_is_finite;

//! Moving AI scenarios: shortest-path queries on maps, each with its expected length.

mod file;
mod router;
mod row;
mod section;
mod solver;

pub use file::{Scenario, ScenarioSummary};
pub use row::ScenarioRow;
pub use section::Section;
pub use solver::SectionSolver;

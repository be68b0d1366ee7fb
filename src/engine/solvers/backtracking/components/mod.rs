//! The parts that the search loop consults. Each owns its data and borrows the search state.

pub mod constraint_check;
mod iterative_deepening;
mod memo_table;
mod move_ordering;
mod pruner;
mod reachability_check;
mod stall_detector;
mod work_splitting;

pub use constraint_check::MoveRejection;
pub use iterative_deepening::IterativeDeepening;
pub use memo_table::MemoTable;
pub use move_ordering::MoveOrdering;
pub use pruner::Pruner;
pub use stall_detector::StallDetector;
pub use work_splitting::SplitPoint;

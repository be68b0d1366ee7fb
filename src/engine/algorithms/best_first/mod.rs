//! Best-first search. Breadth-first search, Dijkstra's algorithm and A* are one loop with different
//! frontiers, node tables and heuristics.

mod bucket_queue;
mod fifo_queue;
mod frontier;
mod heuristic;
mod node_table;
mod observer;
mod radix_heap;
mod search;
mod shortest_paths;
mod space;
#[cfg(test)]
mod tests;

pub use bucket_queue::BucketQueue;
pub use heuristic::Heuristic;
pub use node_table::{NodeTable, ReusableTable};
pub use observer::NullObserver;
pub use search::BestFirstSearch;
pub use shortest_paths::{
    SearchTree, compute_min_costs, search_a_star, search_best_first, search_breadth_first,
};
pub use space::{INFINITE_COST, Node, SearchSpace};

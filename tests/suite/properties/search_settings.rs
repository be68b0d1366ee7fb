//! The variants, solvers and thread counts under which a query is run.

use crate::oracle::generate::Random;

/// The ids of the solvers to force. The planner falls back to another solver where one does not apply.
const GENERAL_SOLVERS: [&str; 4] = ["backtracking", "tables", "frontier", "ranked"];
/// These serve `find`, `reach` and the queries that need an optimal cost.
const OPTIMIZING_SOLVERS: [&str; 3] = ["best-first", "annealing", "circuit"];
/// These serve only `find`.
const TOUR_SOLVERS: [&str; 2] = ["tours", "warnsdorff"];

const PRUNES: [&str; 5] = ["distance", "parity", "reach", "dead-end", "bound"];

#[derive(Clone)]
pub struct SearchSettings {
    /// The settings that follow the query in the spec.
    pub clauses: String,
    pub forced_solver: Option<&'static str>,
    pub is_in_written_order: bool,
    pub thread_count: usize,
    /// Whether digits are narrow and thresholds low, so that a small board takes the code paths of a large one.
    pub has_low_thresholds: bool,
}

impl SearchSettings {
    /// False if the forced solver cannot serve `query` or a subquery, so that the run would repeat the default.
    pub fn affects_query(&self, query: &str) -> bool {
        match self.forced_solver {
            Some(solver) if TOUR_SOLVERS.contains(&solver) => query == "find",
            Some(solver) if OPTIMIZING_SOLVERS.contains(&solver) => {
                ["find", "reach", "shortest", "longest"].iter().any(|keyword| query.contains(keyword))
            }
            _ => true,
        }
    }
}

/// The first search has the default settings.
pub fn generate_searches(random: &mut Random) -> Vec<SearchSettings> {
    let thread_count = if random.is_one_in(5) { 3 } else { 1 };
    let build_search = |clauses: &str, is_in_written_order| SearchSettings {
        clauses: clauses.into(),
        forced_solver: None,
        is_in_written_order,
        thread_count,
        has_low_thresholds: false,
    };
    let force_solver = |solver| SearchSettings { forced_solver: Some(solver), ..build_search("", true) };
    let mut searches = vec![
        build_search("", true),
        build_search("using naive", true),
        build_search("using pruned", true),
        build_search("using warnsdorff", false),
        build_search("using memo", true),
        build_search("using memo prune bound", true),
    ];
    searches
        .extend(GENERAL_SOLVERS.into_iter().chain(OPTIMIZING_SOLVERS).chain(TOUR_SOLVERS).map(force_solver));
    searches.extend(
        ["frontier", "ranked", "backtracking"]
            .map(|solver| SearchSettings { has_low_thresholds: true, ..force_solver(solver) }),
    );
    searches.extend(random.generate_list(2..=2, |random| {
        let order = random.choose_item(&["written", "fewest-exits", "nearest-goal", "random"]);
        let prunes = random.choose_subset(&PRUNES, 0..=4);
        let prunes = if prunes.is_empty() { "none".into() } else { prunes.join(", ") };
        let seed = random.generate_integer(0..=99);
        build_search(&format!("seed {seed} order {order} prune {prunes}"), order == "written")
    }));
    searches
}

//! A random puzzle with its expected paths, and the search settings to test on it.

use std::rc::Rc;

use super::coverage::SolverCoverage;
use super::run::Run;
use super::search_settings::{SearchSettings, generate_searches};
use crate::oracle::generate::{self, Family, Random};
use crate::oracle::{COST_TOLERANCE, Puzzle, Solution};

pub struct Case {
    pub puzzle: Puzzle,
    /// In the order of `list`.
    pub paths: Vec<Solution>,
    pub searches: Vec<SearchSettings>,
    pub random: Random,
    coverage: Rc<SolverCoverage>,
}

/// The paths that a query selects.
#[derive(Clone, Copy)]
pub enum PathFilter {
    All,
    Shortest,
    Longest,
}

impl PathFilter {
    pub const OPTIMAL: [Self; 2] = [Self::Shortest, Self::Longest];
    pub const VARIANTS: [Self; 3] = [Self::All, Self::Shortest, Self::Longest];

    pub fn get_keyword(self) -> &'static str {
        match self {
            Self::All => "",
            Self::Shortest => "shortest",
            Self::Longest => "longest",
        }
    }
}

impl Case {
    pub fn new(family: Family, seed: u64, coverage: Rc<SolverCoverage>) -> Self {
        let mut random = Random::new(seed);
        let (puzzle, paths) = generate::generate_solved_puzzle(family, &mut random);
        Self { puzzle, paths, searches: generate_searches(&mut random), random, coverage }
    }

    /// Runs `query`, and records whether the solver that `search` forces is the one that answered.
    pub fn run_query(&self, query: &str, search: &SearchSettings) -> Run {
        let run = Run::new(&self.puzzle, query, search);
        if let Some(solver) = search.forced_solver {
            self.coverage.record_answer(solver, &run.method);
        }
        run
    }

    /// The searches that can affect `query`.
    pub fn iter_searches(&self, query: &str) -> impl Iterator<Item = &SearchSettings> {
        self.searches.iter().filter(move |search| search.affects_query(query))
    }

    /// Runs `query` under each of those searches.
    pub fn run_searches(&self, query: &str) -> impl Iterator<Item = Run> {
        self.iter_searches(query).map(move |search| self.run_query(query, search))
    }

    /// Adds a variant that suits only some queries.
    pub fn add_search(&mut self, clauses: &str) {
        self.searches.push(SearchSettings { clauses: clauses.into(), ..self.searches[0].clone() });
    }

    pub fn add_deepening(&mut self) {
        self.add_search("using deepening");
        self.add_search("using deepening prune distance, reach");
    }

    pub fn filter_paths(&self, filter: PathFilter) -> Vec<&Solution> {
        let costs = self.paths.iter().map(|path| path.cost);
        let best = match filter {
            PathFilter::All => None,
            PathFilter::Shortest => costs.reduce(f64::min),
            PathFilter::Longest => costs.reduce(f64::max),
        };
        self.paths
            .iter()
            .filter(|path| best.is_none_or(|best| (path.cost - best).abs() < COST_TOLERANCE))
            .collect()
    }
}

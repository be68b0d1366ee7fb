//! Runs one query through the library.

use std::time::Duration;

use gridwalk::{Control, Finding, Interpreter, Job, LoadError, Path, Reply, Source, Status};

use super::search_settings::SearchSettings;
use crate::oracle::{Cell, Puzzle, Solution};

/// Turns a search that never ends into a failure that prints its spec.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A finished query. If the test fails while this is alive, the spec is printed.
pub struct Run {
    pub finding: Finding,
    /// The paths that were listed, sampled or found.
    pub paths: Vec<Path>,
    /// The name of the algorithm that answered.
    pub method: String,
    job: Job,
    _spec: SpecGuard,
}

struct SpecGuard(String);

impl Drop for SpecGuard {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("\n{}", self.0);
        }
    }
}

impl Run {
    pub fn new(puzzle: &Puzzle, query: &str, search: &SearchSettings) -> Self {
        let SearchSettings { clauses, forced_solver, thread_count, .. } = search;
        let text = format!("{puzzle}{query} {clauses}\n");
        let spec =
            SpecGuard(format!("# thread_count: {thread_count}, forced solver: {forced_solver:?}\n{text}"));
        let mut config =
            gridwalk::EngineConfig { forced_solver: forced_solver.map(String::from), ..Default::default() };
        if search.has_low_thresholds {
            config = config.with_low_thresholds(2);
        }
        let control =
            Control::default().with_threads(*thread_count).with_timeout(TIMEOUT).with_config(config);
        let job = match Interpreter::default().load(Source::new("random.grid", text), &control) {
            Ok(mut program) => program.jobs.remove(0),
            Err(LoadError::Bad(reports)) => {
                panic!("{}", String::from_iter(reports.iter().map(|report| report.render(false))))
            }
            Err(LoadError::Stopped(stop)) => panic!("loading stopped: {stop:?}"),
        };
        let mut paths = Vec::new();
        let answer = job.run(&control).and_then(|reply| match reply {
            Reply::Answer(answer) => Ok(answer),
            Reply::Listing(mut listing) => {
                paths.extend(std::iter::from_fn(|| listing.next_path().cloned()));
                listing.finish()
            }
        });
        let answer = answer.unwrap_or_else(|fault| panic!("{}", job.diagnose(&fault).render(false)));
        assert_eq!(answer.status, Status::Done);
        match &answer.finding {
            Finding::Path(Some(path)) | Finding::Verdict(Ok(path)) => paths.push(path.clone()),
            Finding::Listed(listed) => assert_eq!(*listed, paths.len() as u64),
            _ => {}
        }
        Self { finding: answer.finding, method: answer.stats.method.to_string(), paths, job, _spec: spec }
    }

    pub fn list_routes(&self) -> Vec<Vec<Cell>> {
        self.paths.iter().map(convert_cells).collect()
    }

    /// Costs are compared as they are printed, so a distance is rounded.
    pub fn assert_cost(&self, cost: u64, expected: f64) {
        let actual: f64 = self.job.cost_text(cost).parse().expect("a cost is a number");
        assert!((actual - expected).abs() < 1e-3, "the cost is {actual}, expected {expected}");
    }

    /// Asserts that each path is one of `allowed`, with the same cost.
    pub fn assert_paths_among(&self, allowed: &[&Solution]) {
        let costs: std::collections::HashMap<_, _> =
            allowed.iter().map(|path| (&path.cells, path.cost)).collect();
        for path in &self.paths {
            let cost =
                costs.get(&convert_cells(path)).unwrap_or_else(|| panic!("{path:?} is not a valid answer"));
            self.assert_cost(path.cost, *cost);
        }
    }
}

fn convert_cells(path: &Path) -> Vec<Cell> {
    path.cells.iter().map(|&cell| cell as Cell).collect()
}

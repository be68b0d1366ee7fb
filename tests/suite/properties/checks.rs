//! The expected result of each query, derived from the oracle's list of all paths.

use std::collections::{BTreeMap, BTreeSet};

use gridwalk::Finding;
use num_bigint::BigUint;

use super::case::{Case, PathFilter};
use super::search_settings::SearchSettings;
use crate::oracle::{Cell, Solution};

pub fn check_count(mut case: Case) {
    let modulus = case.random.choose_item(&[1, 2, 7, 1000, 1_000_000_007]);
    assert_count(&case, &format!("count mod {modulus}"), case.paths.len() % modulus, None);
    for filter in PathFilter::VARIANTS {
        let lengths = case.filter_paths(filter).iter().map(|path| path.cells.len() - 1).collect();
        assert_counts(&case, &format!("count {}", filter.get_keyword()), lengths);
    }
}

pub fn check_count_undirected(case: Case) {
    if !case.puzzle.is_reversible() {
        return;
    }
    let get_edges_and_cells = |path: &Solution| {
        let edges = path.cells.windows(2).map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1])));
        (BTreeSet::from_iter(edges), BTreeSet::from_iter(path.cells.clone()))
    };
    for filter in PathFilter::VARIANTS {
        let shapes: BTreeSet<_> = case.filter_paths(filter).into_iter().map(get_edges_and_cells).collect();
        let lengths = shapes.iter().map(|(edges, _)| edges.len()).collect();
        assert_counts(&case, &format!("count {} undirected", filter.get_keyword()), lengths);
    }
}

/// Checks a count with and without `by length`, given each path's number of moves.
fn assert_counts(case: &Case, query: &str, lengths: Vec<usize>) {
    let mut rows = BTreeMap::<u64, BigUint>::new();
    for &length in &lengths {
        *rows.entry(length as u64).or_default() += 1u32;
    }
    assert_count(case, query, lengths.len(), None);
    assert_count(case, &format!("{query} by length"), lengths.len(), Some(rows));
}

fn assert_count(case: &Case, query: &str, total: usize, by_length: Option<BTreeMap<u64, BigUint>>) {
    for run in case.run_searches(query) {
        let Finding::Count(count) = &run.finding else { panic!("{:?} is not a count", run.finding) };
        assert_eq!((&count.total, &count.by_length), (&total.into(), &by_length));
    }
}

pub fn check_list(case: Case) {
    assert_listing(&case, "list", &case.filter_paths(PathFilter::All), usize::MAX);
}

pub fn check_list_limited(mut case: Case) {
    let limit = case.random.generate_integer(1..=case.paths.len() + 2);
    assert_listing(&case, &format!("list {limit}"), &case.filter_paths(PathFilter::All), limit);
}

pub fn check_list_optimal(case: Case) {
    for filter in PathFilter::OPTIMAL {
        assert_listing(
            &case,
            &format!("list {}", filter.get_keyword()),
            &case.filter_paths(filter),
            usize::MAX,
        );
    }
}

fn assert_listing(case: &Case, query: &str, paths: &[&Solution], limit: usize) {
    for (run, search) in case.run_searches(query).zip(case.iter_searches(query)) {
        let routes = run.list_routes();
        run.assert_paths_among(paths);
        assert_eq!(routes.len(), paths.len().min(limit));
        assert_eq!(BTreeSet::from_iter(&routes).len(), routes.len(), "a path is listed twice");
        if search.is_in_written_order {
            for (index, (route, path)) in routes.iter().zip(paths).enumerate() {
                assert_eq!(route, &path.cells, "the order differs at index {index}");
            }
        }
    }
}

pub fn check_find(mut case: Case) {
    case.add_deepening();
    if case.puzzle.has_only_moves() {
        case.add_search("using marking");
        case.add_search("using marking prune reach, distance");
    }
    assert_single_path(&case, "find", &case.filter_paths(PathFilter::All));
}

pub fn check_optimum(mut case: Case) {
    assert_single_path(&case, "longest", &case.filter_paths(PathFilter::Longest));
    case.add_deepening();
    assert_single_path(&case, "shortest", &case.filter_paths(PathFilter::Shortest));
}

fn assert_single_path(case: &Case, query: &str, paths: &[&Solution]) {
    for run in case.run_searches(query) {
        assert_eq!(run.paths.len(), paths.len().min(1));
        run.assert_paths_among(paths);
    }
}

pub fn check_threads(mut case: Case) {
    let query =
        case.random.choose_item(&["list", "list 5", "list longest", "find", "shortest", "longest", "count"]);
    for search in case.iter_searches(query) {
        let [serial, parallel] = [1, 3]
            .map(|thread_count| case.run_query(query, &SearchSettings { thread_count, ..search.clone() }));
        assert_eq!((&serial.finding, &serial.paths), (&parallel.finding, &parallel.paths));
    }
}

pub fn check_heatmap(case: Case) {
    for filter in PathFilter::VARIANTS {
        let paths = case.filter_paths(filter);
        let count_paths = |cell| paths.iter().filter(|path| path.cells.contains(&cell)).count().into();
        let expected = Finding::Heatmap((0..case.puzzle.get_area()).map(count_paths).collect());
        for run in case.run_searches(&format!("heatmap {}", filter.get_keyword())) {
            assert_eq!(run.finding, expected);
        }
    }
}

pub fn check_reach(case: Case) {
    let Some(paths) = case.puzzle.with_any_goal().enumerate_paths() else { return };
    let get_min_cost = |cell| {
        let paths_to_cell = paths.iter().filter(|path| path.cells.last() == Some(&cell));
        paths_to_cell.map(|path| path.cost).reduce(f64::min)
    };
    let expected: Vec<_> = (0..case.puzzle.get_area()).map(get_min_cost).collect();
    for run in case.run_searches("reach") {
        let Finding::Reach(costs) = &run.finding else { panic!("{:?} is not a reach", run.finding) };
        assert_eq!(costs.len(), expected.len());
        for (cell, (&cost, expected)) in costs.iter().zip(&expected).enumerate() {
            assert_eq!(cost != u64::MAX, expected.is_some(), "whether cell {cell} is reached");
            if let Some(expected) = expected {
                run.assert_cost(cost, *expected);
            }
        }
    }
}

pub fn check_sample(case: Case) {
    const SAMPLE_COUNT: usize = 400;
    for filter in PathFilter::OPTIMAL {
        assert_single_path(&case, &format!("sample {}", filter.get_keyword()), &case.filter_paths(filter));
    }
    for run in case.run_searches(&format!("sample {SAMPLE_COUNT}")) {
        run.assert_paths_among(&case.filter_paths(PathFilter::All));
        let routes = run.list_routes();
        assert_eq!(routes.len(), if case.paths.is_empty() { 0 } else { SAMPLE_COUNT });
        // Each of up to 8 chunks of the listing must get its expected count, to within six standard deviations.
        for group in case.paths.chunks(case.paths.len().div_ceil(8).max(1)) {
            let members: BTreeSet<_> = group.iter().map(|path| &path.cells).collect();
            let actual_count = routes.iter().filter(|route| members.contains(route)).count() as f64;
            let share = group.len() as f64 / case.paths.len() as f64;
            let (mean, deviation) =
                (SAMPLE_COUNT as f64 * share, (SAMPLE_COUNT as f64 * share * (1.0 - share)).sqrt());
            assert!(
                (actual_count - mean).abs() <= 6.0 * deviation + 2.0,
                "{actual_count} samples, expected {mean}"
            );
        }
    }
}

pub fn check_verify(mut case: Case) {
    let mut routes = Vec::new();
    let walks = case.puzzle.with_any_goal().enumerate_paths().unwrap_or_default();
    for path in
        [case.random.choose_subset(&case.paths, 10..=10), case.random.choose_subset(&walks, 5..=5)].concat()
    {
        routes.extend((0..3).map(|_| mutate_route(&mut case, path.cells.clone())));
        routes.push(path.cells);
    }
    for route in routes {
        let expected_paths = Vec::from_iter(case.paths.iter().filter(|path| path.cells == route));
        let query = format!("verify {}", case.puzzle.format_route(&route));
        let run = case.run_query(&query, &case.searches[0]);
        assert_eq!(run.paths.len(), expected_paths.len(), "{:?}", run.finding);
        run.assert_paths_among(&expected_paths);
    }
}

fn mutate_route(case: &mut Case, mut route: Vec<Cell>) -> Vec<Cell> {
    let (index, cell) = (
        case.random.generate_integer(0..=route.len() - 1),
        case.random.generate_integer(0..=case.puzzle.get_area() - 1),
    );
    match case.random.generate_integer(1..=6) {
        1 => route[index] = cell,
        2 => route.insert(index, cell),
        3 => route.push(cell),
        4 => route.truncate(index + 1),
        5 if route.len() > 1 => _ = route.remove(index),
        _ => route.reverse(),
    }
    route
}

//! Property tests of best-first search against the Bellman-Ford algorithm, on seeded random graphs.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::heuristic::ZeroHeuristic;
use super::node_table::CostTable;
use super::observer::Observer;
use super::radix_heap::RadixHeap;
use super::*;
use crate::runtime::{Control, Stop};

const SEED_COUNT: u64 = 400;

struct TestGraph {
    starts: Vec<(Node, u64)>,
    /// For each node, the head and the cost of each edge.
    successors: Vec<Vec<(Node, u64)>>,
}

impl TestGraph {
    /// The graph may have zero-cost edges, self-loops, parallel edges and unreachable nodes.
    fn generate_random(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let node_count = random.random_range(2..60);
        let max_cost = [1, 9, 5000, 1 << 50][seed as usize % 4];
        let starts = (0..random.random_range(1..3)).map(|start| (start, random.random_range(0..=max_cost)));
        let starts = starts.collect();
        let mut successors = vec![Vec::new(); node_count as usize];
        for _ in 0..node_count * random.random_range(1..5) {
            let edge = (random.random_range(0..node_count), random.random_range(0..=max_cost));
            successors[random.random_range(0..node_count) as usize].push(edge);
        }
        Self { starts, successors }
    }

    fn get_goal(&self) -> Node {
        self.successors.len() as Node - 1
    }

    fn iter_edges(&self) -> impl Iterator<Item = (Node, Node, u64)> {
        let rows = self.successors.iter().zip(0..);
        rows.flat_map(|(row, tail)| row.iter().map(move |&(head, cost)| (tail, head, cost)))
    }

    fn compute_expected_costs(&self) -> Vec<u64> {
        run_bellman_ford(self.successors.len(), &self.starts, self.iter_edges().collect())
    }

    /// The exact cost to the goal, divided by `divisor`, which keeps it consistent.
    fn create_heuristic(&self, divisor: u64) -> impl Fn(&Self, Node) -> Option<u64> + use<> {
        let reversed_edges = self.iter_edges().map(|(tail, head, cost)| (head, tail, cost)).collect();
        let costs = run_bellman_ford(self.successors.len(), &[(self.get_goal(), 0)], reversed_edges);
        move |_, node| {
            Some(costs[node as usize]).filter(|&cost| cost != INFINITE_COST).map(|cost| cost / divisor)
        }
    }

    fn compute_path_cost(&self, path: &[Node]) -> u64 {
        let (_, start_cost) = self.starts.iter().find(|&&(start, _)| start == path[0]).unwrap();
        let edge_costs = path.array_windows().map(|&[tail, head]| {
            let parallel_edges = self.successors[tail as usize].iter().filter(|edge| edge.0 == head);
            parallel_edges.map(|&(_, cost)| cost).min().unwrap()
        });
        start_cost + edge_costs.sum::<u64>()
    }
}

impl SearchSpace for TestGraph {
    type Error = Stop;

    fn get_node_count(&self) -> usize {
        self.successors.len()
    }

    fn visit_starts(&mut self, mut visit: impl FnMut(&Self, Node, u64)) -> Result<(), Stop> {
        self.starts.iter().for_each(|&(start, cost)| visit(self, start, cost));
        Ok(())
    }

    fn visit_successors(
        &mut self,
        node: Node,
        _: Node,
        mut visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Stop> {
        self.successors[node as usize].iter().for_each(|&(head, cost)| visit(self, head, cost));
        Ok(())
    }
}

fn run_bellman_ford(node_count: usize, starts: &[(Node, u64)], edges: Vec<(Node, Node, u64)>) -> Vec<u64> {
    let mut costs = vec![INFINITE_COST; node_count];
    starts.iter().for_each(|&(start, cost)| costs[start as usize] = cost);
    for _ in 0..node_count {
        for &(tail, head, cost) in &edges {
            costs[head as usize] = costs[head as usize].min(costs[tail as usize].saturating_add(cost));
        }
    }
    costs
}

fn break_at_goal(graph: &TestGraph, node: Node, _: u64) -> ControlFlow<()> {
    if node == graph.get_goal() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// A `settle` callback that appends each node and its cost to `settled`.
fn record_into(settled: &mut Vec<(Node, u64)>) -> impl FnMut(&TestGraph, Node, u64) -> ControlFlow<()> {
    |_, node, cost| {
        settled.push((node, cost));
        ControlFlow::Continue(())
    }
}

/// Asserts that `settled` has each reachable node once, with its minimum cost, in ascending order of cost.
fn assert_settled_in_order(graph: &TestGraph, tree: &SearchTree, mut settled: Vec<(Node, u64)>, seed: u64) {
    assert!(settled.is_sorted_by_key(|&(_, cost)| cost), "seed {seed}");
    assert_eq!(tree.settled_count, settled.len() as u64, "seed {seed}");
    for &(node, cost) in &settled {
        assert_eq!(graph.compute_path_cost(&tree.reconstruct_path(node)), cost, "seed {seed}");
    }
    settled.sort_unstable();
    let expected = (0..).zip(graph.compute_expected_costs()).filter(|&(_, cost)| cost != INFINITE_COST);
    assert_eq!(settled, expected.collect::<Vec<_>>(), "seed {seed}");
}

#[test]
fn dijkstra_matches_bellman_ford() {
    for seed in 0..SEED_COUNT {
        let (mut graph, mut settled, control) =
            (TestGraph::generate_random(seed), Vec::new(), Control::default());
        let tree = search_best_first(&mut graph, &control, record_into(&mut settled)).unwrap();
        assert_settled_in_order(&graph, &tree, settled, seed);
        assert_eq!(
            compute_min_costs(&mut graph, &control),
            Ok(graph.compute_expected_costs()),
            "seed {seed}"
        );
    }
}

#[test]
fn breadth_first_search_matches_bellman_ford_with_uniform_costs() {
    for seed in 0..SEED_COUNT {
        let (mut graph, mut settled, edge_cost) = (TestGraph::generate_random(seed), Vec::new(), seed % 3);
        let tree =
            search_breadth_first(&mut graph, edge_cost, &Control::default(), record_into(&mut settled));
        let start_cost = graph.starts[0].1;
        graph.starts.iter_mut().for_each(|(_, cost)| *cost = start_cost);
        graph.successors.iter_mut().flatten().for_each(|(_, cost)| *cost = edge_cost);
        assert_settled_in_order(&graph, &tree.unwrap(), settled, seed);
    }
}

#[test]
fn a_star_matches_bellman_ford_and_settles_no_node_beyond_the_optimum() {
    for (seed, divisor) in (0..SEED_COUNT).flat_map(|seed| [1, 2, 7].map(|divisor| (seed, divisor))) {
        let mut graph = TestGraph::generate_random(seed);
        let (expected_costs, heuristic) = (graph.compute_expected_costs(), graph.create_heuristic(divisor));
        let optimum = expected_costs[graph.get_goal() as usize];
        let tree = search_a_star(&mut graph, &heuristic, &Control::default(), |graph, node, cost| {
            assert_eq!(cost, expected_costs[node as usize], "seed {seed}");
            assert!(cost + heuristic(graph, node).unwrap() <= optimum, "seed {seed}");
            break_at_goal(graph, node, cost)
        });
        let tree = tree.unwrap();
        let path_cost = tree.found.map(|(goal, _)| graph.compute_path_cost(&tree.reconstruct_path(goal)));
        assert_eq!(path_cost.unwrap_or(INFINITE_COST), optimum, "seed {seed}");
    }
}

#[test]
fn a_reused_bucket_queue_and_table_find_the_optimum() {
    let (mut frontier, mut table) = (BucketQueue::<3>::new(), ReusableTable::new(60));
    for seed in 0..SEED_COUNT {
        let mut graph = TestGraph::generate_random(seed);
        let goal = graph.get_goal();
        frontier.reset_for_goal(goal);
        table.clear();
        let mut search = BestFirstSearch::new(frontier, table, graph.create_heuristic(3), NullObserver);
        search.search_space(&mut graph, &Control::default(), record_into(&mut Vec::new())).unwrap();
        (frontier, table) = (search.frontier, search.table);
        let expected = graph.compute_expected_costs()[goal as usize];
        assert_eq!(table.get_cost(goal).unwrap_or(INFINITE_COST), expected, "seed {seed}");
    }
}

/// Checks that each push directly follows the expansion of its parent.
#[derive(Default)]
struct RecordingObserver {
    expansions: Vec<(Node, u64)>,
    last_pushed_costs: std::collections::BTreeMap<Node, u64>,
}

impl Observer<TestGraph> for RecordingObserver {
    fn observe_push(&mut self, _: &TestGraph, node: Node, parent: Node, cost: u64, _: u64) {
        assert_eq!(parent, self.expansions.last().map_or(node, |&(expanded, _)| expanded));
        self.last_pushed_costs.insert(node, cost);
    }

    fn observe_expansion(&mut self, _: &TestGraph, node: Node, cost: u64) {
        assert_eq!(self.last_pushed_costs.remove(&node), Some(cost));
        self.expansions.push((node, cost));
    }
}

#[test]
fn an_observer_sees_the_same_order_as_an_unobserved_search() {
    for seed in 0..SEED_COUNT {
        let (mut graph, mut expected, control) =
            (TestGraph::generate_random(seed), Vec::new(), Control::default());
        search_best_first(&mut graph, &control, record_into(&mut expected)).unwrap();
        // An empty table must grow during the search.
        let mut search = BestFirstSearch::new(
            RadixHeap::new(),
            CostTable::new(0),
            ZeroHeuristic,
            RecordingObserver::default(),
        );
        search.search_space(&mut graph, &control, record_into(&mut Vec::new())).unwrap();
        assert_eq!(search.observer.expansions, expected, "seed {seed}");
        assert!(search.observer.last_pushed_costs.is_empty(), "seed {seed}");
    }
}

#[test]
fn costs_saturate_below_infinity() {
    let successors = vec![vec![(1, u64::MAX - 5)], vec![(2, 9)], Vec::new()];
    let mut graph = TestGraph { starts: vec![(0, 1)], successors };
    let control = Control::default();
    assert_eq!(compute_min_costs(&mut graph, &control), Ok(vec![1, u64::MAX - 4, INFINITE_COST - 1]));
    let heuristic = |_: &TestGraph, node: Node| Some([9, 9, 0][node as usize]);
    let tree = search_a_star(&mut graph, heuristic, &control, break_at_goal).unwrap();
    assert_eq!(tree.found, Some((2, INFINITE_COST - 1)));
}

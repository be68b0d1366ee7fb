//! A seeded property test of the 2-matching against the enumeration of all edge subsets.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{TwoMatching, UndirectedGraph};
use crate::runtime::Control;

const SIDE_SIZE: usize = 4;
const EDGE_COUNT: usize = 10;

fn find_max_size_by_brute_force(graph: &UndirectedGraph, capacities: &[u8]) -> u32 {
    let is_matching = |edge_mask: &u32| {
        capacities.iter().enumerate().all(|(vertex, &capacity)| {
            let half_edges = graph.get_half_edges(vertex).iter();
            half_edges.filter(|half_edge| edge_mask >> half_edge.get_edge() & 1 == 1).count()
                <= capacity.into()
        })
    };
    (0..1 << EDGE_COUNT).filter(is_matching).map(u32::count_ones).fold(0, u32::max)
}

#[test]
fn augmentation_gives_a_maximum_matching_in_a_bipartite_graph() {
    let (control, mut augmentation_count) = (Control::default(), 0);
    for seed in 0..300 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let pairs = rand::seq::index::sample(rng, SIDE_SIZE * SIDE_SIZE, EDGE_COUNT);
        let edges =
            pairs.iter().map(|pair| [pair / SIDE_SIZE, SIDE_SIZE + pair % SIDE_SIZE].map(|end| end as u32));
        let graph = UndirectedGraph::from_edges(2 * SIDE_SIZE, edges.collect(), &control).unwrap();
        let capacities: Vec<u8> = (0..2 * SIDE_SIZE).map(|_| rng.random_range(1..=2)).collect();
        let mut matching = TwoMatching::new(&graph, capacities.iter().copied(), &control).unwrap();
        for vertex in 0..SIDE_SIZE {
            while matching.get_deficiency(vertex) > 0 && !matching.is_in_forest(vertex) {
                augmentation_count +=
                    usize::from(matching.augment_vertex(vertex, |_| true, |_| false).unwrap());
            }
        }
        let size: usize = (0..SIDE_SIZE).map(|vertex| matching.get_matched_edges(vertex).len()).sum();
        assert_eq!(size as u32, find_max_size_by_brute_force(&graph, &capacities), "seed {seed}");
    }
    assert!(augmentation_count > 50, "augmentation_count = {augmentation_count}");
}

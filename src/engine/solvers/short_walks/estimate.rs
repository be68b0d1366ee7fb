//! Estimates the running time from the neighborhoods of a sample of the starts.

use hashbrown::HashMap;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::counter::SUMMED_LEVEL_COUNT;
use super::neighborhood::{LocalGraph, NeighborhoodBuilder, get_max_depth};
use super::search_graph::SearchGraph;
use crate::engine::abort::Abort;
use crate::engine::problem::Problem;

const MAX_SAMPLED_START_COUNT: usize = 24;
const MAX_SAMPLED_ELEMENT_COUNT: usize = 20_000;
/// The paths that represent one level of a search tree.
const POPULATION_SIZE: usize = 32;

/// The time of a node is this constant plus a term for each of its arcs.
const SECONDS_PER_NODE: f64 = 4e-9;
const SECONDS_PER_ARC: f64 = 1.5e-9;
/// For each vertex and arc: the time to build a neighborhood, and to prepare its search.
const BUILD_SECONDS_PER_ELEMENT: f64 = 4e-9;
const PREPARATION_SECONDS_PER_ELEMENT: f64 = 3e-8;

pub struct Estimate {
    /// The time of the searches on one thread, without the gain from symmetries between starts.
    pub search_seconds: f64,
    /// The time to build and prepare the neighborhoods, which is polynomial in the length.
    pub setup_seconds: f64,
    pub start_count: usize,
}

impl Estimate {
    pub fn get_total_seconds(&self) -> f64 {
        self.search_seconds + self.setup_seconds
    }
}

/// The sampled starts that have equal neighborhoods.
struct SampledClass {
    search_seconds: f64,
    element_count: usize,
    start_count: usize,
}

pub fn estimate_running_time(problem: &Problem) -> Result<Estimate, Abort> {
    let mut builder = NeighborhoodBuilder::new(problem)?;
    let (mut starts, mut rng) = (builder.list_starts(), ChaCha8Rng::seed_from_u64(0));
    let start_count = starts.len();
    let (mut classes, mut class_indices) = (Vec::<SampledClass>::new(), HashMap::<LocalGraph, usize>::new());
    let (mut sample_count, mut element_count) = (0, 0);
    while !starts.is_empty()
        && sample_count < MAX_SAMPLED_START_COUNT
        && element_count < MAX_SAMPLED_ELEMENT_COUNT
    {
        builder.build_neighborhood(starts.swap_remove(rng.random_range(0..starts.len())))?;
        let NeighborhoodBuilder { graph, cells, .. } = &builder;
        (sample_count, element_count) = (sample_count + 1, element_count + graph.get_element_count());
        if let Some(&index) = class_indices.get(graph) {
            classes[index].start_count += 1;
            continue;
        }
        let automorphisms = graph.find_automorphisms(cells, problem.puzzle.get_shape(), &problem.control)?;
        let search_graph = SearchGraph::new(graph, get_max_depth(problem), &problem.control)?;
        let search_seconds =
            estimate_search_seconds(&search_graph, &mut rng) / (automorphisms.len() + 1) as f64;
        class_indices.insert(graph.clone(), classes.len());
        classes.push(SampledClass {
            search_seconds,
            element_count: graph.get_element_count(),
            start_count: 1,
        });
    }
    let scale = start_count as f64 / sample_count.max(1) as f64;
    let setup_seconds = BUILD_SECONDS_PER_ELEMENT * element_count as f64 * scale;
    let mut estimate = Estimate { search_seconds: 0.0, setup_seconds, start_count };
    for class in classes {
        // By the Good-Turing estimate, a neighborhood is new as often as a sampled one is unique.
        let class_count = if class.start_count == 1 { scale } else { 1.0 };
        estimate.search_seconds += class_count * class.search_seconds;
        estimate.setup_seconds += class_count * PREPARATION_SECONDS_PER_ELEMENT * class.element_count as f64;
    }
    Ok(estimate)
}

/// Stochastic enumeration: Knuth's estimator with a population of paths, which dead ends do not deplete.
fn estimate_search_seconds(graph: &SearchGraph, rng: &mut ChaCha8Rng) -> f64 {
    let (mut population, mut extensions) = (vec![vec![0]], Vec::new());
    let (mut level_width, mut seconds) = (1.0, 0.0);
    for _ in 0..=graph.max_depth.saturating_sub(SUMMED_LEVEL_COUNT) {
        let nodes_per_path = level_width / population.len() as f64;
        extensions.clear();
        for (index, path) in population.iter().enumerate() {
            let degree = graph.local_graph.get_heads(path[path.len() - 1]).len();
            seconds += nodes_per_path * (SECONDS_PER_NODE + SECONDS_PER_ARC * degree as f64);
            extensions.extend(graph.iter_extensions(path).map(|head| (index, head)));
        }
        if extensions.is_empty() {
            break;
        }
        level_width = nodes_per_path * extensions.len() as f64;
        let (sample, _) = extensions.partial_shuffle(rng, POPULATION_SIZE);
        population = sample.iter().map(|&(index, head)| [&population[index][..], &[head]].concat()).collect();
    }
    seconds
}

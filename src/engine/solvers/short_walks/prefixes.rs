//! Splits a search into subtrees, one for each orbit of path prefixes.

use std::collections::VecDeque;

use super::counter::SUMMED_LEVEL_COUNT;
use super::neighborhood::{Permutation, Vertex};
use super::search_graph::SearchGraph;
use crate::engine::analysis::symmetry::get_orbit_size_if_minimal;

/// Beyond this many prefixes, those that are still symmetric have a negligible share of the search.
const MAX_PREFIX_COUNT: usize = 128;

pub struct Prefix<'a> {
    pub path: Vec<Vertex>,
    pub orbit_size: u64,
    /// The automorphisms that fix every vertex of `path`, other than the identity.
    stabilizer: Vec<&'a Permutation>,
}

/// Extends prefixes breadth first while their stabilizer is nontrivial, or regardless if `is_parallel`.
/// Calls `visit_inner` with each prefix that it replaces by its extensions, and returns the others.
pub fn split_into_prefixes<'a>(
    graph: &SearchGraph,
    automorphisms: &'a [Permutation],
    is_parallel: bool,
    mut visit_inner: impl FnMut(&Prefix),
) -> Vec<Prefix<'a>> {
    let root = Prefix { path: vec![0], orbit_size: 1, stabilizer: automorphisms.iter().collect() };
    let (mut queue, mut leaves) = (VecDeque::from([root]), Vec::new());
    while let Some(prefix) = queue.pop_front() {
        if prefix.path.len() + SUMMED_LEVEL_COUNT >= graph.max_depth
            || queue.len() + leaves.len() >= MAX_PREFIX_COUNT
            || prefix.stabilizer.is_empty() && !is_parallel
        {
            leaves.push(prefix);
            continue;
        }
        visit_inner(&prefix);
        queue.extend(graph.iter_extensions(&prefix.path).filter_map(|head| {
            let automorphisms = prefix.stabilizer.iter().copied();
            let images = automorphisms.clone().map(|automorphism| automorphism[head as usize]);
            Some(Prefix {
                orbit_size: prefix.orbit_size * get_orbit_size_if_minimal(head, images)?,
                path: [&prefix.path[..], &[head]].concat(),
                stabilizer: automorphisms
                    .filter(|automorphism| automorphism[head as usize] == head)
                    .collect(),
            })
        }));
    }
    leaves
}

//! Groups the starts by symmetry and by neighborhood, and searches once for each group.

use hashbrown::HashMap;
use rayon::prelude::*;

use super::counter::count_subtree;
use super::neighborhood::{LocalGraph, NeighborhoodBuilder, get_max_depth};
use super::prefixes::split_into_prefixes;
use super::search_graph::SearchGraph;
use super::tally::{Interruption, Tally};
use crate::engine::abort::Abort;
use crate::engine::analysis::symmetry::{Symmetry, find_symmetries, get_orbit_size_if_minimal};
use crate::engine::problem::Problem;
use crate::grid::Cell;

/// The vertices and arcs of the distinct neighborhoods that are stored before they are searched.
const MAX_BATCH_ELEMENT_COUNT: usize = 1 << 20;

/// With at least this many neighborhoods in a batch, the threads need no split of each search.
const MIN_UNSPLIT_CLASS_COUNT: usize = 32;

/// The starts that have equal neighborhoods.
struct StartClass {
    /// The cells of the neighborhood of one of them.
    cells: Vec<Cell>,
    start_count: u64,
}

/// The symmetries under which two starts have equal counts; none if the check would cost more than
/// `estimated_seconds`, the time of the search.
pub fn find_start_symmetries(problem: &Problem, estimated_seconds: f64) -> Result<Vec<Symmetry>, Abort> {
    const CHECK_SECONDS_PER_ARC: f64 = 1e-7;
    let (puzzle, graph) = (&problem.puzzle, problem.analysis.get_graph()?);
    let usable_cells = problem.analysis.get_usable_cells()?;
    let arc_count = usable_cells.len() * graph.table.get_max_degree();
    // An undirected loop is counted from its lowest start, which a symmetry does not preserve.
    if puzzle.starts.len() == 1
        || puzzle.is_loop() && problem.is_undirected()
        || CHECK_SECONDS_PER_ARC * arc_count as f64 > estimated_seconds
    {
        return Ok(Vec::new());
    }
    let get_label = |cell| {
        usable_cells.contains(cell).then(|| (puzzle.starts.contains(cell), puzzle.get_goals().contains(cell)))
    };
    let (cells, iter_heads) = (Vec::from_iter(usable_cells.iter()), |cell| graph.table.iter_heads(cell));
    Ok(find_symmetries(puzzle.get_shape(), &cells, get_label, iter_heads, &problem.control)?)
}

pub struct Search<'a> {
    pub problem: &'a Problem,
    pub tally: &'a Tally<'a>,
    pub is_parallel: bool,
}

impl Search<'_> {
    /// Adds the paths from every start to the tally.
    pub fn count_all_starts(
        &self,
        mut builder: NeighborhoodBuilder,
        symmetries: &[Symmetry],
    ) -> Result<(), Interruption> {
        let (mut classes, mut element_count) = (HashMap::<LocalGraph, StartClass>::new(), 0);
        for (index, start) in builder.list_starts().into_iter().enumerate() {
            self.problem.control.poll_stop(64 * index as u64)?;
            let images = symmetries.iter().map(|symmetry| symmetry.map_cell(start));
            let Some(start_count) = get_orbit_size_if_minimal(start, images) else { continue };
            builder.build_neighborhood(start)?;
            if let Some(class) = classes.get_mut(&builder.graph) {
                class.start_count += start_count;
                continue;
            }
            classes.insert(builder.graph.clone(), StartClass { cells: builder.cells.clone(), start_count });
            element_count += builder.graph.get_element_count();
            if element_count >= MAX_BATCH_ELEMENT_COUNT {
                self.count_batch(classes.drain().collect())?;
                element_count = 0;
            }
        }
        self.count_batch(classes.into_iter().collect())
    }

    fn count_batch(&self, classes: Vec<(LocalGraph, StartClass)>) -> Result<(), Interruption> {
        let is_split = self.is_parallel && classes.len() < MIN_UNSPLIT_CLASS_COUNT;
        self.process_items(&classes, |(graph, class)| self.count_class(graph, class, is_split))
    }

    fn count_class(
        &self,
        graph: &LocalGraph,
        class: &StartClass,
        is_split: bool,
    ) -> Result<(), Interruption> {
        let Self { problem, tally, .. } = *self;
        let automorphisms =
            graph.find_automorphisms(&class.cells, problem.puzzle.get_shape(), &problem.control)?;
        let search_graph = SearchGraph::new(graph, get_max_depth(problem), &problem.control)?;
        let mut inner_node_count = 0;
        let prefixes = split_into_prefixes(&search_graph, &automorphisms, is_split, |prefix| {
            let depth = prefix.path.len() - 1;
            let weight = graph.goal_weights[prefix.path[depth] as usize];
            tally.add_weights(depth, &[weight.into()], class.start_count * prefix.orbit_size);
            inner_node_count += 1;
        });
        tally.charge_nodes(inner_node_count)?;
        self.process_items(&prefixes, |prefix| {
            count_subtree(&search_graph, &prefix.path, class.start_count * prefix.orbit_size, tally)
        })
    }

    fn process_items<T: Sync>(
        &self,
        items: &[T],
        process: impl Fn(&T) -> Result<(), Interruption> + Sync,
    ) -> Result<(), Interruption> {
        if self.is_parallel {
            self.problem.control.run_in_pool(|| items.par_iter().with_max_len(1).try_for_each(&process))
        } else {
            items.iter().try_for_each(process)
        }
    }
}

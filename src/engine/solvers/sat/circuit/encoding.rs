//! Builds the path graph of the usable cells, for each case of the path's endpoints.

use std::cmp::Reverse;

use crate::engine::abort::Abort;
use crate::engine::algorithms::two_matching::UndirectedGraph;
use crate::engine::problem::Problem;
use crate::engine::problem::classification::find_loop_anchor;
use crate::engine::solvers::sat::path_graph::{BYTES_PER_VARIABLE, PathGraph, Vertex};
use crate::grid::{Cell, CellSet};

#[derive(Clone, Copy)]
pub enum Endpoints {
    /// A cycle through this cell.
    Cycle(Cell),
    /// A start and a goal of these colors.
    Colors([usize; 2]),
}

/// The colors of a path's endpoints determine the difference between its color counts, so each pair of
/// colors is a separate case.
pub fn list_endpoint_cases(problem: &Problem, usable_cells: &CellSet) -> Result<Vec<Endpoints>, Abort> {
    let (puzzle, analysis) = (&problem.puzzle, problem.analysis.get_graph_analysis()?);
    if !puzzle.get_required_cells().difference(usable_cells).is_empty() {
        return Ok(Vec::new());
    }
    if puzzle.is_loop() {
        let anchor = find_loop_anchor(puzzle).filter(|&cell| usable_cells.contains(cell));
        return Ok(anchor.map(Endpoints::Cycle).into_iter().collect());
    }
    let count_colors = |cells: &CellSet| analysis.count_colors(&cells.clone().intersection(usable_cells)).0;
    let [start_counts, goal_counts, total_counts] =
        [&puzzle.starts, puzzle.get_goals(), usable_cells].map(count_colors);
    let mut color_pairs = vec![[0, 0], [0, 1], [1, 0], [1, 1]];
    color_pairs.retain(|&[start, goal]| start_counts[start] > 0 && goal_counts[goal] > 0);
    // Endpoints of the majority color permit the longest paths.
    color_pairs.sort_by_key(|&[start, goal]| Reverse(total_counts[start] + total_counts[goal]));
    Ok(color_pairs.into_iter().map(Endpoints::Colors).collect())
}

/// For a cycle, vertex 0 is its anchor. Otherwise vertices 0 and 1 are terminals, adjacent to all the starts
/// and to all the goals of the given colors.
pub fn build_path_graph(
    problem: &Problem,
    usable_cells: &CellSet,
    endpoints: Endpoints,
) -> Result<PathGraph, Abort> {
    let (puzzle, control) = (&problem.puzzle, &problem.control);
    let (move_graph, analysis) = (problem.analysis.get_graph()?, problem.analysis.get_graph_analysis()?);
    let variable_count =
        usable_cells.iter().map(|cell| 3 + move_graph.get_arcs(cell).len()).sum::<usize>() / 2;
    control.check_index_limit(4 * variable_count, BYTES_PER_VARIABLE / 4)?;
    control.check_allocation((BYTES_PER_VARIABLE * variable_count) as u64)?;

    let (required_cells, is_bipartite) = (puzzle.get_required_cells(), analysis.is_bipartite());
    let create_vertex = |cell| Vertex {
        cell: Some(cell),
        color: analysis.get_color(cell) as u8,
        is_required: required_cells.contains(cell),
    };
    let create_terminal = |neighbor_color| Vertex {
        cell: None,
        color: u8::from(is_bipartite && neighbor_color == 0),
        is_required: true,
    };
    let mut vertices = match endpoints {
        Endpoints::Cycle(cell) => vec![Vertex { is_required: true, ..create_vertex(cell) }],
        Endpoints::Colors(colors) => colors.map(create_terminal).to_vec(),
    };
    let anchor = vertices[0].cell;
    vertices.extend(usable_cells.iter().filter(|&cell| Some(cell) != anchor).map(create_vertex));

    let iter_cells = || vertices.iter().zip(0u32..).filter_map(|(vertex, index)| Some((vertex.cell?, index)));
    let mut vertex_by_cell = vec![0; move_graph.get_cell_count()];
    iter_cells().for_each(|(cell, vertex)| vertex_by_cell[cell as usize] = vertex);
    let mut edges = Vec::new();
    for (cell, vertex) in iter_cells() {
        control.poll_stop(vertex.into())?;
        let neighbors =
            move_graph.table.iter_heads(cell).filter(|&head| head > cell && usable_cells.contains(head));
        let first_edge = edges.len();
        edges.extend(neighbors.map(|neighbor| [vertex, vertex_by_cell[neighbor as usize]]));
        // In this order the greedy matching follows the rows, which needs few repairs on an open grid.
        edges[first_edge..].sort_unstable();
    }
    if let Endpoints::Colors(colors) = endpoints {
        for (terminal, cells) in [&puzzle.starts, puzzle.get_goals()].into_iter().enumerate() {
            let neighbors = iter_cells()
                .filter(|&(cell, _)| cells.contains(cell) && analysis.get_color(cell) == colors[terminal]);
            edges.extend(neighbors.map(|(_, vertex)| [terminal as u32, vertex]));
        }
    }
    let adjacency = UndirectedGraph::from_edges(vertices.len(), edges, control)?;
    Ok(PathGraph { adjacency, vertices, is_bipartite })
}

//! Expresses the constraints and the cost as additive edge weights.
//!
//! A path uses two edges at each of its cells, counting a virtual edge into the start and one out of the
//! goal. A cell's weight is added to both, so visit counts and costs are doubled.

use super::counters::PackedCounters;
use crate::engine::abort::Abort;
use crate::engine::graph::MoveGraph;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::engine::solvers::frontier_dp::order_rules::OrderRules;
use crate::engine::solvers::frontier_dp::subgraph::UsableSubgraph;
use crate::grid::CellSet;
use crate::ir::{Bounds, ConstraintDefinition, Cost, EdgeSetForm, Objective, Question};

/// One direction of a contracted edge, or a virtual edge at a start or a goal.
pub struct DirectedEdge {
    /// `None` for the virtual edge into a start.
    pub tail: Option<u32>,
    /// `None` for the virtual edge out of a goal.
    pub head: Option<u32>,
    /// `None` for a virtual edge.
    pub contracted_edge: Option<u32>,
    /// Whether it is the first edge of a loop, which makes `tail` the start.
    pub is_loop_start: bool,
    pub move_count: u64,
    /// The amount that it adds to each counter.
    pub counter_amounts: Vec<u64>,
    /// The amount that it adds to the score.
    pub score: i64,
}

/// The quantity of which each state keeps the minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreKind {
    Unscored,
    /// Each state has a count for `length_count` lengths, `length_step` apart, starting at its minimum.
    Length {
        length_count: usize,
        length_step: u64,
    },
    /// Twice the cost, negated for [`Objective::Longest`].
    Cost(Objective),
}

/// The index of the counter of used starts, if the puzzle does not ask for a loop.
pub const START_COUNTER: usize = 0;
/// The index of the counter of used goals, if the puzzle does not ask for a loop.
pub const GOAL_COUNTER: usize = 1;
/// Under `undirected`, the index of the counter that is 1 if the used goal is also a start.
pub const SHARED_GOAL_COUNTER: usize = 2;

pub struct EdgeWeights {
    /// Unless `is_directed`, each represents both directions.
    pub directed_edges: Vec<DirectedEdge>,
    pub is_directed: bool,
    pub counters: PackedCounters,
    pub score_kind: ScoreKind,
    /// The index of the counter of moves, if length is constrained and is not the score.
    pub length_counter: Option<usize>,
    /// The visit counts that are not among `counters`.
    pub sparse_counters: Vec<SparseCounter>,
}

/// A counter that is part of a state only between the steps of its first and last edge.
pub struct SparseCounter {
    pub bounds: Bounds,
    /// Each index into [`EdgeWeights::directed_edges`] that has a nonzero amount, with that amount.
    pub edge_amounts: Vec<(u32, u64)>,
}

/// The quantity that a counter sums.
enum CounterKind<'a> {
    Starts,
    Goals,
    SharedGoals,
    LoopStarts,
    Moves,
    Cost,
    Visits(&'a CellSet),
}

impl EdgeWeights {
    /// Returns `None` if the counters do not fit in a word, or if the total cost needs more than 62 bits.
    pub fn new(problem: &Problem, subgraph: &UsableSubgraph) -> Result<Option<Self>, Abort> {
        let (puzzle, move_graph) = (&problem.puzzle, problem.analysis.get_graph()?);
        let (graph, depends_on_cost) = (&*subgraph.contracted_graph, problem.depends_on_cost());
        let evaluator = EdgeEvaluator { move_graph: &move_graph, graph };
        let edge_costs: Vec<_> = (graph.edges.iter().zip(0..))
            .map(|(edge, index)| edge.endpoints.map(|tail| evaluator.compute_doubled_cost(index, tail)))
            .collect();
        let is_bidirectional = edge_costs.iter().flatten().all(Option::is_some);
        let is_symmetric =
            !depends_on_cost || edge_costs.iter().all(|[forward, backward]| forward == backward);
        // Reduced costs can be negative and a counter cannot decrease, so cost bounds exclude potentials.
        let potentials = if is_symmetric || !is_bidirectional || puzzle.get_cost_bounds() != Bounds::UNBOUNDED
        {
            None
        } else {
            find_potentials(graph, &edge_costs)
        };
        let is_directed = !is_bidirectional
            || !is_symmetric && potentials.is_none()
            || !OrderRules::new(problem).is_symmetric(&move_graph, graph, &problem.control)?;
        let score_kind = choose_score_kind(problem, subgraph)?;
        let mut counter_specs = list_counters(problem, subgraph, score_kind);
        let sparse_specs = extract_sparse_counters(&mut counter_specs, subgraph);
        let has_loop_starts = counter_specs.iter().any(|(kind, _)| matches!(kind, CounterKind::LoopStarts));
        let mut directed_edges = evaluator.list_directed_edges(is_directed, has_loop_starts);
        let mut counter_totals = vec![0u64; counter_specs.len()];
        let mut total_cost = 0u128;
        for (edge, index) in directed_edges.iter_mut().zip(0..) {
            problem.control.poll_stop(index)?;
            edge.counter_amounts =
                counter_specs.iter().map(|(kind, _)| evaluator.compute_weight(edge, kind)).collect();
            for (total, &amount) in counter_totals.iter_mut().zip(&edge.counter_amounts) {
                *total = total.saturating_add(amount);
            }
            let cost = if depends_on_cost { evaluator.compute_weight(edge, &CounterKind::Cost) } else { 0 };
            let get_potential = |vertex: Option<u32>| {
                potentials.as_ref().zip(vertex).map_or(0, |(potentials, vertex)| potentials[vertex as usize])
            };
            // The reduced cost is symmetric. The potentials telescope, so a path's total is unchanged.
            let reduced_cost = i128::from(cost) - (get_potential(edge.head) - get_potential(edge.tail));
            total_cost = total_cost.saturating_add(reduced_cost.unsigned_abs());
            edge.score = match score_kind {
                ScoreKind::Unscored => 0,
                ScoreKind::Length { .. } => edge.move_count as i64,
                ScoreKind::Cost(Objective::Shortest) => reduced_cost as i64,
                ScoreKind::Cost(Objective::Longest) => (reduced_cost as i64).wrapping_neg(),
            };
        }
        let mut sparse_counters = Vec::new();
        for (kind, bounds) in sparse_specs {
            problem.control.check_stop()?;
            let amounts = (0..).zip(directed_edges.iter().map(|edge| evaluator.compute_weight(edge, &kind)));
            let edge_amounts = amounts.filter(|&(_, amount)| amount > 0).collect();
            sparse_counters.push(SparseCounter { bounds, edge_amounts });
        }
        let mut counters = PackedCounters::default();
        let is_representable = total_cost < 1 << 62
            && counter_specs.iter().zip(counter_totals).all(|((_, bounds), total)| {
                let max = bounds.max.min(total.max(bounds.min).max(1));
                bounds.min <= max && counters.add_counter(Bounds { max, ..*bounds }).is_some()
            });
        let length_counter = counter_specs.iter().position(|(kind, _)| matches!(kind, CounterKind::Moves));
        Ok(is_representable.then_some(Self {
            directed_edges,
            is_directed,
            counters,
            score_kind,
            length_counter,
            sparse_counters,
        }))
    }
}

/// Finds vertex potentials such that the two costs of each edge differ by twice its potential difference.
/// They exist for `cost next`, and make the direction of a fragment irrelevant.
fn find_potentials(graph: &ContractedGraph, edge_costs: &[[Option<u64>; 2]]) -> Option<Vec<i128>> {
    let mut potentials = vec![None; graph.vertices.len()];
    for root in 0..potentials.len() {
        let mut stack: Vec<_> = potentials[root].is_none().then_some((root, 0)).into_iter().collect();
        while let Some((vertex, potential)) = stack.pop() {
            if let Some(assigned_potential) = potentials[vertex].replace(potential) {
                (assigned_potential == potential).then_some(())?;
                continue;
            }
            for &(edge, neighbor) in &graph.vertices[vertex].adjacency {
                let [forward_cost, backward_cost] = edge_costs[edge as usize];
                let difference = (i128::from(forward_cost?) - i128::from(backward_cost?)) / 2;
                let is_forward = graph.edges[edge as usize].endpoints[1] == neighbor;
                stack
                    .push((neighbor as usize, potential + if is_forward { difference } else { -difference }));
            }
        }
    }
    potentials.into_iter().collect()
}

fn choose_score_kind(problem: &Problem, subgraph: &UsableSubgraph) -> Result<ScoreKind, Abort> {
    let (puzzle, analysis) = (&problem.puzzle, problem.analysis.get_graph_analysis()?);
    if let Some(objective) = problem.query.question.get_objective() {
        return Ok(ScoreKind::Cost(objective));
    }
    Ok(match problem.query.question {
        Question::Count(options)
            if options.by_length || puzzle.constraints.iter().any(|constraint| constraint.is_length()) =>
        {
            let starts = puzzle.starts.clone().intersection(&subgraph.usable_cells);
            let min_length =
                starts.iter().map(|start| analysis.goal_distances[start as usize].into()).min().unwrap_or(0);
            // In a bipartite graph, the colors of a state's endpoints determine the parity of its length.
            let are_terminal_colors_fixed =
                analysis.goal_color.is_some() && analysis.count_colors(&starts).0.contains(&0);
            let has_fixed_parity = analysis.is_bipartite() && (puzzle.is_loop() || are_terminal_colors_fixed);
            let length_step = if has_fixed_parity { 2 } else { 1 };
            // Any completion of a state's shortest fragments is a path, so it has at least `min_length`
            // moves.
            let max_length = puzzle.get_length_bounds().max.min(subgraph.usable_cells.len() as u64);
            let slack = max_length.saturating_sub(min_length);
            ScoreKind::Length { length_count: (slack / length_step) as usize + 1, length_step }
        }
        _ => ScoreKind::Unscored,
    })
}

fn list_counters<'a>(
    problem: &'a Problem,
    subgraph: &UsableSubgraph,
    score_kind: ScoreKind,
) -> Vec<(CounterKind<'a>, Bounds)> {
    let puzzle = &problem.puzzle;
    let double_bounds =
        |bounds: Bounds| Bounds { min: bounds.min.saturating_mul(2), max: bounds.max.saturating_mul(2) };
    let (exactly_one, at_most_one) = (Bounds::from_value(1), Bounds { min: 0, max: 1 });
    let mut counters = match (puzzle.is_loop(), problem.is_undirected()) {
        (false, false) => vec![(CounterKind::Starts, exactly_one), (CounterKind::Goals, exactly_one)],
        (false, true) => vec![
            (CounterKind::Starts, exactly_one),
            (CounterKind::Goals, exactly_one),
            (CounterKind::SharedGoals, at_most_one),
        ],
        (true, false) => vec![(CounterKind::LoopStarts, exactly_one)],
        // This counter stays 0. Its guard bit distinguishes the accepting state from all others.
        (true, true) if subgraph.has_start_on_every_loop(puzzle) => vec![(CounterKind::Starts, at_most_one)],
        (true, true) => vec![(CounterKind::Visits(&puzzle.starts), Bounds { min: 2, ..Bounds::UNBOUNDED })],
    };
    if puzzle.constraints.iter().any(|constraint| constraint.is_length())
        && !matches!(score_kind, ScoreKind::Length { .. })
    {
        counters.push((CounterKind::Moves, puzzle.get_length_bounds()));
    }
    counters.extend(puzzle.constraints.iter().filter_map(|constraint| {
        match constraint.kind.get_edge_set_form() {
            EdgeSetForm::VisitCount(cells, bounds) => {
                Some((CounterKind::Visits(cells), double_bounds(bounds)))
            }
            // The local rules check these.
            EdgeSetForm::OrderDependent(_) => None,
            EdgeSetForm::Cost(_) if puzzle.cost_model.reads_history() => None,
            EdgeSetForm::Cost(bounds) => Some((CounterKind::Cost, double_bounds(bounds))),
            EdgeSetForm::MoveFilter(_) | EdgeSetForm::RequiredCells(_) | EdgeSetForm::Length(..) => None,
        }
    }));
    counters
}

/// Removes and returns the visit counts that should be sparse. A packed counter is faster to update, but
/// keeps its bits and distinguishes states after its last cell, so it suits only a few rules or large sets.
fn extract_sparse_counters<'a>(
    specs: &mut Vec<(CounterKind<'a>, Bounds)>,
    subgraph: &UsableSubgraph,
) -> Vec<(CounterKind<'a>, Bounds)> {
    let rule_count = specs.iter().filter(|(kind, _)| matches!(kind, CounterKind::Visits(_))).count();
    let max_cell_count = match rule_count {
        0..=2 => return Vec::new(),
        3..=6 => subgraph.usable_cells.len() / 4,
        _ => usize::MAX,
    };
    // The first counter stays packed, since the accepting state needs a guard bit.
    specs
        .extract_if(
            1..,
            |(kind, _)| matches!(kind, CounterKind::Visits(cells) if cells.len() <= max_cell_count),
        )
        .collect()
}

struct EdgeEvaluator<'a> {
    move_graph: &'a MoveGraph,
    graph: &'a ContractedGraph,
}

impl EdgeEvaluator<'_> {
    /// All directed edges, without weights. With `has_loop_starts`, each edge out of a start has a second
    /// copy, so that a loop counts once for each of its starts.
    fn list_directed_edges(&self, is_directed: bool, has_loop_starts: bool) -> Vec<DirectedEdge> {
        let (puzzle, graph) = (&self.move_graph.puzzle, self.graph);
        let mut edges = Vec::new();
        let mut add_edge = |tail, head, contracted_edge: Option<u32>, is_loop_start| {
            let move_count = contracted_edge.map_or(0, |edge| graph.get_edge_cells(edge).len() as u64 - 1);
            let counter_amounts = Vec::new();
            edges.push(DirectedEdge {
                tail,
                head,
                contracted_edge,
                is_loop_start,
                move_count,
                counter_amounts,
                score: 0,
            });
        };
        for (vertex, tail) in graph.vertices.iter().zip(0..) {
            let is_start = puzzle.starts.contains(vertex.cell);
            if is_start && !puzzle.is_loop() {
                add_edge(None, Some(tail), None, false);
            }
            if puzzle.get_goals().contains(vertex.cell) && !puzzle.is_loop() {
                add_edge(Some(tail), None, None, false);
            }
            for &(edge, head) in &vertex.adjacency {
                if is_directed && self.compute_doubled_cost(edge, tail).is_none() {
                    continue;
                }
                if is_directed || tail < head {
                    add_edge(Some(tail), Some(head), Some(edge), false);
                }
                if is_start && has_loop_starts {
                    add_edge(Some(tail), Some(head), Some(edge), true);
                }
            }
        }
        edges
    }

    /// Twice the cost of traversing `edge` from `tail`; `None` if an arc in that direction is missing.
    fn compute_doubled_cost(&self, edge: u32, tail: u32) -> Option<u64> {
        let puzzle = &self.move_graph.puzzle;
        let cells = self.graph.list_cells_from(edge, tail);
        cells.array_windows().try_fold(0u64, |total, &[from, to]| {
            let cost = self.move_graph.get_cost(self.move_graph.find_arc(from, to)?, to);
            let second_half =
                if puzzle.cost_model.cost == Cost::Values { puzzle.get_value(from) as u64 } else { cost };
            Some(total.saturating_add(cost).saturating_add(second_half))
        })
    }

    fn compute_weight(&self, edge: &DirectedEdge, kind: &CounterKind) -> u64 {
        let puzzle = &self.move_graph.puzzle;
        let vertex = edge.tail.or(edge.head).unwrap_or(0);
        let cell = self.graph.vertices[vertex as usize].cell;
        match (kind, edge.contracted_edge) {
            (CounterKind::Starts, _) => edge.tail.is_none().into(),
            (CounterKind::Goals, _) => edge.head.is_none().into(),
            (CounterKind::SharedGoals, _) => (edge.head.is_none() && puzzle.starts.contains(cell)).into(),
            (CounterKind::LoopStarts, _) => edge.is_loop_start.into(),
            (CounterKind::Moves, _) => edge.move_count,
            (CounterKind::Visits(cells), None) => cells.contains(cell).into(),
            (CounterKind::Visits(cells), Some(contracted_edge)) => {
                let move_endpoints = self.graph.get_edge_cells(contracted_edge).windows(2).flatten();
                move_endpoints.filter(|&&cell| cells.contains(cell)).count() as u64
            }
            (CounterKind::Cost, Some(contracted_edge)) => {
                self.compute_doubled_cost(contracted_edge, vertex).unwrap_or(0)
            }
            // The doubled start cost is split between the two virtual edges.
            (CounterKind::Cost, None) => puzzle.get_start_cost(cell).unwrap_or(0),
        }
    }
}

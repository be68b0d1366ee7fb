//! The graph of the paths under a `length` or a `budget` that is near the shortest distance.
//!
//! A node holds the visited cells to which a path could still return and then reach a goal within the
//! bounds. With little slack these are the last few cells, so there are few nodes for each cell, and every
//! walk of the graph is a path.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{INFINITE_COST, Node, compute_min_costs};
use crate::engine::analysis::{GraphAnalysis, UNREACHABLE};
use crate::engine::graph::product::WalkGraph;
use crate::engine::graph::search_space::BackwardSpace;
use crate::engine::problem::Problem;
use crate::grid::{Cell, CellSet};
use crate::ir::{Bounds, ConstraintAutomaton, Objective, Question, Rejection};

// The key of a node is these words, then the automaton's state, then the sorted cells that it may return to.
const CELL_WORD: usize = 0;
const REMAINING_MOVES_WORD: usize = 1;
const REMAINING_COST_WORD: usize = 2;
const STATE_OFFSET: usize = 3;

/// The limit on the words of all keys, unless the grid is very large.
const MAX_WORD_COUNT: usize = 1 << 25;

/// Lower bounds on the moves and the cost from each cell to a goal.
pub struct GoalBounds {
    analysis: Arc<GraphAnalysis>,
    /// Empty without an upper bound on cost.
    goal_costs: Vec<u64>,
    min_move_cost: u64,
    is_acyclic: bool,
}

impl GoalBounds {
    /// `None` unless `length` or `budget` is at most about twice its minimum.
    pub fn find_if_tight(problem: &Problem) -> Result<Arc<Option<Self>>, Abort> {
        problem.get_or_compute(|| {
            let (puzzle, control) = (&problem.puzzle, &problem.control);
            let (lengths, costs) = (puzzle.get_length_bounds(), puzzle.get_cost_bounds());
            if puzzle.revisit
                || puzzle.is_loop()
                || problem.query.question.get_objective() == Some(Objective::Shortest)
                || !costs.has_upper_bound()
                    && (!lengths.has_upper_bound() || problem.analysis.is_acyclic()?)
            {
                return Ok(None);
            }
            let (graph, analysis) = (problem.analysis.get_graph()?, problem.analysis.get_graph_analysis()?);
            let goal_costs = if costs.has_upper_bound() {
                compute_min_costs(&mut BackwardSpace::new(&graph, control)?, control)?
            } else {
                Vec::new()
            };
            let starts = puzzle.starts.clone().intersection(&analysis.relevant_cells);
            let min_length = starts.iter().map(|start| analysis.goal_distances[start as usize].into()).min();
            let min_cost = starts.iter().filter_map(|start| goal_costs.get(start as usize).copied()).min();
            let is_tight = |bounds: Bounds, min: Option<u64>| {
                bounds.has_upper_bound() && min.is_some_and(|min| bounds.max / 2 <= min)
            };
            let (min_move_cost, is_acyclic) = (graph.get_min_cost(), problem.analysis.is_acyclic()?);
            Ok((is_tight(lengths, min_length) || is_tight(costs, min_cost)).then_some(Self {
                analysis,
                goal_costs,
                min_move_cost,
                is_acyclic,
            }))
        })
    }

    /// Whether the node of `key` may reach a goal within its bounds, if it takes `move_count` moves to `cell`.
    #[inline]
    fn may_reach_goal(&self, key: &[u64], cell: Cell, move_count: u64) -> bool {
        let distance = self.analysis.goal_distances[cell as usize];
        distance != UNREACHABLE
            && move_count + u64::from(distance) <= key[REMAINING_MOVES_WORD]
            && self.goal_costs.get(cell as usize).is_none_or(|&cost| {
                cost != INFINITE_COST
                    && cost.saturating_add(move_count.saturating_mul(self.min_move_cost))
                        <= key[REMAINING_COST_WORD]
            })
    }

    /// Whether the node of `key` may return to `cell` and still reach a goal.
    #[inline]
    fn may_return(&self, key: &[u64], cell: Cell) -> bool {
        let distances = &self.analysis.goal_distances;
        let (source, target) = (distances[key[CELL_WORD] as usize], distances[cell as usize]);
        // A move lowers the distance by at most 1. A two-way move also raises it by at most 1.
        let move_count = if self.analysis.reverse.has_one_way_moves {
            source.saturating_sub(target)
        } else {
            source.abs_diff(target)
        };
        !self.is_acyclic && self.may_reach_goal(key, cell, move_count.max(1).into())
    }
}

/// Numbers variable-length keys in the order of their insertion.
#[derive(Default)]
struct KeyInterner {
    words: Vec<u64>,
    /// The index in `words` after each key.
    end_offsets: Vec<u32>,
    /// Each node with the low bits of its hash, so that growing the table reads no key.
    nodes: HashTable<(Node, u32)>,
    hasher: DefaultHashBuilder,
}

impl KeyInterner {
    #[inline]
    fn get_key(&self, node: Node) -> &[u64] {
        let start_offset = node.checked_sub(1).map_or(0, |previous| self.end_offsets[previous as usize]);
        &self.words[start_offset as usize..self.end_offsets[node as usize] as usize]
    }

    fn intern_key(&mut self, key: &[u64]) -> Node {
        let widen_hash = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let hash = self.hasher.hash_one(key) as u32;
        if let Some(&(node, _)) = self.nodes.find(widen_hash(hash), |&(node, _)| self.get_key(node) == key) {
            return node;
        }
        let node = self.end_offsets.len() as Node;
        self.words.extend_from_slice(key);
        self.end_offsets.push(self.words.len() as u32);
        self.nodes.insert_unique(widen_hash(hash), (node, hash), |&(_, hash)| widen_hash(hash));
        node
    }
}

/// The size at which the graph is abandoned. The faster another solver is likely to be, the lower it is.
fn get_max_nodes_per_cell(problem: &Problem) -> Result<usize, Abort> {
    let (shape, analysis) = (problem.puzzle.get_shape(), &problem.analysis);
    let needs_few_paths = matches!(problem.query.question, Question::Optimum(_) | Question::List { .. });
    // With equal costs, a search for a longest path ends at the first one that meets the bound.
    if needs_few_paths && analysis.get_graph()?.get_uniform_start_and_move_cost().is_some() {
        return Ok(4);
    }
    // Corridors can be contracted, and the frontier DP is fast on a narrow grid.
    let max_node_count = if analysis.is_mostly_corridors()? { 64 } else { 2048 };
    Ok((shape.rows.min(shape.columns) as usize).pow(2).clamp(32, max_node_count))
}

/// `None` if the nodes are too many for the cells that they cover, which shows early if the slack is large.
pub fn build_path_graph(problem: &Problem, bounds: &GoalBounds) -> Result<Option<WalkGraph>, Abort> {
    let (puzzle, control, move_graph) = (&problem.puzzle, &problem.control, problem.analysis.get_graph()?);
    let automaton = ConstraintAutomaton::new(puzzle, false, |constraint| !constraint.is_move_filter());
    let (shape, cells_offset) = (puzzle.get_shape(), STATE_OFFSET + automaton.get_state_width());
    let max_words_per_cell = get_max_nodes_per_cell(problem)? * (cells_offset + 2);
    let max_word_count = (128 * shape.area()).clamp(MAX_WORD_COUNT, 1 << 31);
    // An absent bound stays constant, so that it does not distinguish nodes.
    let subtract_amount = |remaining: u64, amount: u64| {
        if remaining == u64::MAX { remaining } else { remaining.saturating_sub(amount) }
    };
    let (mut graph, mut interner) = (WalkGraph::new_empty(false), KeyInterner::default());
    let (mut key, mut next_key) = (Vec::new(), Vec::new());
    let (max_length, max_cost) = (puzzle.get_length_bounds().max, puzzle.get_cost_bounds().max);
    for start in puzzle.starts.iter() {
        control.poll_stop(start.into())?;
        let cost = puzzle.get_start_cost(start)?;
        key.clear();
        key.extend([start.into(), max_length, subtract_amount(max_cost, cost)]);
        key.resize(cells_offset, 0);
        if bounds.may_reach_goal(&key, start, 0)
            && automaton.initialize_state(&mut key[STATE_OFFSET..], start, cost).is_ok()
        {
            graph.starts.push((interner.intern_key(&key), cost));
        }
    }
    let (mut covered_cells, mut covered_count) = (CellSet::new_empty(shape.area()), graph.starts.len());
    let single_goal = puzzle.get_single_goal();
    while graph.cells.len() < interner.end_offsets.len() {
        let word_count = interner.words.len();
        if word_count > max_word_count.min((covered_count + 16).saturating_mul(max_words_per_cell)) {
            return Ok(None);
        }
        if graph.cells.len().is_multiple_of(256) {
            control.check_stop()?;
            control.check_memory_limit((16 * word_count + 48 * graph.edge_costs.len()) as u64)?;
            control.check_index_limit(graph.edge_costs.len(), 12)?;
        }
        key.clear();
        key.extend_from_slice(interner.get_key(graph.cells.len() as Node));
        let (from, visited_cells) = (key[CELL_WORD] as Cell, &key[cells_offset..]);
        for arc in move_graph.get_arcs(from).iter().filter(|_| single_goal != Some(from)) {
            let step = move_graph.get_move(from, arc);
            if !bounds.may_reach_goal(&key, step.to, 1) || visited_cells.contains(&step.to.into()) {
                continue;
            }
            next_key.clear();
            next_key.extend_from_slice(&key[..cells_offset]);
            let arc_cost = Some(move_graph.get_cost(arc, step.to));
            let cost = match automaton.apply_move(&mut next_key[STATE_OFFSET..], &step, arc_cost, false) {
                Ok(cost) => cost,
                Err(Rejection::Violation(_)) => continue,
                Err(Rejection::Fault(fault)) => return Err(fault.into()),
            };
            next_key[CELL_WORD] = step.to.into();
            next_key[REMAINING_MOVES_WORD] = subtract_amount(key[REMAINING_MOVES_WORD], 1);
            next_key[REMAINING_COST_WORD] = subtract_amount(key[REMAINING_COST_WORD], cost);
            if !bounds.may_reach_goal(&next_key, step.to, 0) {
                continue;
            }
            for &cell in visited_cells.iter().chain([&key[CELL_WORD]]) {
                if bounds.may_return(&next_key, cell as Cell) {
                    next_key.push(cell);
                }
            }
            next_key[cells_offset..].sort_unstable();
            covered_count += usize::from(covered_cells.insert(step.to));
            graph.add_edge(interner.intern_key(&next_key), cost);
        }
        let is_goal = puzzle.get_goals().contains(from)
            && automaton.check_final_state(&key[STATE_OFFSET..cells_offset]).is_ok();
        graph.finish_node(from, is_goal);
    }
    drop(interner);
    graph.trim_dead_ends(control).map(Some)
}

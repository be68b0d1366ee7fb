//! `count undirected`: when it is well defined, and the canonical path of each equivalence class.

use std::sync::Arc;

use super::definition::Problem;
use crate::engine::abort::Abort;
use crate::engine::graph::{MoveArc, MoveGraph, ReverseGraph};
use crate::grid::Cell;
use crate::ir::{Bounds, ConstraintAutomaton, ConstraintDefinition, Cost, EdgeSetForm, FaultKind};
use crate::runtime::Control;

/// Fails if the reverse of some path might not be a path of the same cost.
pub fn check_reversibility(problem: &Problem) -> Result<(), Abort> {
    let puzzle = &problem.puzzle;
    if puzzle.revisit {
        return Err(FaultKind::UndirectedRevisit.with_origin(None).into());
    }
    if let Some(constraint) = puzzle
        .constraints
        .iter()
        .find(|constraint| !constraint.kind.is_reversible(&puzzle.get_environment(false)))
    {
        return Err(FaultKind::OneWayRule.with_origin(constraint.origin).into());
    }
    let depends_on_cost = problem.depends_on_cost();
    let turning_cost = puzzle.cost_model.get_expr().filter(|cost| depends_on_cost && cost.reads_history());
    if turning_cost.is_some_and(|cost| puzzle.facing.is_some() || !cost.reads_only_turns()) {
        return Err(FaultKind::OneWayRule.with_origin(puzzle.cost_model.origin).into());
    }
    // A sum over cells is the same in both directions, though the costs of its moves are not.
    let compares_costs = depends_on_cost && puzzle.cost_model.cost != Cost::Values;
    let compares_directions = turning_cost.is_some()
        || puzzle.has_constraint(|properties| properties.reads_heading || properties.reads_direction);
    let graph = problem.analysis.get_graph()?;
    let mut reverse_arcs = ReverseArcIndex::new(&graph, &problem.control)?;
    for from in puzzle.open.iter() {
        problem.control.poll_stop(from.into())?;
        reverse_arcs.select_head(from);
        for arc in graph.get_arcs(from) {
            let to = arc.get_head(from);
            let get_direction = |arc: &MoveArc| graph.strides[arc.stride_index as usize].direction;
            let origin = match reverse_arcs.find_arc_from(to) {
                Some(reverse_arc)
                    if compares_costs && graph.get_cost(reverse_arc, from) != graph.get_cost(arc, to) =>
                {
                    puzzle.cost_model.origin
                }
                Some(reverse_arc)
                    if !compares_directions || get_direction(reverse_arc) == -get_direction(arc) =>
                {
                    continue;
                }
                _ => puzzle.moves.origin,
            };
            return Err(FaultKind::OneWayMove { from, to }.with_origin(origin).into());
        }
    }
    Ok(())
}

/// Finds the arcs into one cell by their tails, in constant time.
struct ReverseArcIndex<'a> {
    graph: &'a MoveGraph,
    /// `None` if every degree is low enough for a linear search.
    reverse: Option<ReverseGraph>,
    /// For each predecessor of `head`, an index into the incoming arcs of `head`. Other entries are stale.
    arc_indices: Vec<u32>,
    head: Cell,
}

impl<'a> ReverseArcIndex<'a> {
    fn new(graph: &'a MoveGraph, control: &Control) -> Result<Self, Abort> {
        // This includes every lattice, whose incoming arcs do not have the strides of the forward arcs.
        const MAX_SCANNED_DEGREE: usize = 32;
        let is_indexed = graph.table.get_max_degree() > MAX_SCANNED_DEGREE;
        let reverse = is_indexed.then(|| graph.get_reverse(control)).transpose()?;
        let arc_indices = vec![0; if is_indexed { graph.get_cell_count() } else { 0 }];
        Ok(Self { graph, reverse, arc_indices, head: 0 })
    }

    fn select_head(&mut self, head: Cell) {
        self.head = head;
        let Some(reverse) = &self.reverse else { return };
        for (tail, index) in reverse.incoming.iter_heads(head).zip(0..) {
            self.arc_indices[tail as usize] = index;
        }
    }

    /// An arc with the stride and the cost of the move from `tail` to the selected head.
    fn find_arc_from(&self, tail: Cell) -> Option<&MoveArc> {
        let Some(reverse) = &self.reverse else { return self.graph.find_arc(tail, self.head) };
        let arc = reverse.incoming.get_arcs(self.head).get(self.arc_indices[tail as usize] as usize)?;
        (arc.get_head(self.head) == tail).then_some(arc)
    }
}

/// Selects one path from each class of paths that use the same edges.
pub struct CanonicalPathFilter {
    graph: Arc<MoveGraph>,
    /// If a loop's validity depends on its first cell: the constraints to replay, and the allowed costs.
    replay: Option<(ConstraintAutomaton, Bounds)>,
}

impl CanonicalPathFilter {
    pub fn new(graph: &Arc<MoveGraph>, cost_bounds: Option<Bounds>) -> Self {
        let automaton = ConstraintAutomaton::new(&graph.puzzle, false, |constraint| {
            let properties = constraint.kind.get_properties();
            properties.reads_heading
                || properties.reads_direction
                || matches!(constraint.kind.get_edge_set_form(), EdgeSetForm::Cost(_))
        });
        let replay = (!automaton.is_trivial()).then(|| (automaton, cost_bounds.unwrap_or(Bounds::UNBOUNDED)));
        Self { graph: graph.clone(), replay }
    }

    /// Whether `cells` starts on the lowest possible cell of its class and, for a loop, leaves it by the
    /// lower of its two neighbors.
    pub fn is_canonical(&self, cells: &[Cell]) -> bool {
        let puzzle = &self.graph.puzzle;
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        if !puzzle.is_loop() {
            return first <= last || !(puzzle.starts.contains(last) && puzzle.get_goals().contains(first));
        }
        let cycle = &cells[..cells.len() - 1];
        let is_lower_rotation = |offset: usize| {
            cycle[offset] < first
                && puzzle.starts.contains(cycle[offset])
                && self.is_valid_rotation(cycle, offset)
        };
        cycle[1] < cycle[cycle.len() - 1] && !(1..cycle.len()).any(is_lower_rotation)
    }

    /// Whether the loop is valid when it starts at `cycle[offset]`.
    fn is_valid_rotation(&self, cycle: &[Cell], offset: usize) -> bool {
        let Some((automaton, cost_bounds)) = &self.replay else { return true };
        let cell = |index: usize| cycle[(offset + index) % cycle.len()];
        let mut state = vec![0; automaton.get_state_width()];
        let cost = automaton.initialize_state(&mut state, cell(0), 0).ok().and_then(|()| {
            (1..=cycle.len()).try_fold(0u64, |cost, index| {
                let step =
                    self.graph.get_move(cell(index - 1), self.graph.find_arc(cell(index - 1), cell(index))?);
                cost.checked_add(automaton.apply_move(&mut state, &step, None, index == cycle.len()).ok()?)
            })
        });
        cost.is_some_and(|cost| cost_bounds.contains(cost)) && automaton.check_final_state(&state).is_ok()
    }
}

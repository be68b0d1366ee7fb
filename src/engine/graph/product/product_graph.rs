//! The lazy product construction: a node is a cell with an automaton state, numbered when first reached.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::move_classes::MoveClasses;
use crate::engine::abort::Abort;
use crate::engine::algorithms::best_first::{Node, SearchSpace};
use crate::engine::graph::{MoveArc, MoveGraph};
use crate::grid::Cell;
use crate::ir::{ConstraintAutomaton, ConstraintDefinition, Rejection};
use crate::runtime::Control;

/// Nodes are allocated in pages. A page is one state with this many consecutive cells.
const PAGE_SIZE: u32 = 64;
/// The approximate memory that a search needs for each node.
const BYTES_PER_NODE: usize = 24;

// The indices of the extra words that follow the automaton's words in a state.
/// The start cell of a loop.
const LOOP_START_WORD: usize = 0;
/// The move count of a loop, saturated once the loop is long enough to close; `CLOSED` after it has closed.
const LOOP_PHASE_WORD: usize = 1;
/// The last stride index plus one, if reversals are forbidden.
const LAST_STRIDE_WORD: usize = 2;
const EXTRA_WORD_COUNT: usize = 3;
const CLOSED: u64 = u64::MAX;

// Sentinel values of `Transition::state`.
const NOT_COMPUTED: u32 = u32::MAX;
const REJECTED: u32 = u32::MAX - 1;

pub struct ProductGraph<'a> {
    pub graph: &'a MoveGraph,
    automaton: ConstraintAutomaton,
    control: &'a Control,
    /// Two kinds of repeated cell are cheap to exclude: passing through an endpoint, and reversing a move.
    single_start: Option<Cell>,
    single_goal: Option<Cell>,
    forbids_reversal: bool,
    /// The words of all states, concatenated.
    state_words: Vec<u64>,
    states: Vec<State>,
    /// Maps the words of a state to its id.
    state_ids: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// The words of the state under construction.
    scratch: Vec<u64>,
    move_classes: Option<MoveClasses>,
    /// For each state, a row with the transition for each move class.
    transitions: Vec<Transition>,
    /// For each state, a row with the first node of each page plus one, or 0 for an unallocated page.
    page_table: Vec<u32>,
    pages_per_state: usize,
    /// For each allocated page, its state and its first cell.
    page_keys: Vec<(u32, Cell)>,
    max_node_count: usize,
    /// With dominance pruning: for the node of each base state and cell, the bitwise complement of the
    /// minimum excess that has been expanded.
    inverted_min_excess: Option<Vec<u32>>,
}

#[derive(Clone, Copy)]
struct State {
    is_accepting: bool,
    is_closed: bool,
    /// `Cell::MAX` if the walk is not a loop.
    loop_start: Cell,
    /// This state without its [excess](ConstraintAutomaton::take_excess).
    base_state: u32,
    excess: u32,
}

#[derive(Clone, Copy)]
struct Transition {
    state: u32,
    /// The cost that history adds to the cost of the arc.
    extra_cost: u64,
}

impl<'a> ProductGraph<'a> {
    /// Beyond `max_node_count` nodes the graph [is truncated](Self::is_truncated).
    pub fn new(
        graph: &'a MoveGraph,
        automaton: ConstraintAutomaton,
        max_node_count: usize,
        control: &'a Control,
    ) -> Self {
        let puzzle = &graph.puzzle;
        let rewards_reversal = puzzle.is_loop()
            || puzzle.cost_model.reads_history()
            || automaton.iter_constraints().any(|constraint| {
                let properties = constraint.kind.get_properties();
                properties.reads_heading || properties.rewards_detours
            });
        Self {
            graph,
            control,
            single_start: puzzle.starts.get_single_cell().filter(|_| !puzzle.revisit && !puzzle.is_loop()),
            single_goal: puzzle.get_single_goal(),
            forbids_reversal: !puzzle.revisit && rewards_reversal && graph.strides.len() <= 16,
            state_words: Vec::new(),
            states: Vec::new(),
            state_ids: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            scratch: vec![0; automaton.get_state_width() + EXTRA_WORD_COUNT],
            move_classes: MoveClasses::new(graph, &automaton),
            automaton,
            transitions: Vec::new(),
            page_table: Vec::new(),
            pages_per_state: graph.get_cell_count().div_ceil(PAGE_SIZE as usize),
            page_keys: Vec::new(),
            max_node_count,
            inverted_min_excess: None,
        }
    }

    /// Omits each node that is dominated by an expanded node: the same cell and base state, with less excess.
    /// If nodes are expanded in order of cost, this keeps one minimum-cost walk to each goal, but not all.
    pub fn with_dominance_pruning(self) -> Self {
        Self { inverted_min_excess: Some(Vec::new()), ..self }
    }

    /// Omits each walk in which a move reverses the previous one.
    pub fn without_reversals(self) -> Self {
        Self { forbids_reversal: true, ..self }
    }

    /// Whether a node is dominated. If it is not, and it `is_expanded` now, it dominates later nodes.
    #[inline(always)]
    fn check_dominance(&mut self, state: u32, cell: Cell, is_expanded: bool) -> Result<bool, Abort> {
        let State { base_state, excess, .. } = self.states[state as usize];
        if self.inverted_min_excess.is_none() || excess == 0 && !is_expanded {
            return Ok(false);
        }
        let base_node = self.get_or_add_node(base_state, cell)? as usize;
        let Some(inverted_min) = self.inverted_min_excess.as_mut().map(|table| &mut table[base_node]) else {
            return Ok(false);
        };
        let is_dominated = excess > !*inverted_min;
        if is_expanded && !is_dominated {
            *inverted_min = !excess;
        }
        Ok(is_dominated)
    }

    /// Whether the graph exceeded `max_node_count` and stopped expanding nodes, so that a search of it
    /// proves nothing.
    pub fn is_truncated(&self) -> bool {
        self.get_node_count() + self.page_table.len() > self.max_node_count
    }

    #[inline]
    fn decode_node(&self, node: Node) -> (u32, Cell) {
        let (state, first_cell) = self.page_keys[(node / PAGE_SIZE) as usize];
        (state, first_cell + node % PAGE_SIZE)
    }

    #[inline]
    pub fn get_cell(&self, node: Node) -> Cell {
        self.decode_node(node).1
    }

    /// Whether a walk may end at `node`.
    #[inline]
    pub fn is_goal(&self, node: Node) -> bool {
        let (state, cell) = self.decode_node(node);
        self.states[state as usize].is_accepting && self.graph.puzzle.get_goals().contains(cell)
    }

    #[inline(always)]
    fn get_or_add_node(&mut self, state: u32, cell: Cell) -> Result<Node, Abort> {
        let index = state as usize * self.pages_per_state + (cell / PAGE_SIZE) as usize;
        if self.page_table[index] == 0 {
            self.page_table[index] = self.allocate_page(state, cell)? + 1;
        }
        Ok(self.page_table[index] - 1 + cell % PAGE_SIZE)
    }

    /// Returns the first node of the new page.
    #[cold]
    fn allocate_page(&mut self, state: u32, cell: Cell) -> Result<Node, Abort> {
        let node_count = self.get_node_count();
        self.control.check_index_limit(node_count, BYTES_PER_NODE)?;
        let table_bytes = size_of_val(&self.state_words[..])
            + size_of_val(&self.page_table[..])
            + size_of_val(&self.transitions[..]);
        self.control.check_memory_limit((node_count * BYTES_PER_NODE + 2 * table_bytes) as u64)?;
        self.page_keys.push((state, cell / PAGE_SIZE * PAGE_SIZE));
        if let Some(table) = &mut self.inverted_min_excess {
            table.resize(node_count + PAGE_SIZE as usize, 0);
        }
        Ok(node_count as Node)
    }

    /// Returns the id of the state in `scratch`, which it may overwrite.
    fn intern_state(&mut self) -> u32 {
        let Self { state_words, scratch, hasher, .. } = self;
        let get_words = |state: &u32| &state_words[*state as usize * scratch.len()..][..scratch.len()];
        let hash = hasher.hash_one(&scratch[..]);
        if let Some(&state) = self.state_ids.find(hash, |state| get_words(state) == scratch) {
            return state;
        }
        let state = self.states.len() as u32;
        self.state_ids.insert_unique(hash, state, |state| hasher.hash_one(get_words(state)));
        state_words.extend_from_slice(scratch);
        let (extra_words, is_loop) =
            (&scratch[self.automaton.get_state_width()..], self.graph.puzzle.is_loop());
        let is_closed = extra_words[LOOP_PHASE_WORD] == CLOSED;
        let is_accepting = is_closed == is_loop && self.automaton.check_final_state(scratch).is_ok();
        let loop_start = if is_loop { extra_words[LOOP_START_WORD] as Cell } else { Cell::MAX };
        self.states.push(State { is_accepting, is_closed, loop_start, base_state: state, excess: 0 });
        self.page_table.resize(self.states.len() * self.pages_per_state, 0);
        let class_count = self.move_classes.as_ref().map_or(0, |classes| classes.class_count);
        self.transitions
            .resize(self.states.len() * class_count, Transition { state: NOT_COMPUTED, extra_cost: 0 });
        if self.inverted_min_excess.is_some()
            && let Ok(excess @ 1..) = u32::try_from(self.automaton.take_excess(&mut self.scratch))
        {
            let base_state = self.intern_state();
            self.states[state as usize] = State { base_state, excess, ..self.states[state as usize] };
        }
        state
    }

    /// Runs the automaton on one move.
    #[cold]
    fn compute_transition(
        &mut self,
        state: u32,
        from: Cell,
        arc: &MoveArc,
        closes_loop: bool,
    ) -> Result<Transition, Abort> {
        let (graph, word_count) = (self.graph, self.scratch.len());
        self.scratch.copy_from_slice(&self.state_words[state as usize * word_count..][..word_count]);
        let (words, extra_words) = self.scratch.split_at_mut(self.automaton.get_state_width());
        let (step, min_move_count) = (graph.get_move(from, arc), graph.puzzle.get_min_move_count());
        let is_reversal = extra_words[LAST_STRIDE_WORD]
            .checked_sub(1)
            .is_some_and(|stride_index| graph.strides[stride_index as usize].is_inverse_of(step.stride));
        let (phase, rejected) = (extra_words[LOOP_PHASE_WORD], Transition { state: REJECTED, extra_cost: 0 });
        if is_reversal || closes_loop && phase + 1 < min_move_count {
            return Ok(rejected);
        }
        extra_words[LOOP_PHASE_WORD] =
            if closes_loop { CLOSED } else { (phase + 1).min(min_move_count.saturating_sub(1)) };
        extra_words[LAST_STRIDE_WORD] =
            if self.forbids_reversal { u64::from(arc.stride_index) + 1 } else { 0 };
        let arc_cost = graph.get_cost(arc, step.to);
        match self.automaton.apply_move(words, &step, Some(arc_cost), closes_loop) {
            // Moves of one class may differ in `arc_cost`, so it is not cached.
            Ok(cost) => Ok(Transition { state: self.intern_state(), extra_cost: cost - arc_cost }),
            Err(Rejection::Violation(_)) => Ok(rejected),
            Err(Rejection::Fault(fault)) => Err(fault.into()),
        }
    }

    /// The transition for a move that does not close a loop, cached by move class.
    #[inline(always)]
    fn get_transition(&mut self, state: u32, from: Cell, arc: &MoveArc) -> Result<Transition, Abort> {
        let Some(classes) = &self.move_classes else {
            return self.compute_transition(state, from, arc, false);
        };
        let index = state as usize * classes.class_count + classes.classify_move(from, arc);
        if self.transitions[index].state == NOT_COMPUTED {
            self.transitions[index] = self.compute_transition(state, from, arc, false)?;
        }
        Ok(self.transitions[index])
    }
}

impl SearchSpace for ProductGraph<'_> {
    type Error = Abort;

    fn get_node_count(&self) -> usize {
        self.page_keys.len() * PAGE_SIZE as usize
    }

    fn visit_starts(&mut self, mut visit: impl FnMut(&Self, Node, u64)) -> Result<(), Abort> {
        let puzzle = &self.graph.puzzle;
        for start in puzzle.starts.iter() {
            self.control.poll_stop(start.into())?;
            let cost = puzzle.get_start_cost(start)?;
            self.scratch.fill(0);
            let (words, extra_words) = self.scratch.split_at_mut(self.automaton.get_state_width());
            extra_words[LOOP_START_WORD] = if puzzle.is_loop() { start.into() } else { 0 };
            if self.automaton.initialize_state(words, start, cost).is_ok() && !self.is_truncated() {
                let state = self.intern_state();
                let node = self.get_or_add_node(state, start)?;
                visit(self, node, cost);
            }
        }
        Ok(())
    }

    /// Visits the successors in the order of the moves.
    #[inline]
    fn visit_successors(
        &mut self,
        node: Node,
        _: Node,
        mut visit: impl FnMut(&Self, Node, u64),
    ) -> Result<(), Abort> {
        let ((state, from), graph) = (self.decode_node(node), self.graph);
        let State { is_closed, loop_start, .. } = self.states[state as usize];
        if is_closed
            || self.single_goal == Some(from)
            || self.is_truncated()
            || self.check_dominance(state, from, true)?
        {
            return Ok(());
        }
        for arc in graph.get_arcs(from) {
            let to = arc.get_head(from);
            if to == loop_start {
                let closing = self.compute_transition(state, from, arc, true)?;
                if closing.state != REJECTED {
                    let successor = self.get_or_add_node(closing.state, to)?;
                    visit(self, successor, closing.extra_cost + graph.get_cost(arc, to));
                }
            }
            if self.single_start == Some(to) || to == loop_start && !graph.puzzle.revisit {
                continue;
            }
            let transition = self.get_transition(state, from, arc)?;
            if transition.state != REJECTED && !self.check_dominance(transition.state, to, false)? {
                let successor = self.get_or_add_node(transition.state, to)?;
                visit(self, successor, transition.extra_cost + graph.get_cost(arc, to));
            }
        }
        Ok(())
    }

    fn get_uniform_cost(&self) -> Option<u64> {
        self.graph.get_uniform_start_and_move_cost()
    }
}

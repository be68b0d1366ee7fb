//! The explicit stack of a depth-first search: the current path, and the untried moves from each cell.

use std::ops::Range;
use std::sync::Arc;

use super::board::{Board, Candidate};
use super::config::SearchConfig;
use crate::engine::algorithms::best_first::Node;
use crate::engine::analysis::ColorCounts;
use crate::grid::Cell;
use crate::ir::Bounds;

/// Deeper frames change the progress estimate too little to be worth reading.
const MAX_ESTIMATE_DEPTH: usize = 256;

/// The position of a search in its tree. The head is the last cell of `path`.
#[derive(Clone)]
pub struct SearchState<B: Board> {
    pub config: Arc<SearchConfig>,
    pub board: B,
    /// Indices into `config.starts`.
    pub untried_starts: Range<usize>,
    /// The [terminal](SearchConfig::get_terminal) of the current start.
    pub terminal: Option<Cell>,
    pub path: Vec<Cell>,
    /// One for each cell of `path`.
    pub frames: Vec<Frame>,
    /// In a constrained search, one for each cell of `path`.
    pub node_states: Vec<NodeState>,
    /// The automaton's state at each cell of `path`, concatenated, and room for one more.
    pub automaton_states: Vec<u64>,
    /// The stack of untried moves from all cells of `path`. Entries from `candidate_count` on are scratch.
    pub candidates: Vec<Candidate<B::Region>>,
    pub candidate_count: usize,
    /// Only solutions with a cost in this range are reported.
    pub cost_window: Bounds,
}

/// The stack frame of one cell of the path.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The index in `candidates` at which the moves from this cell begin.
    pub first_candidate: u32,
    /// The number of those moves, including the ones already tried.
    branching_factor: u32,
    /// Whether the cell was marked on the board.
    is_marked: bool,
    pub closes_loop: bool,
}

/// The values that a path has accumulated up to one of its cells.
#[derive(Clone, Copy, Debug)]
pub struct NodeState {
    pub cost: u64,
    /// The required cells that are not yet on the path.
    pub unvisited_required: ColorCounts,
    /// A required cell with a single free neighbor, on which the path must therefore end.
    pub forced_end: Option<Cell>,
    /// The corresponding node of the heuristic table, if there is a table.
    pub heuristic_node: Option<Node>,
}

impl<B: Board> SearchState<B> {
    pub fn new(config: Arc<SearchConfig>, board: B) -> Self {
        // Iterative deepening supplies the starts anew for each iteration, including the first.
        let start_count = if config.deepening_metric.is_some() { 0 } else { config.starts.len() };
        Self {
            untried_starts: 0..start_count,
            terminal: config.single_goal,
            config,
            board,
            path: Vec::new(),
            frames: Vec::new(),
            node_states: Vec::new(),
            automaton_states: Vec::new(),
            candidates: Vec::new(),
            candidate_count: 0,
            cost_window: Bounds::UNBOUNDED,
        }
    }

    pub fn reset_starts(&mut self) {
        self.untried_starts = 0..self.config.starts.len();
    }

    /// Takes the next start, and prepares the board for it. The path must be empty.
    #[inline]
    pub fn pop_start(&mut self) -> Option<Candidate<B::Region>> {
        let cell = self.config.starts[self.untried_starts.next()?];
        let is_free = self.board.is_free(cell);
        self.terminal = self.config.get_terminal(cell);
        let region = if is_free { self.board.begin_path(&self.config, cell) } else { B::Region::default() };
        Some(Candidate { cell, arc_index: 0, closes_loop: false, is_goal_unreachable: !is_free, region })
    }

    #[inline]
    pub fn pop_candidate(&mut self) -> Candidate<B::Region> {
        self.candidate_count -= 1;
        self.candidates[self.candidate_count]
    }

    /// Appends `candidate` to the path and marks its cell. Returns the frame to pass to
    /// [`push_frame`](Self::push_frame), and the rest of its region.
    #[inline]
    pub fn push_cell<const IS_CONSTRAINED: bool>(
        &mut self,
        candidate: Candidate<B::Region>,
    ) -> (Frame, B::Region) {
        let Candidate { cell, closes_loop, region, .. } = candidate;
        let is_marked = !(self.terminal == Some(cell) || IS_CONSTRAINED && self.config.puzzle.revisit);
        let region = if is_marked { self.board.mark_cell(&self.config, cell, region) } else { region };
        self.path.push(cell);
        let first_candidate = self.candidate_count as u32;
        (Frame { first_candidate, branching_factor: 0, is_marked, closes_loop }, region)
    }

    /// Whether no move may follow `candidate`.
    #[inline]
    pub fn ends_path<const IS_CONSTRAINED: bool>(&self, candidate: &Candidate<B::Region>) -> bool {
        if IS_CONSTRAINED && self.config.puzzle.is_loop() {
            candidate.closes_loop
        } else {
            self.terminal == Some(candidate.cell)
        }
    }

    /// Pushes the moves from `head` to free cells, so that they pop in written order.
    #[inline(always)]
    pub fn push_candidates<const IS_CONSTRAINED: bool>(&mut self, head: Cell, region: B::Region) {
        let arcs = self.config.graph.get_arcs(head);
        if self.candidates.len() <= self.candidate_count + arcs.len() {
            self.candidates.resize(self.candidate_count + arcs.len() + 1, Candidate::default());
        }
        let loop_start = (IS_CONSTRAINED && self.config.puzzle.is_loop()).then(|| self.path[0]);
        let mut candidate_count = self.candidate_count;
        for (arc_index, arc) in arcs.iter().enumerate().rev() {
            let cell = arc.get_head(head);
            let closes_loop = loop_start == Some(cell);
            let candidate = Candidate {
                cell,
                arc_index: arc_index as u32,
                closes_loop,
                is_goal_unreachable: false,
                region,
            };
            if closes_loop && self.config.puzzle.revisit {
                // A walk may also continue through its start.
                self.candidates[candidate_count] = Candidate { closes_loop: false, ..candidate };
                candidate_count += 1;
            }
            // Writing every candidate and counting only the free ones avoids an unpredictable branch.
            self.candidates[candidate_count] = candidate;
            candidate_count += usize::from(self.board.is_free(cell));
        }
        self.candidate_count = candidate_count;
    }

    /// Pushes the head's frame, after its candidates.
    #[inline]
    pub fn push_frame(&mut self, frame: Frame) {
        let branching_factor = self.candidate_count as u32 - frame.first_candidate;
        self.frames.push(Frame { branching_factor, ..frame });
    }

    /// Removes the head with its frame and its candidates, and unmarks its cell.
    #[inline]
    pub fn pop_cell<const IS_CONSTRAINED: bool>(&mut self) -> Option<Frame> {
        let (cell, frame) = self.path.pop().zip(self.frames.pop())?;
        self.candidate_count = frame.first_candidate as usize;
        if frame.is_marked && (!IS_CONSTRAINED || self.config.unmarks_cells) {
            self.board.unmark_cell(cell);
        }
        Some(frame)
    }

    /// The indices in `candidates` of the untried moves from `path[depth]`.
    pub fn get_untried_range(&self, depth: usize) -> Range<usize> {
        let end =
            self.frames.get(depth + 1).map_or(self.candidate_count, |frame| frame.first_candidate as usize);
        self.frames[depth].first_candidate as usize..end
    }

    /// The cells of the candidates from index `first_candidate` on, in the order that they will be tried.
    pub fn list_candidate_cells(&self, first_candidate: usize) -> Vec<Cell> {
        self.candidates[first_candidate..self.candidate_count].iter().rev().map(|next| next.cell).collect()
    }

    /// The automaton's state at the head; empty if there is no automaton.
    #[inline]
    pub fn get_automaton_state(&self) -> &[u64] {
        let width = self.config.get_automaton_width();
        &self.automaton_states[(self.path.len() - 1) * width..][..width]
    }

    /// The unexplored fraction of the search tree, assuming that siblings have subtrees of equal size.
    pub fn estimate_remaining_fraction(&self) -> f64 {
        let mut subtree_fraction = 1.0 / self.config.starts.len().max(1) as f64;
        let mut remaining_fraction = subtree_fraction * self.untried_starts.len() as f64;
        for (depth, frame) in self.frames.iter().enumerate().take(MAX_ESTIMATE_DEPTH) {
            subtree_fraction /= f64::from(frame.branching_factor.max(1));
            remaining_fraction += subtree_fraction * self.get_untried_range(depth).len() as f64;
        }
        remaining_fraction
    }
}

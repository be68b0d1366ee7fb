//! The move graph. Walls, fences, wrap, corners, modes, links and every history-free `step` or `cost` are
//! resolved here, into the arcs that leave each cell.

use std::sync::{Arc, OnceLock};

use super::arc_table::{ArcTable, MoveArc};
use super::cost_storage::CostStorage;
use super::reverse::ReverseGraph;
use super::{lattice, reachable};
use crate::engine::abort::Abort;
use crate::grid::Cell;
use crate::ir::{Constraint, Cost, Move, Puzzle, Stride};
use crate::runtime::{Control, Stop};

#[derive(Clone, Debug)]
pub struct MoveGraph {
    pub puzzle: Arc<Puzzle>,
    pub table: Arc<ArcTable>,
    pub strides: Vec<Stride>,
    cost_storage: CostStorage,
    /// Known by construction: each arc has a reverse arc with the same stored cost.
    is_symmetric: bool,
    reverse: Arc<OnceLock<ReverseGraph>>,
}

impl MoveGraph {
    pub fn new(puzzle: &Arc<Puzzle>, control: &Control) -> Result<Self, Abort> {
        let cost_storage = CostStorage::from_puzzle(puzzle);
        let create_graph = |table, strides, is_symmetric| Self {
            puzzle: puzzle.clone(),
            table: Arc::new(table),
            strides,
            cost_storage,
            is_symmetric,
            reverse: Arc::default(),
        };
        if let Some(directions) = lattice::find_lattice_directions(puzzle, cost_storage)
            && let Some(table) = lattice::build_lattice_table(puzzle, &directions, cost_storage, control)?
        {
            let arcs = table.get_pattern((1 << directions.len()) - 1);
            let get_cost =
                |direction| Some(arcs[directions.iter().position(|&other| other == direction)?].cost);
            let is_symmetric =
                directions.iter().all(|&direction| get_cost(direction) == get_cost(-direction));
            return Ok(create_graph(
                table,
                directions.into_iter().map(Stride::from_direction).collect(),
                is_symmetric,
            ));
        }
        let (table, strides) = reachable::build_reachable_table(puzzle, cost_storage, control)?;
        Ok(create_graph(table, strides, false))
    }

    /// Whether the graph is cheap to build, and takes one byte for each cell.
    pub fn is_lattice(puzzle: &Puzzle) -> bool {
        lattice::find_lattice_directions(puzzle, CostStorage::from_puzzle(puzzle)).is_some()
    }

    /// Whether building the graph could raise a fault, by the range of each expression.
    pub fn can_fault(puzzle: &Puzzle) -> bool {
        let is_safe_cost = match (CostStorage::from_puzzle(puzzle), puzzle.cost_model.get_expr()) {
            (CostStorage::CellValue | CostStorage::History, _) | (CostStorage::PerStride, None) => true,
            (_, cost) => {
                cost.and_then(|cost| cost.compute_range(&puzzle.values)).is_some_and(|[min, _]| min >= 0)
            }
        };
        !is_safe_cost
            || puzzle
                .constraints
                .iter()
                .filter_map(Constraint::get_move_filter)
                .any(|filter| filter.compute_range(&puzzle.values).is_none())
    }

    pub fn get_cell_count(&self) -> usize {
        self.table.get_cell_count()
    }

    #[inline]
    pub fn get_arcs(&self, cell: Cell) -> &[MoveArc] {
        self.table.get_arcs(cell)
    }

    pub fn find_arc(&self, from: Cell, to: Cell) -> Option<&MoveArc> {
        self.get_arcs(from).iter().find(|arc| arc.get_head(from) == to)
    }

    #[inline]
    pub fn get_move(&self, from: Cell, arc: &MoveArc) -> Move {
        Move { from, to: arc.get_head(from), stride: self.strides[arc.stride_index as usize] }
    }

    /// The cost of `arc`, whose head is `to`; 0 if the cost depends on history.
    #[inline]
    pub fn get_cost(&self, arc: &MoveArc, to: Cell) -> u64 {
        if self.cost_storage == CostStorage::CellValue { self.puzzle.get_value(to) as u64 } else { arc.cost }
    }

    /// A lower bound on the cost of a move.
    pub fn get_min_cost(&self) -> u64 {
        let min_cost = if self.cost_storage == CostStorage::CellValue {
            self.puzzle.open.iter().map(|cell| self.puzzle.get_value(cell) as u64).min()
        } else {
            self.table.arcs.iter().map(|arc| arc.cost).min()
        };
        min_cost.unwrap_or(0)
    }

    /// The cost of every move, if all cost the same.
    pub fn get_uniform_cost(&self) -> Option<u64> {
        let mut costs = self.table.arcs.iter().map(|arc| arc.cost);
        let first = costs.next().unwrap_or(1);
        (matches!(self.cost_storage, CostStorage::PerStride | CostStorage::PerArc)
            && costs.all(|cost| cost == first))
        .then_some(first)
    }

    /// The cost of every move, if all cost the same and so do all starts.
    pub fn get_uniform_start_and_move_cost(&self) -> Option<u64> {
        self.get_uniform_cost().filter(|_| self.puzzle.cost_model.cost != Cost::Values)
    }

    /// Whether the graph has no cycle, by Kahn's algorithm.
    pub fn is_acyclic(&self, control: &Control) -> Result<bool, Stop> {
        let mut cells = self.puzzle.open.iter();
        if self.is_symmetric {
            return Ok(cells.all(|cell| self.get_arcs(cell).is_empty()));
        }
        // Reading order may already be a topological order.
        if self.table.is_topologically_ordered() {
            return Ok(true);
        }
        control.check_allocation(8 * self.get_cell_count() as u64)?;
        let mut in_degrees = vec![0u32; self.get_cell_count()];
        for cell in cells {
            control.poll_stop(cell.into())?;
            self.table.iter_heads(cell).for_each(|head| in_degrees[head as usize] += 1);
        }
        let mut sources: Vec<Cell> =
            self.puzzle.open.iter().filter(|&cell| in_degrees[cell as usize] == 0).collect();
        while let Some(cell) = sources.pop() {
            control.poll_stop(cell.into())?;
            for head in self.table.iter_heads(cell) {
                in_degrees[head as usize] -= 1;
                sources.extend((in_degrees[head as usize] == 0).then_some(head));
            }
        }
        Ok(in_degrees.iter().all(|&in_degree| in_degree == 0))
    }

    /// The reverse and the undirected adjacency, built on first use.
    pub fn get_reverse(&self, control: &Control) -> Result<ReverseGraph, Abort> {
        if self.is_symmetric {
            return Ok(ReverseGraph::from_symmetric(&self.table));
        }
        if let Some(reverse) = self.reverse.get() {
            return Ok(reverse.clone());
        }
        let reverse = ReverseGraph::new(&self.table, control)?;
        Ok(self.reverse.get_or_init(|| reverse).clone())
    }

    /// The graph of `puzzle`, which must have the same moves, costs and starts as this graph's.
    pub fn share_arcs(&self, puzzle: &Arc<Puzzle>) -> Self {
        Self { puzzle: puzzle.clone(), ..self.clone() }
    }
}

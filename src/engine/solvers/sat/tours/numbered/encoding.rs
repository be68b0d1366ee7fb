//! The direct encoding of a numbered tour: a variable for each position and each cell of its domain.

use std::ops::Range;

use crate::engine::abort::Abort;
use crate::engine::algorithms::cdcl::{Assignment, Literal};
use crate::engine::algorithms::digraph::Digraph;
use crate::engine::problem::Problem;
use crate::grid::{Cell, CellSet};
use crate::ir::ConstraintDefinition;
use crate::ir::constraint::{EdgeSetForm, VisitOrder};

/// Includes the state of the solver and of the brancher, but not the transitions.
const BYTES_PER_VARIABLE: usize = 100;
const BYTES_PER_TRANSITION: usize = 16;

/// The indices of [`PositionEncoding::transitions`].
pub const PREDECESSORS: usize = 0;
pub const SUCCESSORS: usize = 1;

pub struct PositionEncoding {
    /// The position and the cell of each variable.
    pub positions: Vec<u32>,
    pub cells: Vec<Cell>,
    /// The first variable of each position, followed by the variable count.
    offsets: Vec<u32>,
    variables_by_cell: Digraph,
    /// From each variable to the variables of the previous and of the next position that are one move away.
    pub transitions: [Digraph; 2],
}

impl PositionEncoding {
    pub fn new(problem: &Problem) -> Result<Self, Abort> {
        let (graph, domains) = (problem.analysis.get_graph()?, compute_domains(problem)?);
        let (mut positions, mut offsets, mut arcs) = (Vec::new(), vec![0], Vec::new());
        for (domain, position) in domains.iter().zip(0u32..) {
            problem.control.check_stop()?;
            let (first_variable, next_domain) = (positions.len() as u32, domains.get(position as usize + 1));
            positions.resize(positions.len() + domain.len(), position);
            offsets.push(positions.len() as u32);
            for (&cell, variable) in domain.iter().zip(first_variable..) {
                let indices =
                    graph.table.iter_heads(cell).filter_map(|head| next_domain?.binary_search(&head).ok());
                arcs.extend(indices.map(|index| (variable, (positions.len() + index) as u32)));
            }
        }
        let (cells, variable_count) = (domains.concat(), positions.len());
        let variables_by_cell = Digraph::from_edges(graph.get_cell_count(), cells.iter().copied().zip(0..)).0;
        let predecessors =
            Digraph::from_edges(variable_count, arcs.iter().map(|&(tail, head)| (head, tail))).0;
        let successors = Digraph::from_edges(variable_count, arcs.iter().copied()).0;
        Ok(Self { positions, cells, offsets, variables_by_cell, transitions: [predecessors, successors] })
    }

    pub fn get_variable_count(&self) -> usize {
        self.cells.len()
    }

    pub fn get_position_count(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    pub fn get_position_variables(&self, position: usize) -> Range<u32> {
        self.offsets[position]..self.offsets[position + 1]
    }

    #[inline]
    pub fn get_cell_variables(&self, cell: Cell) -> &[u32] {
        self.variables_by_cell.get_successors(cell)
    }

    /// The cells of the tour in a satisfying `assignment`.
    pub fn decode_tour(&self, assignment: &Assignment) -> Vec<Cell> {
        let true_variables =
            self.cells.iter().zip(0..).filter(|&(_, variable)| assignment.is_true(get_literal(variable)));
        true_variables.map(|(&cell, _)| cell).collect()
    }
}

#[inline]
pub fn get_literal(variable: u32) -> Literal {
    Literal::from_variable(variable as usize)
}

/// The sorted domain of each position, made arc consistent by a forward and a backward pass.
fn compute_domains(problem: &Problem) -> Result<Vec<Vec<Cell>>, Abort> {
    let (puzzle, graph) = (&problem.puzzle, problem.analysis.get_graph()?);
    let (mut fixed_cells, mut numbered_cells) =
        (vec![None; puzzle.open.len()], CellSet::new_empty(graph.get_cell_count()));
    for constraint in &puzzle.constraints {
        let EdgeSetForm::OrderDependent(VisitOrder::FixedPositions(entries)) =
            constraint.kind.get_edge_set_form()
        else {
            continue;
        };
        for &(cell, position) in entries {
            // If `position` is out of range or duplicated, a numbered cell ends up in no domain.
            numbered_cells.insert(cell);
            if let Some(fixed_cell) = fixed_cells.get_mut(position as usize) {
                *fixed_cell = Some(cell);
            }
        }
    }
    let (mut domains, mut transition_count) = (Vec::<Vec<Cell>>::new(), 0);
    for fixed_cell in fixed_cells {
        let mut domain: Vec<Cell> = match domains.last() {
            None => puzzle.starts.iter().collect(),
            Some(previous_domain) => {
                previous_domain.iter().flat_map(|&cell| graph.table.iter_heads(cell)).collect()
            }
        };
        transition_count += domain.len();
        problem.control.check_stop()?;
        problem.control.check_index_limit(transition_count, BYTES_PER_TRANSITION)?;
        domain.retain(|&cell| {
            fixed_cell.map_or(!numbered_cells.contains(cell), |fixed_cell| fixed_cell == cell)
        });
        domain.sort_unstable();
        domain.dedup();
        domain.shrink_to_fit();
        let variable_bytes = BYTES_PER_VARIABLE * transition_count / graph.table.get_max_degree().max(1);
        problem
            .control
            .check_memory_limit((BYTES_PER_TRANSITION * transition_count + variable_bytes) as u64)?;
        domains.push(domain);
    }
    let mut next_domain: Option<&Vec<Cell>> = None;
    for domain in domains.iter_mut().rev() {
        problem.control.check_stop()?;
        domain.retain(|&cell| match next_domain {
            None => puzzle.get_goals().contains(cell),
            Some(next_domain) => {
                graph.table.iter_heads(cell).any(|head| next_domain.binary_search(&head).is_ok())
            }
        });
        next_domain = Some(domain);
    }
    Ok(domains)
}

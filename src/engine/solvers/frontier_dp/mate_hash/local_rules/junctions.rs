//! Tabulates the effect of the order-dependent rules for each pair of edges at each vertex.

use super::stage_monoid::{Element, IDENTITY, StageMonoid};
use crate::engine::abort::Abort;
use crate::engine::graph::MoveGraph;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::engine::solvers::frontier_dp::mate_hash::steps::StepTable;
use crate::engine::solvers::frontier_dp::order_rules::{MoveEffect, OrderRules, find_move};
use crate::grid::Cell;

/// What the rules distinguish about an edge at one of its vertices.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Port {
    role: PortRole,
    /// The cell at the other end, if the edge is not virtual and the rules read headings.
    neighbor: Option<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PortRole {
    Start,
    Goal,
    /// The first edge of a loop, at its tail.
    LoopStart,
    Incoming,
    Outgoing,
    Undirected,
}

impl PortRole {
    fn may_enter(self) -> bool {
        matches!(self, Self::Start | Self::Incoming | Self::Undirected)
    }

    fn may_leave(self) -> bool {
        !matches!(self, Self::Start | Self::Incoming)
    }
}

/// The effect of using two edges at a vertex. The default has none.
#[derive(Clone, Copy, Default)]
pub struct Junction {
    pub effect: MoveEffect,
    /// Whether both edges are in one run.
    pub continues_run: bool,
    /// For a traversal from the first port to the second.
    pub stage_element: Element,
}

/// An incident edge of a step.
#[derive(Clone, Copy)]
pub struct EdgePorts {
    /// The index of its port at the vertex of the step.
    pub near_port: u16,
    /// The vertex at its other end, with the index of its port there; `None` for a virtual edge.
    pub far_end: Option<(u32, u16)>,
}

pub struct JunctionTable {
    /// For each step, an entry for each incident edge.
    pub edge_ports: Vec<Vec<EdgePorts>>,
    /// For each vertex, its offset in `junctions` and its number of ports.
    matrices: Vec<(usize, usize)>,
    junctions: Vec<Junction>,
    pub max_cost: u64,
}

impl JunctionTable {
    /// Returns `None` if an expression faults at some junction.
    pub fn new(
        problem: &Problem,
        graph: &ContractedGraph,
        step_table: &StepTable,
        monoid: Option<&StageMonoid>,
    ) -> Result<Option<Self>, Abort> {
        let (rules, move_graph) = (OrderRules::new(problem), problem.analysis.get_graph()?);
        let (vertex_ports, edge_ports) = assign_ports(graph, step_table, rules.reads_heading());
        let junction_count: usize = vertex_ports.iter().map(|ports| ports.len().pow(2)).sum();
        problem.control.check_memory_limit((junction_count * size_of::<Junction>()) as u64)?;
        let evaluator = JunctionEvaluator { problem, rules, move_graph: &move_graph, monoid };
        let (mut matrices, mut junctions) = (Vec::new(), Vec::with_capacity(junction_count));
        for (index, (vertex, ports)) in graph.vertices.iter().zip(&vertex_ports).enumerate() {
            problem.control.poll_stop(16 * index as u64)?;
            matrices.push((junctions.len(), ports.len()));
            let cell_element = monoid.map_or(IDENTITY, |monoid| monoid.cell_elements[index]);
            for pair in ports.iter().flat_map(|&first| ports.iter().map(move |&second| [first, second])) {
                let Some(junction) = evaluator.evaluate_ports(vertex.cell, cell_element, pair) else {
                    return Ok(None);
                };
                junctions.push(junction);
            }
        }
        let max_cost = junctions.iter().map(|junction| junction.effect.cost).max().unwrap_or(0);
        Ok(Some(Self { edge_ports, matrices, junctions, max_cost }))
    }

    #[inline(always)]
    pub fn get_junction(&self, vertex: u32, first_port: u16, second_port: u16) -> &Junction {
        let (offset, port_count) = self.matrices[vertex as usize];
        &self.junctions[offset + usize::from(first_port) * port_count + usize::from(second_port)]
    }

    /// The highest port index that a state stores.
    pub fn find_max_stored_port(&self) -> u16 {
        let far_ends = self.edge_ports.iter().flatten().filter_map(|edge| edge.far_end);
        far_ends.map(|(_, port)| port).max().unwrap_or(0)
    }
}

/// Returns the distinct ports of each vertex, and [`JunctionTable::edge_ports`]. Ports are numbered in step
/// order, so those that a state stores have the lowest indices.
fn assign_ports(
    graph: &ContractedGraph,
    step_table: &StepTable,
    reads_heading: bool,
) -> (Vec<Vec<Port>>, Vec<Vec<EdgePorts>>) {
    let mut vertex_ports = vec![Vec::new(); graph.vertices.len()];
    let mut edge_ports = Vec::new();
    for step in &step_table.steps {
        let step_ports = step.incident_edges.iter().map(|incident_edge| {
            let edge = &step_table.weights.directed_edges[incident_edge.directed_edge as usize];
            let mut intern_port = |vertex: u32| {
                let is_tail = edge.tail == Some(vertex);
                let neighbor = if is_tail { edge.head } else { edge.tail };
                let role = match (neighbor, is_tail) {
                    (None, false) => PortRole::Start,
                    (None, true) => PortRole::Goal,
                    (_, true) if edge.is_loop_start => PortRole::LoopStart,
                    _ if !step_table.weights.is_directed => PortRole::Undirected,
                    (_, true) => PortRole::Outgoing,
                    (_, false) => PortRole::Incoming,
                };
                let neighbor =
                    neighbor.filter(|_| reads_heading).map(|other| graph.vertices[other as usize].cell);
                let (port, ports) = (Port { role, neighbor }, &mut vertex_ports[vertex as usize]);
                ports.iter().position(|&other| other == port).unwrap_or_else(|| {
                    ports.push(port);
                    ports.len() - 1
                }) as u16
            };
            let far_vertex = if incident_edge.is_incoming { edge.tail } else { edge.head };
            EdgePorts {
                near_port: intern_port(step.vertex),
                far_end: far_vertex.map(|vertex| (vertex, intern_port(vertex))),
            }
        });
        edge_ports.push(step_ports.collect());
    }
    (vertex_ports, edge_ports)
}

struct JunctionEvaluator<'a> {
    problem: &'a Problem,
    rules: OrderRules<'a>,
    move_graph: &'a MoveGraph,
    monoid: Option<&'a StageMonoid>,
}

impl JunctionEvaluator<'_> {
    /// Returns `None` if an expression faults.
    fn evaluate_ports(
        &self,
        cell: Cell,
        cell_element: Element,
        [first, second]: [Port; 2],
    ) -> Option<Junction> {
        let is_u_turn = first.neighbor.is_some() && first.neighbor == second.neighbor;
        if !is_u_turn && first.role.may_enter() && second.role.may_leave() {
            self.evaluate_traversal(cell, cell_element, first, second)
        } else if !is_u_turn && second.role.may_enter() && first.role.may_leave() {
            let junction = self.evaluate_traversal(cell, cell_element, second, first)?;
            let stage_element =
                self.monoid.map_or(IDENTITY, |monoid| monoid.reverse_element(junction.stage_element));
            Some(Junction { stage_element, ..junction })
        } else {
            let effect = MoveEffect { is_forbidden: true, ..MoveEffect::default() };
            Some(Junction { effect, ..Junction::default() })
        }
    }

    /// The junction of a path that enters `cell` by `entry` and leaves it by `exit`.
    fn evaluate_traversal(
        &self,
        cell: Cell,
        cell_element: Element,
        entry: Port,
        exit: Port,
    ) -> Option<Junction> {
        let puzzle = &self.problem.puzzle;
        // An undirected loop has one start, and rules that are the same in both directions.
        let is_first_cell = entry.role == PortRole::Start
            || exit.role == PortRole::LoopStart
            || puzzle.is_loop() && self.problem.is_undirected() && puzzle.starts.contains(cell);
        let mut junction = Junction::default();
        if let Some(next) = exit.neighbor {
            let heading = match entry.neighbor.filter(|_| !is_first_cell) {
                Some(previous) => Some(find_move(self.move_graph, previous, cell)?.stride.direction),
                None => puzzle.facing,
            };
            junction.effect = self.rules.evaluate_move(&find_move(self.move_graph, cell, next)?, heading)?;
            junction.continues_run = !is_first_cell && !junction.effect.is_turn;
        }
        if let Some(monoid) = self.monoid {
            let prefix = if is_first_cell { monoid.start } else { IDENTITY };
            let suffix = if exit.role == PortRole::Goal { monoid.goal } else { IDENTITY };
            junction.stage_element =
                monoid.multiply_elements(monoid.multiply_elements(prefix, cell_element), suffix);
        }
        Some(junction)
    }
}

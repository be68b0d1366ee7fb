//! The state of the order-dependent rules: a tag on each endpoint of a path fragment, and totals over the path.

use super::fields::{Field, FieldAllocator, count_value_bits};
use super::junctions::{Junction, JunctionTable};
use super::scoped_counters::{Counter, get_max_stored_value, relax_upper_bound, saturate_sum};
use super::stage_monoid::{Element, IDENTITY, StageMonoid};
use crate::engine::abort::Abort;
use crate::engine::graph::contraction::ContractedGraph;
use crate::engine::problem::Problem;
use crate::engine::solvers::frontier_dp::mate_hash::mate_array::{CLOSED, MateArray, TERMINAL_SLOT};
use crate::engine::solvers::frontier_dp::mate_hash::steps::StepTable;
use crate::engine::solvers::frontier_dp::order_rules::OrderRules;
use crate::ir::Bounds;

#[derive(Clone, Copy, Default)]
struct Endpoint {
    slot: u8,
    /// The port of the fragment's edge at this vertex.
    port: u16,
    /// The moves in the run that ends here; 0 for a virtual edge.
    run_length: u32,
}

#[derive(Clone, Copy)]
struct Fragment {
    first: Endpoint,
    last: Endpoint,
    /// Whether both endpoints are in one run.
    is_straight: bool,
    /// For the cells between the endpoints, from `first` to `last`.
    stage_element: Element,
}

/// What the junctions of one transition add to the totals.
#[derive(Default)]
struct JunctionTotals {
    turn_count: u64,
    cost: u64,
}

pub struct FragmentRules {
    junction_table: JunctionTable,
    monoid: Option<StageMonoid>,
    run_lengths: Bounds,
    /// The tag of each slot, which is 0 unless the slot is an endpoint. From its low bits, it holds the port,
    /// the run length, [`Fragment::is_straight`], and the stage element from this endpoint to its mate.
    tag_fields: Vec<Field>,
    port_bits: u32,
    run_bits: u32,
    /// 1 if run lengths are constrained, otherwise 0.
    straight_bits: u32,
    turn_counter: Counter,
    cost_counter: Counter,
    /// The estimated factor by which these rules multiply the states.
    pub state_factor: f64,
}

impl FragmentRules {
    /// Returns `None` if the rules cannot be tabulated, or if the total cost may need more than 61 bits.
    pub fn new(
        problem: &Problem,
        graph: &ContractedGraph,
        step_table: &StepTable,
        allocator: &mut FieldAllocator,
    ) -> Result<Option<Self>, Abort> {
        let (rules, vertex_count) = (OrderRules::new(problem), graph.vertices.len() as u64);
        let monoid = if rules.stages.is_empty() {
            None
        } else {
            let cells = graph.vertices.iter().map(|vertex| vertex.cell);
            let Some(monoid) = StageMonoid::new(rules.stages, cells) else { return Ok(None) };
            Some(monoid)
        };
        let Some(junction_table) = JunctionTable::new(problem, graph, step_table, monoid.as_ref())? else {
            return Ok(None);
        };
        let max_total_cost = junction_table.max_cost.saturating_mul(vertex_count);
        if max_total_cost >= 1 << 60 {
            return Ok(None);
        }
        let run_lengths = relax_upper_bound(rules.run_lengths, vertex_count);
        let max_run_length = get_max_stored_value(run_lengths).min(vertex_count);
        let max_port = junction_table.find_max_stored_port();
        let (port_bits, run_bits) = (count_value_bits(max_port.into()), count_value_bits(max_run_length));
        let straight_bits = u32::from(run_lengths != Bounds::UNBOUNDED);
        let stage_bits =
            monoid.as_ref().map_or(0, |monoid| count_value_bits(monoid.count_elements() as u64 - 1));
        let slots = step_table.steps.iter().flat_map(|step| &step.frontier_after).map(|&(slot, _)| slot);
        let slot_count = slots.max().unwrap_or(TERMINAL_SLOT);
        let mut tag_fields = vec![Field::default()];
        tag_fields.extend(
            (0..slot_count)
                .map(|_| allocator.allocate_field(port_bits + run_bits + straight_bits + stage_bits)),
        );
        let cost_bounds =
            if rules.has_heading_cost { problem.puzzle.get_cost_bounds() } else { Bounds::UNBOUNDED };
        let turn_counter = Counter::new(rules.turns, vertex_count, allocator);
        let cost_counter = Counter::new(cost_bounds, max_total_cost, allocator);

        // About a third of the slots are endpoints. With orthogonal moves most of them have one possible
        // port, and few runs are long.
        let tag_count = f64::from(max_port).max(1.0) * (max_run_length as f64).clamp(1.0, 3.0);
        let large_stage_count = rules.stages.iter().filter(|stage| stage.len() > 1).count();
        let state_factor = (tag_count * (1.0 + large_stage_count as f64 / 2.0))
            .powf(f64::from(slot_count) / 3.0)
            * (1 + 2 * rules.stages.len()) as f64
            * (turn_counter.count_values() * cost_counter.count_values().min(4.0 * vertex_count as f64)
                / 3.0)
                .max(1.0);
        Ok(Some(Self {
            junction_table,
            monoid,
            run_lengths,
            tag_fields,
            port_bits,
            run_bits,
            straight_bits,
            turn_counter,
            cost_counter,
            state_factor,
        }))
    }

    /// Updates the tags and totals in `next_state` for `chosen_edges`, of which the second must be present.
    /// Returns the added cost, or `None` if a rule is violated.
    #[inline(always)]
    pub fn add_edges<const K: usize>(
        &self,
        (step_table, step_index): (&StepTable, usize),
        state: &MateArray<K>,
        next_state: &mut MateArray<K>,
        chosen_edges: [u32; 2],
        is_complete: bool,
    ) -> Option<u64> {
        let (step, layout) = (&step_table.steps[step_index], &step_table.layout);
        let mut totals = JunctionTotals::default();
        let mut take_fragment = |slot: u8| {
            self.tag_fields[usize::from(slot)].write_value(next_state, 0);
            self.read_fragment(state, slot, layout.decode_mate(state.get_code(layout.get_field(slot))))
        };
        // A neighbor that has the slot of the step's vertex has just entered the frontier.
        let is_endpoint = |slot: u8| slot != step.slot && state.get_code(layout.get_field(slot)) > CLOSED;
        // Returns the edge as a fragment from the step's vertex, and the neighbor if that is an endpoint.
        let get_edge = |edge_index: u32| {
            let ports = self.junction_table.edge_ports[step_index].get(edge_index as usize)?;
            let slot = step.incident_edges[edge_index as usize].neighbor_slot;
            let run_length = ports.far_end.is_some().into();
            let fragment = Fragment {
                first: Endpoint { slot: step.slot, port: ports.near_port, run_length },
                last: Endpoint { slot, port: ports.far_end.map_or(0, |(_, port)| port), run_length },
                is_straight: ports.far_end.is_some(),
                stage_element: IDENTITY,
            };
            Some((fragment, ports.far_end.filter(|_| is_endpoint(slot)).map(|(vertex, _)| vertex)))
        };
        let first_half = match get_edge(chosen_edges[0]) {
            None => take_fragment(step.slot),
            Some((edge, None)) => edge,
            Some((edge, Some(neighbor))) => {
                self.join_fragments(edge, neighbor, take_fragment(edge.last.slot), &mut totals)?
            }
        };
        let (edge, neighbor) = get_edge(chosen_edges[1])?;
        let mut fragment =
            self.join_fragments(self.reverse_fragment(first_half), step.vertex, edge, &mut totals)?;
        match neighbor {
            None => {}
            Some(neighbor) if is_complete && step_table.is_loop => {
                fragment.stage_element = self.close_loop(fragment, neighbor, &mut totals)?;
            }
            Some(neighbor) => {
                fragment =
                    self.join_fragments(fragment, neighbor, take_fragment(edge.last.slot), &mut totals)?;
            }
        }
        for (counter, amount) in [(&self.turn_counter, totals.turn_count), (&self.cost_counter, totals.cost)]
        {
            counter.add_amount(next_state, amount)?;
            (!is_complete || counter.reaches_lower_bound(next_state, 0)).then_some(())?;
        }
        self.write_first_tag(next_state, fragment);
        self.write_first_tag(next_state, self.reverse_fragment(fragment));
        let is_viable =
            self.monoid.as_ref().is_none_or(|monoid| monoid.is_viable(fragment.stage_element, is_complete));
        is_viable.then_some(totals.cost)
    }

    #[inline(always)]
    fn read_fragment<const K: usize>(&self, state: &MateArray<K>, slot: u8, mate_slot: u8) -> Fragment {
        let read_endpoint = |slot: u8| {
            let tag = self.tag_fields[usize::from(slot)].read_value(state);
            let port = (tag & ((1 << self.port_bits) - 1)) as u16;
            let run_length = (tag >> self.port_bits & ((1 << self.run_bits) - 1)) as u32;
            (Endpoint { slot, port, run_length }, tag >> (self.port_bits + self.run_bits))
        };
        let (first, high_bits) = read_endpoint(slot);
        Fragment {
            first,
            last: read_endpoint(mate_slot).0,
            is_straight: high_bits & u64::from(self.straight_bits) == 1,
            stage_element: (high_bits >> self.straight_bits) as Element,
        }
    }

    #[inline(always)]
    fn write_first_tag<const K: usize>(&self, state: &mut MateArray<K>, fragment: Fragment) {
        let Endpoint { slot, port, run_length } = fragment.first;
        let high_bits = u64::from(fragment.stage_element) << self.straight_bits
            | u64::from(u32::from(fragment.is_straight) & self.straight_bits);
        let run_length = u64::from(run_length).min(get_max_stored_value(self.run_lengths));
        let tag = (high_bits << self.run_bits | run_length) << self.port_bits | u64::from(port);
        self.tag_fields[usize::from(slot)].write_value(state, tag);
    }

    #[inline(always)]
    fn reverse_fragment(&self, fragment: Fragment) -> Fragment {
        let stage_element =
            self.monoid.as_ref().map_or(IDENTITY, |monoid| monoid.reverse_element(fragment.stage_element));
        Fragment { first: fragment.last, last: fragment.first, stage_element, ..fragment }
    }

    #[inline(always)]
    fn multiply_elements(&self, left: Element, right: Element) -> Element {
        self.monoid.as_ref().map_or(IDENTITY, |monoid| monoid.multiply_elements(left, right))
    }

    /// Adds the junction of two endpoints at `vertex` to `totals`. Returns `None` if it is forbidden.
    #[inline(always)]
    fn add_junction(
        &self,
        vertex: u32,
        ends: [Endpoint; 2],
        totals: &mut JunctionTotals,
    ) -> Option<&Junction> {
        let junction = self.junction_table.get_junction(vertex, ends[0].port, ends[1].port);
        totals.turn_count += u64::from(junction.effect.is_turn);
        totals.cost += junction.effect.cost;
        (!junction.effect.is_forbidden).then_some(junction)
    }

    /// Returns `None` if `run_length` violates the bounds. A run that `is_open` may still grow.
    #[inline(always)]
    fn check_run(&self, run_length: u32, is_open: bool) -> Option<()> {
        let length = saturate_sum(run_length.into(), self.run_lengths)?;
        (is_open || run_length == 0 || length >= self.run_lengths.min).then_some(())
    }

    /// Joins the last endpoint of `left` to the first of `right`, which are both at `vertex`.
    #[inline(always)]
    fn join_fragments(
        &self,
        left: Fragment,
        vertex: u32,
        right: Fragment,
        totals: &mut JunctionTotals,
    ) -> Option<Fragment> {
        let junction = self.add_junction(vertex, [left.last, right.first], totals)?;
        let (mut first, mut last) = (left.first, right.last);
        if junction.continues_run {
            let run_length = left.last.run_length + right.first.run_length;
            self.check_run(run_length, left.is_straight || right.is_straight)?;
            if left.is_straight {
                first.run_length = run_length;
            }
            if right.is_straight {
                last.run_length = run_length;
            }
        } else {
            self.check_run(left.last.run_length, left.is_straight)?;
            self.check_run(right.first.run_length, right.is_straight)?;
        }
        let prefix = self.multiply_elements(left.stage_element, junction.stage_element);
        Some(Fragment {
            first,
            last,
            is_straight: junction.continues_run && left.is_straight && right.is_straight,
            stage_element: self.multiply_elements(prefix, right.stage_element),
        })
    }

    /// Joins the two endpoints of `fragment`, which are both at `vertex`. Returns the loop's stage element.
    fn close_loop(&self, fragment: Fragment, vertex: u32, totals: &mut JunctionTotals) -> Option<Element> {
        // A loop's runs end at its start, so a straight fragment does not continue into itself.
        let left = Fragment { is_straight: false, ..fragment };
        let right = Fragment { stage_element: IDENTITY, ..left };
        Some(self.join_fragments(left, vertex, right, totals)?.stage_element)
    }
}

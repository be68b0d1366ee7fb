//! A cursor over the events of a trace, which steps forward or backward in constant time.

use gridwalk::{Cell, Event, SearchTotals, Trace};

/// A cell on the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub cell: Cell,
    /// The index of the event that pushed this frame.
    push_event_index: usize,
    /// The number of its exits that have been tried.
    tried_count: usize,
    /// Whether its exits were skipped, because its subproblem was memoized.
    is_memoized: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct ReplayState {
    /// The number of events applied.
    position: usize,
    stack: Vec<Frame>,
    /// Every popped frame, in order, for stepping backward.
    popped_frames: Vec<Frame>,
    totals: SearchTotals,
}

pub struct Replay {
    trace: Trace,
    state: ReplayState,
}

impl Replay {
    pub fn new(trace: Trace) -> Self {
        Self { trace, state: ReplayState::default() }
    }

    /// Replaces the trace with a longer one of the same search, and keeps the position.
    pub fn replace_trace(&mut self, trace: Trace) {
        let position = self.get_position();
        *self = Self::new(trace);
        while self.get_position() < position && self.step_forward() {}
    }

    pub fn get_trace(&self) -> &Trace {
        &self.trace
    }

    pub fn get_position(&self) -> usize {
        self.state.position
    }

    pub fn is_at_end(&self) -> bool {
        self.get_position() == self.trace.events.len()
    }

    pub fn get_stack(&self) -> &[Frame] {
        &self.state.stack
    }

    pub fn get_totals(&self) -> SearchTotals {
        self.state.totals
    }

    /// Returns the last applied event.
    pub fn get_last_event(&self) -> Option<&Event> {
        self.trace.events[..self.get_position()].last()
    }

    /// Returns the path's head before the last applied event.
    pub fn get_previous_head(&self) -> Option<Cell> {
        let frame = match self.get_last_event()? {
            Event::Step { .. } => self.get_stack().iter().nth_back(1),
            Event::Undo => self.state.popped_frames.last(),
            _ => self.get_stack().last(),
        };
        frame.map(|frame| frame.cell)
    }

    /// Splits the exits of `frame` into the tried and the untried ones.
    pub fn split_exits(&self, frame: &Frame) -> (&[Cell], &[Cell]) {
        match &self.trace.events[frame.push_event_index] {
            Event::Step { exits, .. } if !frame.is_memoized => {
                exits.split_at(frame.tried_count.min(exits.len()))
            }
            _ => (&[], &[]),
        }
    }

    /// Returns the tried exits of every frame and, if the search never unmarks cells, every popped cell.
    pub fn list_abandoned_cells(&self) -> Vec<Cell> {
        let marked = if self.trace.unmarks { &[][..] } else { &self.state.popped_frames };
        let tried = self.get_stack().iter().flat_map(|frame| self.split_exits(frame).0);
        marked.iter().map(|frame| frame.cell).chain(tried.copied()).collect()
    }

    /// Applies the next event. Returns `false` at the end of the trace.
    pub fn step_forward(&mut self) -> bool {
        let state = &mut self.state;
        let Some(event) = self.trace.events.get(state.position) else { return false };
        if let Some(head) = state.stack.last_mut() {
            head.tried_count += usize::from(consumes_exit(event));
            head.is_memoized |= matches!(event, Event::Recall { .. });
        }
        if let Some(counter) = select_counter(state, event, &self.trace) {
            *counter += 1;
        }
        match *event {
            Event::Step { cell, .. } => {
                state.stack.push(Frame {
                    cell,
                    push_event_index: state.position,
                    tried_count: 0,
                    is_memoized: false,
                });
            }
            Event::Undo => state.popped_frames.extend(state.stack.pop()),
            _ => {}
        }
        state.position += 1;
        true
    }

    /// Reverts the last applied event. Returns `false` at the start of the trace.
    pub fn step_back(&mut self) -> bool {
        let state = &mut self.state;
        let Some(event) = self.trace.events[..state.position].last() else { return false };
        state.position -= 1;
        match event {
            Event::Step { .. } => state.stack.truncate(state.stack.len() - 1),
            Event::Undo => state.stack.extend(state.popped_frames.pop()),
            _ => {}
        }
        if let Some(counter) = select_counter(state, event, &self.trace) {
            *counter -= 1;
        }
        if let Some(head) = state.stack.last_mut() {
            head.tried_count -= usize::from(consumes_exit(event));
            head.is_memoized &= !matches!(event, Event::Recall { .. });
        }
        true
    }
}

fn consumes_exit(event: &Event) -> bool {
    matches!(event, Event::Step { .. } | Event::Refused { .. } | Event::Prune { .. })
}

/// Returns the counter that `event` increments, given the `state` before it.
fn select_counter<'a>(state: &'a mut ReplayState, event: &Event, trace: &Trace) -> Option<&'a mut u64> {
    let is_node = |event: &Event| matches!(event, Event::Step { closing: false, .. });
    let totals = &mut state.totals;
    match event {
        Event::Step { .. } if is_node(event) => Some(&mut totals.nodes),
        Event::Undo if is_node(&trace.events[state.stack.last()?.push_event_index]) => {
            Some(&mut totals.backtracks)
        }
        Event::Prune { .. } => Some(&mut totals.prunes),
        Event::DeadEnd => Some(&mut totals.dead_ends),
        Event::Solution { .. } => Some(&mut totals.solutions),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwalk::{PruneReason, RefusalReason};

    /// Builds the replay of a trace that has every kind of event.
    fn build_replay(unmarks: bool) -> Replay {
        let build_step = |cell, exits: &[Cell], closing| Event::Step { cell, exits: exits.to_vec(), closing };
        let events = vec![
            Event::Deepen { limit: 4, is_cost: false },
            build_step(0, &[1, 2, 3, 4], false),
            build_step(1, &[5, 0], false),
            build_step(5, &[], false),
            Event::DeadEnd,
            Event::Undo,
            build_step(0, &[], true),
            Event::Solution { cost: 2 },
            Event::Undo,
            Event::Undo,
            Event::Prune { cell: 2, cut: PruneReason::Parity },
            Event::Refused { cell: 3, why: RefusalReason::Marked },
            build_step(4, &[6], false),
            Event::Recall { paths: 2_u8.into() },
            Event::Undo,
            Event::Undo,
        ];
        Replay::new(Trace { variant: "test".into(), events, is_truncated: false, unmarks, unsound: None })
    }

    #[test]
    fn stepping_back_restores_every_state() {
        let mut replay = build_replay(true);
        let mut states = vec![replay.state.clone()];
        while replay.step_forward() {
            states.push(replay.state.clone());
        }
        assert_eq!(
            replay.get_totals(),
            SearchTotals { nodes: 4, backtracks: 4, prunes: 1, dead_ends: 1, solutions: 1 }
        );
        while let Some(state) = states.pop() {
            assert_eq!(replay.state, state);
            assert_eq!(replay.step_back(), !states.is_empty());
        }
    }

    #[test]
    fn only_marking_keeps_the_cells_of_an_abandoned_branch() {
        for unmarks in [true, false] {
            let mut replay = build_replay(unmarks);
            (0..11).for_each(|_| assert!(replay.step_forward()));
            assert_eq!(replay.split_exits(&replay.get_stack()[0]), (&[1, 2][..], &[3, 4][..]));
            assert_eq!(replay.list_abandoned_cells().contains(&5), !unmarks);
        }
    }
}

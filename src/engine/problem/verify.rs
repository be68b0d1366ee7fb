//! Checks one route against the moves and the constraints.

use std::sync::Arc;

use crate::engine::abort::Abort;
use crate::grid::{Cell, CellSet, Offset};
use crate::ir::{
    Breach, BreachKind, Component, ConstraintAutomaton, ConstraintDefinition, Move, Path, Puzzle, Rejection,
    Route, Solution,
};
use crate::runtime::Control;

pub type Verdict = Result<Path, Breach>;

pub fn verify_route(puzzle: &Arc<Puzzle>, route: &Route, control: &Control) -> Result<Verdict, Abort> {
    let directions = match route {
        Route::Cells(cells) => return verify_cells(puzzle, cells.clone(), control),
        Route::Directions(directions) => directions,
    };
    // Of several starts, one that gives a path is the answer; otherwise the one that fails last.
    let mut verifier = Verifier::new(puzzle, control);
    let mut longest: Option<Breach> = None;
    for start in puzzle.starts.iter() {
        control.poll_stop(start.into())?;
        match verifier.verify_directions(start, directions)? {
            Ok(path) => return Ok(Ok(path)),
            Err(breach)
                if longest.as_ref().is_some_and(|longest| longest.cells.len() >= breach.cells.len()) => {}
            Err(breach) => longest = Some(breach),
        }
    }
    Ok(Err(longest.unwrap_or(Breach { cells: vec![0], kind: BreachKind::NotAStart })))
}

pub fn verify_cells(puzzle: &Arc<Puzzle>, cells: Vec<Cell>, control: &Control) -> Result<Verdict, Abort> {
    Verifier::new(puzzle, control).verify_cells(cells)
}

/// Computes the cost of `cells`, which a solver has proven to be a path.
pub fn price_path(puzzle: &Arc<Puzzle>, cells: Vec<Cell>) -> Result<Path, Abort> {
    // No limit applies, since a search that was stopped still returns its incumbent.
    Ok(verify_cells(puzzle, cells, &Control::default())?.expect("the solver produces only paths"))
}

struct Verifier<'a> {
    puzzle: &'a Puzzle,
    control: &'a Control,
    automaton: ConstraintAutomaton,
    /// Empty between routes.
    visited: CellSet,
    move_buffer: Vec<Move>,
}

impl<'a> Verifier<'a> {
    fn new(puzzle: &'a Arc<Puzzle>, control: &'a Control) -> Self {
        let automaton = ConstraintAutomaton::new(puzzle, puzzle.revisit, |_| true);
        Self {
            puzzle,
            control,
            automaton,
            visited: CellSet::new_empty(puzzle.get_shape().area()),
            move_buffer: Vec::new(),
        }
    }

    fn find_move(&mut self, from: Cell, is_match: impl Fn(&Move) -> bool) -> Option<Move> {
        self.puzzle.generate_moves(from, &mut self.move_buffer);
        self.move_buffer.iter().copied().find(is_match)
    }

    /// Takes the first move that goes in each direction.
    fn verify_directions(&mut self, start: Cell, directions: &[Offset]) -> Result<Verdict, Abort> {
        let mut cells = vec![start];
        for &direction in directions {
            let Some(step) =
                self.find_move(cells[cells.len() - 1], |step| step.stride.direction == direction)
            else {
                // An earlier violation takes precedence.
                let blocked = Breach { cells: cells.clone(), kind: BreachKind::Blocked(direction) };
                return Ok(Err(self.replay_cells(&cells, false)?.err().unwrap_or(blocked)));
            };
            cells.push(step.to);
        }
        self.verify_cells(cells)
    }

    fn verify_cells(&mut self, cells: Vec<Cell>) -> Result<Verdict, Abort> {
        Ok(self.replay_cells(&cells, true)?.map(|cost| Path { cells, cost }))
    }

    /// The cost of a route, or its first violation. If it `is_complete`, its end is checked too.
    fn replay_cells(&mut self, cells: &[Cell], is_complete: bool) -> Result<Result<u64, Breach>, Abort> {
        let mut state = vec![0; self.automaton.get_state_width()];
        let mut cost = Ok(0);
        let mut index = 0;
        while let Ok(prefix_cost) = cost
            && index < cells.len()
        {
            self.control.poll_stop(index as u64)?;
            let is_last = is_complete && index > 0 && index + 1 == cells.len();
            let is_closing = is_last && self.puzzle.is_loop() && cells[index] == cells[0];
            cost = match self.enter_cell(cells, index, is_closing, &mut state)? {
                Ok(move_cost) => Ok(self.puzzle.add_costs(prefix_cost, move_cost)?),
                Err(kind) => Err(kind),
            };
            index += 1;
        }
        cells[..index].iter().for_each(|&cell| self.visited.remove(cell));
        let cost =
            cost.and_then(|cost| if is_complete { self.check_end(cells, &state, cost) } else { Ok(cost) });
        Ok(cost.map_err(|kind| Breach { cells: cells[..index].to_vec(), kind }))
    }

    /// The cost of entering `cells[index]`.
    fn enter_cell(
        &mut self,
        cells: &[Cell],
        index: usize,
        is_closing: bool,
        state: &mut [u64],
    ) -> Result<Result<u64, BreachKind>, Abort> {
        let (puzzle, cell) = (self.puzzle, cells[index]);
        let is_repeat = !self.visited.insert(cell) && !puzzle.revisit && !is_closing;
        if !puzzle.open.contains(cell) {
            return Ok(Err(BreachKind::Wall));
        }
        if index == 0 {
            if !puzzle.starts.contains(cell) {
                return Ok(Err(BreachKind::NotAStart));
            }
            let cost = puzzle.get_start_cost(cell)?;
            return Ok(self
                .automaton
                .initialize_state(state, cell, cost)
                .map(|()| cost)
                .map_err(BreachKind::Broken));
        }
        Ok(match self.find_move(cells[index - 1], |step| step.to == cell) {
            None => Err(BreachKind::NotAMove),
            Some(_) if is_repeat => Err(BreachKind::Repeated),
            Some(step) => match self.automaton.apply_move(state, &step, None, is_closing) {
                Ok(cost) => Ok(cost),
                Err(Rejection::Violation(origin)) => Err(BreachKind::Broken(origin)),
                Err(Rejection::Fault(fault)) => return Err(fault.into()),
            },
        })
    }

    fn check_end(&mut self, cells: &[Cell], state: &[u64], cost: u64) -> Result<u64, BreachKind> {
        let (puzzle, last) = (self.puzzle, cells[cells.len() - 1]);
        if !puzzle.get_goals().contains(last) || puzzle.is_loop() && last != cells[0] {
            return Err(BreachKind::NotAGoal);
        }
        if (cells.len() as u64) <= puzzle.get_min_move_count() {
            return Err(BreachKind::ShortLoop);
        }
        let result = self.automaton.check_final_state(state);
        debug_assert_eq!(
            result.is_ok(),
            self.passes_checkers(cells, cost),
            "the automaton and the checkers disagree"
        );
        result.map(|()| cost).map_err(BreachKind::Unmet)
    }

    /// Evaluates each constraint by its definition, as a cross-check of its automaton form.
    fn passes_checkers(&mut self, cells: &[Cell], cost: u64) -> bool {
        let puzzle = self.puzzle;
        let moves =
            cells.array_windows().filter_map(|&[from, to]| self.find_move(from, |step| step.to == to));
        let component = Component {
            first_cell: cells[0],
            initial_heading: puzzle.facing,
            moves: moves.collect(),
            is_closed: puzzle.is_loop(),
            cost,
        };
        let (solution, environment) =
            (Solution { components: vec![component] }, puzzle.get_environment(puzzle.revisit));
        puzzle
            .constraints
            .iter()
            .all(|constraint| constraint.kind.check_solution(&solution, &environment) == Ok(true))
    }
}

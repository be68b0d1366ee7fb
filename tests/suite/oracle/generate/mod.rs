//! Small random puzzles, all of them valid specs.

mod full;
mod parallel_moves;
mod plain;
mod random;
mod rules;
mod tours;

use super::{Puzzle, Solution};
pub use random::Random;

/// Which part of the language a puzzle uses.
#[derive(Clone, Copy)]
pub enum Family {
    /// Walls, ends, loops, one-step moves, corners, `length` and `visit`.
    Plain,
    /// The same on boards of more than 64 cells, which the engine stores in other ways.
    Large,
    /// Everything.
    Full,
    /// `numbered`, and `visit all` with `pass`.
    Tours,
}

/// A puzzle that the oracle can solve, with its paths. Most have some.
pub fn generate_solved_puzzle(family: Family, random: &mut Random) -> (Puzzle, Vec<Solution>) {
    loop {
        let puzzle = match family {
            Family::Plain => plain::generate_small(random),
            Family::Large => plain::generate_large(random),
            Family::Full => full::generate_puzzle(random),
            Family::Tours => tours::generate_tour(random),
        };
        if let Some(puzzle) = puzzle
            && let Some(paths) = puzzle.enumerate_paths()
            && (paths.len() > 2 || random.is_one_in(if paths.is_empty() { 8 } else { 3 }))
        {
            return (puzzle, paths);
        }
    }
}

/// A generator that lost a feature would leave it untested without any test failing.
#[test]
fn every_keyword_occurs_in_a_puzzle_with_paths() {
    const KEYWORDS: &str = "walls, fence, to start, ride, slide, stops, jump 2, jump here, 1..here, \non , ->, <->, \
        wrap both, corners cut, corners avoid, revisit, facing, cost cells, cost values, cost distance, length, \
        visit, of, then, in order, enter, spell, follow, numbered, turns, straight, step, budget, next is, \
        span, going, linked, turning, reversing, abs(, %";
    let puzzles = (0..150).map(|seed| generate_solved_puzzle(Family::Full, &mut Random::new(seed)));
    let specs: String =
        puzzles.filter(|(_, paths)| !paths.is_empty()).map(|(spec, _)| spec.to_string()).collect();
    assert_eq!(Vec::from_iter(KEYWORDS.split(", ").filter(|word| !specs.contains(word))), [""; 0]);
}

#[test]
fn step_and_cost_often_select_among_parallel_moves() {
    let (mut step_count, mut cost_count) = (0, 0);
    for seed in 0..100 {
        let Some(puzzle) = full::generate_puzzle(&mut Random::new(seed)) else { continue };
        let changes_moves = |other: Puzzle| {
            puzzle.board.iter_cells().any(|cell| puzzle.list_moves(cell) != other.list_moves(cell))
        };
        step_count += usize::from(changes_moves(Puzzle { rules: Vec::new(), ..puzzle.clone() }));
        cost_count += usize::from(changes_moves(Puzzle { cost: Default::default(), ..puzzle.clone() }));
    }
    assert!(
        step_count >= 5 && cost_count >= 5,
        "`step` selects in {step_count} puzzles, `cost` in {cost_count}"
    );
}

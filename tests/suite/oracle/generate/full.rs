//! Puzzles that use the whole language.

use super::{Random, parallel_moves, plain, rules, tours};
use crate::oracle::moves::{Link, Mode, MoveGroup};
use crate::oracle::puzzle::Puzzle;
use crate::oracle::rule::Rule;
use crate::oracle::set::Set;

pub fn generate_puzzle(random: &mut Random) -> Option<Puzzle> {
    if random.is_one_in(12) {
        return tours::generate_numbered(random);
    }
    let (rows, columns) = (random.generate_integer(1..=5), random.generate_integer(2..=5));
    let labels = random.choose_item(&["....#", "ab", "aabbcc#", "0123", "1112223#", "0011223459#"]);
    let board = random.generate_board(rows, columns, labels);
    let mut puzzle = plain::generate_unconstrained(random, board)?;
    add_values(random, &mut puzzle);
    add_moves(random, &mut puzzle);
    puzzle.facing = random.is_one_in(3).then(|| random.choose_adjacent_offset());
    puzzle.cost = rules::generate_cost(random, &puzzle);
    if random.is_one_in(3) {
        parallel_moves::add_parallel_moves(random, &mut puzzle);
    }
    puzzle.revisit = random.is_one_in(3);
    if puzzle.revisit || random.is_one_in(2) {
        let end = random.generate_integer(1..=8);
        let range =
            if puzzle.revisit { random.generate_bounded_range(end) } else { random.generate_range(end) };
        puzzle.rules.push(random.choose_item(&[Rule::Moves(range), Rule::Cells(range)]));
    }
    for _ in 0..random.generate_integer(0..=3) {
        rules::add_random_rule(random, &mut puzzle)?;
    }
    Some(puzzle)
}

/// Leaves no open cell without a value.
fn add_values(random: &mut Random, puzzle: &mut Puzzle) {
    for cell in puzzle.list_open_cells() {
        if puzzle.board.get_number(cell).is_none() && !puzzle.values.iter().any(|(set, _)| set.contains(cell))
        {
            let set = Set::select_label(&puzzle.board, puzzle.board.labels[cell]);
            puzzle.values.push((set, random.generate_integer(0..=3) as i64));
        }
    }
    if random.is_one_in(3) {
        let assignment = (random.generate_set(puzzle), random.generate_integer(0..=4) as i64);
        puzzle.values.push(assignment);
    }
}

fn add_moves(random: &mut Random, puzzle: &mut Puzzle) {
    if random.is_one_in(2) {
        puzzle.move_groups = generate_move_groups(random);
    }
    if random.is_one_in(5) {
        puzzle.move_overrides =
            random.generate_list(1..=2, |random| (random.generate_set(puzzle), generate_move_groups(random)));
    }
    if puzzle.move_groups.iter().any(|group| matches!(group.mode, Mode::Slide)) {
        puzzle.stops = random.generate_list(0..=2, |random| random.generate_set(puzzle));
    }
    if random.is_one_in(4) {
        puzzle.links = random.generate_list(1..=2, |random| {
            let (from, to) = (random.generate_term(puzzle), random.generate_term(puzzle));
            // The language does not order the two ways of a link for a cell that is at both its ends.
            Link { is_bidirectional: from.cells.is_disjoint(&to.cells) && random.is_one_in(2), from, to }
        });
    }
    if random.is_one_in(3) {
        let board = &puzzle.board;
        let across = board.iter_cells().filter(|cell| cell % board.columns > 0).map(|cell| (cell - 1, cell));
        let down = board.iter_cells().skip(board.columns).map(|cell| (cell, cell - board.columns));
        puzzle.fences = random.choose_subset(&Vec::from_iter(across.chain(down)), 1..=5);
    }
    if random.is_one_in(4) {
        puzzle.wraps_horizontally = puzzle.board.columns >= 3 && !random.is_one_in(3);
        puzzle.wraps_vertically = puzzle.board.rows >= 3 && !random.is_one_in(3);
    }
}

fn generate_move_groups(random: &mut Random) -> Vec<MoveGroup> {
    use Mode::{Jump, JumpHere, JumpUpToHere, Ride, Slide, Step};
    let modes =
        [Step, Step, Ride, Ride, Slide, Slide, Jump(2, 2), Jump(1, 2), Jump(2, 3), JumpHere, JumpUpToHere];
    random.generate_list(1..=2, |random| MoveGroup {
        mode: random.choose_item(&modes),
        directions: random.generate_directions(),
    })
}

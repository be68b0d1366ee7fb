//! Puzzles of walls, ends, one-step moves, `length` and `visit`.

use super::Random;
use crate::oracle::board::Board;
use crate::oracle::moves::{Corners, Direction, Mode, MoveGroup};
use crate::oracle::puzzle::Puzzle;
use crate::oracle::rule::Rule;
use crate::oracle::set::Set;

pub fn generate_small(random: &mut Random) -> Option<Puzzle> {
    let (rows, columns) = (random.generate_integer(1..=6), random.generate_integer(1..=6));
    let labels = random.choose_item(&[".", ".......#", "...#"]);
    let board = random.generate_board(rows, columns, labels);
    let mut puzzle = generate_unconstrained(random, board)?;
    if random.is_one_in(2) {
        let end = random.generate_integer(1..=puzzle.list_open_cells().len());
        let range = random.generate_range(end);
        puzzle.rules.push(random.choose_item(&[Rule::Moves(range), Rule::Cells(range)]));
    }
    match random.generate_integer(1..=6) {
        1 | 2 => puzzle.rules.push(Rule::Visit(Set::select_all(&puzzle.board))),
        3 => {
            let visits = random.generate_list(1..=2, |random| Rule::Visit(random.generate_set(&puzzle)));
            puzzle.rules.extend(visits);
        }
        _ => {}
    }
    Some(puzzle)
}

pub fn generate_large(random: &mut Random) -> Option<Puzzle> {
    let area = if random.is_one_in(4) {
        random.generate_integer(1001..=1500)
    } else {
        random.generate_integer(65..=300)
    };
    let short_side = random.generate_integer(2..=area.isqrt());
    let sides = random.choose_subset(&[short_side, area.div_ceil(short_side)], 2..=2);
    let (rows, columns) = (sides[0], sides[1]);
    let is_cave = !random.is_one_in(3);
    let board = if is_cave {
        generate_cave(random, rows, columns)
    } else {
        random.generate_board(rows, columns, "......#")
    };
    let mut puzzle = generate_unconstrained(random, board)?;
    if !is_cave || random.is_one_in(3) {
        let high = random.generate_integer(2..=if is_cave { 40 } else { 9 });
        puzzle.rules.push(Rule::Moves(random.generate_bounded_range(high)));
    }
    // Goals and required cells that are chosen uniformly would rarely be reachable.
    let walks = puzzle.with_any_goal().enumerate_paths().filter(|walks| !walks.is_empty())?;
    let witness = random.choose_item(&walks).cells;
    if puzzle.to.is_some() && !random.is_one_in(4) {
        puzzle.to = Some(Set::from_cells(&puzzle.board, &witness[witness.len() - 1..]));
    }
    match random.generate_integer(1..=8) {
        1 => puzzle.rules.push(Rule::Visit(Set::select_all(&puzzle.board))),
        2..=4 => puzzle
            .rules
            .push(Rule::Visit(Set::from_cells(&puzzle.board, &random.choose_subset(&witness, 1..=8)))),
        _ => {}
    }
    Some(puzzle)
}

/// Walls everywhere but along a random walk, which leaves rooms, corridors and dead ends.
fn generate_cave(random: &mut Random, rows: usize, columns: usize) -> Board {
    let mut board = random.generate_board(rows, columns, "#");
    let mut cell = random.generate_integer(0..=rows * columns - 1);
    let max_stride = random.choose_item(&[1, 3, 12]);
    for _ in 0..random.generate_integer(10..=50) {
        let (down, right) = random.choose_item(&Direction::Orthogonal.list_offsets());
        for _ in 0..random.generate_integer(1..=max_stride) {
            board.labels[cell] = '.';
            let (row, column) = board.get_position(cell);
            cell = board.get_cell((row + down, column + right)).unwrap_or(cell);
        }
    }
    board
}

/// A puzzle without rules, unless the board is all walls.
pub fn generate_unconstrained(random: &mut Random, board: Board) -> Option<Puzzle> {
    let mut puzzle = Puzzle { board, ..Puzzle::default() };
    let board = &puzzle.board;
    if board.labels.iter().any(|label| !".#".contains(*label)) {
        puzzle
            .wall_settings
            .push((true, Set::select_all(board).subtract_set(&Set::select_label(board, '#'))));
    }
    if random.is_one_in(4) {
        let cells = Vec::from_iter(board.iter_cells());
        let edits = random.generate_list(1..=3, |random| {
            (random.is_one_in(2), Set::from_cells(board, &random.choose_subset(&cells, 1..=2)))
        });
        puzzle.wall_settings.extend(edits);
    }
    let open = puzzle.list_open_cells();
    let (first, last) = (*open.first()?, *open.last()?);
    let end = |random: &mut Random, corner| match random.generate_integer(1..=20) {
        1..=6 => Set::from_cells(board, &[corner]),
        7..=12 => Set::from_cells(board, &[random.choose_item(&open)]),
        13 => Set::from_cells(board, &[random.generate_integer(0..=board.labels.len() - 1)]),
        14 | 15 => Set::select_all(board),
        _ => random.generate_set(&puzzle),
    };
    let from = end(random, first);
    let to = (!random.is_one_in(5)).then(|| end(random, last));
    let move_groups = vec![MoveGroup { mode: Mode::Step, directions: random.generate_directions() }];
    let corners = random.choose_item(&[Corners::Squeeze, Corners::Squeeze, Corners::Cut, Corners::Avoid]);
    Some(Puzzle { from, to, move_groups, corners, ..puzzle })
}

//! Parallel moves, with a `step` or a `cost` that distinguishes them.

use super::Random;
use super::rules::build_binary;
use crate::oracle::expr::Expr;
use crate::oracle::moves::{Direction, Link, Mode, MoveGroup};
use crate::oracle::puzzle::Puzzle;
use crate::oracle::rule::{Cost, Rule};
use crate::oracle::set::Set;

pub fn add_parallel_moves(random: &mut Random, puzzle: &mut Puzzle) {
    let can_wrap = puzzle.board.columns >= 3;
    let condition = if can_wrap && random.is_one_in(2) {
        add_wrapped_moves(random, puzzle)
    } else {
        add_links(random, puzzle)
    };
    let (has_step, has_cost) = random.choose_item(&[(true, false), (false, true), (true, true)]);
    let choose_polarity =
        |random: &mut Random| random.choose_item(&[condition.clone(), Expr::Not(condition.clone().into())]);
    if has_step {
        // The second operand allows some of the moves that the first forbids, so that paths remain.
        let exemption = Expr::HereIs(random.generate_term(puzzle));
        puzzle.rules.push(Rule::Step(build_binary(choose_polarity(random), "or", exemption)));
    }
    if has_cost {
        let penalty = build_binary(Expr::Number(2), "*", choose_polarity(random));
        let base = random.choose_item(&[Expr::Number(1), Expr::Span, Expr::Next]);
        let cost = Cost::Each(build_binary(base, "+", penalty));
        puzzle.cost = if random.is_one_in(5) { Cost::Distance } else { cost };
    }
}

/// Joins the cells of each row in both directions around a cylinder. Returns a condition that separates the two.
fn add_wrapped_moves(random: &mut Random, puzzle: &mut Puzzle) -> Expr {
    let [left, right] = [(0, -1), (0, 1)].map(Direction::One);
    let mode = random.choose_item(&[Mode::Ride, Mode::Jump(1, 2), Mode::Jump(2, 3)]);
    puzzle.wraps_horizontally = true;
    puzzle.move_groups.push(MoveGroup { mode, directions: random.choose_subset(&[left, right], 2..=2) });
    random.choose_item(&[Expr::Going(left), build_binary(Expr::Span, ">", Expr::Number(1))])
}

/// Adds links that duplicate existing moves. Returns a condition that separates the two.
fn add_links(random: &mut Random, puzzle: &mut Puzzle) -> Expr {
    let moves = Vec::from_iter(puzzle.board.iter_cells().flat_map(|cell| puzzle.list_moves(cell)));
    for duplicate in random.choose_subset(&moves, 1..=4) {
        let [from, to] = [duplicate.from, duplicate.to].map(|cell| Set::from_cells(&puzzle.board, &[cell]));
        puzzle.links.push(Link { from, to, is_bidirectional: random.is_one_in(2) });
    }
    Expr::Linked
}

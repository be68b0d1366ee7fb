//! Random rules, costs and expressions.

use std::mem::discriminant;

use super::Random;
use crate::oracle::expr::Expr;
use crate::oracle::moves::{Direction, Move};
use crate::oracle::puzzle::Puzzle;
use crate::oracle::rule::{Cost, Rule, get_letter};
use crate::oracle::search::Solution;
use crate::oracle::set::Set;

/// Adds a rule of a random kind. It retries until the rule accepts some paths but not all,
/// since most random rules accept none or all.
pub fn add_random_rule(random: &mut Random, puzzle: &mut Puzzle) -> Option<()> {
    let paths = puzzle.enumerate_paths().filter(|paths| !paths.is_empty())?;
    let kind = random.generate_integer(0..=RULE_GENERATORS.len() - 1);
    let mut rule = None;
    for _ in 0..6 {
        let witness = &paths[random.generate_integer(0..=paths.len() - 1)];
        rule = RULE_GENERATORS[kind](random, puzzle, witness);
        let Some(rule) = &rule else { continue };
        let kept = paths.iter().filter(|path| rule.is_satisfied_by(&path.as_walk(puzzle))).count();
        if (1..paths.len()).contains(&kept) {
            break;
        }
    }
    if let Some(rule) = rule {
        puzzle.rules.retain(|earlier| rule.is_cumulative() || discriminant(earlier) != discriminant(&rule));
        puzzle.rules.push(rule);
    }
    Some(())
}

/// Generates a rule of one kind, if the puzzle allows it. The solution is a witness that guides its parameters.
type RuleGenerator = fn(&mut Random, &Puzzle, &Solution) -> Option<Rule>;

const RULE_GENERATORS: [RuleGenerator; 12] = [
    |random, puzzle, _| Some(Rule::Visit(random.generate_set(puzzle))),
    |random, puzzle, _| {
        let end = random.generate_integer(0..=3);
        Some(Rule::Visits(random.generate_range(end), random.generate_set(puzzle)))
    },
    |random, puzzle, _| Some(Rule::Pass(random.generate_list(2..=3, |random| random.generate_set(puzzle)))),
    generate_pass_in_order,
    |random, puzzle, _| {
        Some(Rule::Enter { door: random.generate_set(puzzle), key: random.generate_set(puzzle) })
    },
    |_, puzzle, path| {
        Some(Rule::Spell(
            path.as_walk(puzzle).get_visited_cells().iter().map(|&cell| puzzle.board.labels[cell]).collect(),
        ))
    },
    |random, _, path| {
        let hint = |current_move: &Move| {
            get_letter(current_move.direction).filter(|_| random.is_one_in(2)).unwrap_or('?')
        };
        (!path.moves.is_empty()).then(|| Rule::Follow(path.moves.iter().map(hint).collect()))
    },
    |random, _, path| {
        let end = random.generate_integer(0..=path.moves.len());
        Some(Rule::Turns(random.generate_range(end)))
    },
    |random, _, _| {
        let end = random.generate_integer(1..=3);
        Some(Rule::Straight(random.generate_range(end)))
    },
    |random, puzzle, _| Some(Rule::Step(generate_condition(random, puzzle, 1))),
    |random, puzzle, _| Some(Rule::Step(generate_condition(random, puzzle, 2))),
    |random, _, path| Some(Rule::Budget(random.generate_range(path.cost.ceil() as usize))),
];

fn generate_pass_in_order(random: &mut Random, puzzle: &Puzzle, _: &Solution) -> Option<Rule> {
    let low = random.generate_integer(0..=2) as i64;
    let set = Set::select_numbers(&puzzle.board, low, low + random.generate_integer(1..=2) as i64);
    let cells = Vec::from_iter(puzzle.iter_open_cells_in(&set));
    let has_label_values =
        cells.iter().all(|&cell| puzzle.board.get_number(cell) == Some(puzzle.get_value(cell)));
    (has_label_values && !cells.is_empty()).then_some(Rule::PassInOrder(set))
}

pub fn generate_cost(random: &mut Random, puzzle: &Puzzle) -> Cost {
    match random.generate_integer(1..=10) {
        1 => Cost::Cells,
        2 => Cost::Values,
        3 => Cost::Distance,
        4 => Cost::Each(random.choose_item(&[Expr::Next, Expr::Span, Expr::Number(0), Expr::Number(3)])),
        5 => Cost::Each(build_binary(
            Expr::Number(1),
            "+",
            build_binary(Expr::Number(5), "*", generate_condition(random, puzzle, 0)),
        )),
        6 => Cost::Each(Expr::Abs(generate_arithmetic(random, puzzle, 2).into())),
        _ => Cost::Moves,
    }
}

pub fn build_binary(left: Expr, operator: &'static str, right: Expr) -> Expr {
    Expr::Binary(left.into(), operator, right.into())
}

/// An expression that never overflows or divides by zero.
fn generate_arithmetic(random: &mut Random, puzzle: &Puzzle, depth: usize) -> Expr {
    if depth == 0 {
        let literal = Expr::Number(random.generate_integer(0..=3) as i64);
        return random.choose_item(&[literal, Expr::Here, Expr::Next, Expr::Next, Expr::Move, Expr::Span]);
    }
    let left = generate_arithmetic(random, puzzle, depth - 1);
    match random.generate_integer(1..=8) {
        1 => left,
        2 => Expr::Abs(left.into()),
        3 => build_binary(left, "+", generate_condition(random, puzzle, 0)),
        4 | 5 => build_binary(
            left,
            random.choose_item(&["/", "%"]),
            Expr::Number(random.generate_integer(2..=3) as i64),
        ),
        _ => build_binary(
            left,
            random.choose_item(&["+", "-", "-", "*"]),
            generate_arithmetic(random, puzzle, depth - 1),
        ),
    }
}

/// An expression that is true or false.
fn generate_condition(random: &mut Random, puzzle: &Puzzle, depth: usize) -> Expr {
    if depth == 0 {
        return match random.generate_integer(1..=6) {
            1 => Expr::HereIs(random.generate_term(puzzle)),
            2 => Expr::NextIs(random.generate_term(puzzle)),
            3 => Expr::Going(Direction::One(random.choose_adjacent_offset())),
            _ => random.choose_item(&[Expr::Turning, Expr::Turning, Expr::Reversing, Expr::Linked]),
        };
    }
    match random.generate_integer(1..=3) {
        1 => Expr::Not(generate_condition(random, puzzle, depth - 1).into()),
        2 => build_binary(
            generate_condition(random, puzzle, depth - 1),
            random.choose_item(&["and", "or"]),
            generate_condition(random, puzzle, depth - 1),
        ),
        _ => {
            let operator = random.choose_item(&["=", "==", "!=", "<", "<=", ">", ">="]);
            build_binary(
                generate_arithmetic(random, puzzle, depth - 1),
                operator,
                generate_arithmetic(random, puzzle, depth - 1),
            )
        }
    }
}

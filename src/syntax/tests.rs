//! Tests of the AST that each input parses to, of the limits and of error recovery.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::ast::*;
use super::grammar::Rule;
use super::keywords::{self, CLAUSES, Role};
use crate::diagnostic::Source;
use crate::grid::Offset;
use crate::ir::{Mode, Objective};
use crate::runtime::Control;

fn parse_text(text: &str) -> Vec<Result<Statement, InvalidStatement>> {
    super::parse_source(&Arc::new(Source::new("test", text)), &Control::default()).unwrap()
}

fn parse_valid(text: &str) -> Vec<Statement> {
    parse_text(text)
        .into_iter()
        .map(|line| line.unwrap_or_else(|invalid| panic!("{}", invalid.error.render(false))))
        .collect()
}

fn parse_setting(text: &str) -> Setting {
    parse_valid(text).remove(0).settings.remove(0).item
}

/// The text of each setting of the first statement.
fn list_setting_texts(text: &str) -> Vec<String> {
    parse_valid(text)[0].settings.iter().map(|setting| setting.span.get_text().to_owned()).collect()
}

fn render_first_error(text: &str) -> String {
    parse_text(text).remove(0).expect_err(text).error.render(false)
}

#[test]
fn the_keyword_table_matches_the_grammar() {
    let in_grammar: BTreeSet<_> = Rule::all_rules().iter().filter_map(|rule| rule.get_keyword()).collect();
    assert_eq!(keywords::list_keywords().map(str::to_owned).collect::<BTreeSet<_>>(), in_grammar);
}

#[test]
fn every_example_parses_with_its_role_ignoring_case() {
    for clause in CLAUSES {
        for example in clause.examples.iter().flat_map(|text| [text.to_string(), text.to_uppercase()]) {
            let statement = parse_valid(&example).remove(0);
            assert_eq!(statement.query.is_none(), clause.role == Role::Setting, "{example}");
            assert!(statement.settings.iter().all(|setting| setting.item.get_keyword() == clause.keyword));
        }
    }
}

#[test]
fn statements_end_at_newlines_and_semicolons_but_not_after_commas() {
    let text =
        "\u{feff}grid\t3x3; count # a; b\r\n\r\nmoves up, # it's\r\n\r\n down\r\nwalls ';', '#', (1,\n2)";
    let lines = parse_valid(text);
    let texts: Vec<_> = lines.iter().map(|line| line.span.get_text()).collect();
    assert_eq!(texts, ["grid\t3x3", "count", "moves up, # it's\r\n\r\n down", "walls ';', '#', (1,\n2)"]);
}

#[test]
fn a_grid_literal_span_covers_its_contents() {
    let list = "[[']', '\\''], # it's ]\n ['#', \"[\"]]";
    for (text, literal) in [
        (format!("grid maze = {list};"), list),
        ("grid {{1, 2}} walls 1".to_owned(), "{{1, 2}}"),
        ("grid table \"\"\"\n# ' (\n\"\"\" from 'S'".to_owned(), "\n# ' (\n"),
        ("grid '''S.G'''".to_owned(), "S.G"),
    ] {
        let Setting::Grid(GridSource::Text { text: span, .. }) = parse_setting(&text) else {
            panic!("{text}")
        };
        assert_eq!(span.get_text(), literal);
    }
}

#[test]
fn overloaded_keywords_bind_to_the_correct_clause() {
    for expected in [
        &["length 5 moves", "moves king"][..],
        &["length 4", "moves king"],
        &["length 4", "moves (1, 2)"],
        &["length 5 moves", "from left", "moves left, right", "to right"],
        &["length 3 cells", "cost cells", "cost values", "value 1 = -2"],
        &["pass 1..9 in top in order", "order random"],
        &["visit 1..3", "visit 1..3 of 1..3"],
        &["step here is 'a', 'b' and next-here < move", "moves rook and knight"],
        &["grid maze 5 x 5 seed 7 loops 2", "seed 3"],
        &["prune reach, dead-end", "drop prune", "on top moves slide", "link top->left"],
    ] {
        assert_eq!(list_setting_texts(&expected.join(" ")), expected);
    }
}

#[test]
fn modifiers_interleave_with_settings() {
    let line =
        parse_valid("count mod 5 length 8 cells expect 3 shortest to start undirected by length").remove(0);
    let query = line.query.unwrap();
    let QueryKind::Count { objective, by_length: true, modulus, undirected: Some(_) } = query.kind.item
    else {
        panic!("{query:?}")
    };
    assert_eq!((objective, modulus.unwrap().item, line.settings.len()), (Some(Objective::Shortest), 5, 2));
    assert_eq!(query.expect.unwrap().item, ExpectedAnswer::Number("3".into()));
    for text in ["list 3 longest", "list longest 3"] {
        let kind = parse_valid(text).remove(0).query.unwrap().kind.item;
        assert!(
            matches!(kind, QueryKind::List { limit: Some(3), objective: Some(Objective::Longest) }),
            "{text}"
        );
    }
}

#[test]
fn moves_expand_to_ordered_offsets() {
    let parse_rules = |text| match parse_setting(text) {
        Setting::Moves(rules) => rules,
        other => panic!("{other:?}"),
    };
    let parse_offsets = |text| parse_rules(text).iter().map(|rule| rule.direction).collect::<Vec<_>>();
    assert_eq!(parse_rules("moves rook"), parse_rules("moves ride down, right, up, left"));
    assert_eq!(parse_rules("moves queen"), parse_rules("moves ride king"));
    assert_eq!(
        parse_offsets("moves diagonal"),
        parse_offsets("moves up-left, up-right, down-left, down-right")
    );
    assert_eq!(parse_offsets("moves leaper(0, 1)"), [Offset::UP, Offset::LEFT, Offset::RIGHT, Offset::DOWN]);
    assert_eq!(parse_offsets("moves knight")[..3], parse_offsets("moves (-2, -1), (-2, 1), (-1, -2)"));
    assert_eq!(parse_rules("moves jump 2..here")[3].mode, Mode::Jump { min_span: Some(2), max_span: None });
}

#[test]
fn operator_precedence_matches_the_manual() {
    fn format_tree(expr: &Expr) -> String {
        match &expr.item {
            ExprKind::Binary(operator, left, right) => {
                format!("{operator:?}({} {})", format_tree(left), format_tree(right))
            }
            ExprKind::Not(inner) => format!("Not({})", format_tree(inner)),
            ExprKind::Negate(inner) => format!("Negate({})", format_tree(inner)),
            _ => expr.span.get_text().to_owned(),
        }
    }
    let Setting::Step(expr) = parse_setting("step not 1 - 2 - -3 * 4 <= 5 and span or linked") else {
        panic!()
    };
    assert_eq!(
        format_tree(&expr),
        "Or(And(Not(LessOrEqual(Subtract(Subtract(1 2) Multiply(Negate(3) 4)) 5)) span) linked)"
    );
}

/// Test threads have the smallest stack that the parser runs on.
#[test]
fn limits_are_exact_and_prevent_stack_overflow() {
    let make_nested = |depth| format!("cost {}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(parse_valid(&make_nested(64)).len(), 1);
    assert!(
        render_first_error(&make_nested(65)).contains("limit of 64")
            && render_first_error(&make_nested(100_000)).contains("limit of 64")
    );
    for operator in ["-", "not ", "1 + "] {
        let make_chain = |length| format!("cost {}1", operator.repeat(length));
        assert_eq!(parse_valid(&make_chain(1000)).len(), 1);
        assert!(
            render_first_error(&make_chain(1001)).contains("limit of 1000")
                && render_first_error(&make_chain(20_000)).contains("limit of 1000")
        );
    }
    assert_eq!(parse_valid("moves jump 1000000 (-1000000, 0)").len(), 1);
    assert!(render_first_error("moves jump 1000001").contains("limit of 1000000"));
}

#[test]
fn common_errors_suggest_a_fix() {
    for (text, expected) in [
        ("walls #", "`walls '#'`"),
        ("wall 1", "'walls'"),
        ("from S", "`'S'`"),
        ("from [1,1]", "`(1,1)`"),
        ("from top left", "`top-left`"),
        ("moves east", "`moves right`"),
        ("from north", "`from top`"),
        ("moves rook, knight", "`rook and knight`"),
        ("step next is not 'w'", "`not next is …`"),
        ("count mod 1e9+7", "`1000000007`"),
        ("find expect true", "`expect path`"),
        ("walls ‘#’", "'#'"),
        ("length 4 moves kign", "'king'"),
    ] {
        assert!(render_first_error(text).contains(expected), "{}", render_first_error(text));
    }
}

#[test]
fn parsing_recovers_after_an_invalid_line() {
    let lines =
        parse_text("walls (1,\nfind 1\ncuont\nfrom 'S\ngrid \"\"\"\n..\ngrid \"\"\"\n..\n\"\"\"\nfind");
    let query_flags: Vec<_> =
        lines.iter().map(|line| line.as_ref().err().map(|invalid| invalid.is_query)).collect();
    assert_eq!(query_flags, [Some(false), Some(true), Some(true), Some(false), Some(false), None, None]);
}

#[test]
fn errors_for_mutated_statements_contain_no_rule_names() {
    let examples: Vec<_> = CLAUSES.iter().flat_map(|clause| clause.examples).collect();
    let symbol_count =
        "( ) [ ] { } ' \" \"\"\" ''' , ; # .. - 0 9e9 é ‘ “ \n \r \\ // = < * \u{feff} \u{a0} \u{1b}"
            .split(' ');
    let fragments: Vec<_> = symbol_count.chain(keywords::list_keywords().step_by(4)).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..20_000 {
        let mut text = examples.choose(&mut rng).unwrap().to_string();
        for _ in 0..rng.random_range(1..4) {
            let start = rng.random_range(0..=text.len());
            let end = (start + rng.random_range(0..3)).min(text.len());
            if text.get(start..end).is_some() {
                let padding = if rng.random() { " " } else { "" };
                text.replace_range(
                    start..end,
                    &format!("{padding}{}{padding}", fragments.choose(&mut rng).unwrap()),
                );
            }
        }
        for invalid in parse_text(&text).into_iter().filter_map(Result::err) {
            let report = invalid.error.render(false);
            assert!(!report.contains('_') && !report.contains("another token"), "{text:?}\n{report}");
        }
    }
}

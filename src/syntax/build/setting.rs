//! Builds settings.

use super::cells::{build_cells, build_position};
use super::expr::build_expression;
use super::moves::{build_direction, build_direction_string, build_moves};
use super::node::{BuildResult, Node};
use super::number::{build_count_range, build_integer_range, build_range, build_unsigned_integer};
use crate::diagnostic::find_closest_match;
use crate::grid::{FileMode, TextFormat, Wrap};
use crate::ir::{Corners, MoveOrder, Prune};
use crate::syntax::ast::{Cost, GridSource, Setting, Spanned, VariantName};
use crate::syntax::formatting::quote_code;
use crate::syntax::grammar::Rule;
use crate::syntax::keywords::list_droppable_keywords;

pub fn build_setting(node: &Node) -> BuildResult<Setting> {
    let keyword = node.get_child(0);
    let get_child = |index| node.get_child(index);
    Ok(match keyword.get_rule() {
        Rule::kw_grid => Setting::Grid(build_grid_source(&get_child(1))?),
        Rule::kw_walls => Setting::Walls(build_cells(&get_child(1))?),
        Rule::kw_open => Setting::Open(build_cells(&get_child(1))?),
        Rule::kw_fence => Setting::Fence(
            node.build_all(Rule::fence, |fence| fence.build_pair(Rule::position, build_position))?,
        ),
        Rule::kw_from => Setting::From(build_cells(&get_child(1))?),
        Rule::kw_to => node.build_optional(Rule::cells, build_cells)?.map_or(Setting::ToStart, Setting::To),
        Rule::kw_moves => Setting::Moves(build_moves(&get_child(1))?),
        Rule::kw_on => Setting::On(build_cells(&get_child(1))?, build_moves(&get_child(3))?),
        Rule::kw_stops => Setting::Stops(build_cells(&get_child(1))?),
        Rule::kw_link => {
            let (from, to) = node.build_pair(Rule::cells, build_cells)?;
            Setting::Link { from, to, is_bidirectional: node.has_child(Rule::bidirectional_arrow) }
        }
        Rule::kw_wrap => Setting::Wrap(Wrap {
            horizontal: node.has_child(Rule::kw_horizontal) || node.has_child(Rule::kw_both),
            vertical: node.has_child(Rule::kw_vertical) || node.has_child(Rule::kw_both),
        }),
        Rule::kw_corners => Setting::Corners(build_corners(&get_child(1))),
        Rule::kw_length => Setting::Length {
            range: build_count_range(&get_child(1))?,
            in_cells: node.has_child(Rule::kw_cells),
        },
        Rule::kw_visit if node.has_child(Rule::kw_of) => {
            Setting::VisitCount(build_count_range(&get_child(1))?, build_cells(&get_child(3))?)
        }
        Rule::kw_visit => Setting::Visit(build_cells(&get_child(1))?),
        Rule::kw_pass if node.has_child(Rule::kw_order) => Setting::PassInOrder(build_cells(&get_child(1))?),
        Rule::kw_pass => Setting::Pass(node.build_all(Rule::cells, build_cells)?),
        Rule::kw_enter => {
            Setting::Enter { doors: build_cells(&get_child(1))?, keys: build_cells(&get_child(3))? }
        }
        Rule::kw_spell => Setting::Spell(get_child(1).get_string_contents().to_owned()),
        Rule::kw_follow => Setting::Follow(build_direction_string(&get_child(1), Some(None))?),
        Rule::kw_numbered => Setting::Numbered,
        Rule::kw_turns => Setting::Turns(build_count_range(&get_child(1))?),
        Rule::kw_straight => Setting::Straight(build_count_range(&get_child(1))?),
        Rule::kw_step => Setting::Step(build_expression(&get_child(1))?),
        Rule::kw_budget => Setting::Budget(build_range(&get_child(1))?),
        Rule::kw_revisit => Setting::Revisit,
        Rule::kw_facing => Setting::Facing(build_direction(&get_child(1))?),
        Rule::kw_cost => Setting::Cost(build_cost(&get_child(1))?),
        Rule::kw_value => Setting::Value(
            build_cells(&get_child(1))?,
            get_child(3).attach_span(build_integer_range(&get_child(3))?),
        ),
        Rule::kw_seed => Setting::Seed(build_unsigned_integer(&get_child(1))?),
        Rule::kw_using => Setting::Using(
            node.filter_children(Rule::variant).map(|name| build_variant_name(&name)).collect(),
        ),
        Rule::kw_order => Setting::Order(build_move_order(&get_child(1))),
        Rule::kw_prune => Setting::Prune(
            node.filter_children(Rule::prune).map(|name| build_prune(&name.get_child(0))).collect(),
        ),
        Rule::kw_drop => Setting::Drop(build_dropped_keyword(&get_child(1))?),
        Rule::kw_reset => Setting::Reset,
        _ => keyword.panic_unexpected(),
    })
}

fn build_grid_source(node: &Node) -> BuildResult<GridSource> {
    if let Some(list) = node.find_child(Rule::row_list) {
        return Ok(GridSource::Text { format: TextFormat::Any, text: list.get_span() });
    }
    if let Some(block) = node.find_child(Rule::text_block) {
        let format = match node.get_child(0).get_rule() {
            Rule::kw_picture => TextFormat::Picture,
            Rule::kw_table => TextFormat::Table,
            _ => TextFormat::Any,
        };
        let (mut text, delimiter_length) = (block.get_span(), "\"\"\"".len());
        text.range = text.range.start + delimiter_length..text.range.end - delimiter_length;
        return Ok(GridSource::Text { format, text });
    }
    let Some(size) = node.find_child(Rule::size) else {
        let mode = match node.get_child(0).get_rule() {
            Rule::kw_picture => FileMode::Picture,
            Rule::kw_table => FileMode::Table,
            Rule::kw_pixels => FileMode::Pixels,
            _ => FileMode::Detect,
        };
        let name = node.get_child(1 + usize::from(mode != FileMode::Detect));
        return Ok(GridSource::File { name: name.attach_span(name.get_string_contents().to_owned()), mode });
    };
    // Saturate on overflow: the cell limit then gives the more useful error.
    let (rows, columns) = size.build_pair(Rule::unsigned_integer, |dimension| {
        Ok(build_unsigned_integer(dimension).unwrap_or(u64::MAX))
    })?;
    if !node.has_child(Rule::kw_maze) {
        return Ok(GridSource::Blank { rows, columns });
    }
    let build_option =
        |rule| node.build_optional(rule, |option| build_unsigned_integer(&option.get_child(1)));
    Ok(GridSource::Maze {
        rows,
        columns,
        loops: build_option(Rule::maze_loops)?.unwrap_or(0),
        seed: build_option(Rule::maze_seed)?,
    })
}

fn build_corners(node: &Node) -> Corners {
    match node.get_rule() {
        Rule::kw_squeeze => Corners::Squeeze,
        Rule::kw_cut => Corners::Cut,
        Rule::kw_avoid => Corners::Avoid,
        _ => node.panic_unexpected(),
    }
}

fn build_cost(node: &Node) -> BuildResult<Cost> {
    Ok(match node.get_rule() {
        Rule::kw_cells => Cost::Cells,
        Rule::kw_values => Cost::Values,
        Rule::kw_distance => Cost::Distance,
        _ => Cost::PerMove(build_expression(node)?),
    })
}

fn build_variant_name(node: &Node) -> Spanned<VariantName> {
    node.attach_span(match node.find_child(Rule::string) {
        Some(file) => VariantName::File(file.get_string_contents().to_owned()),
        None => VariantName::BuiltIn(node.get_text().to_ascii_lowercase()),
    })
}

fn build_move_order(node: &Node) -> MoveOrder {
    match node.get_rule() {
        Rule::kw_written => MoveOrder::Written,
        Rule::kw_fewest_exits => MoveOrder::FewestExits,
        Rule::kw_nearest_goal => MoveOrder::NearestGoal,
        Rule::kw_random => MoveOrder::Random,
        _ => node.panic_unexpected(),
    }
}

fn build_prune(node: &Node) -> Prune {
    match node.get_rule() {
        Rule::kw_distance => Prune::Distance,
        Rule::kw_parity => Prune::Parity,
        Rule::kw_reach => Prune::Reach,
        Rule::kw_dead_end => Prune::DeadEnd,
        Rule::kw_bound => Prune::Bound,
        _ => node.panic_unexpected(),
    }
}

/// The keyword of the setting that `drop` names.
fn build_dropped_keyword(node: &Node) -> BuildResult<&'static str> {
    let help = match find_closest_match(node.get_text(), list_droppable_keywords()) {
        Some(keyword) if keyword.eq_ignore_ascii_case(node.get_text()) => return Ok(keyword),
        Some(keyword) => format!("did you mean '{keyword}'?"),
        None => {
            "name a setting by its first word, as in `drop walls`; `reset` drops all but the grid".to_owned()
        }
    };
    Err(node
        .make_error(
            format!("{} is not a setting that `drop` accepts", quote_code(node.get_text())),
            "invalid argument",
        )
        .with_help(help))
}

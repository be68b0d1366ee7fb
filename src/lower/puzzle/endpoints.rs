//! Lowers `from` and `to`, infers their defaults, and reports ambiguous defaults.

use super::border::{find_gaps, has_wall_corners, is_border_majority};
use super::cells::EmptySeverity;
use super::context::{LoweringContext, Purpose};
use crate::diagnostic::Span;
use crate::grid::{Cell, CellSet, Shape};
use crate::ir::Goal;
use crate::lower::formatting::{abbreviate_text, format_cell, format_count, format_label_list};
use crate::lower::labels::parse_single_character;
use crate::syntax::ast::Setting;

/// Indexed by endpoint: the start, then the goal.
const ENDPOINT_KEYWORDS: [&str; 2] = ["from", "to"];
const ENDPOINT_LETTERS: [&[&str]; 2] = [&["S"], &["G", "E"]];

pub(super) struct Endpoints {
    pub starts: CellSet,
    pub goal: Goal,
    /// Such as `from (0, 0) to (3, 3)`.
    pub description: String,
}

/// One endpoint, including any of its cells that are walls.
struct Endpoint<'a> {
    cells: CellSet,
    source: EndpointSource<'a>,
}

#[derive(Clone, Copy)]
enum EndpointSource<'a> {
    Explicit(&'a Span),
    Anywhere,
    Letter(&'static str),
    Gap,
    Corner,
}

impl<'a> LoweringContext<'a> {
    pub(super) fn lower_endpoints(&mut self, open: &CellSet) -> Option<Endpoints> {
        let endpoints: Vec<_> =
            (0..=usize::from(self.has_goal())).map(|index| self.resolve_endpoint(index, open)).collect();
        let mut endpoints: Vec<Endpoint> = endpoints.into_iter().collect::<Option<_>>()?;
        self.move_endpoint_to_drawn_gap(&mut endpoints);
        let is_resolved = self.move_endpoints_to_gaps(&mut endpoints, open);
        let (from, to) = (endpoints.remove(0), endpoints.pop());
        if self.is_complete && is_resolved && !self.check_letters(&from, to.as_ref(), open) {
            to.iter().for_each(|to| self.check_distinct(&from, to, open));
        }
        let mut description = format!("from {}", from.format_cells(self.get_shape()));
        let goal = match to {
            Some(to) => {
                description += &format!(" to {}", to.format_cells(self.get_shape()));
                Goal::Cells(to.cells.intersection(open))
            }
            None if self.purpose == Purpose::Reach => Goal::Cells(open.clone()),
            None => {
                description += " to start";
                Goal::Start
            }
        };
        Some(Endpoints { starts: from.cells.intersection(open), goal, description })
    }

    pub(super) fn is_loop(&self) -> bool {
        let to = self.settings.get_entry("to").filter(|_| self.purpose != Purpose::Reach);
        to.is_some_and(|entry| matches!(entry.setting, Setting::ToStart))
    }

    /// The keywords of the endpoints that the query requires and that neither a setting nor a letter
    /// specifies.
    pub(super) fn list_unmarked_endpoints(&self) -> Vec<&'static str> {
        let required = ENDPOINT_KEYWORDS.into_iter().enumerate().take(1 + usize::from(self.has_goal()));
        let unmarked = required.filter(|&(index, keyword)| {
            !self.settings.has_setting(keyword) && self.find_endpoint_letter(index).is_none()
        });
        unmarked.map(|(_, keyword)| keyword).collect()
    }

    fn has_goal(&self) -> bool {
        self.purpose != Purpose::Reach && !self.is_loop()
    }

    fn find_endpoint_letter(&self, endpoint_index: usize) -> Option<&'static str> {
        let mut letters =
            ENDPOINT_LETTERS[endpoint_index].iter().copied().filter(|_| !self.grid_setting.is_map);
        letters.find(|&letter| self.grid_setting.grid.get_labels().iter().any(|label| label == letter))
    }

    /// `endpoint_index` is 0 for the start and 1 for the goal.
    fn resolve_endpoint(&mut self, endpoint_index: usize, open: &CellSet) -> Option<Endpoint<'a>> {
        let (grid, shape) = (&self.grid_setting.grid, self.get_shape());
        let setting = self.settings.get_entry(ENDPOINT_KEYWORDS[endpoint_index]).map(|entry| &entry.setting);
        if let Some(Setting::From(cells) | Setting::To(cells)) = setting {
            return Some(Endpoint {
                cells: self.lower_cells(cells, EmptySeverity::Error)?,
                source: EndpointSource::Explicit(&cells.span),
            });
        }
        if self.settings.has_setting("spell") || self.settings.has_setting("numbered") {
            return Some(Endpoint {
                cells: CellSet::new_full(shape.area()),
                source: EndpointSource::Anywhere,
            });
        }
        if let Some(letter) = self.find_endpoint_letter(endpoint_index) {
            return Some(Endpoint {
                cells: grid.select_cells_by_label(|label| label == letter),
                source: EndpointSource::Letter(letter),
            });
        }
        let gaps = match grid.get_drawn_fences() {
            Some(fencing) => fencing.get_two_gaps(),
            None if has_wall_corners(shape, open) => {
                find_gaps(shape, open).and_then(|gaps| gaps.try_into().ok())
            }
            None => None,
        };
        Some(match gaps {
            Some(gaps) => Endpoint::from_gap(shape, &gaps[endpoint_index]),
            None => {
                let corner = [0, shape.cells().end - 1][endpoint_index];
                Endpoint {
                    cells: CellSet::from_cells(shape.area(), [corner]),
                    source: EndpointSource::Corner,
                }
            }
        })
    }

    /// In a drawing with one endpoint marked, moves the other to the only gap that does not contain the
    /// marked one.
    fn move_endpoint_to_drawn_gap(&self, endpoints: &mut [Endpoint]) {
        let (Some(fencing), [start, goal]) = (self.grid_setting.grid.get_drawn_fences(), endpoints) else {
            return;
        };
        let is_default =
            |endpoint: &Endpoint| matches!(endpoint.source, EndpointSource::Gap | EndpointSource::Corner);
        let (default, marked) = match (is_default(start), is_default(goal)) {
            (true, false) => (start, goal),
            (false, true) => (goal, start),
            _ => return,
        };
        let is_unused = |gap: &&Vec<Cell>| !gap.iter().any(|&cell| marked.cells.contains(cell));
        if let [gap] = fencing.get_end_gaps().iter().filter(is_unused).collect::<Vec<_>>()[..] {
            *default = Endpoint::from_gap(self.get_shape(), gap);
        }
    }

    /// If most of the border is wall, moves each default endpoint that is a wall corner to a gap that
    /// contains no other endpoint. Reports an error and returns `false` if the gaps do not determine the
    /// endpoints.
    fn move_endpoints_to_gaps(&mut self, endpoints: &mut [Endpoint], open: &CellSet) -> bool {
        let shape = self.get_shape();
        let is_blocked = |endpoint: &Endpoint| {
            matches!(endpoint.source, EndpointSource::Corner)
                && endpoint.cells.iter().all(|cell| !open.contains(cell))
        };
        let blocked: Vec<usize> =
            (0..endpoints.len()).filter(|&index| is_blocked(&endpoints[index])).collect();
        if blocked.is_empty() || !is_border_majority(shape, |cell| !open.contains(cell)) {
            return true;
        }
        let mut gaps = find_gaps(shape, open).unwrap_or_default();
        gaps.retain(|gap| {
            !gap.iter().any(|&cell| endpoints.iter().any(|endpoint| endpoint.cells.contains(cell)))
        });
        if gaps.len() == blocked.len() {
            blocked
                .into_iter()
                .zip(gaps)
                .for_each(|(index, gap)| endpoints[index] = Endpoint::from_gap(shape, &gap));
            return true;
        }
        if self.is_complete {
            let [start, goal] = [0, shape.cells().end - 1].map(|corner| format_cell(shape, corner));
            let (problem, help) = match blocked[..] {
                [0] => (format!("the default start, {start}, is a wall"), "the start with `from`"),
                [1] => (format!("the default goal, {goal}, is a wall"), "the goal with `to`"),
                _ => (
                    format!("the default start and goal, {start} and {goal}, are walls"),
                    "the endpoints with `from` and `to`",
                ),
            };
            let diagnostic = self
                .diagnose_ambiguity(format!(
                    "{problem}, and the border has no unambiguous gap to use instead"
                ))
                .with_label(self.query, "requires explicit endpoints")
                .with_help(format!("set {help}; a cell is written `(row, column)`"));
            self.diagnostics.add_diagnostic(&self.grid_setting.span, diagnostic);
        }
        false
    }

    /// Among other capitals, `S`, `G` or `E` may be an ordinary label. Returns whether that ambiguity was
    /// reported.
    fn check_letters(&mut self, from: &Endpoint, to: Option<&Endpoint>, open: &CellSet) -> bool {
        let (start, goal) = (from.get_letter(), to.and_then(Endpoint::get_letter));
        let ambiguity = match (start, goal) {
            (None, None) => return false,
            (Some(start), None) => format!("'{start}' may not be the start"),
            (None, Some(goal)) => format!("'{goal}' may not be the goal"),
            (Some(start), Some(goal)) => format!("'{start}' and '{goal}' may not be the endpoints"),
        };
        let mut capitals = self.find_unmentioned_capitals(open);
        let goal_letter = goal.unwrap_or(if capitals.contains(&"G") { "G" } else { "E" });
        capitals.retain(|&capital| capital != goal_letter);
        if capitals.is_empty() {
            return false;
        }
        let diagnostic = self
            .diagnose_ambiguity(format!(
                "{ambiguity}, since the grid also has {}",
                format_label_list(&capitals)
            ))
            .with_label(self.query, "requires explicit endpoints")
            .with_help("set the endpoints with `from` and `to`, as in `from top-left to bottom-right`");
        self.diagnostics.add_diagnostic(&self.grid_setting.span, diagnostic);
        true
    }

    /// The capitals on open cells, other than `S`, that no set mentions.
    fn find_unmentioned_capitals(&self, open: &CellSet) -> Vec<&'a str> {
        let index = &self.grid_setting.labels;
        let is_unmentioned_capital = |label: &str| {
            label != "S"
                && parse_single_character(label).is_some_and(char::is_uppercase)
                && !self.mentioned_labels.may_include(label)
        };
        let ids: Vec<_> =
            index.iterate_ids().filter(|&id| is_unmentioned_capital(index.get_text(id))).collect();
        let occurs = index.mark_occurring(&ids, open);
        let mut capitals: Vec<&str> =
            ids.into_iter().filter(|&id| occurs[id as usize]).map(|id| index.get_text(id)).collect();
        capitals.sort_unstable();
        capitals
    }

    /// Reports a default endpoint that equals the other endpoint, which would leave only the zero-length
    /// path.
    fn check_distinct(&mut self, from: &Endpoint, to: &Endpoint, open: &CellSet) {
        let (default, other, explicit_span, help) = match (from.source, to.source) {
            (EndpointSource::Anywhere, _)
            | (_, EndpointSource::Anywhere)
            | (EndpointSource::Explicit(_), EndpointSource::Explicit(_)) => return,
            (_, EndpointSource::Explicit(span)) => ("start", "goal", Some(span), "set the start with `from`"),
            (EndpointSource::Explicit(span), _) => {
                ("goal", "start", Some(span), "set the goal with `to`, or write `to start` for a loop")
            }
            _ => ("goal", "start", None, "set the endpoints with `from` and `to`"),
        };
        let select_open = |endpoint: &Endpoint| endpoint.cells.clone().intersection(open);
        let first = from.cells.iter().find(|&cell| open.contains(cell));
        let is_same = from.cells == to.cells
            || first.is_some_and(|cell| to.cells.contains(cell) && select_open(from) == select_open(to));
        if is_same && self.get_shape().area() > 1 {
            let position = if default == "goal" { to } else { from }.format_cells(self.get_shape());
            let diagnostic = self
                .diagnose_ambiguity(format!("the default {default}, {position}, is also the {other}"))
                .with_label(explicit_span.unwrap_or(self.query), "the start and the goal coincide")
                .with_help(help);
            self.diagnostics.add_diagnostic(explicit_span.unwrap_or(&self.grid_setting.span), diagnostic);
        }
    }
}

impl Endpoint<'_> {
    fn from_gap(shape: Shape, gap: &[Cell]) -> Self {
        Self { cells: CellSet::from_cells(shape.area(), gap.iter().copied()), source: EndpointSource::Gap }
    }

    fn get_letter(&self) -> Option<&'static str> {
        if let EndpointSource::Letter(letter) = self.source { Some(letter) } else { None }
    }

    fn format_cells(&self, shape: Shape) -> String {
        match (self.cells.get_single_cell(), self.source) {
            (Some(cell), _) => format_cell(shape, cell),
            (None, EndpointSource::Explicit(span)) => abbreviate_text(span.get_text()),
            (None, EndpointSource::Anywhere) => "any".into(),
            (None, EndpointSource::Letter(letter)) => format!("'{letter}'"),
            (None, EndpointSource::Gap | EndpointSource::Corner) => {
                let first = self.cells.iter().next().unwrap_or(0);
                format!(
                    "the gap of {} at {}",
                    format_count(self.cells.len(), "cell"),
                    format_cell(shape, first)
                )
            }
        }
    }
}
